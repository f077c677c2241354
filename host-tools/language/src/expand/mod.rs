//! From the author's text to an untyped tree.
//!
//! Ludii's options and definitions replace text, not trees: a parameter can be part of a word or
//! a string, or stand for several arguments or none. So these stages rewrite [`Text`], which
//! remembers where each byte came from, and only the last one parses.

mod brackets;
mod budget;
mod calls;
mod definition;
mod metadata;
mod offers;
mod options;
mod parse;
mod ranges;
mod scan;
mod text;

pub use definition::{Definition, Definitions, read_definitions};

use crate::suggest::clip;
use crate::{Error, GameOption, Node, Result, Ruleset, Span, Variant};
use budget::Budget;
use calls::Expander;
use options::Markers;
use text::Text;

/// What a description holds.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub game: Node,
    pub metadata: Option<Node>,
    pub options: Vec<GameOption>,
    pub rulesets: Vec<Ruleset>,
}

/// Expands a description, and lists in `used` the library definitions that its spans refer to.
pub fn expand(
    source: &str,
    library: &Definitions,
    variant: &Variant,
    used: &mut Vec<Definition>,
) -> Result<Expansion> {
    let (text, metadata) = metadata::split(&Text::original(scan::blank_comments(source)));
    brackets::check(&text)?;

    let (text, offers) = offers::extract(&text)?;
    let offers::Offers { mut options, arguments, rulesets } = offers;
    let ruleset = variant.select(&mut options, &rulesets)?;
    let markers = Markers::new(&options, &arguments);
    let mut budget = Budget::default();
    let text = markers.replace(&text, &mut budget)?;

    let (text, own) = definition::extract(&text)?;
    let mut expander = Expander::new(&own, library, used, budget);
    let game = only_game(parse::parse(&expander.expand_game(&text)?)?)?;

    let metadata = metadata.and_then(|text| {
        let text = markers.replace(&text, &mut expander.budget).ok()?;
        let mut metadata = parse::parse(&expander.expand_metadata(&text).ok()?).ok()?.pop()?;
        metadata::keep_applicable(&mut metadata, &options, &rulesets, ruleset);
        Some(metadata)
    });
    Ok(Expansion { game, metadata, options, rulesets })
}

fn only_game(mut nodes: Vec<Node>) -> Result<Node> {
    // Ludii skips loose words between forms, and its games have some.
    nodes.retain(|node| node.head().is_some() || node.is_list());
    let mut nodes = nodes.into_iter();
    let game = nodes.next().ok_or_else(|| {
        Error::invalid(Span::default(), "there is no game here").with_help(
            "a description holds `(game \"Name\" (players ...) (equipment ...) (rules ...))`",
        )
    })?;
    let Some(second) = nodes.next() else { return Ok(game) };
    let stray = if game.head() == Some("game") { second } else { game };
    let head = stray.head().unwrap_or("{");
    let forms = ["game", "define", "option", "rulesets", "metadata"];
    let help = match crate::suggest::nearest(head, forms) {
        Some(form) if form == head => format!("a description has one `{form}`"),
        Some(form) => format!("did you mean `{form}`?"),
        None => "look for a `)` too many before this".to_owned(),
    };
    Err(Error::invalid(stray.span, format!("`{}` is outside the game", clip(head))).with_help(help))
}
