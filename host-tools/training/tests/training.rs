//! Training, from matches to tables.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use pocketlud_arena::kilothon::Event;
use pocketlud_catalog::{Catalog, Variant};
use pocketlud_training::Error;
use pocketlud_training::{Experiment, Schedule, Study};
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
        assert!(study.measure(&games)?.is_empty());
    }
    study.run(
        Experiment::Terms,
        &games,
        Schedule { rounds, games_per_goal: 2, shard },
        |_, error| assert!(error.is_none()),
    )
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
        (format!("{head}terms,hex,uct,0,1\nterms,hex,uct,first,1\n"), "line 4: round is `first`"),
        (format!("{head}terms,hex,uct,0,1\nterms,hex,uct,0,-1\n"), "two different results"),
        (format!("{head}terms,hex,uct,0,NaN\n"), "from -1 to 1"),
        (format!("{head}terms,hex,uct,0,1.5\n"), "line 3: utility is `1.5`"),
        (format!("{head}trems,hex,uct,0,1\n"), "one of terms, pairs"),
        (format!("{head}terms,,uct,0,1\n"), "game is empty"),
        (format!("{head}terms,hex,uct,0,0,5\n"), "more cells"),
        (head.replace("utility", "utility,remark"), "line 2: the columns must be"),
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
fn a_shard_that_is_running_is_read_by_others_and_written_by_none() {
    let folder = TempDir::new().unwrap();
    let path = folder.path();
    train(path, 1, Some("1/1")).unwrap();
    let entry = Catalog::default().load(GAMES[0], &Variant::default()).unwrap();
    let schedule = Schedule { rounds: 0, games_per_goal: 2, shard: "1/1".parse().ok() };
    let games = [(&Event::named(GAMES[0]), entry.compiled.game())];
    let meanwhile = OnceLock::new();
    let others = || [train(path, 1, Some("1/1")), Study::at(path).merge(), train(path, 1, None)];
    let run = Study::at(path).run(Experiment::Terms, &games, schedule, |_, _| {
        meanwhile.get_or_init(others);
    });
    let [same, merge, other] = run.map(|()| meanwhile.into_inner().unwrap()).unwrap();
    assert!(
        [same, merge]
            .iter()
            .all(|run| run.as_ref().is_err_and(|error| error.to_string().contains("another run")))
    );
    other.unwrap();
    assert_eq!(results(path).lines().count(), 2, "the shard's rounds were played again");
}

#[test]
fn results_and_concepts_are_carried_on_as_a_spreadsheet_saved_them() {
    let [whole, saved] = [(); 2].map(|()| TempDir::new().unwrap());
    train(whole.path(), 1, None).unwrap();
    let expected = merged(whole.path());
    let half = Vec::from_iter(expected.lines().take(20)).join("\n");
    let concepts = fs::read_to_string(whole.path().join("concepts.csv")).unwrap();
    for (name, text) in [("results.csv", half), ("concepts.csv", concepts)] {
        let line = |line: &str| line.replace(',', ";").replace(".0", "").replace('.', ",") + ";;";
        let lines = Vec::from_iter(text.lines().map(line)).join("\r\n");
        fs::write(saved.path().join(name), format!("\u{feff}{lines}")).unwrap();
    }
    train(saved.path(), 1, None).unwrap();
    assert!(results(saved.path()).starts_with(&expected[..300]));
    assert_eq!(merged(saved.path()), expected);
}

#[test]
fn concepts_that_cannot_be_right_are_refused() {
    let head = "# pocketlud concepts, version 1\ngame,goal,features,playouts\n";
    let folder = TempDir::new().unwrap();
    for (rows, cause) in [
        ("hex,Conection,Place,\n", "line 3: goal is `Conection`"),
        ("hex,Line,Plaice,\n", "no feature `Plaice`"),
        ("hex,Line,Place,Drawn=-1\n", "playouts is `Drawn=-1`"),
        ("hex,Line,Place,\nhex,Line,Dice,\n", "hex has two different rows"),
    ] {
        fs::write(folder.path().join("concepts.csv"), [head, rows].concat()).unwrap();
        let message = Study::at(folder.path()).analyse().err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_committed_results_rebuild_the_tables_and_a_report() {
    let analysis = Study::at(shipped().join("data")).analyse().unwrap();
    let source = fs::read_to_string(shipped().join("src/generated.rs")).unwrap();
    assert_eq!(analysis.source(), source.replace('\r', ""));
    let report = analysis.report();
    assert_eq!(report.matches("<circle").count(), analysis.games());
    assert_eq!(report.matches("<path").count(), analysis.games() - 1);
    assert!(!report.contains("NaN"));
}

#[test]
fn results_from_before_there_were_configurations_still_give_a_tree() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/first");
    let analysis = Study::at(&folder).analyse().unwrap();
    assert_eq!(analysis.games(), 14);
    assert!(analysis.source().contains("Node::Leaf(Configuration::plain(Search::AlphaBeta))"));
}
