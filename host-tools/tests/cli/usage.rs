//! Finding games, and going wrong.

use std::fs;
use std::process::Stdio;

use tempfile::TempDir;

use crate::{failure, pocketlud, report, stderr, text};

const GAME: &str = r#"(game "Pair" (players 2)
    (equipment {(board (square 2)) (piece "Disc" Each)})
    (rules (play "AddAnywhere") (end (if (is Line 2) (result Mover Win)))))"#;

/// A folder that is laid out as Ludii is.
fn library() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let definition = r#"(define "AddAnywhere" (move Add (to (sites Empty))))"#;
    let files =
        [("lud", "Café Pair.lud", GAME), ("lud", "Hex.lud", GAME), ("def", "a.def", definition)];
    for (kind, name, contents) in files {
        fs::create_dir_all(folder.path().join(kind)).unwrap();
        fs::write(folder.path().join(kind).join(name), contents).unwrap();
    }
    folder
}

#[test]
fn a_library_is_named_by_a_flag_or_the_environment() {
    let library = library();
    let path = library.path().to_str().unwrap();
    assert_eq!(text(&["perft", "cafe-pair", "--depth", "1", "--ludii", path]), "4\n");
    assert_eq!(text(&["games", "--library", "--ludii", path]), "Café Pair\nHex\n");
    let mut command = pocketlud(&["perft", "Café Pair", "--depth", "2"]);
    assert_eq!(command.env("POCKETLUD_LUDII", path).output().unwrap().stdout, b"12\n");
    let mut command = pocketlud(&["perft", "hex", "--depth", "1"]);
    assert_eq!(command.env("POCKETLUD_LUDII", "").output().unwrap().stdout, b"121\n");
}

#[test]
fn an_exact_bundled_name_comes_before_the_library() {
    let library = library();
    let path = library.path().to_str().unwrap();
    assert_eq!(report(&["check", "hex", "--ludii", path])["sites"], 121);
    assert_eq!(report(&["check", "Hex", "--ludii", path])["sites"], 4);
    assert_eq!(report(&["check", "Nine Men's Morris"])["sites"], 24);
}

#[test]
fn what_is_not_found_is_named_with_a_suggestion() {
    let library = library();
    let path = library.path().to_str().unwrap();
    let cases: [(&[&str], &str); 9] = [
        (&["check", "chesss"], "did you mean `chess`?"),
        (&["check", "draughts"], "`english-draughts`"),
        (&["check", "zzzz"], "`pocketlud games`"),
        (&["check", "cafe-pear", "--ludii", path], "did you mean `Café Pair`?"),
        (&["check", "hexx", "--ludii", path], "did you mean `Hex`?"),
        (&["check", "hexx", "--ludii", path], "did you mean the bundled `hex`?"),
        (&["check", "missing/chess.lud"], "missing/chess.lud: cannot be read"),
        (&["check", "hex", "--option", "Board Size/4x4"], "`Board Size/5x5`"),
        (&["check", "hex", "--ludii", "missing"], "missing: cannot be read"),
    ];
    for (args, wanted) in cases {
        let message = failure(args, 1);
        assert!(message.contains(wanted), "{args:?}: {message}");
    }
}

#[test]
fn a_broken_description_is_refused_at_its_place() {
    let library = library();
    let path = library.path().join("lud").join("Hex.lud");
    let message = failure(&["check", path.to_str().unwrap(), "--json"], 1);
    assert!(message.starts_with(&format!("{}:3:18: ", path.display())), "{message}");
    assert!(message.contains("AddAnywhere"), "{message}");
}

#[test]
fn bad_usage_has_status_2() {
    failure(&["perft", "hex"], 2);
    failure(&["no-such-command"], 2);
    for seconds in ["0", "-1", "nan", "inf", "soon"] {
        assert!(
            failure(&["bench", "hex", &format!("--seconds={seconds}")], 2).contains("from 0.001")
        );
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = pocketlud(&["games"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), stderr(&output)), (Some(0), String::new()));
}

#[test]
fn a_failure_under_json_is_an_object_with_the_error() {
    let help = text(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(commands.len() > 20, "{help}");
    for command in commands {
        failure(&[command, "--no-such-flag", "--json"], 2);
    }
    failure(&["check", "no-such-game", "--json"], 1);
    failure(&["flash", "--board", "picosystem", "missing.uf2", "--json"], 1);
    assert!(text(&["check", "--json", "--help"]).contains("Usage"));
}

#[test]
fn the_help_of_match_names_every_agent() {
    let help = text(&["match", "--help"]);
    let refusal = failure(&["match", "hex", "--agents", "nobody,uct"], 2);
    let (_, baselines) = refusal.lines().next().unwrap().split_once("level-7, ").unwrap();
    assert!(help.contains(baselines), "{baselines}");
}

#[test]
fn a_description_cannot_steer_the_terminal() {
    let library = library();
    let ludii = library.path().to_str().unwrap();
    let steering = "\x1b[2J\u{9b}1m\x07\u{202e}";
    let titled = GAME.replace("Pair", &format!("Pair{steering}"));
    fs::write(library.path().join("lud/Titled.lud"), &titled).unwrap();
    let broken = GAME.replace("AddAnywhere", &format!("Add{steering}"));
    fs::write(library.path().join("lud/Broken.lud"), broken).unwrap();
    for args in [&["Titled"][..], &["Titled", "--json"], &["Broken"], &["Broken", "--json"]] {
        let output = pocketlud(&[&["check", "--ludii", ludii], args].concat()).output().unwrap();
        let said = stderr(&output) + str::from_utf8(&output.stdout).unwrap();
        assert!(said.contains("[2J"), "{said:?}");
        assert!(!said.contains(['\x1b', '\u{9b}', '\x07', '\u{202e}']), "{said:?}");
    }
    assert_eq!(report(&["check", "Titled", "--ludii", ludii])["game"], format!("Pair{steering}"));
}
