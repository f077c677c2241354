//! One game, read for comparison.

use std::collections::BTreeSet;
use std::path::Path;

use pocketlud_catalog::Catalog;
use pocketlud_compiler::{concepts_of_ludemes, grammar};
use pocketlud_engine::Concepts;
use pocketlud_language::{Description, Node, Source, Variant};

use super::aim::Aim;
use super::genome::{Genome, named};
use crate::words::spaced;
use crate::{Attestation, Error};

/// A description, read for comparison. It need not compile.
pub struct Specimen {
    pub(crate) name: String,
    pub(crate) source: Source,
    pub(crate) description: Description,
    pub(crate) attestation: Attestation,
    pub(crate) genome: Genome,
    pub(crate) ludemes: BTreeSet<String>,
    /// The ludemes that stand for some concept.
    pub(crate) mechanisms: Vec<&'static str>,
    /// Nothing if it uses a ludeme that is not supported.
    pub(crate) concepts: Option<Concepts>,
    pub(crate) sides: Sides,
    pub(crate) aims: BTreeSet<Aim>,
}

/// Who plays, and whether on equal terms.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    /// 1, 2, or 3 for more.
    pub players: usize,
    pub has_unequal_forces: bool,
    pub has_unequal_goals: bool,
}

impl Specimen {
    /// Reads a description with the definitions of `catalog`. It is named after its file.
    pub fn read(source: Source, catalog: &Catalog, variant: &Variant) -> Result<Self, Error> {
        let description = Description::expand(&source, catalog.library(), variant)?;
        let (game, genome) = (description.game(), Genome::of(description.game()));
        let tree = grammar().bind(game, "game").ok();
        let mut mechanisms = Vec::new();
        if let Some(tree) = &tree {
            tree.walk(&mut |call| {
                mechanisms.extend(call.declaration.concepts.first().map(|_| call.name()))
            });
        }
        let name = Path::new(source.name()).file_stem().unwrap_or_default();
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            ludemes: genome.ludemes(),
            concepts: tree.and_then(|tree| tree.call().map(concepts_of_ludemes)),
            attestation: Attestation::of(&description),
            sides: Sides::of(game),
            aims: Aim::all_of(&genome),
            mechanisms,
            genome,
            description,
            source,
        })
    }

    /// The name of its file, without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the two are one variant of one description.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.source.text() == other.source.text()
            && self.description.options() == other.description.options()
    }

    /// Its concepts and its sides, in words.
    pub(crate) fn concept_names(&self) -> Vec<String> {
        let Sides { players, has_unequal_forces, has_unequal_goals } = self.sides;
        let sides = [
            (players == 1, "one player"),
            (players > 2, "many players"),
            (has_unequal_forces, "unequal forces"),
            (has_unequal_goals, "unequal goals"),
        ];
        let sides = sides.into_iter().filter(|side| side.0).map(|side| side.1.to_owned());
        let concepts = self.concepts.unwrap_or_default();
        sides.chain(concepts.iter().map(|concept| spaced(&format!("{concept:?}")))).collect()
    }
}

impl Sides {
    fn of(game: &Node) -> Self {
        let count = |players: &Node| players.integer().unwrap_or(players.children().len() as i32);
        let players =
            game.find("players").and_then(|node| node.children().first()).map_or(2, count);
        // For each of the first two players, the ludemes of its own pieces and of its own results.
        let (mut forces, mut goals) = <([BTreeSet<_>; 2], [BTreeSet<_>; 2])>::default();
        for node in descendants(game) {
            let result = node.children().last().filter(|last| last.head() == Some("result"));
            let (uses, owned) = match (node.head(), result) {
                (Some("piece"), _) => (&mut forces, node),
                (Some("if"), Some(result)) => (&mut goals, result),
                _ => continue,
            };
            let is_owner = |role| owned.children().iter().any(|child| child.word() == Some(role));
            if let Some(player) = ["P1", "P2"].into_iter().position(is_owner) {
                let ludemes = descendants(node).filter(|node| node.head().is_some());
                uses[player].extend(ludemes.map(|node| named(node).0));
            }
        }
        Self {
            players: players.clamp(1, 3) as usize,
            has_unequal_forces: players == 2 && forces[0] != forces[1],
            has_unequal_goals: players == 2 && goals[0] != goals[1],
        }
    }
}

/// A node and all beneath it, in the order of the text.
pub(crate) fn descendants(node: &Node) -> impl Iterator<Item = &Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        pending.pop().inspect(|node| pending.extend(node.children().iter().rev()))
    })
}
