//! The rules of a parent or a child, in either notation, and the file that they are written as.

use pocketlud_arena::seed::{self, Random};
use pocketlud_catalog::{Catalog, Source, Variant};
use pocketlud_compiler::grammar;
use pocketlud_language::Description;

use super::boardgame::Boardgame;
use super::gene::{Form, Gene, Slot};
use super::mutation::{Change, mutate};
use super::offspring::Pedigree;
use crate::Error;
use crate::reconstruction::print::indented;
use crate::words::one_line;

#[derive(Clone)]
pub(super) struct Genome {
    /// For a Simplified Boardgame, the ludemes of the file that it was read from.
    tree: Gene,
    boardgame: Option<Boardgame>,
    /// The metadata that a child inherits. The words of a parent's rules would no longer be true.
    classification: String,
    graphics: String,
}

impl Genome {
    pub fn read(source: &Source, catalog: &Catalog, variant: &Variant) -> Result<Self, Error> {
        let description = Description::expand(source, catalog.library(), variant)?;
        let game = description.game();
        if game.head() != Some("game") {
            return Err(Error::MatchAsParent(source.name().to_owned()));
        }
        let term = grammar().bind(game, "game").map_err(|error| description.report(error))?;
        let tree = Gene::of(game, &term, Slot::default());
        let inherited = |head| {
            let node = description.metadata().and_then(|metadata| metadata.find(head));
            node.map(|node| format!(" {node}")).unwrap_or_default()
        };
        let is_boardgame = source.name().to_lowercase().ends_with(".sbg");
        Ok(Self {
            boardgame: is_boardgame.then(|| Boardgame::of(&tree)).flatten(),
            classification: inherited("classification"),
            graphics: inherited("graphics"),
            tree,
        })
    }

    pub fn is_boardgame(&self) -> bool {
        self.boardgame.is_some()
    }

    /// Its ludemes and values. A step of a Simplified Boardgame counts as one.
    pub fn size(&self) -> usize {
        self.tree.size()
            - 2 * self.tree.all().filter(|gene| gene.name().starts_with("onto ")).count()
    }

    /// The same for the same text of the rules.
    pub fn hash(&self) -> u64 {
        seed::of_name(0, &self.rules(""))
    }

    /// A child that is one change away, which may be a rule of `other`.
    pub fn child(
        &self,
        other: &Self,
        is_tuning: bool,
        random: &mut Random,
    ) -> Option<(Self, Change)> {
        let (tree, boardgame, change) = match &self.boardgame {
            Some(ours) => {
                let (child, change) = ours.mutate(other.boardgame.as_ref()?, random)?;
                (self.tree.clone(), Some(child), change)
            }
            None => {
                let (child, change) = mutate(&self.tree, &other.tree, is_tuning, random)?;
                (child, None, change)
            }
        };
        let (classification, graphics) = (self.classification.clone(), self.graphics.clone());
        Some((Self { tree, boardgame, classification, graphics }, change))
    }

    fn rules(&self, title: &str) -> String {
        if let Some(boardgame) = &self.boardgame {
            return boardgame.to_string();
        }
        let mut tree = self.tree.clone();
        tree.children[0].form = Form::Value(format!("\"{title}\""));
        tree.to_string()
    }

    /// A description that needs no other file. `name` has only letters, digits and hyphens.
    pub fn write(&self, name: &str, pedigree: &Pedigree) -> Option<Source> {
        let capital = |word: &str| {
            let mut letters = word.chars();
            String::from_iter(
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters),
            )
        };
        let title = Vec::from_iter(name.split('-').map(capital)).join(" ");
        let origin = format!("Bred from {}", one_line(&pedigree.parents.join(", ")));
        let origin = origin.replace(['"', '\\'], "'");
        let changes = pedigree.changes.iter().map(|change| format!("// - {}\n", one_line(change)));
        let (changes, rules) = (String::from_iter(changes), self.rules(&title));
        if self.is_boardgame() {
            let text = format!("<<{title}>>\n// Origin: {origin}\n{changes}\n{rules}");
            return Some(Source::new(format!("{name}.sbg"), text));
        }
        let Self { classification, graphics, .. } = self;
        let file = format!("{name}.lud");
        let metadata =
            format!("(metadata (info {{(origin \"{origin}\"){classification}}}){graphics})");
        let flat = Source::new(&file, format!("{rules}\n{metadata}"));
        let read = Description::expand(&flat, &Default::default(), &Variant::default()).ok()?;
        let (game, metadata) = (indented(read.game(), 0), indented(read.metadata()?, 0));
        Some(Source::new(file, format!("// {origin}:\n{changes}\n{game}\n\n{metadata}\n")))
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_compiler::Settings;

    use super::super::behaviour::{Behaviour, Outing};
    use super::*;

    fn read(source: &Source) -> Genome {
        Genome::read(source, &Catalog::default(), &Variant::default()).unwrap()
    }

    fn bundled(name: &str) -> Source {
        Catalog::default().find(name).unwrap()
    }

    fn behaviour(source: Source) -> Option<Behaviour> {
        let entry = Catalog::default().build(source, &Settings::default()).ok()?;
        Some(Outing::of(entry.compiled.game())?.behaviour(&entry.compiled.game()))
    }

    #[test]
    fn a_game_that_is_written_unchanged_plays_as_before() {
        for name in ["dodgem", "kalah", "asymmetric-los-alamos", "escort-breakthrough"] {
            let pedigree = Pedigree::of_founder("an \"odd\"\nname");
            let written = read(&bundled(name)).write("copy-1", &pedigree).unwrap();
            assert_eq!(written.name().ends_with(".sbg"), name.contains('-'));
            assert_eq!(behaviour(written).unwrap(), behaviour(bundled(name)).unwrap(), "{name}");
        }
    }

    #[test]
    fn most_children_are_in_the_language_and_some_have_a_rule_of_the_other_parent() {
        for parents in
            [["four-field-kono", "breakthrough"], ["regular-gardner", "escort-breakthrough"]]
        {
            let ([one, other], mut random) =
                (parents.map(|it| read(&bundled(it))), seed::stream(1, 0));
            let children =
                Vec::from_iter((0..60).filter_map(|_| one.child(&other, false, &mut random)));
            let (catalog, variant) = (Catalog::default(), Variant::default());
            let is_sound = |(child, _): &&(Genome, Change)| {
                let source = child.write("child-1", &Pedigree::default()).unwrap();
                Genome::read(&source, &catalog, &variant).is_ok_and(|it| it.hash() != one.hash())
            };
            let sound = Vec::from_iter(children.iter().filter(is_sound));
            assert!(
                children.len() >= 30 && 4 * sound.len() >= 3 * children.len(),
                "{parents:?}: {}",
                sound.len()
            );
            assert!(sound.iter().any(|(_, change)| change.borrows));
        }
    }
}
