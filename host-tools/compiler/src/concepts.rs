//! The concept vector, from the ludemes that are used.

use pocketlud_engine::{Concept, Concepts};
use pocketlud_ir::Planes;
use pocketlud_language::Call;

use crate::equipment::Equipment;
use crate::ludemes::add_end_concepts;

/// The concepts that a game's ludemes show. Those of its players and stacks need it compiled.
pub fn concepts_of_ludemes(game: &Call) -> Concepts {
    let mut concepts = Concepts::default();
    game.walk(&mut |call| {
        call.declaration.concepts.iter().for_each(|&concept| concepts.insert(concept));
        add_end_concepts(call, &mut concepts);
    });
    concepts
}

pub(crate) fn of(game: &Call, equipment: &Equipment, planes: Planes) -> Concepts {
    let mut concepts = concepts_of_ludemes(game);
    for (concept, holds) in [
        (Concept::TwoPlayers, equipment.players == 2),
        (Concept::ManyPlayers, equipment.players > 2),
        (Concept::Stacks, planes.stacks),
    ] {
        if holds {
            concepts.insert(concept);
        }
    }
    concepts
}
