//! Players, and whose turn it is.

use pocketlud_language::{Call, Error, Result, ludemes};

use crate::lower::Lower;
use crate::ludemes::ToCode;
use pocketlud_ir::{Array, Code, OFF};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// A player, by number.
    who "(player int)" => |cx, call| cx.arg(call, "int");
    /// The player to move.
    int "(mover)" => |cx, _| Ok(cx.mover());
    /// The player who moves next.
    int "(next)" => |cx, _| Ok(cx.next());
    /// The player who moved last.
    int "(prev [of=Mover])" => |_, _| Ok(Array::PREVIOUS.get());
    /// The player who had the turn before this one.
    int "(prev MoverLastTurn)" => |_, _| Ok(super::Clock::last_turn_mover().get());
    /// The number of a player, or of a player's piece.
    int "(id [name=string] role)" => |cx, call| {
        let (owner, name) = (cx.arg(call, "role")?, call.string("name"));
        if name.is_some() && call.word("role") == Some("Player") {
            cx.warnings.push(Error::unsupported(call.span, "for `Player` this is the player's number, as in Ludii"));
            return Ok(owner);
        }
        Ok(name.map_or(owner.clone(), |name| cx.piece_of(name, owner)))
    };
    /// The number of the piece or the hand with this name.
    int "(id name=string)" => |cx, call| {
        let name = call.string("name").unwrap_or_default();
        let hand = cx.equipment.hands.iter().position(|hand| hand.name == name).map(|hand| hand + 1);
        let piece = cx.equipment.pieces_where(|kind| kind.name == name).first().copied();
        Ok(hand.or(piece).map_or(OFF.into(), Code::from))
    };
    /// The number of players.
    int "(count Players)" => |cx, _| Ok(cx.equipment.players.into());
    /// The number of players who still play.
    int "(count Active)" => |cx, _| {
        let seats = cx.counting(1, cx.equipment.shared());
        cx.sum(seats, |cx, seat| Ok(cx.is_active(&seat)))
    };
    /// A player's score.
    int "(score of=who|role)" [Scores] => |cx, call| Ok(Array::Scores.at(cx.arg(call, "of")?));
    /// Whether a player is to move.
    bool "(is Mover of=int|role)" => |cx, call| Ok(cx.arg(call, "of")?.equals(cx.mover()));
    /// Whether a player moves next.
    bool "(is Next of=int|role)" => |cx, call| Ok(cx.arg(call, "of")?.equals(cx.next()));
    /// Whether a player moved last.
    bool "(is Prev of=int|role)" => |cx, call| Ok(cx.arg(call, "of")?.equals(Array::PREVIOUS.get()));
    /// Whether a player is the mover, or on the mover's team.
    bool "(is Friend of=int|role)" => |cx, call| test(cx, call, Lower::is_friend);
    /// Whether an owner is neither a friend nor neutral.
    bool "(is Enemy of=int|role)" => |cx, call| test(cx, call, Lower::is_enemy);
    /// Whether a player still plays.
    bool "(is Active of=int|role)" => |cx, call| test(cx, call, Lower::is_active);
    /// Whether every player has just passed.
    bool "(all Passed)" [Pass] => |cx, _| Ok(Array::PASSES.get().at_least(cx.equipment.players));
    /// Whether the last move was a pass.
    bool "(was Pass)" [Pass] => |_, _| Ok(super::Clock::was_pass().get().differs(0));
}

fn test(cx: &mut Lower, call: &Call, test: fn(&Lower, &Code) -> Code) -> Result<Code> {
    let player = cx.arg(call, "of")?;
    cx.bind(player, |cx, player| Ok(test(cx, &player)))
}
