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
    /// `(set Score (player (who at:(to))) 0)`
    who "(player int)" => |cx, int| cx.code(int);
    /// The player to move.
    /// `(= (who at:(to)) (mover))`
    int "(mover)" => |cx| Ok(cx.mover());
    /// The player who moves next.
    /// `(= (who at:(to)) (next))`
    int "(next)" => |cx| Ok(cx.seats().next());
    /// The player who moved last.
    /// `(= (prev) Mover)`
    int "(prev [of=Mover])" => |_| Ok(Array::PREVIOUS.get());
    /// The player who had the turn before this one.
    /// `(addScore (player (prev MoverLastTurn)) 1)`
    int "(prev MoverLastTurn)" needs [LastTurnMover] => |_| Ok(Clock::last_turn_mover().get());
    /// The number of a player, or of a player's piece.
    /// `(= (what at:(to)) (id "King" Next))`
    int "(id [name=string] role)"
        needs |name: Items| [Names(Noun::Piece, Match::Part, name)]
        => |cx, span, name, role| {
            let owner = cx.code(role)?;
            let name = name.filter(|_| !player_for_piece::ignores_name(cx, role, span));
            Ok(name.map_or(owner.clone(), |name| cx.board.piece_of(name, owner)))
        };
    /// The number of the piece or the hand with this name.
    /// `(= (what at:(to)) (id "King2"))`
    int "(id name=string)"
        needs |name: Items| [Names(Noun::PieceOrHand, Match::Whole, name)]
        => |cx, name| {
            let hand =
                cx.equipment.hands.iter().position(|hand| hand.name == name).map(|hand| hand + 1);
            let piece = cx.equipment.pieces_where(|kind| kind.name == name).first().copied();
            Ok(hand.or(piece).map_or(OFF.into(), Code::from))
        };
    /// The number of players.
    /// `(% (count Turns) (count Players))`
    int "(count Players)" => |cx| Ok(cx.equipment.players.into());
    /// The number of players who still play.
    /// `(= (count Active) 1)`
    int "(count Active)" => |cx| {
        let seats = series::seats(cx);
        series::sum(cx, seats, |cx, seat| Ok(cx.seats().is_active(&seat)))
    };
    /// A player's score.
    /// `(>= (score Mover) 25)`
    int "(score of=who|role)" [Scores] => |cx, of| Ok(Array::Scores.at(cx.code(of)?));
    /// Whether a player is to move.
    /// `(is Mover P1)`
    bool "(is Mover of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(cx.mover()));
    /// Whether a player moves next.
    /// `(is Next Mover)`
    bool "(is Next of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(cx.seats().next()));
    /// Whether a player moved last.
    /// `(is Prev Mover)`
    bool "(is Prev of=int|role)" => |cx, of| Ok(cx.code(of)?.equals(Array::PREVIOUS.get()));
    /// Whether a player is the mover, or on the mover's team.
    /// `(is Friend (who at:(to)))`
    bool "(is Friend of=int|role)" => |cx, of| test(cx, of, Seats::is_friend);
    /// Whether an owner is neither a friend nor neutral.
    /// `(is Enemy (who at:(to)))`
    bool "(is Enemy of=int|role)" => |cx, of| test(cx, of, Seats::is_enemy);
    /// Whether a player still plays.
    /// `(is Active P2)`
    bool "(is Active of=int|role)" => |cx, of| test(cx, of, Seats::is_active);
    /// Whether every player has just passed.
    /// `(if (all Passed) (byScore))`
    bool "(all Passed)" [Pass] needs [OwnPassRule]
        => |cx| Ok(Array::PASSES.get().at_least(cx.equipment.players));
    /// Whether the last move was a pass.
    /// `(if (was Pass) (addScore Next 1))`
    bool "(was Pass)" [Pass] => |_| Ok(Clock::was_pass().get().differs(0));
}

fn test(cx: &mut Lower, player: &Term, test: fn(&Seats, &Code) -> Code) -> Result<Code> {
    let player = cx.code(player)?;
    cx.bind(player, |cx, player| Ok(test(&cx.seats(), &player)))
}
