//! How often a game with all its rules cut comes back in its family.
//!
//! Of the shuffled games it takes the first fifty board games that compile. Each keeps its players,
//! its equipment without any moves, and its origin. All fifty are hidden, with their near twins.

use pocketlud_analysis::{Known, Relatives, Specimen};
use pocketlud_catalog::Catalog;
use pocketlud_compiler::{Settings, compile};
use pocketlud_language::{Description, Node, Source, Variant};

use crate::complete;

const GAMES: usize = 50;
/// A game's nearest relative is a twin, and so is any other of its first ten that is this near.
const TWIN: f64 = 0.2;

pub fn run(catalog: &Catalog, names: Vec<String>) {
    let (library, variant) = (catalog.library(), &Variant::default());
    let compiled =
        |name: &str| compile(&library.find_game(name).ok()?, library, &Settings::default()).ok();
    let family_of = |name: &str| {
        family(&Description::expand(&library.find_game(name).ok()?, library, variant).ok()?)
    };
    let case = |name: String| Some((family_of(&name)?, cut(compiled(&name)?.description())?, name));
    let cases = Vec::from_iter(names.into_iter().filter_map(case).take(GAMES));

    let (known, mut hidden) = (Known::read(catalog), Vec::new());
    for game in known.games().iter().filter(|game| cases.iter().any(|case| case.2 == game.name())) {
        let relatives = Relatives::of(game, &known, 10).nearest.into_iter().enumerate();
        let twins = relatives.filter(|(rank, it)| *rank == 0 || it.distance < TWIN);
        hidden.extend(twins.map(|(_, twin)| twin.name).chain([game.name().to_owned()]));
    }
    let all = known.games().len();
    let known = known.without(&Vec::from_iter(hidden.iter().map(String::as_str)));
    let mut right = 0;
    for (family, partial, name) in &cases {
        let neighbour = complete(partial, catalog, &known, 1).ok().and_then(|found| {
            let source = Source::new("candidate.lud", &found.candidates[0].description);
            let candidate = Specimen::read(source, catalog, variant).ok()?;
            Some(Relatives::of(&candidate, &known, 1).nearest.pop()?.name)
        });
        let theirs = neighbour.as_deref().and_then(family_of).unwrap_or_default();
        right += usize::from(theirs == *family);
        println!("{name:32} {family:6} {theirs:6} {}", neighbour.unwrap_or_default());
    }
    let hidden = all - known.games().len();
    println!("{right} of {} come back in their family, with {hidden} games hidden", cases.len());
}

/// `hunt`, `race`, `sow`, `space` or `war`.
fn family(description: &Description) -> Option<String> {
    let class = description.metadata()?.find("classification")?.children().first()?.string()?;
    Some(class.strip_prefix("board/")?.split('/').next()?.to_owned())
}

fn cut(description: &Description) -> Option<Source> {
    let game = description.game();
    let still = |item: &Node| match item.head() {
        Some("piece") => {
            let kept =
                item.children().iter().filter(|it| matches!(it.head(), None | Some("flips")));
            format!("(piece {})", Vec::from_iter(kept.map(Node::to_string)).join(" "))
        }
        _ => item.to_string(),
    };
    let items =
        Vec::from_iter(game.find("equipment")?.children().first()?.items().iter().map(still));
    let origin = description.metadata()?.find("origin").map(Node::to_string).unwrap_or_default();
    let text = format!(
        "(game \"Cut\" {} (equipment {{{}}}) (rules [#]))\n(metadata (info {{{origin}}}))",
        game.find("players")?,
        items.join(" ")
    );
    Some(Source::new("partial.lud", text))
}
