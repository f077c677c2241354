//! The operands of instructions.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

/// One of a frame's 256 integer registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Register(pub u8);

/// One of a frame's sets of sites. On a board of up to 64, it is the first of two registers.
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

/// Some of the ways in which one number can compare with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Orders(u8);

impl Orders {
    /// The first is less.
    pub const LESS: Self = Self(1);
    /// They are equal.
    pub const EQUAL: Self = Self(2);
    /// The first is greater.
    pub const GREATER: Self = Self(4);

    /// Whether `a` compares with `b` in one of these ways.
    #[inline(always)]
    pub fn hold(self, a: i32, b: i32) -> bool {
        self.0 >> (u32::from(a >= b) + u32::from(a > b)) & 1 != 0
    }
}

impl core::ops::Not for Orders {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 7)
    }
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
    fn as_target(&mut self) -> Option<&mut Target> {
        None
    }
}

impl Operand for Target {
    fn as_target(&mut self) -> Option<&mut Target> {
        Some(self)
    }
}

impl Operand for Register {}
impl Operand for SetSlot {}
impl Operand for Combine {}
impl Operand for Orders {}
impl Operand for Field {}
impl Operand for Verdict {}
impl Operand for bool {}
impl Operand for u8 {}
impl Operand for u16 {}
impl Operand for i16 {}
impl Operand for i32 {}
