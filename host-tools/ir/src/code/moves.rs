//! Pseudo-legal moves, as code holds them until they become move rules.

use pocketlud_engine::MoveKind;

use super::{Code, Op, nothing};

/// What is known of a move at compile time. Moves that differ in it never share a rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveInfo {
    /// What a player sees it as.
    pub kind: MoveKind,
    /// What a player sees of it beside its sites.
    pub label: Option<String>,
    /// How its two ends are numbered, in a language that has several ways.
    pub site_spaces: Option<[SiteSpace; 2]>,
    /// Whether each consequence that it is given from now on is done twice.
    pub doubles_consequences: bool,
}

impl From<MoveKind> for MoveInfo {
    fn from(kind: MoveKind) -> Self {
        Self { kind, label: None, site_spaces: None, doubles_consequences: false }
    }
}

/// One of a language's ways to number sites. Only that language knows what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SiteSpace(pub u8);

/// An [`Op::Move`], taken apart by [`Code::rewrite_moves`].
#[derive(Clone, Debug)]
pub struct PseudoMove {
    /// What is known of it at compile time.
    pub info: MoveInfo,
    /// Where it starts, as an atom.
    pub from: Code,
    /// Where it ends, as an atom.
    pub to: Code,
    /// What is done before the actions are evaluated.
    pub prefix: Code,
    /// Code that defers the move's own actions.
    pub actions: Code,
    /// What is done after them.
    pub consequences: Code,
    /// Whether the move is legal after all.
    pub check: Code,
}

impl From<PseudoMove> for Code {
    fn from(parts: PseudoMove) -> Self {
        let PseudoMove { info, from, to, prefix, actions, consequences, check } = parts;
        Self::new(Op::Move(info), [from, to, prefix, actions, consequences, check])
    }
}

/// Code that generates one move, whose ends are atoms, with no consequence and no check.
pub fn pseudo_move(
    kind: MoveKind,
    from: impl Into<Code>,
    to: impl Into<Code>,
    actions: Code,
) -> Code {
    let parts = [from.into(), to.into(), nothing(), actions, nothing(), true.into()];
    Code::new(Op::Move(kind.into()), parts)
}
