//! The instruction set, defined once.
//!
//! A site that is off the board is never an error: reading it gives 0, and acting on it does
//! nothing. A level of -1 is the top of a stack.
//!
//! Tables among the image's sets let an instruction take many sites at once:
//!
//! | Table | Words |
//! | --- | --- |
//! | Neighbours | For each site, `pairs` times the index of a word and its sites there |
//! | Leaps | For each word of a set, a count, and so many [`Leap`](super::Leap)s |
//! | Attacks | An [`AttackHead`](super::AttackHead), so many [`Attack`](super::Attack)s, and for each site a byte for each: how far it reaches |
//! | Slides | A byte that counts the directions and one that is 1 for moves in place; for each direction a step; for each the [`SLIDE_WORDS`](super::SLIDE_WORDS) of its length's multiples; and for each site a byte for each: how far it reaches |
//! | Shifts | A count, and so many [`Shift`](super::Shift)s |
//! | Aims | For each distance from `-sites` on, a bit for each piece that may cover it, modulo 32 |

use bytemuck::CheckedBitPattern;

use super::operand::{
    Combine, Field, Operand, Orders, Register as R, SetSlot as S, Target, Verdict,
};

/// The registers that the machine fills before it runs any code.
pub mod register {
    use super::R;

    /// The values that the first registers always hold.
    pub const CONSTANTS: [i32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, -2, -1];
    /// Always 0.
    pub const ZERO: R = R(0);
    /// The seat to move.
    pub const MOVER: R = R(16);
    /// The start, the end and the three bound values of the move that is played or checked.
    pub const MOVE: [R; 5] = [R(17), R(18), R(19), R(20), R(21)];
    /// The first register that code may use as it likes.
    pub const FIRST_FREE: R = R(22);
}

