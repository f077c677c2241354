//! Relatives and family trees among the bundled games.

use pocketlud_analysis::{FamilyTree, Relatives, Specimen};
use pocketlud_catalog::{Source, Variant};

use crate::{AWKWARD, BUNDLED, CATALOG, assert_is_only_text};

fn written(name: &str, text: &str) -> Specimen {
    Specimen::read(Source::new(format!("{name}.lud"), text), &CATALOG, &Variant::default()).unwrap()
}

fn bundled(name: &str) -> Specimen {
    written(name, CATALOG.find(name).unwrap().text())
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
    let text = CATALOG.find("hex").unwrap().text().replace("(piece \"Marker\" Each)", "(deck)");
    let relatives = Relatives::of(&written("cards", &text), &BUNDLED, 2);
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
    let capture = r#"(then (custodial (from (last To)) Orthogonal (between (max 1) if:("enemy-at" (between))
        (apply (remove (between)))) (to if:("friend-at" (to)))))"#;
    let hex = CATALOG.find("hex").unwrap();
    let hybrid = hex.text().replace("(to (sites Empty))", &format!("(to (sites Empty)) {capture}"));
    let mut games = Vec::from(["tablut", "brandubh", "hex", "y", "kalah", "congkak"].map(bundled));
    assert!(tree(&games).influences.is_empty(), "{}", tree(&games));
    games.push(written("hybrid", &hybrid));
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
