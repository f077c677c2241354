//! Damaged and oversized input is played or refused, and never makes anything panic or hang.
//!
//! The cases are seeded. `POCKETLUD_CASES` asks for more of them.

mod exercise;
mod mutate;
mod oversized;

use std::panic::{self, RefUnwindSafe};

use exercise::{GAMES, IMAGES, PROPNETS, RULE_SHEETS};
use mutate::Mutator;
use pocketlud_compiler::{Settings, compile};
use pocketlud_language::{Library, Source};

/// Tries the case of each seed, and gives the percentage that was accepted.
fn accepted(cases: u64, case: impl Fn(Mutator) -> bool + RefUnwindSafe) -> u64 {
    let asked = std::env::var("POCKETLUD_CASES").ok().and_then(|cases| cases.parse().ok());
    let seeds = 0..asked.unwrap_or(cases);
    let outcome = |seed| (seed, panic::catch_unwind(|| case(Mutator::new(seed))).ok());
    let outcomes: Vec<_> = seeds.map(outcome).collect();
    let failed = outcomes.iter().filter(|(_, outcome)| outcome.is_none()).map(|(seed, _)| seed);
    assert_eq!(Vec::from_iter(failed), [&0; 0], "these seeds panic");
    let accepted = outcomes.iter().filter(|(_, outcome)| *outcome == Some(true));
    (100 * accepted.count() / outcomes.len()) as u64
}

#[test]
fn mutated_descriptions_are_played_or_refused() {
    let share =
        accepted(400, |mut mutator| exercise::description(mutator.description(&GAMES).as_bytes()));
    assert!((10..90).contains(&share), "{share}% compile, so one outcome is hardly tested");
}

#[test]
fn mutated_images_are_played_or_refused() {
    let share = accepted(1000, |mut mutator| exercise::image(&mutator.image(&IMAGES)));
    assert!((10..95).contains(&share), "{share}% open, so one outcome is hardly tested");
}

#[test]
fn mutated_rule_sheets_and_their_images_are_played_or_refused() {
    let share = accepted(200, |mut mutator| {
        exercise::description(mutator.description(&RULE_SHEETS).as_bytes())
    });
    assert!((10..90).contains(&share), "{share}% compile, so one outcome is hardly tested");
    let share = accepted(1000, |mut mutator| exercise::image(&mutator.image(&PROPNETS)));
    assert!(share >= 10, "{share}% open, so playing them is hardly tested");
}

#[test]
fn descriptions_past_a_limit_are_refused_with_its_name() {
    for case in oversized::cases() {
        let source = Source::new("large.lud", &case.text);
        let outcome = compile(&source, &Library::default(), &Settings::default());
        let message = outcome.err().map(|report| report.to_string()).unwrap_or_default();
        let first_line = message.lines().next().unwrap_or_default();
        assert!(first_line.contains(case.reason), "{}: {first_line}", case.name);
    }
}

#[test]
fn rules_that_expand_too_far_are_told_the_limit() {
    let case = oversized::cases().into_iter().find(|case| case.name.contains("triple"));
    let source = Source::new("large.lud", case.expect("there is such a case").text);
    let refusal = compile(&source, &Library::default(), &Settings::default()).err();
    let message = refusal.expect("the game is refused").to_string();
    assert!(message.contains("the limit is 400,000 operations"), "{message}");
}
