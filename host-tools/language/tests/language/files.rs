use std::fs;
use std::io::Write;
use std::path::Path;

use pocketlud_language::{Description, Library, Source, Variant};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{SAMPLE, expand};

const FILES: [(&str, &str); 7] = [
    ("lud/line/Três em Linha.lud", "(game \"Três\" \"Row\")"),
    ("lud/line/Tic-Tac.lud", "(game \"First\")"),
    ("lud/race/Tictac.lud", "(game \"Second\")"),
    ("lud/test/null.lud", "(game \"Test\")"),
    ("lud/wip/tres em linha.lud", "(game \"Draft\")"),
    ("lud/reconstruction/pending/Tic-Tac.lud", "(game \"Partial\")"),
    ("def/rules/Misnamed.def", "// Three in a row.\n(define \"Row\" (is Line 3))"),
];

fn write_folder(root: &Path) {
    for (name, text) in FILES {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn write_jar(path: &Path) {
    let mut jar = ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in FILES {
        jar.start_file(name, SimpleFileOptions::default()).unwrap();
        jar.write_all(text.as_bytes()).unwrap();
    }
    jar.finish().unwrap();
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let marked = format!("\u{feff}{SAMPLE}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 10] = [
        SAMPLE.replace('\n', "\r\n").into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.replace("    ", "\t").into(),
        SAMPLE.replace('ê', "e\u{302}").into(),
        SAMPLE.chars().map(|c| c as u8).collect(),
        utf16(SAMPLE, u16::to_le_bytes),
        utf16(SAMPLE, u16::to_be_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ];
    let clean = expand(SAMPLE).unwrap().self_contained();
    for (index, bytes) in files.iter().enumerate() {
        let source = Source::from_bytes("saved.lud", bytes).unwrap();
        assert_eq!(expand(source.text()).unwrap().self_contained(), clean, "file {index}");
    }
}

#[test]
fn a_folder_a_checkout_and_a_jar_are_libraries() {
    let home = tempfile::tempdir().unwrap();
    write_folder(&home.path().join("cópia"));
    write_folder(&home.path().join("checkout/Common/res"));
    write_jar(&home.path().join("Ludii.jar"));
    for name in ["cópia", "checkout", "Ludii.jar"] {
        let library = Library::open(home.path().join(name)).unwrap();
        assert_eq!(library.games(), ["Tic-Tac", "Tictac", "Três em Linha"]);
        let source = library.find_game("tres-em-linha").unwrap();
        let description = Description::expand(&source, &library, &Variant::default()).unwrap();
        assert_eq!(description.game().to_string(), "(game \"Três\" (is Line 3))");
        assert_eq!(library.find_game("race/Tictac.lud").unwrap().text(), FILES[2].1);
        assert_eq!(library.find_game("Tic-Tac").unwrap().text(), FILES[1].1);
        assert_eq!(library.find_game("null").unwrap().text(), FILES[3].1);
        assert_eq!(library.find_game("pending/Tic-Tac").unwrap().text(), FILES[5].1);

        let refusal = |name| library.find_game(name).unwrap_err().to_string();
        assert!(refusal("tic tac").ends_with("did you mean `Tic-Tac` or `Tictac`?"));
        assert!(refusal("linha").ends_with("did you mean `Três em Linha`?"));
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    let picture = home.path().join("board.png");
    fs::write(&picture, b"\x89PNG\0\0\0\0").unwrap();
    let cases = [
        (Library::open(home.path()).err(), "this is not a copy of Ludii"),
        (Library::open(&picture).err(), "board.png: this is not a copy of Ludii"),
        (Source::read(&picture).err(), "board.png: this is not a text file"),
        (Source::read(home.path().join("lost.lud")).err(), "lost.lud: cannot be read"),
        (expand("// Nothing yet.").err(), "game.lud:1:1: there is no game here"),
    ];
    for (report, says) in cases {
        assert!(report.unwrap().summary().contains(says), "{says}");
    }
}

#[test]
fn the_games_of_a_match_are_found_beside_it_and_then_in_the_library() {
    let home = tempfile::tempdir().unwrap();
    write_jar(&home.path().join("Ludii.jar"));
    let library = Library::open(home.path().join("Ludii.jar")).unwrap();
    let own = r#"(game "Own" <Size>) (option "Size" <Size> args:{<n>} {(item "3" <3> "") (item "4" <4> "")})
        (metadata (graphics (board Style Go)))"#;
    fs::write(home.path().join("Tictac.lud"), own).unwrap();
    let expand = |games: &str| {
        let path = home.path().join("Both.lud");
        fs::write(&path, format!("(match \"Both\"\n(games {{{games}}}))")).unwrap();
        Description::expand(&Source::read(path).unwrap(), &library, &Variant::default())
    };

    let both = expand(r#"(subgame "Tictac" "Size/4" next:1) (subgame "Tic-Tac")"#).unwrap();
    let whole = r#"(match "Both" (games {(subgame "Tictac" "Size/4" (game "Own" 4) next:1) (subgame "Tic-Tac" (game "First"))}))
(metadata (graphics (board Style Go)))
"#;
    assert_eq!(both.self_contained(), whole);
    assert_eq!(crate::expand(whole).unwrap().self_contained(), whole);

    let size = both.game().find("game").unwrap().children()[1].span();
    let said = both.report(pocketlud_language::Error::invalid(size, "too many")).to_string();
    assert!(said.contains("Both.lud:2:18: too many"), "{said}");
    assert!(
        said.contains("in the game \"Tictac\", at") && said.ends_with("Tictac.lud:1:84"),
        "{said}"
    );

    let missing = expand(r#"(subgame "Tic-Tak")"#).unwrap_err().to_string();
    assert!(missing.contains("Both.lud:2:9: the game `Tic-Tak` is not found"), "{missing}");
    assert!(missing.contains("did you mean `Tic-Tac`"), "{missing}");
}
