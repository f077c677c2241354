//! The types of nodes, and those that each plain operation takes and gives.

use std::fmt;

use crate::{Action, Entry, Op};

/// What a node gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Nothing: it is run for what it does.
    Effect,
    /// A number or a truth.
    Number,
    /// A constant list of such items.
    List(Box<Type>),
    /// An item of a list that has none, which can stand for any value.
    Never,
}

impl Type {
    /// Lists nested so deep, with numbers innermost.
    pub(crate) fn nested(depth: usize) -> Self {
        (0..depth).fold(Self::Number, |items, _| Self::List(items.into()))
    }

    /// The type of `entry`, unless it has a list of unlike items.
    pub(crate) fn of(entry: &Entry) -> Option<Self> {
        match entry {
            Entry::Number(_) => Some(Self::Number),
            Entry::List(items) => Some(Self::List(Self::of_all(items.iter())?.into())),
        }
    }

    /// The type that all of `entries` have, if there is one.
    pub(crate) fn of_all<'a>(mut entries: impl Iterator<Item = &'a Entry>) -> Option<Self> {
        entries.try_fold(Self::Never, |common, entry| common.join(&Self::of(entry)?))
    }

    /// The type that both have, if there is one.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Never, known) | (known, Self::Never) => Some(known.clone()),
            (Self::List(own), Self::List(other)) => Some(Self::List(own.join(other)?.into())),
            _ => (self == other).then(|| self.clone()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Effect => out.write_str("effect"),
            Self::Number => out.write_str("number"),
            Self::List(items) if **items == Self::Never => out.write_str("list"),
            Self::List(items) => write!(out, "list<{items}>"),
            Self::Never => out.write_str("value"),
        }
    }
}

/// How deeply lists are nested in each operand of `op`, and what it gives.
///
/// An operation that binds a name, holds statements or takes a value of any type has no signature.
pub(crate) fn signature(op: &Op) -> Option<(&'static [usize], Type)> {
    const NUMBER: usize = 0;
    const SITES: usize = 1;
    const RAYS: usize = 2;
    const LINES: usize = 3;

    let number = |operands: &'static [usize]| Some((operands, Type::Number));
    let effect = |operands: &'static [usize]| Some((operands, Type::Effect));
    match op {
        Op::Constant(_) | Op::Mover(_) | Op::CanMove | Op::LongestTurn | Op::Length(_) => {
            number(&[])
        }
        Op::Size(_) | Op::Any(_) | Op::SumCounts(_) => number(&[]),
        Op::Not | Op::Load(_) | Op::ListItem(_) | Op::Find(_) | Op::Owner(_) => number(&[NUMBER]),
        Op::Draw(_) => number(&[NUMBER]),
        Op::Within(..) | Op::Hash(_) | Op::Repeats(_) | Op::EmitLeaps { .. } => number(&[NUMBER]),
        Op::Arithmetic(_) | Op::Equal | Op::Less => number(&[NUMBER; 2]),
        Op::Level(_) | Op::Contains(_) | Op::NextBit(_) => number(&[NUMBER; 2]),
        Op::Foresee | Op::EmitOffset { .. } => number(&[]),
        Op::Reaches { .. } | Op::CoversAny(_) | Op::Locate => number(&[NUMBER]),
        Op::Tally | Op::Attacked(_) | Op::EmitSlides { .. } => number(&[NUMBER; 2]),
        Op::SowingEnd | Op::Exposed { .. } => number(&[NUMBER; 4]),
        Op::LongestLine => number(&[LINES, NUMBER]),
        Op::EmitRays { .. } => number(&[NUMBER, RAYS]),

        Op::Clear(_) | Op::KeepPieces(..) | Op::Flood { .. } => effect(&[]),
        Op::Break(_) | Op::Seam(_) | Op::Replay(_) | Op::EndOfMove => effect(&[]),
        Op::Combine(..) | Op::KeepEqual(..) | Op::AddNeighbours { .. } => effect(&[NUMBER]),
        Op::KeepNear { .. } | Op::KeepFlanking(..) | Op::AddAround { .. } => effect(&[]),
        Op::Include(..) | Op::KeepOffset { .. } | Op::KeepAimed(..) => effect(&[NUMBER]),
        Op::KeepCompared(..) => effect(&[NUMBER]),
        Op::IncludeItems(..) => effect(&[]),
        Op::AddSighted(_) | Op::Flanked(..) => effect(&[RAYS]),
        Op::Landings { .. } => effect(&[RAYS, NUMBER]),
        Op::Act(action) => effect(match action {
            Action::StoreSet(..) | Action::Advance | Action::CutHistory | Action::NeedRoll => &[],
            Action::ForgetForeseen | Action::Derive(..) => &[],
            Action::KeepBit(_) => &[NUMBER; 3],
            Action::Append(_) | Action::RemoveItem(_) | Action::PushHistory => &[NUMBER],
            Action::SetMover | Action::Declare(..) => &[NUMBER],
            Action::Store(_) | Action::Remove | Action::RecordMove { .. } => &[NUMBER; 2],
            Action::Place | Action::CarryMany | Action::SetCount | Action::SetField(_) => {
                &[NUMBER; 3]
            }
            Action::Carry => &[NUMBER; 4],
            Action::Sow => &[SITES, NUMBER, NUMBER, NUMBER, NUMBER],
        }),
        _ => None,
    }
}
