//! Players, and whose turn it is.

use pocketlud_ir::{Array, Code, OFF};
use pocketlud_language::{Result, Term};

use super::history::Clock;
use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{Lower, Meaning, Seats, series};
use crate::quirks::player_for_piece;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A player, by number.
    who "(player int)" => |cx, int| cx.code(int);
    /// The player to move.
    int "(mover)" => |cx| Ok(cx.mover());
    /// The player who moves next.
    int "(next)" => |cx| Ok(cx.seats().next());
    /// The player who moved last.
    int "(prev [of=Mover])" => |_| Ok(Array::PREVIOUS.get());
    /// The player who had the turn before this one.
    int "(prev MoverLastTurn)" needs [LastTurnMover] => |_| Ok(Clock::last_turn_mover().get());
    /// The number of a player, or of a player's piece.
    int "(id [name=string] role)"
        needs |name: Items| [Names(Noun::Piece, Match::Part, name)]
        => |cx, span, name, role| {
            let owner = cx.code(role)?;
            let name = name.filter(|_| !player_for_piece::ignores_name(cx, role, span));
            Ok(name.map_or(owner.clone(), |name| cx.board.piece_of(name, owner)))
        };
    /// The number of the piece or the hand with this name.
    int "(id name=string)"
        needs |name: Items| [Names(Noun::PieceOrHand, Match::Whole, name)]
        => |cx, name| {
            let hand =
                cx.equipment.hands.iter().position(|hand| hand.name == name).map(|hand| hand + 1);
            let piece = cx.equipment.pieces_where(|kind| kind.name == name).first().copied();
            Ok(hand.or(piece).map_or(OFF.into(), Code::from))
        };
    /// The number of players.
    int "(count Players)" => |cx| Ok(cx.equipment.players.into());
    /// The number of players who still play.
    int "(count Active)" => |cx| {
        let seats = series::seats(cx);
        series::sum(cx, seats, |cx, seat| Ok(cx.seats().is_active(&seat)))
    };
    /// A player's score.
    int "(score of=who|role)" [Scores] => |cx, of| Ok(Array::Scores.at(cx.code(of)?));
    /// Whether a player is to move.
    bool "(is Mover of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(cx.mover()));
    /// Whether a player moves next.
    bool "(is Next of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(cx.seats().next()));
    /// Whether a player moved last.
    bool "(is Prev of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(Array::PREVIOUS.get()));
    /// Whether a player is the mover, or on the mover's team.
    bool "(is Friend of=int|role)" => |cx, of| test(cx, of, Seats::is_friend);
    /// Whether an owner is neither a friend nor neutral.
    bool "(is Enemy of=int|role)" => |cx, of| test(cx, of, Seats::is_enemy);
    /// Whether a player still plays.
    bool "(is Active of=int|role)" => |cx, of| test(cx, of, Seats::is_active);
    /// Whether every player has just passed.
    bool "(all Passed)" [Pass] needs [OwnPassRule]
        => |cx| Ok(Array::PASSES.get().at_least(cx.equipment.players));
    /// Whether the last move was a pass.
    bool "(was Pass)" [Pass] => |_| Ok(Clock::was_pass().get().differs(0));
}

fn test(cx: &mut Lower, player: &Term, test: fn(&Seats, &Code) -> Code) -> Result<Code> {
    let player = cx.code(player)?;
    cx.bind(player, |cx, player| Ok(test(&cx.seats(), &player)))
}
