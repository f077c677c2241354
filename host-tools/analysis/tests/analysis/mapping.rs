//! Atlases of the bundled games, and of copies that are moved in place and time.

use pocketlud_analysis::{Atlas, Selection, Specimen};

use crate::relating::moved;
use crate::{AWKWARD, BUNDLED};

fn atlas(games: &[Specimen]) -> Atlas {
    Atlas::of(&Selection { games, ..Selection::default() }, &BUNDLED).unwrap()
}

#[test]
fn every_bundled_game_whose_origin_names_a_place_is_placed() {
    let atlas = atlas(&[]);
    assert_eq!(Vec::from_iter(atlas.unplaced.iter().map(|it| &it.name)), ["lines-of-action"]);
    assert_eq!(atlas.games.len() + 1, BUNDLED.games().len());
    assert_eq!(atlas.first.unwrap().name, "senet");
}

#[test]
fn a_rule_or_a_family_picks_its_games() {
    let names = |families: &[&str], ludemes: &[&str]| {
        let [families, ludemes] =
            &[families, ludemes].map(|words| Vec::from_iter(words.iter().map(|&it| it.to_owned())));
        let atlas = Atlas::of(&Selection { families, ludemes, ..Selection::default() }, &BUNDLED);
        let names = |atlas: Atlas| Vec::from_iter(atlas.games.into_iter().map(|game| game.name));
        atlas.map(names).map_err(|error| error.to_string())
    };
    assert_eq!(names(&["Sow"], &[]).unwrap(), names(&[], &["(sow)"]).unwrap());
    assert_eq!(names(&["hunt"], &["custodial"]).unwrap(), ["brandubh", "hnefatafl", "tablut"]);
    assert!(names(&[], &["connected"]).unwrap().contains(&"hex".to_owned()));
    assert!(names(&[], &["custodal"]).unwrap_err().ends_with("did you mean `custodial`?"));
    assert!(names(&["sew"], &[]).unwrap_err().contains("space"));
}

#[test]
fn a_rule_spreads_from_the_nearest_earlier_place_and_strays_are_outliers() {
    let atlas = atlas(&[
        moved("kalah", "stray", "Iceland, 1950"),
        moved("kalah", "second", "Kenya, 1700"),
        moved("kalah", "first", "Ethiopia, 1600"),
        moved("kalah", "third", "Tanzania, 1800"),
        moved("kalah", "ancient", "Somalia, 500 BC"),
        moved("hex", "unrelated", "Iceland"),
    ]);
    let steps = atlas.spread.iter().map(|it| (it.place.name, it.nearest_earlier.map(|it| it.name)));
    assert_eq!(
        Vec::from_iter(steps.take(4)),
        [
            ("Somalia", None),
            ("Ethiopia", Some("Somalia")),
            ("Kenya", Some("Ethiopia")),
            ("Tanzania", Some("Kenya"))
        ]
    );
    let outliers = atlas.outliers.iter().map(|it| (&*it.name, it.kilometres > 5000.0, it.years));
    assert_eq!(
        Vec::from_iter(outliers),
        [("stray", true, Some(150)), ("ancient", false, Some(2100))]
    );
}

#[test]
fn an_unknown_place_is_listed_and_names_stay_text() {
    let atlas = atlas(&[
        moved("y", AWKWARD, "Tibet, 900"),
        moved("y", "sunken", "Atlantis, 9600 BC"),
        moved("y", "silent", ""),
    ]);
    assert_eq!((atlas.games.len(), &atlas.without_origin[..]), (1, &["silent".to_owned()][..]));
    assert!(atlas.csv().contains("sunken,,,,,,-9600,-9600,"), "{}", atlas.csv());
    let page = atlas.html();
    for report in [&page, &atlas.to_string()] {
        for words in ["Atlantis", "Tibet (model-labelled)", "Attestation is not origin"] {
            assert!(report.contains(words), "{report}");
        }
    }
    assert!(page.contains("&lt;script&gt;&amp;") && page.matches("<script").count() == 1);
}