macro_rules! instructions {
    ($($(#[doc = $doc:literal])+ $name:ident { $($field:ident: $type:ty),* },)*) => {
        /// One step of the rules, in eight bytes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
        #[repr(u8)]
        #[allow(missing_docs, reason = "each variant's doc explains its operands")]
        pub enum Instruction {
            $($(#[doc = $doc])+ $name { $($field: $type),* },)*
        }

        enum Opcode {
            $($name,)*
        }

        impl Instruction {
            /// Its bytes in an image, which are its bytes in memory.
            pub fn encode(self) -> [u8; 8] {
                match self {
                    $(Self::$name { $($field),* } => {
                        lay_out(Opcode::$name, &[$(bytemuck::bytes_of(&$field)),*])
                    })*
                }
            }

            /// Where it may jump.
            pub fn target_mut(&mut self) -> Option<&mut Target> {
                match self {
                    $(Self::$name { $($field),* } => None$(.or($field.as_target()))*,)*
                }
            }
        }
    };
}

/// Places operands as `#[repr(u8)]` does: in order, each at a multiple of its size.
fn lay_out(opcode: Opcode, operands: &[&[u8]]) -> [u8; 8] {
    let mut bytes = [opcode as u8, 0, 0, 0, 0, 0, 0, 0];
    let mut end = 1_usize;
    for operand in operands {
        let start = end.next_multiple_of(operand.len());
        end = start + operand.len();
        bytes[start..end].copy_from_slice(operand);
    }
    bytes
}

const _: () = assert!(size_of::<Instruction>() == 8);

instructions! {
    /// Ends the run.
    Halt {},
    /// Ends the run of a check, whose move is not legal.
    Reject {},
    /// Fails because a list of remembered values is full. Only version 1 has lists of fixed size.
    Overflow {},

    /// `to = value`
    Constant { to: R, value: i32 },
    /// `to = a + value`
    AddConstant { to: R, a: R, value: i32 },
    /// `to = a + b`
    Add { to: R, a: R, b: R },
    /// `to = a - b`
    Subtract { to: R, a: R, b: R },
    /// `to = a * b`
    Multiply { to: R, a: R, b: R },
    /// `to = a / b`
    Divide { to: R, a: R, b: R },
    /// `to = a % b`
    Remainder { to: R, a: R, b: R },
    /// `to = min(a, b)`
    Minimum { to: R, a: R, b: R },
    /// `to = max(a, b)`
    Maximum { to: R, a: R, b: R },

    /// Jumps.
    Jump { target: Target },
    /// Jumps if `a == b`.
    JumpIfEqual { a: R, b: R, target: Target },
    /// Jumps if `a != b`.
    JumpUnlessEqual { a: R, b: R, target: Target },
    /// Jumps if `a < b`.
    JumpIfLess { a: R, b: R, target: Target },
    /// Jumps if `a >= b`.
    JumpUnlessLess { a: R, b: R, target: Target },
    /// Jumps if `a == value`.
    JumpIfIs { a: R, target: Target, value: i32 },
    /// Jumps if `a != value`.
    JumpUnlessIs { a: R, target: Target, value: i32 },
    /// Jumps if `a < value`.
    JumpIfBelow { a: R, target: Target, value: i32 },
    /// Jumps if `a >= value`.
    JumpUnlessBelow { a: R, target: Target, value: i32 },
    /// Skips `min(index, len)` instructions, which are normally jumps.
    Switch { index: R, len: u16 },
    /// Jumps, and leaves the way back in `link`.
    Call { link: R, target: Target },
    /// Goes back to where `link` says.
    Return { link: R },

    /// `to = tables[row + table + min(index, len)]`, so a table's default follows its entries.
    Lookup { to: R, row: R, index: R, table: u16, len: u16 },
    /// Starts on `list` with its first `item`, or jumps if it is empty.
    FirstItem { item: R, cursor: R, list: R, target: Target },
    /// Jumps with the next `item` of the list at `cursor`, unless the list has ended.
    NextItem { item: R, cursor: R, target: Target },

    /// Reads an element of an array of `u8` in the position.
    LoadByte { to: R, index: R, array: u16, len: u16 },
    /// Reads an element of an array of `i16` in the position.
    LoadHalf { to: R, index: R, array: u16, len: u16 },
    /// Reads an element of an array of `i32` in the position.
    LoadWord { to: R, index: R, array: u16, len: u16 },
    /// Writes an element of an array of `u8` in the position.
    StoreByte { value: R, index: R, array: u16, len: u16 },
    /// Writes an element of an array of `i16` in the position.
    StoreHalf { value: R, index: R, array: u16, len: u16 },
    /// Writes an element of an array of `i32` in the position.
    StoreWord { value: R, index: R, array: u16, len: u16 },

    /// Combines `set` with one of a row of sets in the image.
    CombineFixed { set: S, how: Combine, row: R, sets: u16 },
    /// Combines `set` with one of a row of sets in the position.
    CombineStored { set: S, how: Combine, row: R, sets: u16 },
    /// `set` becomes the sites that a row of the image and a row of the position both have.
    Intersect { set: S, fixed_row: R, stored_row: R, fixed: u16, stored: u16 },
    /// `set` becomes the sites that a row of the image has, and a row of the position lacks.
    Exclude { set: S, fixed_row: R, stored_row: R, fixed: u16, stored: u16 },
    /// Combines `set` with another of the frame.
    CombineSet { set: S, how: Combine, other: S },
    /// Jumps if whether one of a row of sets in the image has `site` is as `wanted`.
    JumpIfFixed { wanted: bool, site: R, row: R, sets: u16, target: Target },
    /// Jumps if whether one of a row of sets in the position has `site` is as `wanted`.
    JumpIfStored { wanted: bool, site: R, row: R, sets: u16, target: Target },
    /// Jumps if whether `set` has `site` is as `wanted`.
    JumpIfMember { wanted: bool, site: R, set: S, target: Target },
    /// Jumps if whether `set` has any site is as `wanted`.
    JumpIfAny { wanted: bool, set: S, target: Target },
    /// Empties `set`.
    Clear { set: S },
    /// Puts `site` in `set`, or takes it out.
    Include { set: S, site: R, member: bool },
    /// Writes `set` over a set in the position.
    StoreSet { set: S, stored: u16 },
    /// Reads the first `site` of `set`, or jumps if it is empty.
    FirstMember { site: R, set: S, target: Target },
    /// Jumps with the next `site` of `set` above its present value, if there is one.
    NextMember { site: R, set: S, target: Target },
    /// Counts the sites of `set`.
    CountMembers { to: R, set: S },
    /// Adds the `neighbours` of `site` to `set`, which if `is_fresh` is emptied first.
    AddNeighbours { set: S, is_fresh: bool, site: R, pairs: u8, neighbours: u16 },
    /// Adds to `set` the first occupied site of each of `rays`.
    AddSighted { set: S, rays: R },
    /// Moves to `set` the sites of `within` that chains of `neighbours` join to it.
    Flood { set: S, within: S, frontier: S, pairs: u8, neighbours: u16 },

    /// Reads the owner of the piece on `site`, or on top of it.
    LoadOwner { to: R, site: R },
    /// Reads a field of a stacked piece.
    LoadLevel { to: R, site: R, level: R, field: Field },
    /// Keeps the sites of `set` that any of a list of sets in the position has, or that none has.
    KeepAny { set: S, wanted: bool, list: u16 },
    /// Keeps the sites of `set` at which an array of `u8` has `value`, or has not.
    KeepEqual { set: S, wanted: bool, value: R, array: u16 },
    /// Counts the pieces on the sites of `set`.
    SumCounts { to: R, set: S },
    /// Counts the most of `piece` in a row along any of `lines`, each a list of its halves.
    LongestLine { to: R, lines: R, piece: R },
    /// Reads whether the sites of `piece` cover any of the narrow sets at `sets`, after their count.
    CoversAny { to: R, sets: R, piece: R },
    /// Reads the place on a loop of `len` holes where the last of `count` seeds would fall, when
    /// they are sown after `place` and leave the place `skip` out.
    SowingEnd { to: R, len: R, count: R, place: R, skip: R },
    /// Sows `count` seeds from `start` round `track`, a list, in the same way.
    Sow { track: R, start: R, count: R, place: R, skip: R },
    /// Adds `count` of a piece to `site`.
    Place { site: R, piece: R, count: R },
    /// Empties `site`, or takes one level out of its stack.
    Remove { site: R, level: R },
    /// Moves one piece, with its state and value.
    Carry { from: R, to: R, from_level: R, to_level: R },
    /// Moves `count` pieces; in a stack, the top ones in their order.
    CarryMany { from: R, to: R, count: R },
    /// Makes `site` hold `count` of a piece.
    SetCount { site: R, piece: R, count: R },
    /// Writes a field of the piece on `site`.
    SetField { site: R, level: R, value: R, field: Field },

    /// Starts a batch of deferred actions, kept in the six registers from `batch`.
    Begin { batch: R },
    /// Queues the code that follows with four values, and jumps over it.
    Defer { a: R, b: R, c: R, d: R, target: Target },
    /// Runs the batch's next action, with its values in the last four of the batch's registers.
    Commit { batch: R },

    /// Generates a move.
    Emit { from: R, to: R, a: R, b: R, c: R, rule: u16 },
    /// Generates a move to each site of `set`, from `from` or `in_place`, and reads whether `any` was.
    EmitSet { any: R, set: S, from: R, a: R, in_place: bool, rule: u16 },
    /// Generates each of `leaps` that starts in `from`, passes a site of `over` and ends in `to`. The
    /// move binds the site passed, unless `over` is `from`, which stands for a plain step.
    EmitLeaps { any: R, from: S, over: S, to: S, leaps: R, rule: u16 },
    /// Generates a move to each empty site along `rays`, and if `captures` to another's piece after.
    EmitRays { any: R, from: R, rays: R, in_place: bool, captures: bool, rule: u16 },
    /// Reads how many moves are listed, and has all that follow listed too.
    CountMoves { to: R },
    /// Of the moves listed from `mark` on, keeps those that start the longest turn.
    KeepLongest { mark: R },
    /// Reads whether the seat to move has a legal move.
    CanMove { to: R },
    /// Reads whether the next seat would have one.
    NextCanMove { to: R },
    /// Keeps a copy of the position.
    Save {},
    /// Goes back to the latest copy.
    Restore {},
    /// Stops for a roll, unless this ply has had one.
    NeedRoll {},

    /// Makes a move the last move.
    RecordMove { from: R, to: R, pass: bool },
    /// Gives the move to `seat`.
    SetMover { seat: R },
    /// Hands the move to the next seat.
    Advance {},
    /// Ranks `seat`. If that ends the game, `ending` is the reason.
    Declare { seat: R, verdict: Verdict, ending: u8 },

    /// Hashes `seed` and the position's words from `start` on, but no free part of a growing pool.
    /// The items of lists count only if their ends do.
    Hash { to: R, seed: R, start: u16 },
    /// Adds `hash` to the history.
    PushHistory { hash: R },
    /// Says that no earlier position matters again.
    CutHistory {},
    /// Counts how often the history has what [`Hash`](Self::Hash) would give.
    CountHistory { to: R, seed: R, start: u16 },

    /// Reads the length of one of the pool's lists.
    ListLength { to: R, list: u16 },
    /// Reads an item of a list, or 0 past its end.
    ListItem { to: R, index: R, list: u16 },
    /// Reads the index of the first item that equals `value`, or -1.
    ListFind { to: R, value: R, list: u16 },
    /// Puts `value` at the end of a list.
    ListAppend { value: R, list: u16 },
    /// Takes an item out of a list, if it is that long.
    ListRemove { index: R, list: u16 },

    /// Reads how many actions are queued.
    CountQueued { to: R },
    /// Queues the actions from `start` up to `end` once more.
    Requeue { start: R, end: R },
    /// Takes the actions from `start` up to `end` out of the queue.
    Unqueue { start: R, end: R },

    /// Does nothing. At the very start of the code, it has each frame's first free registers hold
    /// `len` of the words among the sets from the outset.
    Constants { len: u8, words: u16 },
    /// Jumps if an element of an array of `u8` compares with `value` as `when` says.
    JumpOnByte { when: Orders, index: R, value: R, array: u16, target: Target },
    /// The same for an array of `i16`.
    JumpOnHalf { when: Orders, index: R, value: R, array: u16, target: Target },
    /// The same for an array of `i32`.
    JumpOnWord { when: Orders, index: R, value: R, array: u16, target: Target },
    /// The same for an entry of a table.
    JumpOnEntry { when: Orders, index: R, value: R, table: u16, target: Target },
    /// Adds 1 to `a`, and jumps if it is then less than `end`.
    CountUp { a: R, end: R, target: Target },
    /// Adds `value` to a word of the position.
    AddToWord { word: u16, value: i32 },
    /// `to = tables[table + key * (len + 1) + min(index, len)]`
    LookupInRow { to: R, key: R, index: R, table: u16, len: u16 },
    /// Ends the run of a check, whose move is legal if `a` is 0.
    RejectUnlessZero { a: R },
    /// Hands the move to the next seat, and ends the run.
    EndPly {},

    /// `set` becomes the sites that one row of the position has, and another lacks.
    ExcludeStored { set: S, row: R, other_row: R, sets: u16, others: u16 },
    /// `set` becomes the sites of `from` that any of a list of the position's sets has. Jumps if
    /// there are none.
    SelectAny { set: S, from: S, list: u16, target: Target },
    /// Keeps the sites of `set` at which an array of `i16` compares with `value` as `when` says.
    KeepCompared { set: S, when: Orders, value: R, array: u16 },
    /// Puts each item of one of the pool's lists in `set`, or takes it out.
    IncludeItems { set: S, member: bool, list: u16 },
    /// Keeps the sites of `set` that, with `offset` added, a row of the position has, or lacks.
    KeepOffset { set: S, wanted: bool, row: R, sets: u16, offset: i16 },
    /// Generates a move in place at `offset` past each site of `set`, which it binds.
    EmitOffset { any: R, set: S, offset: i16, rule: u16 },
    /// Generates a move to each of `ends` along a table of `slides`, up to the first of `stops`.
    EmitSlides { any: R, from: R, stops: S, ends: S, slides: R, rule: u16 },

    /// Adds to `set` the `neighbours` of each site of `of`.
    AddAround { set: S, of: S, pairs: u8, neighbours: u16 },
    /// Keeps the sites of `set` that have from `least` to `most` of their `neighbours` in `among`.
    KeepNear { set: S, among: S, least: u8, most: u8, pairs: u8, neighbours: u16 },
    /// Replaces `site` with whether it, or a site of `within` that a chain of `neighbours` joins to
    /// it, has a neighbour in `goal`. The set `scratch` and the one after it are overwritten.
    Reaches { site: R, within: S, goal: S, scratch: S, pairs: u8, neighbours: u16 },
    /// `set` becomes the rows of at most `most` `victims` that start one of `rays` and end at one
    /// of `guards`.
    Flanked { set: S, rays: R, victims: S, guards: S, most: u8 },
    /// Keeps the sites of a narrow `set` that have such a row along any of a table of `shifts`.
    KeepFlanking { set: S, victims: S, guards: S, most: u8, shifts: u16 },
    /// `set` becomes the sites that come after exactly `count` `hurdles` at the start of one of `rays`.
    Landings { set: S, rays: R, count: R, hurdles: S },
    /// Reads whether any of a table of `attacks` meets one of its pieces first, going from `site`.
    Attacked { to: R, site: R, attacks: R },
    /// Reads the first site of the board that holds `piece`, or -1.
    Locate { to: R, piece: R },
    /// Reads whether that site would be [`Attacked`](Self::Attacked) after a piece went `from` one
    /// site to `end`, which if it `captures` is emptied first.
    Exposed { to: R, piece: R, attacks: R, from: R, end: R, captures: bool },
    /// Jumps if whether the piece on `site` [covers any](Self::CoversAny) of the sets whose address
    /// a `table` has for that site is as `wanted`.
    JumpIfCovers { wanted: bool, site: R, table: u16, target: Target },
    /// Keeps the sites of `set` whose piece may cover the distance to `site`, by a table of `aims`.
    KeepAimed { set: S, site: R, aims: u16 },

    /// Hashes `len` of the position's words from `start` on.
    HashWords { to: R, seed: R, start: u16, len: u16 },
    /// Counts how often the history has `hash`.
    CountHash { to: R, hash: R },

    /// Ends the run of a check, whose move is legal. If the move is to be played, the run drops its
    /// copy of the position instead, and goes on to finish the ply.
    Accept {},
    /// As [`NextCanMove`](Self::NextCanMove), where the next ply will generate the same moves.
    Foresee { to: R },
    /// Says that the next ply may generate other moves after all.
    ForgetForeseen {},

    /// As [`KeepLongest`](Self::KeepLongest), where a ply weighs what it leaves in an array of two
    /// `i16`: the first if it starts the turn that is weighed, and else the second.
    KeepHeaviest { mark: R, weights: u16 },
    /// Reads the most plies that the seat to move can make in a row.
    LongestTurn { to: R },

    /// Starts the listing of moves in a game with draws, and stops it while one is due. `tape` is the
    /// list that holds their outcomes. Unless `in_play`, only the start has any.
    AwaitDraws { in_play: bool, tape: u16 },
    /// Runs the code at `target`. If that needs a draw, it is undone, and the draw is due.
    Attempt { target: Target },
    /// Reads a number below `outcomes`, each as likely as another.
    Draw { to: R, outcomes: R },

    /// Does nothing, and comes first in the listing of moves of a game with secrets. The table has
    /// the byte where the flags of [`hidden`](super::hidden) start or 0, the list of those of higher
    /// levels or -1, and how many numbers follow: the first byte and the length of each public variable.
    Secrets { table: u16 },

    /// Runs the [network](super::propnet) at `address` among the sets on an array of words.
    Derive { array: u16, address: i32 },
    /// Reads the first bit of an array that is set, `from` one on, or else `end`, a multiple of 32.
    NextBit { to: R, from: R, end: R, array: u16 },
    /// Of the bits of an array `from` one multiple of 32 up to another, sets `bit` and clears the rest.
    KeepBit { bit: R, from: R, end: R, array: u16 },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoded_instructions_read_back_in_place() {
        let instructions = [
            Instruction::Save {},
            Instruction::JumpIfIs { a: R(9), target: Target(300), value: -70_000 },
            Instruction::Emit { from: R(1), to: R(2), a: R(3), b: R(4), c: R(5), rule: 600 },
            Instruction::CombineFixed { set: S(1), how: Combine::Drop, row: R(8), sets: 513 },
        ];
        let words = instructions.map(|instruction| u64::from_le_bytes(instruction.encode()));
        let read = bytemuck::checked::cast_slice::<u8, Instruction>(bytemuck::cast_slice(&words));
        assert_eq!(read, instructions);
    }
}
