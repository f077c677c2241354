//! The concept vector, and the reason that an end rule gives, from the ludemes that are used.

use pocketlud_engine::{Concept, Concepts, Ending};
use pocketlud_ir::Planes;
use pocketlud_language::{Call, Term};

use crate::equipment::Equipment;

/// What an end rule's condition may be about, the most telling first.
const ENDINGS: &[(Concept, Option<Concept>, Ending)] = &[
    (Concept::Threat, Some(Concept::ThreatEnd), Ending::Checkmate),
    (Concept::Line, Some(Concept::LineEnd), Ending::Line),
    (Concept::Connection, Some(Concept::ConnectionEnd), Ending::Connection),
    (Concept::Blocked, Some(Concept::BlockedEnd), Ending::Blocked),
    (Concept::NoPieces, Some(Concept::MaterialEnd), Ending::Material),
    (Concept::PieceCount, Some(Concept::MaterialEnd), Ending::Material),
    (Concept::InRegion, Some(Concept::ReachEnd), Ending::Reach),
    (Concept::Repetition, None, Ending::Repetition),
    (Concept::Full, None, Ending::Full),
    (Concept::Vote, None, Ending::Agreement),
    (Concept::Pass, None, Ending::AllPassed),
    (Concept::Scores, Some(Concept::ScoreEnd), Ending::Score),
];

fn mentioned(term: &Term) -> Concepts {
    let mut concepts = Concepts::default();
    term.walk(&mut |call| {
        call.declaration.concepts.iter().for_each(|&concept| concepts.insert(concept))
    });
    concepts
}

/// Why a game ends when `condition` holds.
pub(crate) fn ending(condition: &Term) -> Ending {
    let concepts = mentioned(condition);
    let mut counts_moves = false;
    condition.walk(&mut |call| {
        counts_moves |= matches!(call.name(), "counter" | "count Moves" | "count Turns");
    });
    let found = ENDINGS.iter().find(|(concept, ..)| concepts.contains(*concept));
    found.map_or(if counts_moves { Ending::MoveLimit } else { Ending::Rule }, |found| found.2)
}

/// The same for a rule inside one that ends the game by `outer`.
///
/// Having no move is a mate where the outcome then turns on the plight of one piece.
pub(crate) fn ending_within(outer: Option<Ending>, condition: &Term) -> Ending {
    let mut seeks_a_piece = false;
    condition.walk(&mut |call| seeks_a_piece |= matches!(call.name(), "where" | "is Threatened"));
    match outer {
        Some(Ending::Blocked) if seeks_a_piece => Ending::Checkmate,
        None | Some(Ending::Rule) => ending(condition),
        Some(outer) => outer,
    }
}

/// The concepts that a game's ludemes show. Those of its players and stacks need it compiled.
pub fn concepts_of_ludemes(game: &Call) -> Concepts {
    let mut concepts = Concepts::default();
    game.walk(&mut |call| {
        call.declaration.concepts.iter().for_each(|&concept| concepts.insert(concept));
        if call.declaration.yields == "endRule" {
            add_end_rule(call, &mut concepts);
        }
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

fn add_end_rule(rule: &Call, concepts: &mut Concepts) {
    let about = rule.arg("if").map(mentioned).unwrap_or_default();
    let ends = ENDINGS.iter().filter(|(concept, ..)| about.contains(*concept));
    ends.filter_map(|(_, end, _)| *end).for_each(|end| concepts.insert(end));
    match rule.call("result").map(|result| (result.word("role"), result.word("verdict"))) {
        Some((_, Some("Draw"))) => concepts.insert(Concept::DrawEnd),
        Some((Some("Mover"), Some("Loss")) | (Some("Next"), Some("Win"))) => {
            concepts.insert(Concept::Misere);
        }
        _ => {}
    }
}
