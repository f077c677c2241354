//! Why a game ends, from the ludemes that an end rule uses.

use pocketlud_engine::{Concept, Concepts, Ending};
use pocketlud_language::{Call, Term};

use super::end::{EndForEachArgs, EndIfArgs, ResultArgs};
use crate::declaration::{Feature, NeedsIndex};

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
pub(super) fn ending(needs: &NeedsIndex, condition: &Term) -> Ending {
    let concepts = mentioned(condition);
    let counts_moves = needs.any(condition, &[Feature::Counter, Feature::Plies, Feature::Turns]);
    let found = ENDINGS.iter().find(|(concept, ..)| concepts.contains(*concept));
    found.map_or(if counts_moves { Ending::MoveLimit } else { Ending::Rule }, |found| found.2)
}

/// The same for a rule inside one that ends the game by `outer`.
///
/// Having no move is a mate where the outcome then turns on the plight of one piece.
pub(super) fn ending_within(needs: &NeedsIndex, outer: Option<Ending>, condition: &Term) -> Ending {
    let seeks_a_piece = needs.any(condition, &[Feature::SeeksPiece]);
    match outer {
        Some(Ending::Blocked) if seeks_a_piece => Ending::Checkmate,
        None | Some(Ending::Rule) => ending(needs, condition),
        Some(outer) => outer,
    }
}

/// Adds the concepts of `call` as an end rule, if it is one.
pub(crate) fn add_end_concepts(call: &Call, concepts: &mut Concepts) {
    let (condition, result) = match (EndIfArgs::of(call), EndForEachArgs::of(call)) {
        (Some(rule), _) => (rule.r#if, rule.result),
        (_, Some(rule)) => (rule.r#if, Some(rule.result)),
        _ => return,
    };
    let about = mentioned(condition);
    let ends = ENDINGS.iter().filter(|(concept, ..)| about.contains(*concept));
    ends.filter_map(|(_, end, _)| *end).for_each(|end| concepts.insert(end));
    match result.and_then(ResultArgs::of).map(|result| (result.role.word(), result.verdict)) {
        Some((_, "Draw")) => concepts.insert(Concept::DrawEnd),
        Some((Some("Mover"), "Loss") | (Some("Next"), "Win")) => concepts.insert(Concept::Misere),
        _ => {}
    }
}
