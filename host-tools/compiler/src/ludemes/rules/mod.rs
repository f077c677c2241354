//! The rules of a whole game: its start, its phases, its plies and its end.

mod end;
mod named;
mod phases;
mod ply;
mod start;
mod undefined;

use std::collections::HashSet;
use std::rc::Rc;

use pocketlud_ir::{Planes, Program};
use pocketlud_language::{Call, Error, Result, ludemes};

use super::{Family, numbers};
use crate::equipment::Equipment;
use crate::lower::Lower;

pub(super) use named::{map_pairs, region_parts};
pub(super) use phases::play;

pub(super) static FAMILIES: &[Family] = &[
    Family::Parts(LUDEMES),
    Family::Parts(phases::LUDEMES),
    Family::Parts(ply::LUDEMES),
    Family::Code(start::LUDEMES),
    Family::Code(end::LUDEMES),
    Family::Parts(end::PARTS),
];

ludemes! {
    static LUDEMES: ();

    /// A game.
    game "(game name=string players [mode] equipment rules)" => ();
    /// Players move one at a time.
    mode "(mode Alternating)" => ();
    /// The rules.
    rules "(rules [meta] [start] play end)" => ();
    /// Rules that change from phase to phase.
    rules "(rules [meta] [start] [play] phases:{phase} [end])" [Phases] => ();
    /// How the game is set up.
    start "(start rules=startRule|{startRule})" => ();
    /// The legal moves.
    play "(play moves)" => ();
    /// How the game ends.
    end "(end rules=endRule|{endRule})" => ();
}

pub(crate) struct Lowered {
    pub program: Program,
    pub equipment: Equipment,
    pub planes: Planes,
    pub warnings: Vec<Error>,
}

pub(crate) fn lower_game(game: &Call, optimise: bool) -> Result<Lowered> {
    let mut cx = Lower::new(game, Equipment::read(game)?)?;
    cx.optimise = optimise;
    survey(&mut cx, game);
    let start = start::lower(&mut cx)?;
    let program = ply::program(&mut cx, game, start)?;
    let planes = Planes::of(&program, cx.has_stacks, cx.has_counts);
    let (regions, maps) = named::resolve(&mut cx)?;
    let mut warnings = undefined::warnings(&cx, game);
    warnings.append(&mut cx.warnings);
    // A ludeme is lowered wherever it is used, and a definition's text is in each of its calls.
    let mut said = HashSet::new();
    warnings.retain(|warning| said.insert((warning.span, warning.message.clone())));
    let mut equipment = Rc::into_inner(cx.equipment).expect("lowering is over");
    (equipment.regions, equipment.maps) = (regions, maps);
    Ok(Lowered { program, equipment, planes, warnings })
}

/// Finds what changes the meaning of ludemes everywhere.
fn survey(cx: &mut Lower, game: &Call) {
    cx.has_stacks = cx.equipment.board.large_stack()
        || cx.mentions(&["place Stack", "size Stack", "count Stack", "topLevel", "where Level"]);
    cx.has_counts =
        !cx.equipment.hands.is_empty() || cx.mentions(&["set Count", "sow", "handSite"]);
    game.walk(&mut |call| {
        let has_level = |part| call.call(part).is_some_and(|part| part.arg("level").is_some());
        let has_count = call.arg("count").is_some_and(|count| count.integer() != Some(1));
        cx.has_stacks |= call.word("stack") == Some("True");
        match call.name() {
            "level" => cx.has_stacks = true,
            "forEach Piece" => cx.has_stacks |= call.arg("top").is_some(),
            "move" | "fromTo" => cx.has_stacks |= has_level("from"),
            "move Add" | "add" => {
                cx.has_stacks |= has_level("to");
                cx.has_counts |= has_count;
            }
            "place" => cx.has_counts |= has_count,
            "count" => cx.has_counts |= call.arg("relation").is_none(),
            "remember Value" | "set RememberValue" => cx.lists.push(numbers::remembered(call)),
            _ => {}
        }
    });
    cx.lists.sort();
    cx.lists.dedup();
}
