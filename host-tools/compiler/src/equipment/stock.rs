//! Cards and dominoes, and the stock that they are dealt from.

use std::ops::Range;

use pocketlud_language::{Call, Error, Result, Span, Term};

use super::read::bounded;
use super::{Equipment, PieceKind};
use crate::declaration::ludemes;

/// In the order of their usual ranks.
const CARD_TYPES: [&str; 14] = [
    "Joker", "Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack",
    "Queen", "King",
];
/// In the order of their numbers, from 1.
const SUITS: [&str; 4] = ["Clubs", "Spades", "Diamonds", "Hearts"];
const MAX_PIPS: i32 = 9;

/// What is printed on a piece.
#[derive(Clone, Copy, Debug)]
pub enum Face {
    /// A playing card.
    Card(Card),
    /// A domino with these pips, the fewer first.
    Domino([u8; 2]),
}

/// A playing card.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    /// What it shows: 0 for a joker, 1 for an ace, and so on to 13 for a king.
    pub index: u8,
    /// From 1: clubs, spades, diamonds or hearts.
    pub suit: u8,
    pub(crate) rank: i32,
    pub(crate) trump_rank: i32,
    pub(crate) trump_value: i32,
}

/// A shared hand with a site for each card or domino. It is dealt from its last site.
#[derive(Clone, Debug)]
pub struct Stock {
    /// Its sites.
    pub sites: Range<usize>,
    pub(crate) first_piece: usize,
}

ludemes! {
    pub(crate) static LUDEMES: ();

    /// A shuffled stock of cards, face down. Each suit has these, or so many from the ace up.
    /// `(deck {(card Jack rank:1 value:2) (card Ace rank:2 value:11)})`
    item "(deck [Shared] [cardsBySuit:integer] [suits:integer] [{rank}])"
        needs [Draws, Secrets, HiddenPieces]
        as DeckArgs { cards_by_suit: Term, suits: Term, rank };
    /// One card of each suit. As a trump it has the same rank and value, unless others are given.
    /// `(card Jack rank:1 value:2 trumpRank:7 trumpValue:20)`
    rank "(card kind=cardType rank:integer value:integer [trumpRank:integer] [trumpValue:integer])"
        as RankArgs { kind, rank, value, trump_rank, trump_value };
    /// A shuffled stock of dominoes, face down: one for each pair of pips up to six, or to this many.
    /// `(dominoes upTo:6)`
    item "(dominoes [upTo:integer])" needs [Draws, Secrets, HiddenPieces]
        as DominoesArgs { up_to: Term };
}

impl Equipment {
    pub(super) fn add_stock(&mut self, item: &Call) -> Result<()> {
        let pieces = match (DeckArgs::of(item), DominoesArgs::of(item)) {
            (Some(deck), _) => cards(&deck)?,
            (_, Some(set)) => dominoes(bounded(set.up_to, "upTo", 6, MAX_PIPS)? as u8),
            _ => return Ok(()),
        };
        if self.stock.is_some() {
            return Err(Error::unsupported(item.span, "a second deck or set of dominoes"));
        }
        self.add_hand(self.shared(), pieces.len(), false);
        let sites = self.sites - pieces.len()..self.sites;
        self.stock = Some(Stock { sites, first_piece: self.pieces.len() });
        for (name, face) in pieces {
            let kind = PieceKind { face: Some(face), ..PieceKind::default() };
            self.add_piece(&name, self.shared(), kind);
        }
        Ok(())
    }

    pub(crate) fn stock(&self, span: Span) -> Result<Stock> {
        let complaint = "there is no `deck` or `dominoes` to deal from";
        self.stock.clone().ok_or_else(|| Error::invalid(span, complaint))
    }
}

fn cards(deck: &DeckArgs) -> Result<Vec<(String, Face)>> {
    let listed = deck.rank.iter().filter_map(Term::call).map(RankArgs::read).map(|card| Card {
        index: CARD_TYPES.iter().position(|&name| Some(name) == card.kind.word()).unwrap_or(0)
            as u8,
        suit: 0,
        rank: card.rank,
        trump_rank: card.trump_rank.unwrap_or(card.rank),
        trump_value: card.trump_value.unwrap_or(card.value),
    });
    let mut ranks = Vec::from_iter(listed);
    if ranks.is_empty() {
        let usual =
            |rank| Card { index: rank as u8, suit: 0, rank, trump_rank: rank, trump_value: rank };
        ranks.extend((1..=bounded(deck.cards_by_suit, "cardsBySuit", 13, 13)? as i32).map(usual));
    }
    let suits = SUITS.iter().zip(1..).take(bounded(deck.suits, "suits", 4, 4)?);
    let of_suit = |(name, suit)| {
        ranks.iter().map(move |card| {
            let name = format!("{}Of{name}", CARD_TYPES[usize::from(card.index)]);
            (name, Face::Card(Card { suit, ..*card }))
        })
    };
    Ok(suits.flat_map(of_suit).collect())
}

fn dominoes(most: u8) -> Vec<(String, Face)> {
    let pairs = (0..=most).flat_map(|low| (low..=most).map(move |high| [low, high]));
    pairs.map(|[low, high]| (format!("Domino{low}{high}"), Face::Domino([low, high]))).collect()
}
