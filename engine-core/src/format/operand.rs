//! The operands of instructions.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

use super::Header;

/// One of a frame's 256 integer registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Register(pub u8);

/// One of a frame's sets of sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct SetSlot(pub u8);

/// The index of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Target(pub u16);

/// How a set takes in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Combine {
    /// It becomes the other.
    Replace,
    /// It gains the other's sites.
    Add,
    /// It keeps only the other's sites.
    Keep,
    /// It loses the other's sites.
    Drop,
}

/// What is known of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Field {
    /// Its kind.
    Piece,
    /// Its state.
    State,
    /// Its value.
    Value,
}

/// How a game ends for a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Verdict {
    /// It takes the best rank left.
    Win,
    /// It takes the worst rank left.
    Loss,
    /// All who still play share the ranks left.
    Draw,
}

/// What the instruction set's macro asks of an operand.
pub(super) trait Operand: NoUninit {
    /// Whether it names only what the header provides. Most are checked when they are used.
    fn is_sound(&self, _: &Header) -> bool {
        true
    }

    fn as_target(&mut self) -> Option<&mut Target> {
        None
    }
}

impl Operand for SetSlot {
    fn is_sound(&self, header: &Header) -> bool {
        self.0 < header.needs.sets
    }
}

impl Operand for Target {
    fn as_target(&mut self) -> Option<&mut Target> {
        Some(self)
    }
}

impl Operand for Register {}
impl Operand for Combine {}
impl Operand for Field {}
impl Operand for Verdict {}
impl Operand for bool {}
impl Operand for u8 {}
impl Operand for u16 {}
impl Operand for i16 {}
impl Operand for i32 {}
