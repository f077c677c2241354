//! Training, from matches to tables.

use std::fs;
use std::path::Path;

use pocketlud_arena::Error;
use pocketlud_arena::kilothon::Event;
use pocketlud_arena::training::{Experiment, Plan, Study};
use pocketlud_catalog::{Catalog, Variant};
use tempfile::TempDir;

const GAMES: [&str; 3] = ["tic-tac-toe", "three-mens-morris", "connect-four"];

/// Plays the single terms.
fn train(folder: &Path, rounds: usize, shard: Option<&str>) -> Result<(), Error> {
    let entries = GAMES.map(|name| Catalog::default().load(name, &Variant::default()).unwrap());
    let events = GAMES.map(Event::named);
    let games =
        Vec::from_iter(events.iter().zip(entries.iter().map(|entry| entry.compiled.game())));
    let (study, shard) = (Study::at(folder), shard.map(|shard| shard.parse().unwrap()));
    if !folder.join("concepts.csv").exists() {
        study.measure(&games)?;
    }
    study.run(Experiment::Terms, &games, Plan { rounds, games_per_goal: 2, shard }, |_, error| {
        assert!(error.is_none())
    })
}

fn results(folder: &Path) -> String {
    fs::read_to_string(folder.join("results.csv")).unwrap()
}

fn merged(folder: &Path) -> String {
    Study::at(folder).merge().unwrap();
    results(folder)
}

fn shipped() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../selector-tables"))
}

#[test]
fn kills_and_shards_give_the_results_of_one_run() {
    let [whole, killed, sharded] = [(); 3].map(|()| TempDir::new().unwrap());
    train(whole.path(), 2, None).unwrap();
    let expected = merged(whole.path());
    assert!(expected.lines().count() > 50);
    assert_eq!(GAMES.iter().filter(|game| expected.contains(*game)).count(), 2);

    train(killed.path(), 1, None).unwrap();
    let text = results(killed.path());
    let half_a_line = text[..text.len() / 2].trim_end().len() - 1;
    fs::write(killed.path().join("results.csv"), &text[..half_a_line]).unwrap();
    train(killed.path(), 2, None).unwrap();
    assert_eq!(
        results(killed.path()).lines().count(),
        expected.lines().count(),
        "a round was repeated"
    );
    assert_eq!(merged(killed.path()), expected);

    ["3/3", "1/3", "2/3"]
        .into_iter()
        .try_for_each(|shard| train(sharded.path(), 2, Some(shard)))
        .unwrap();
    assert_eq!(merged(sharded.path()), expected);
    assert_eq!(fs::read_dir(sharded.path()).unwrap().count(), 2);
}

#[test]
fn a_file_that_cannot_be_trusted_is_named_and_left_alone() {
    let head = "# pocketlud results, version 2\nexperiment,game,candidate,round,utility\n";
    let cases = [
        ("# pocketlud results, version 1\n".to_owned(), "another version"),
        ("notes, with no end of line".to_owned(), "another file"),
        (format!("{head}terms,hex,uct,0,1\nterms,hex,uct,first,1\n"), "line: 4"),
        (format!("{head}terms,hex,uct,0,1\nterms,hex,uct,0,-1\n"), "two different results"),
        (format!("{head}terms,hex,uct,0,NaN\n"), "not from -1 to 1"),
    ];
    let folder = TempDir::new().unwrap();
    for (text, cause) in cases {
        fs::write(folder.path().join("results.csv"), &text).unwrap();
        let message = train(folder.path(), 1, None).unwrap_err().to_string();
        assert!(message.contains("results.csv") && message.contains(cause), "{message}");
        assert_eq!(results(folder.path()), text);
    }
}

#[test]
fn two_runs_cannot_write_one_file() {
    let folder = TempDir::new().unwrap();
    let other_run = fs::File::create(folder.path().join("results-1-of-2.csv")).unwrap();
    other_run.lock().unwrap();
    assert!(train(folder.path(), 1, Some("1/2")).unwrap_err().to_string().contains("another run"));
    assert!(Study::at(folder.path()).merge().unwrap_err().to_string().contains("another run"));
}

#[test]
fn the_committed_results_rebuild_the_tables_and_a_report() {
    let analysis = Study::at(shipped().join("data")).analyse().unwrap();
    assert_eq!(analysis.source(), fs::read_to_string(shipped().join("src/generated.rs")).unwrap());
    let report = analysis.report();
    assert_eq!(report.matches("<circle").count(), analysis.games());
    assert_eq!(report.matches("<path").count(), analysis.games() - 1);
    assert!(!report.contains("NaN"));
}
