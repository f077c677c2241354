//! Relatives and family trees among the bundled games.

use pocketlud_analysis::{FamilyTree, MissingLink, Relatives, Specimen};
use pocketlud_catalog::{Source, Variant};

use crate::{AWKWARD, BUNDLED, CATALOG, assert_is_only_text};

fn written(name: &str, text: &str) -> Specimen {
    Specimen::read(Source::new(format!("{name}.lud"), text), &CATALOG, &Variant::default()).unwrap()
}

fn bundled(name: &str) -> Specimen {
    written(name, CATALOG.find(name).unwrap().text())
}

/// A bundled game under another name, and with another origin.
pub fn moved(game: &str, name: &str, origin: &str) -> Specimen {
    let old = CATALOG.info(game, &Variant::default()).unwrap().origin;
    written(name, &CATALOG.find(game).unwrap().text().replace(&old, origin))
}

/// Hex with the capture of tafl.
fn hybrid() -> String {
    let capture = r#"(then (custodial (from (last To)) Orthogonal (between (max 1) if:("enemy-at" (between))
        (apply (remove (between)))) (to if:("friend-at" (to)))))"#;
    let hex = CATALOG.find("hex").unwrap();
    hex.text().replace("(to (sites Empty))", &format!("(to (sites Empty)) {capture}"))
}

fn tree(games: &[Specimen]) -> FamilyTree {
    FamilyTree::of(&Vec::from_iter(games), &BUNDLED, &|_| ()).unwrap()
}

#[test]
fn the_nearest_game_is_kin_and_never_the_game_itself() {
    for (game, kin, ludeme) in [
        ("tablut", &["brandubh"][..], "custodial"),
        ("kalah", &["congkak", "mangala"], "sow"),
        ("hex", &["y"], "is Connected"),
        ("nine-mens-morris", &["six-mens-morris", "twelve-mens-morris"], "is Line"),
    ] {
        let relatives = Relatives::of(&bundled(game), &BUNDLED, 3);
        assert_eq!((relatives.nearest.len(), relatives.searched), (3, BUNDLED.games().len() - 1));
        for nearest in [&relatives.nearest[0], &relatives.by_edit_distance[0]] {
            assert!(kin.contains(&nearest.name.as_str()), "{relatives}");
            assert!(nearest.shared_ludemes.iter().any(|shared| shared == ludeme), "{relatives}");
        }
    }
}

#[test]
fn names_definitions_and_metadata_count_for_nothing() {
    let whole = CATALOG
        .load("tablut", &Variant::default())
        .unwrap()
        .compiled
        .description()
        .game()
        .to_string();
    let renames = [("Tablut", "Kalah"), ("King", "Seed"), ("Marker", "Pit"), ("Throne", "Store")];
    let disguised = renames.iter().fold(whole, |text, (old, new)| text.replace(old, new));
    let disguised = disguised + r#"(metadata (info {(classification "board/sow")}))"#;
    let nearest = Relatives::of(&written("kalah", &disguised), &BUNDLED, 1).nearest.remove(0);
    assert_eq!(
        (&*nearest.name, nearest.edit_distance, nearest.concept_distance),
        ("tablut", 0.0, Some(0.0))
    );
}

#[test]
fn a_game_that_does_not_compile_has_relatives_but_no_concepts() {
    let text = CATALOG.find("hex").unwrap().text().replace("(piece \"Marker\" Each)", "(spinner)");
    let relatives = Relatives::of(&written("spun", &text), &BUNDLED, 2);
    assert_eq!((&*relatives.nearest[0].name, relatives.by_concepts.len()), ("hex", 0));
    assert!(relatives.to_string().contains("does not compile"));
}

