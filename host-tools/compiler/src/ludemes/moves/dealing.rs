//! Shuffling and dealing cards and dominoes, and reading a card.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::{Field, hidden};
use pocketlud_ir::{
    Action, Array, Code, Entry, OFF, Op, StoredSet, Variable, Width, nothing, pseudo_move,
    sequence, when,
};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::ludemes;
use crate::effects::{Sight, defer, deferred_effect, effect_move, follow_piece};
use crate::equipment::{Card, Face};
use crate::lower::{Lower, Meaning, series};
use crate::ludemes::numbers::chance;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Deals each player so many from the stock, onto the first empty sites of their hand.
    /// `(start (deal Cards 3))`
    startRule "(deal what=Cards|Dominoes [count=int])" => |cx, span, count| {
        Ok(deal(cx, span, count, 1.into())?.inside(Op::Batch))
    };
    /// Deals during play, for as long as the stock lasts. Only its holder sees what is dealt.
    /// `(then (deal Cards 1 beginWith:(mover)))`
    moves "(deal what=Cards|Dominoes [count=int] [beginWith:int] [then])"
        => |cx, span, count, begin_with| {
            let first = cx.code_or(begin_with, 1)?;
            Ok(effect_move(deal(cx, span, count, first)?))
        };
    /// Deals the mover one domino.
    /// `(move Pass (then (take Domino)))`
    moves "(take Domino [then])" => |cx, span| {
        cx.bind(cx.mover(), |cx, seat| Ok(effect_move(deal_one(cx, span, seat)?)))
    };
    /// A fact about the card on a site, or 0. Clubs, spades, diamonds and hearts are 1 to 4.
    /// `(= (card Suit at:(from)) (card TrumpSuit))`
    int "(card fact=Rank|Suit|TrumpRank|TrumpValue at:int [level:int])" => |cx, fact, at, level| {
        let (site, level) = (cx.code(at)?, cx.code_or(level, OFF)?);
        let of = |card: Card| match fact {
            "Rank" => card.rank,
            "Suit" => card.suit.into(),
            "TrumpRank" => card.trump_rank,
            _ => card.trump_value,
        };
        Ok(cx.board.by_piece(cx.board.field(Field::Piece, site, level), 0, |kind| match kind.face {
            Some(Face::Card(card)) => of(card),
            _ => 0,
        }))
    };
    /// The suit that is trumps, or 0.
    /// `(= (card Suit at:(from)) (card TrumpSuit))`
    int "(card TrumpSuit)" => |_| Ok(trump_suit().get());
    /// Makes a suit trumps.
    /// `(then (set TrumpSuit (card Suit at:(last To))))`
    moves "(set TrumpSuit suit=int [then])" => |cx, suit| {
        let suit = cx.code(suit)?;
        deferred_effect(cx, trump_suit().set(suit))
    };
    /// Chooses one of some suits as trumps.
    /// `(move Set TrumpSuit (difference (array {1 2 3 4}) (card TrumpSuit)))`
    moves "(move Set TrumpSuit suits=int|array [then])" needs [Choice] => |cx, suits| {
        let suits = cx.series(suits)?;
        series::each(cx, suits, |cx, suit| {
            Ok(pseudo_move(MoveKind::Choice, OFF, OFF, defer(cx, trump_suit().set(suit))))
        })
    };
}

fn trump_suit() -> Array {
    Variable::new("trump suit", Width::Byte).public().array()
}

/// Fills the stock, if there is one: each piece in turn takes the place of a random earlier one.
pub(crate) fn shuffle(cx: &mut Lower) -> Result<Code> {
    let Some(stock) = cx.equipment.stock.clone() else { return Ok(nothing()) };
    if cx.board.has_stacks {
        return Err(Error::unsupported(cx.rules.span, "cards or dominoes in a game with stacks"));
    }
    let (site, other, first) = (cx.names.local(), cx.names.local(), stock.sites.start);
    let piece = site.get() - first + stock.first_piece;
    let exchange = sequence([
        Code::act(Action::Carry, [other.get(), site.get(), 0.into(), 0.into()]),
        Code::act(Action::Place, [other.get(), piece, 1.into()]),
    ]);
    let sight = |seat: usize| Sight { site: site.get(), level: 0.into(), seat: seat.into() };
    let hidden = (1..=cx.equipment.players).map(|seat| sight(seat).set(cx, hidden::WHAT, true));
    let drawn = other.scope(chance::draw(site.get() - first + 1) + first, exchange);
    Ok(site.over_range(first, stock.sites.end, sequence(hidden.chain([drawn]))))
}

/// Defers dealing round the table from the seat `first`.
fn deal(cx: &mut Lower, span: Span, rounds: Option<&Term>, first: Code) -> Result<Code> {
    let players = cx.equipment.players;
    let turns = cx.code_or(rounds, 1)? * players;
    cx.bind(first, |cx, first| {
        let turns = series::counting(cx, 0, turns);
        series::each(cx, turns, |cx, turn| {
            cx.bind((first + turn - 1) % players + 1, |cx, seat| deal_one(cx, span, seat))
        })
    })
}

/// Defers dealing to `seat`, an atom.
fn deal_one(cx: &mut Lower, span: Span, seat: Code) -> Result<Code> {
    let stock = cx.equipment.stock(span)?;
    let hand = |seat| cx.equipment.hands.iter().find(|hand| hand.owner == seat && !hand.holds_dice);
    let hands: Option<Vec<_>> = (1..=cx.equipment.players).map(hand).collect();
    let hands =
        hands.ok_or_else(|| Error::invalid(span, "each player needs a hand to be dealt to"))?;
    let [start, end] = [0, 1].map(|sizes| {
        let edges = hands.iter().map(|hand| hand.first_site + sizes * hand.size);
        seat.clone().look_up([0].into_iter().chain(edges).map(Entry::from).collect(), 0)
    });
    let (from, to) = (cx.names.local(), cx.names.local());
    let (is_left, has_room) = (from.get().at_least(stock.sites.start), to.get().less(end));
    let dealt = sequence([
        follow_piece(cx, &from.get(), &to.get()),
        Code::act(Action::Carry, [from.get(), to.get(), 0.into(), 0.into()]),
        Sight { site: to.get(), level: 0.into(), seat }.set(cx, hidden::WHAT, false),
    ]);
    let steps = sequence([
        is_left.clone().and(!StoredSet::Occupied.contains(from)).repeat(from.increase(-1)),
        has_room.clone().and(StoredSet::Occupied.contains(to)).repeat(to.increase(1)),
        when(is_left.and(has_room), dealt),
    ]);
    Ok(from.scope(stock.sites.end as i32 - 1, to.scope(start, steps)).inside(Op::Defer))
}
