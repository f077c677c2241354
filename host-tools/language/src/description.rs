//! A description after expansion.

use crate::expand::{self, Definition, Expansion};
use crate::{
    Error, ErrorKind, GameOption, Library, Node, Report, Ruleset, Source, Span, Variant, sbg,
    source, subgames,
};

/// One variant of a game, with its options, definitions and ranges written out.
#[derive(Clone, Debug)]
pub struct Description {
    source: Source,
    used: Vec<Origin>,
    expansion: Expansion,
}

/// What some of the text came from, such as `the definition "Step"`, and the file of that.
type Origin = (String, Source);

impl Description {
    /// Expands `source`. Its own definitions hide those of `library`.
    ///
    /// A name that ends in `.sbg`, or text that starts with `<<`, means Simplified Boardgames.
    pub fn expand(source: &Source, library: &Library, variant: &Variant) -> Result<Self, Report> {
        let mut description = Self::alone(source, library, variant)?;
        if description.game().head() == Some("match") {
            description.add_subgames(library)?;
        }
        Ok(description)
    }

    /// Stands for a `source` whose rules are not ludemes. `setting` is a `(game ...)` with its players
    /// and equipment, and then its `(metadata ...)`.
    pub fn of_setting(source: &Source, setting: &str, variant: &Variant) -> Result<Self, Report> {
        let read = || {
            // There is nothing to choose, which the user must be told.
            variant.select(&mut [], &[])?;
            let mut nodes = expand::parse_generated(setting, Span::default())?.into_iter();
            let game = nodes.next().ok_or(Error::invalid(Span::default(), "this is not a game"))?;
            let (text, metadata) = (source.text().to_owned(), nodes.next());
            let (options, rulesets, warnings) = Default::default();
            Ok(Expansion { game, metadata, text, options, rulesets, warnings })
        };
        let expansion = read().map_err(|error| source.report(error))?;
        Ok(Self { source: source.clone(), used: Vec::new(), expansion })
    }

    /// One game, without those that a match names.
    fn alone(source: &Source, library: &Library, variant: &Variant) -> Result<Self, Report> {
        source::check_size(source.name(), source.text().len())?;
        if source.is_gdl() {
            let message = "this is GDL, and only a description in ludemes will do here";
            return Err(Report::of_file(ErrorKind::Unsupported, source.name(), message));
        }
        let mut used = Vec::new();
        let expansion = if sbg::recognises(source) {
            sbg::expand(source.text(), variant)
        } else {
            expand::expand(source.text(), library.definitions()?, variant, &mut used)
        };
        let origin = |used: Definition| (format!("the definition \"{}\"", used.name), used.source);
        let used = Vec::from_iter(used.into_iter().map(origin));
        match expansion {
            Ok(expansion) => Ok(Self { source: source.clone(), used, expansion }),
            Err(error) => Err(report(error, source, &used)),
        }
    }

    fn add_subgames(&mut self, library: &Library) -> Result<(), Report> {
        let Self { source, used, expansion } = self;
        let mut graphics = None;
        let wanted = subgames::wanted(&mut expansion.game);
        for subgame in wanted.map_err(|error| report(error, source, used))? {
            let found = subgame.find(source, library, |error| report(error, source, used))?;
            let own = Self::alone(&found, library, &subgame.variant())?.expansion;
            graphics = graphics.or_else(|| own.metadata.as_ref()?.find("graphics").cloned());
            used.push((format!("the game \"{}\"", subgame.name()), found));
            subgame.fill(own.game, used.len()).map_err(|error| report(error, source, used))?;
        }
        subgames::finish(expansion, graphics).map_err(|error| report(error, source, used))
    }

    /// The file that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The `(game ...)` ludeme, or a `(match ...)` in which each `(subgame ...)` holds its game.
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

/// Shows an error in `source`, whose expansion used these other files.
fn report(error: Error, source: &Source, used: &[Origin]) -> Report {
    let definition = error.span.definition.checked_sub(1).and_then(|at| used.get(at as usize));
    Report::new(error, source, definition.map(|(what, file)| (what.as_str(), file)))
}
