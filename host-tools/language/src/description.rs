//! A description after expansion.

use crate::expand::{self, Definition, Expansion};
use crate::{Error, GameOption, Library, Node, Report, Ruleset, Source, Variant, sbg, source};

/// One variant of a game, with its options, definitions and ranges written out.
#[derive(Clone, Debug)]
pub struct Description {
    source: Source,
    used: Vec<Definition>,
    expansion: Expansion,
}

impl Description {
    /// Expands `source`. Its own definitions hide those of `library`.
    ///
    /// A name that ends in `.sbg`, or text that starts with `<<`, means Simplified Boardgames.
    pub fn expand(source: &Source, library: &Library, variant: &Variant) -> Result<Self, Report> {
        source::check_size(source.name(), source.text().len())?;
        let mut used = Vec::new();
        let expansion = if sbg::recognises(source) {
            sbg::expand(source.text(), variant)
        } else {
            expand::expand(source.text(), library.definitions()?, variant, &mut used)
        };
        match expansion {
            Ok(expansion) => Ok(Self { source: source.clone(), used, expansion }),
            Err(error) => Err(report(error, source, &used)),
        }
    }

    /// The `(game ...)` ludeme.
    pub fn game(&self) -> &Node {
        &self.expansion.game
    }

    /// The `(metadata ...)` that applies to this variant, if there is any and it can be read.
    pub fn metadata(&self) -> Option<&Node> {
        self.expansion.metadata.as_ref()
    }

    /// The options on offer, each with the item in force.
    pub fn options(&self) -> &[GameOption] {
        &self.expansion.options
    }

    /// The rulesets on offer.
    pub fn rulesets(&self) -> &[Ruleset] {
        &self.expansion.rulesets
    }

    /// What was read past, and that the author should know of.
    pub fn warnings(&self) -> &[Error] {
        &self.expansion.warnings
    }

    /// Text that gives the same game and metadata with no library and the default variant.
    pub fn self_contained(&self) -> String {
        self.expansion.text.clone()
    }

    /// Shows an error of any later stage in the author's text.
    pub fn report(&self, error: Error) -> Report {
        report(error, &self.source, &self.used)
    }
}

/// Shows an error in `source`, whose expansion used these library definitions.
fn report(error: Error, source: &Source, used: &[Definition]) -> Report {
    let definition = error.span.definition.checked_sub(1).and_then(|at| used.get(at as usize));
    Report::new(error, source, definition.map(|used| (used.name.as_str(), &used.source)))
}