#[test]
fn a_tree_joins_kin_and_gives_their_ancestor_what_they_share() {
    let tree = tree(&["kalah", "chess", "oware", "gardner", "congkak", "hex"].map(bundled));
    let ancestor = |games: &[&str]| {
        let is_theirs = |beneath: &[String]| {
            beneath.len() == games.len()
                && games.iter().all(|game| beneath.contains(&game.to_string()))
        };
        tree.ancestors
            .iter()
            .find(|it| is_theirs(&it.descendants))
            .unwrap_or_else(|| panic!("{tree}"))
    };
    let sows = |games| {
        ancestor(games).ludemes.iter().find(|it| it.ludeme == "sow").map(|it| it.confidence)
    };
    assert!(sows(&["kalah", "oware", "congkak"]) > Some(0.8), "{tree}");
    assert_eq!(sows(&["chess", "gardner"]), None);
    assert_eq!((tree.ancestors.len(), tree.newick.matches('(').count()), (5, 5));
}

#[test]
fn a_borrowed_rule_is_an_influence_from_the_branch_that_has_it() {
    let mut games = Vec::from(["tablut", "brandubh", "hex", "y", "kalah", "congkak"].map(bundled));
    assert!(tree(&games).influences.is_empty(), "{}", tree(&games));
    games.push(written("hybrid", &hybrid()));
    let link = tree(&games).influences.remove(0);
    assert!(
        ["tablut", "brandubh"].contains(&link.from.as_str()) && link.to == "hybrid",
        "{link:?}"
    );
    assert!(link.ludemes.iter().any(|ludeme| ludeme == "custodial"));
}

#[test]
fn a_name_stays_text_in_every_format() {
    let awkward = || written(AWKWARD, CATALOG.find("y").unwrap().text());
    let tree = tree(&[awkward(), awkward(), bundled("oware")]);
    [tree.html(), tree.svg(), tree.influence_svg()].iter().for_each(|it| assert_is_only_text(it));
    assert_is_only_text(&Relatives::of(&awkward(), &BUNDLED, 1).html());
    assert!(
        tree.newick.contains("('=1+(2,3);<script>&''x''':0.0000,'=1+(2,3);<script>&''x'' (2)':")
    );
    let rows =
        csv::Reader::from_reader(tree.csv().as_bytes()).records().flatten().collect::<Vec<_>>();
    assert_eq!((rows.len(), rows[0].len(), &rows[0][0]), (3, 4, &*format!("'{AWKWARD}")));
}

#[test]
fn influence_runs_from_the_earlier_game() {
    for (origin, is_lender) in [("Spain, 2000 BC", true), ("Spain, 2000", false)] {
        let mut games =
            Vec::from(["tablut", "brandubh", "hex", "y", "kalah", "oware"].map(bundled));
        games.push(written("hybrid", &hybrid().replace("Piet Hein, Denmark, 1942", origin)));
        let tree = tree(&games);
        assert_eq!(tree.ancestors[0].before, Some(if is_lender { -2000 } else { 500 }));
        let link = tree.influences.iter().find(|it| it.ludemes.contains(&"custodial".to_owned()));
        assert_eq!(link.map(|it| (it.from == "hybrid", it.is_dated)), Some((is_lender, true)));
        assert!(tree.influences.iter().all(|it| it.from_years <= it.to_years), "{tree}");
    }
}

fn runs(description: &str) -> bool {
    CATALOG.build(Source::new("conjecture.lud", description), &Default::default()).is_ok()
}

#[test]
fn an_ancestor_runs_without_what_only_one_branch_has() {
    let games = [written("hybrid", &hybrid()), bundled("y")];
    let mut tree = tree(&games);
    tree.revive(&Vec::from_iter(&games), &BUNDLED, &CATALOG, 1, &|_| ());
    let text = &tree.ancestors[0].revival.as_ref().unwrap().conjecture.description;
    assert!(runs(text) && text.contains("is Connected") && !text.contains("(custodial"), "{text}");
}

#[test]
fn a_missing_link_runs_and_is_nearer_to_both_games() {
    let link =
        |one: &Specimen, other| MissingLink::between([one, &bundled(other)], &BUNDLED, &CATALOG, 1);
    let found = link(&bundled("kalah"), "oware").unwrap();
    assert_eq!(found.games, ["oware", "kalah"]);
    assert!(found.distances.iter().all(|&it| 0.0 < it && it < found.distance), "{found}");
    assert!(runs(&found.conjecture.description));
    let same = link(&bundled("tic-tac-toe"), "tic-tac-toe").unwrap_err();
    assert!(same.to_string().starts_with("no link was found"));
}
