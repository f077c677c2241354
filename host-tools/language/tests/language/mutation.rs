use pocketlud_language::{Description, Source, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{SAMPLE, bind, expand, library};

const FRAGMENTS: &[&str] = &[
    "",
    "(",
    ")",
    "{",
    "}",
    "()",
    "\"",
    "\\",
    ":",
    "<",
    ">",
    "#1",
    "~",
    "..",
    "*",
    "//",
    "\n",
    " ",
    "é",
    "“",
    "-",
    "9999",
    "1e9",
    "\"Row\"",
    "\"Shared\"",
    "(\"Shared\" é)",
    "<Seats>",
    "(define \"é\" #1)",
    "(define",
    "(option",
    "(item)",
    "(ruleset)",
    "(metadata",
    "(useFor)",
    "(game",
    "(is)",
    "(if 1)",
];

/// A stretch of the sample, and the bytes that replace it.
fn edit() -> impl Strategy<Value = (Index, usize, Vec<u8>)> {
    let fragment = select(FRAGMENTS).prop_map(|text| text.as_bytes().to_vec());
    let copy = (0..SAMPLE.len() - 40, 0..40_usize)
        .prop_map(|(at, n)| SAMPLE.as_bytes()[at..at + n].to_vec());
    let bytes = prop_oneof![8 => fragment, 2 => copy, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    (any::<Index>(), prop_oneof![3 => Just(0), 2 => 0..4_usize, 1 => 0..40_usize], bytes)
}

fn config() -> Config {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    Config { cases: config.cases.max(5_000), ..config }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn mutated_text_is_refused_or_reads_back(edits in prop::collection::vec(edit(), 1..5)) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for (place, length, replacement) in edits {
            let at = place.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), replacement);
        }
        let library = library("(define \"Shared\" (is Empty #1)) // é");
        let outcome = Source::from_bytes("game.lud", &bytes).and_then(|source| {
            let description = Description::expand(&source, &library, &Variant::default())?;
            Ok((bind(&description)?, description.self_contained()))
        });
        match outcome {
            Ok((game, text)) => {
                let again = bind(&expand(&text).unwrap()).unwrap();
                prop_assert_eq!(again.to_string(), game.to_string());
            }
            Err(report) => prop_assert!(report.summary().starts_with("game.lud:")),
        }
    }
}
