//! From the author's text to an untyped tree.
//!
//! Ludii's options and definitions replace text, not trees: a parameter can be part of a word or
//! a string, or stand for several arguments or none. So these stages rewrite [`Text`], which
//! remembers where each byte came from, and only the last one parses.

mod brackets;
mod budget;
mod calls;
mod definition;
mod layout;
mod metadata;
mod offers;
mod options;
mod outline;
mod parse;
mod ranges;
mod scan;
mod text;
mod undefined;

pub use definition::{Definition, Definitions, read_definitions};
pub use scan::string_end;

use crate::{Error, GameOption, Node, Result, Ruleset, Span, Variant, limits};
use budget::Budget;
use calls::Expander;
use options::Markers;
use text::Text;

/// What a description holds.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub game: Node,
    pub metadata: Option<Node>,
    /// Both as text, which is within the limit of a file.
    pub text: String,
    pub options: Vec<GameOption>,
    pub rulesets: Vec<Ruleset>,
    pub warnings: Vec<Error>,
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
    outline::check_heads(&text)?;

    let (text, offers) = offers::extract(&text)?;
    let offers::Offers { mut options, arguments, rulesets } = offers;
    let ruleset = variant.select(&mut options, &rulesets)?;
    let markers = Markers::new(&options, &arguments);
    let mut budget = Budget::default();
    let text = markers.replace(&text, &mut budget)?;

    let (text, own) = definition::extract(&text)?;
    let mut expander = Expander { library, used, budget };
    let text = expander.expand(&text, &own)?;
    brackets::check_strings(&text)?;
    let defined = own.iter().map(|define| &define.name).chain(library.keys());
    undefined::refuse(&text, defined.map(String::as_str))?;
    let game = outline::only_game(parse::parse(&text)?)?;

    let mut printed = format!("{game}\n");
    if printed.len() > limits::MAX_FILE_BYTES {
        let message =
            format!("the expanded game passes the limit of {} MB", limits::MAX_FILE_BYTES >> 20);
        return Err(Error::too_large(game.span, message));
    }

    let metadata = metadata.and_then(|text| {
        let text = markers.replace(&text, &mut expander.budget).ok()?;
        let text = undefined::remove(&expander.expand(&text, &own).ok()?);
        let mut metadata = parse::parse(&text).ok()?.pop()?;
        metadata::keep_applicable(&mut metadata, &options, &rulesets, ruleset);
        let whole = format!("{printed}{metadata}\n");
        printed = Some(whole).filter(|whole| whole.len() <= limits::MAX_FILE_BYTES)?;
        Some(metadata)
    });
    Ok(Expansion { game, metadata, text: printed, options, rulesets, warnings: Vec::new() })
}

/// Parses ludemes that another notation has been turned into, all standing for the text at `span`.
pub fn parse_generated(text: &str, span: Span) -> Result<Vec<Node>> {
    let parsed = parse::parse(&Text::original(text.to_owned()));
    let mut nodes = parsed.map_err(|error| Error { span, ..error })?;
    nodes.iter_mut().for_each(|node| node.relocate(&|_| span));
    Ok(nodes)
}
