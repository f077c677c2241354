//! Plays the example of each fault of Ludii that the compiler copies.
//!
//! An example says in comments which moves to `play:`, and the `moves:`, `board:` or `scores:` then.

use std::fs;
use std::path::Path;

use crate::harness::play;

#[test]
fn every_quirk_has_an_example_that_shows_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/quirks");
    let list = fs::read_to_string(folder.join("mod.rs")).expect("the quirks are listed");
    let names =
        list.lines().filter_map(|line| line.strip_prefix("pub(crate) mod ")?.strip_suffix(';'));
    let names: Vec<_> = names.collect();
    let examples = folder.join("examples");
    assert_eq!(fs::read_dir(&examples).expect("there are examples").count(), names.len());
    for name in names {
        let example = fs::read_to_string(examples.join(name).with_extension("lud")).expect(name);
        let says = |key: &str| {
            example
                .lines()
                .find_map(|line| Some(line.strip_prefix("// ")?.strip_prefix(key)?.trim()))
        };
        let view = play(&example, says("play:").expect(name));
        let scores = view.scores.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
        let seen = [("moves:", view.moves), ("board:", view.board), ("scores:", scores)];
        let (expected, found) =
            seen.iter().find_map(|(key, found)| Some((says(key)?, found))).expect(name);
        assert_eq!(found, expected, "{name}");
    }
}
