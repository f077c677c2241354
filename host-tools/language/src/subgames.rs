//! The games of a match. Each is written out in its `(subgame ...)`, so that a match is one tree.

use std::path::Path;

use crate::expand::Expansion;
use crate::node::Form;
use crate::suggest::clip;
use crate::{Error, Library, Node, Report, Source, Span, Variant, limits};

/// A `(subgame ...)` that only names its game.
pub struct Wanted<'a>(&'a mut Node);

pub fn wanted(whole: &mut Node) -> Result<Vec<Wanted<'_>>, Error> {
    fn gather<'a>(node: &'a mut Node, found: &mut Vec<&'a mut Node>) {
        if node.head() == Some("subgame") {
            return found.push(node);
        }
        node.children.iter_mut().for_each(|child| gather(child, found));
    }
    let mut all = Vec::new();
    gather(whole, &mut all);
    if let Some(surplus) = all.get(limits::MAX_SUBGAMES) {
        let message = format!("a match has at most {} games", limits::MAX_SUBGAMES);
        return Err(Error::too_large(surplus.span, message));
    }
    all.retain(|it| it.children.first().and_then(Node::string).is_some());
    Ok(all.into_iter().filter(|it| it.find("game").is_none()).map(Wanted).collect())
}

impl Wanted<'_> {
    pub fn name(&self) -> &str {
        self.0.children[0].string().unwrap_or_default()
    }

    fn option(&self) -> Option<&str> {
        self.0.children.get(1)?.string()
    }

    pub fn variant(&self) -> Variant {
        Variant { options: Vec::from_iter(self.option().map(String::from)), ruleset: None }
    }

    /// Reads its game from beside the match in `source`, or else from `library`.
    pub fn find(
        &self,
        source: &Source,
        library: &Library,
        report: impl Fn(Error) -> Report,
    ) -> Result<Source, Report> {
        let (own, file) = (Path::new(source.name()), format!("{}.lud", self.name()));
        let beside = own.with_file_name(&file);
        if !file.contains(['/', '\\']) && own.is_file() && beside != own && beside.is_file() {
            return Source::read(beside);
        }
        library.find_subgame(self.name()).map_err(|missing| {
            let message = format!("the game `{}` is not found", clip(self.name()));
            let help = format!("put {} beside the match, or name a bundled game", clip(&file));
            report(Error::invalid(self.0.span, message).with_help(help)).with_notes_of(missing)
        })
    }

    /// Gives it the `game` from the file that spans know by the number `origin`.
    pub fn fill(self, mut game: Node, origin: usize) -> Result<(), Error> {
        let place = Span { definition: origin as u32, ..self.0.children[0].span };
        if game.head() != Some("game") {
            return Err(Error::unsupported(self.0.span, "a match within a match"));
        }
        game.relocate(&|span| Span { offset: span.start, ..place });
        let index = 1 + usize::from(self.option().is_some());
        self.0.children.insert(index, game);
        Ok(())
    }
}

/// Prints a match that has its games. Unless it says how it looks, it takes their `graphics`.
pub fn finish(whole: &mut Expansion, graphics: Option<Node>) -> Result<(), Error> {
    let Expansion { game, metadata, text, .. } = whole;
    if let Some(graphics) = graphics {
        let form = Form::Call("metadata".into());
        let own =
            metadata.get_or_insert(Node { span: game.span, label: None, form, children: vec![] });
        if own.find("graphics").is_none() {
            own.children.push(graphics);
        }
    }
    *text = [&*game].into_iter().chain(&*metadata).map(|form| format!("{form}\n")).collect();
    if text.len() > limits::MAX_FILE_BYTES {
        let limit = limits::MAX_FILE_BYTES >> 20;
        let message = format!("the match with its games passes the limit of {limit} MB");
        return Err(Error::too_large(game.span, message));
    }
    Ok(())
}
