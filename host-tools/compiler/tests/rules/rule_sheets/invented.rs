//! Seeded rule sheets, beside a reasoner that tries every value of every variable.

use std::collections::BTreeSet;

use pocketlud_compiler::{Settings, compile};
use pocketlud_engine::{Engine, Turn};
use pocketlud_language::{Library, Source};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Random;

use super::listed;

const WORDS: [&str; 7] = ["?a", "?b", "?c", "?d", "1", "2", "3"];
const VALUES: [&str; 3] = ["1", "2", "3"];

/// A `_` stands for an argument. Each may use those before it, and itself outside a `not`.
const FORMS: [&str; 12] = [
    "(fixed _ _)",
    "(derived _ _)",
    "(true (f _ _))",
    "(true (g _))",
    "(p _ _)",
    "(q _ _ _)",
    "(legal r (m _ _))",
    "(does r (m _ _))",
    "(does s (n _))",
    "(u _ _)",
    "(next (f _ _))",
    "(next (g _))",
];

/// A head, and for each literal of its body the ways in which it holds: a sign and a sentence.
struct Rule(String, Vec<Vec<(bool, String)>>);

fn below(random: &mut Random, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

fn sentence(random: &mut Random, form: &str, words: &[&str]) -> String {
    form.chars()
        .map(|it| if it == '_' { words[below(random, words.len())].into() } else { it.to_string() })
        .collect()
}

fn rule(random: &mut Random, level: usize) -> Rule {
    // No rule may ask about `next`.
    let lower = |random: &mut Random| FORMS[below(random, level.min(10))];
    let mut body = Vec::new();
    for _ in 0..=below(random, 3) {
        let form = if level < 10 && !body.is_empty() && below(random, 4) == 0 {
            FORMS[level]
        } else {
            lower(random)
        };
        body.push(vec![(true, sentence(random, form, &WORDS[..5]))]);
    }
    let is_bound =
        |word: &&str| !word.starts_with('?') || body.iter().any(|ways| ways[0].1.contains(word));
    let bound = Vec::from_iter(WORDS.into_iter().filter(is_bound));
    for _ in 0..below(random, 3) {
        let way = |_| {
            let form = if below(random, 2) == 0 { "(distinct _ _)" } else { lower(random) };
            (below(random, 2) == 0, sentence(random, form, &bound))
        };
        body.push((0..1 + body.len() % 2).map(way).collect());
    }
    Rule(sentence(random, FORMS[level], &bound[..bound.len() - 2]), body)
}

/// The rules of each level, in order.
fn invent(random: &mut Random) -> Vec<Vec<Rule>> {
    let facts = |random: &mut Random, form| {
        Vec::from_iter((0..5).map(|_| Rule(sentence(random, form, &VALUES), Vec::new())))
    };
    let mut levels = vec![
        facts(random, FORMS[0]),
        facts(random, "(init (f _ _))"),
        facts(random, "(legal s (n _))"),
    ];
    levels.push(vec![Rule("(legal r (m 2 3))".into(), Vec::new())]);
    for level in [1, 4, 5, 6, 9, 10, 11] {
        levels.push((0..2 + below(random, 3)).map(|_| rule(random, level)).collect());
    }
    levels
}

fn write(levels: &[Vec<Rule>]) -> String {
    let way = |(holds, sentence): &(bool, String)| {
        if *holds { sentence.clone() } else { format!("(not {sentence})") }
    };
    let literal = |ways: &Vec<_>| match &ways[..] {
        [only] => way(only),
        _ => format!("(or {})", String::from_iter(ways.iter().map(way))),
    };
    let rules = levels.iter().flatten().map(|Rule(head, body)| {
        format!("(<= {head} {})\n", String::from_iter(body.iter().map(literal)))
    });
    String::from_iter(rules) + "(role r) (role s) (<= terminal (true never)) (goal r 0) (goal s 0)"
}

fn derive(levels: &[Vec<Rule>], mut known: BTreeSet<String>) -> BTreeSet<String> {
    for rules in levels {
        let mut before = usize::MAX;
        while std::mem::replace(&mut before, known.len()) != known.len() {
            for (Rule(head, body), values) in
                rules.iter().flat_map(|rule| (0..81).map(move |values| (rule, values)))
            {
                let value = |text: String, at: usize| {
                    text.replace(WORDS[at], VALUES[values / 3_usize.pow(at as u32) % 3])
                };
                let ground = |text: &String| (0..4).fold(text.clone(), value);
                let holds = |text: String| match text.strip_prefix("(distinct ") {
                    Some(pair) => pair[..1] != pair[2..3],
                    None => known.contains(&text),
                };
                if body
                    .iter()
                    .all(|ways| ways.iter().any(|(sign, text)| holds(ground(text)) == *sign))
                {
                    known.insert(ground(head));
                }
            }
        }
    }
    known
}

/// The `X` of each `START X)`.
fn inside(known: &BTreeSet<String>, start: &str) -> Vec<String> {
    known
        .iter()
        .filter_map(|atom| Some(atom.strip_prefix(start)?.strip_suffix(')')?.to_owned()))
        .collect()
}

#[test]
fn invented_rules_give_the_same_moves_and_facts_by_every_way() {
    let cases = std::env::var("POCKETLUD_CASES").ok().and_then(|cases| cases.parse().ok());
    let mut states = BTreeSet::new();
    for seed in 0..cases.unwrap_or(40) {
        let random = &mut Random::seed_from_u64(seed);
        let levels = invent(random);
        let (text, settings) =
            (write(&levels), Settings { optimise: seed % 4 != 0, ..Settings::default() });
        let game =
            compile(&Source::new("game.kif", &text), &Library::default(), &settings).unwrap();
        let (vocabulary, mut memory) =
            (game.equipment().vocabulary.as_ref().unwrap(), game.engine_memory());
        let engine = &mut Engine::new(game.game(), &mut memory).unwrap();
        let mut facts = inside(&derive(&levels[..2], BTreeSet::new()), "(init ");
        for _ in 0..4 {
            let own =
                vocabulary.true_facts(engine.position()).map(|fact| vocabulary.facts[fact].clone());
            assert_eq!(Vec::from_iter(own), facts, "seed {seed}:\n{text}");
            let mut given = BTreeSet::from_iter(facts.iter().map(|fact| format!("(true {fact})")));
            let (known, mut plies) = (derive(&levels[..8], given.clone()), Vec::new());
            for (seat, role) in game.game().seats().zip(["r", "s"]) {
                let legal = inside(&known, &format!("(legal {role} "));
                let own = vocabulary
                    .legal_moves(engine.position(), seat)
                    .map(|it| vocabulary.moves[it].clone());
                assert_eq!(Vec::from_iter(own), legal, "seed {seed}:\n{text}");
                let index = below(random, legal.len());
                given.insert(format!("(does {role} {})", legal[index]));
                if legal.len() > 1 || engine.turn() == Ok(Turn::Seat(seat)) {
                    plies.push((index, legal));
                }
            }
            for (index, legal) in plies {
                assert_eq!(listed(&game, engine), legal);
                engine.play(engine.moves()[index]).unwrap();
            }
            facts = inside(&derive(&levels, given), "(next ");
            states.insert(facts.clone());
        }
    }
    assert!(states.len() > 40, "only {} states, so little is tested", states.len());
}
