//! The tallies, and the coverage page of the docs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use crate::verdict::{Checked, Verdict, count};

pub fn summary(games: &[Checked], noun: &str) -> String {
    let [conform, skipped, refused, differ, broken] = Verdict::ALL.map(|kind| count(games, kind));
    format!(
        "{conform} of {} {noun} conform; {refused} refused, {differ} differ, {broken} broken, \
         {skipped} skipped",
        games.len() - skipped
    )
}

fn tally_by_family(games: &[Checked]) -> String {
    let row = |(family, games): (&str, Vec<&Checked>)| {
        let [conform, skipped, refused, differ, broken] =
            Verdict::ALL.map(|verdict| count(games.iter().copied(), verdict));
        let (checked, differ) = (games.len() - skipped, differ + broken);
        let share = 100 * conform / checked.max(1);
        format!(
            "| {family:12} | {checked:5} | {conform:7} | {share:4}% | {refused:7} | {differ:6} |\n"
        )
    };
    let rows: String = group(games, |game| &game.family).into_iter().map(row).collect();
    format!(
        "| Family       | Games | Conform | Share | Refused | Differ |\n\
         | ------------ | ----: | ------: | ----: | ------: | -----: |\n{rows}"
    )
}

pub fn coverage(games: &[Checked], variants: &[Checked]) -> String {
    let with = |verdict| games.iter().filter(move |game| game.verdict == verdict);
    let mut sizes: Vec<_> = with(Verdict::Conforms).map(|game| game.image_bytes).collect();
    sizes.sort_unstable();
    let median = sizes.get(sizes.len() / 2).unwrap_or(&0);
    let seconds = games.iter().map(|game| game.compile_time).sum::<Duration>().as_secs_f64();

    let difference = |game: &Checked| format!("- {}: {}\n", game.name(), game.detail);
    let differing = games.iter().chain(variants).filter(|game| game.verdict >= Verdict::Differs);
    let differences: String = differing.map(difference).collect();
    let differences = if differences.is_empty() { "None.\n" } else { &differences };

    let mut causes = Vec::from_iter(group(with(Verdict::Refused), cause));
    causes.sort_by_key(|(_, games)| Reverse(games.len()));
    let refusal = |(cause, games): (&str, Vec<&Checked>)| {
        let names: Vec<_> = games.into_iter().map(name).collect();
        format!("| {} | {} | {} |\n", cell(cause), names.len(), names.join(", "))
    };
    let refusals: String = causes.into_iter().map(refusal).collect();

    format!(
        include_str!("coverage.md"),
        summary = summary(games, "games"),
        variants = summary(variants, "options and rulesets"),
        families = tally_by_family(games),
        median = median,
        seconds = seconds,
        differences = differences,
        refusals = refusals,
    )
}

fn group<'a>(
    games: impl IntoIterator<Item = &'a Checked>,
    key: impl Fn(&'a Checked) -> &'a str,
) -> BTreeMap<&'a str, Vec<&'a Checked>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        groups.entry(key(game)).or_default().push(game);
    }
    groups
}

fn name(game: &Checked) -> &str {
    game.file.rsplit('/').next().unwrap_or_default().trim_end_matches(".lud")
}

/// A refusal without its line, column and excerpt.
fn cause(game: &Checked) -> &str {
    let summary = game.detail.lines().next().unwrap_or_default();
    summary.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':').trim_start()
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}
