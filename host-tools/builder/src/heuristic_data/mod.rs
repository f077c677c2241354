//! Writing an image's heuristic data: what the agents' heuristics need to know of the game.
//!
//! The tables come from the equipment. What the players are after, and what each piece is worth,
//! comes from watching seeded random games, which holds however the rules are worded.

mod aims;
mod lines;
mod outlook;
mod places;
mod puzzle;

use pocketlud_agents::heuristic_data::{HeuristicData, PAWN, VERSION};
use pocketlud_compiler::Compiled;
use pocketlud_engine::Concept;
use pocketlud_engine::format::Section;
use pocketlud_tables::Outlook;

use self::places::Places;
use crate::survey::Survey;

/// Gives an image its heuristic data.
pub(crate) fn attach(compiled: &mut Compiled, survey: &Survey) {
    compiled.attach(Section::HeuristicData, for_heuristics(compiled, survey));
    let Outlook { foresight, upsets, placings } = outlook::measure(compiled, survey);
    let mut bytes = to_bytes(&HeuristicData {
        foresight,
        upsets,
        placings,
        ..HeuristicData::of(&compiled.game())
    });
    bytes.extend(puzzle::table(compiled));
    compiled.attach(Section::HeuristicData, bytes);
}

/// All of the heuristic data but the outlook, which is measured with the rest.
fn for_heuristics(compiled: &Compiled, survey: &Survey) -> Vec<u8> {
    let game = compiled.game();
    let places = Places::new(compiled, survey);
    let worth = worth(compiled, survey);
    let [centre, sides, corners] = places.landmarks();
    let runners = places.runners();
    let (goals, homes, steps_left) = (places.goals(&runners), places.homes(), places.steps_left());
    let has_lines = game.concepts().contains(Concept::Line);
    let windows = has_lines.then(|| lines::Windows::find(compiled, survey.tallest)).flatten();
    let mut data = HeuristicData {
        version: VERSION,
        dice_are_alike: dice_are_alike(compiled),
        worth: &worth,
        runners: if goals.is_empty() { &[] } else { &runners },
        centre: &centre,
        sides: &sides,
        corners: &corners,
        goals: &goals,
        homes: &homes,
        steps_left: &steps_left,
        lines: windows.as_ref().map(lines::Windows::as_lines).unwrap_or_default(),
        ..HeuristicData::default()
    };
    data.weights = aims::weights(&game, survey, &data);
    to_bytes(&data)
}

fn to_bytes(data: &HeuristicData<'_>) -> Vec<u8> {
    // Writing plain numbers to a vector cannot fail, and agents play without heuristic data.
    postcard::to_extend(data, Vec::new()).unwrap_or_default()
}

/// Each piece is worth more as pieces of its name have more moves. The commonest is a pawn.
fn worth(compiled: &Compiled, survey: &Survey) -> Vec<u8> {
    let pieces = &compiled.equipment().pieces;
    let activity = |number: usize| {
        let namesakes =
            (0..pieces.len()).filter(|&other| pieces[other].base_name == pieces[number].base_name);
        let seen = namesakes.filter_map(|other| survey.pieces.get(other));
        seen.fold((0, 0), |(turns, moves), piece| (turns + piece.turns, moves + piece.moves))
    };
    let activities = Vec::from_iter((0..pieces.len()).map(activity));
    // Half a move is added, since a piece that is stuck is still worth something.
    let strength =
        |(turns, moves): (u64, u64)| (100 * moves).checked_div(turns).map(|mean| mean + 50);
    let pawn = activities.iter().max().and_then(|&commonest| strength(commonest)).unwrap_or(1);
    let unit = u64::from(PAWN);
    // A piece that never turned up is likely to be a promoted one.
    let worth = |activity| strength(activity).map_or(2 * unit, |strength| unit * strength / pawn);
    activities.into_iter().map(|activity| worth(activity).clamp(unit / 2, 255) as u8).collect()
}

fn dice_are_alike(compiled: &Compiled) -> bool {
    let mut reads_one_die = false;
    compiled.tree().walk(&mut |call| reads_one_die |= call.name() == "face");
    let dice = Vec::from_iter(compiled.game().dice());
    !reads_one_die && dice.windows(2).all(|pair| pair[0] == pair[1])
}
