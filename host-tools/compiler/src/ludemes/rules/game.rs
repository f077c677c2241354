//! A whole game, and the order in which its parts are lowered.

use std::collections::HashSet;

use pocketlud_ir::{Planes, Program, sequence};
use pocketlud_language::{Call, Error, Result};

use super::{joint, ply, start, undefined};
use crate::declaration::{Feature, Need, ludemes};
use crate::equipment::Equipment;
use crate::lower::{Lower, Meaning, Vocabulary};
use crate::ludemes::moves::{large_tiles, rotations, secrets};
use crate::ludemes::numbers::chance;
use crate::ludemes::parts::named::named_contents;
use crate::quirks::blank_pieces;
use crate::survey::Survey;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A game.
    /// `(game "Three" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)}) (rules
    /// (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))`
    game "(game name=string players [mode] equipment rules)"
        as GameArgs { name, players, mode, equipment, rules };
    /// Players move one at a time.
    /// `(mode Alternating)`
    mode "(mode Alternating)";
    /// Players move at once. A move is the mover's unless it names its player.
    /// `(mode Simultaneous)`
    mode "(mode Simultaneous)" [Simultaneous] needs [Simultaneous, Secrets];
    /// The rules.
    /// `(rules (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win))))`
    rules "(rules [meta] [start] play end)"
    /// Rules that change from phase to phase.
    /// `(rules phases:{(phase "Placing" (play (move Add (to (sites Empty)))))} (end (if (is Line
    /// 3) (result Mover Win))))`
    rules "(rules [meta] [start] [play] phases:{phase} [end])" [Phases]
        as RulesArgs { span, start, play, phases, end };
    /// How the game is set up.
    /// `(start {(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))})`
    start "(start rules=startRule|{startRule})" as StartArgs { rules };
    /// The legal moves.
    /// `(play (move Add (to (sites Empty))))`
    play "(play moves)" as PlayArgs { moves };
    /// How the game ends.
    /// `(end (if (is Line 3) (result Mover Win)))`
    end "(end rules=endRule|{endRule})" as EndArgs { rules };
}

/// Which of the ways to lower a game is taken.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub optimise: bool,
    pub compact: bool,
}

pub(crate) struct Lowered {
    pub program: Program,
    pub equipment: Equipment,
    pub planes: Planes,
    pub warnings: Vec<Error>,
}

pub(crate) fn lower_game(
    game: &Call,
    vocabulary: &'static Vocabulary,
    style: Style,
) -> Result<Lowered> {
    lower_with(game, Vec::new(), vocabulary, style, |_| Ok(()))
}

/// The same with `others` among its needs, and after `prepare`.
pub(super) fn lower_with<'a>(
    game: &'a Call,
    others: Vec<(&'a Call, Need<'a>)>,
    vocabulary: &'static Vocabulary,
    Style { optimise, compact }: Style,
    prepare: impl FnOnce(&mut Lower) -> Result<()>,
) -> Result<Lowered> {
    let (parts, needs) = (GameArgs::read(game), [vocabulary.needs.within(game), others].concat());
    let equipment = Equipment::read(game, parts.players, parts.equipment, &vocabulary.needs)?;
    let mut cx = Lower::new(game, parts.rules, equipment, Survey::new(game, &needs), vocabulary)?;
    (cx.optimise, cx.compact) = (optimise, compact || cx.equipment.board.is_boardless());
    prepare(&mut cx)?;
    joint::check_mode(&cx, parts.mode, &needs)?;
    large_tiles::check(&cx, parts.equipment.span)?;
    rotations::check(&cx, &needs)?;
    secrets::check(&cx, parts.equipment.span)?;

    let start = sequence([start::lower(&mut cx)?, blank_pieces::list_all(&mut cx)?]);
    cx.escapes_the_list = false;
    let program = ply::program(&mut cx, &needs, start)?;
    blank_pieces::check(&cx)?;
    chance::refuse_random_choices(&program, &needs)?;
    let (has_counts, has_covers) = (cx.board.has_counts, cx.equipment.has_large_tiles());
    let planes = Planes::of(&program, cx.board.has_stacks, has_counts || has_covers);
    let planes = Planes { secrets: cx.survey.has(Feature::Secrets), ..planes };
    let headings = rotations::of_each_piece(&cx);
    let (regions, maps) = named_contents(&mut cx)?;
    let mut warnings = undefined::warnings(&cx, &needs);
    warnings.append(&mut cx.warnings);
    // A ludeme is lowered wherever it is used, and a definition's text is in each of its calls.
    let mut said = HashSet::new();
    warnings.retain(|warning| said.insert((warning.span, warning.message.clone())));
    let mut equipment = cx.into_equipment();
    (equipment.regions, equipment.maps) = (regions, maps);
    equipment.counts_covers = has_counts;
    equipment.pieces.iter_mut().zip(headings).for_each(|(kind, own)| kind.headings = own);
    Ok(Lowered { program, equipment, planes, warnings })
}
