//! Registers, jump targets and functions.
//!
//! Locals are scoped, so registers are a stack. Functions do not recurse, so each gets the
//! registers above those of all that it calls, and a call saves nothing.

use std::collections::HashMap;

use pocketlud_engine::format::{
    Instruction, NARROW_WORDS, Register, SetSlot, Target, register, set_words,
};

use super::layout::PositionLayout;
use super::limit::Limit;
use super::peephole;
use super::pool::ConstantPool;
use crate::{Code, FunctionId, Label, Local, Op, Program, SetLocal};

/// The registers that hold the image's own constants, so that no instruction need load those.
const OWN_CONSTANTS: usize = 16;

/// How many registers and sets are taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Height {
    registers: usize,
    sets: usize,
}

impl Height {
    fn max(self, other: Self) -> Self {
        Self { registers: self.registers.max(other.registers), sets: self.sets.max(other.sets) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Journal {
    pub label: Label,
    /// The batch that will run its copies.
    pub batch: (Register, Target),
    /// Where it lies in the queue, once it is written.
    pub start: Register,
    pub end: Register,
    /// Its length at the last seam, and how much that had grown since the seam before.
    pub sealed: Register,
    pub growth: Register,
    /// Where it starts while it is written, which is behind the recording batch.
    pub draft: Option<Register>,
}

#[derive(Clone)]
pub(super) struct Callee {
    pub entry: Target,
    pub link: Register,
    pub result: Register,
    pub parameters: Vec<Register>,
    height: Height,
}

/// Until [`Emitter::finish`], a [`Target`] is an index into `marks`.
pub(super) struct Emitter<'a> {
    pub layout: &'a PositionLayout,
    pub pool: ConstantPool,
    pub sites: usize,
    pub locals: Vec<(Local, Register)>,
    pub sets: Vec<(SetLocal, SetSlot)>,
    /// Where each open block's break goes, and how many forks were open at its start.
    pub blocks: Vec<(Label, Target, usize)>,
    pub forks: usize,
    /// The first register and the commit of each open batch.
    pub batches: Vec<(Register, Target)>,
    pub journals: Vec<Journal>,
    exceeded: Option<Limit>,
    /// What the first free registers hold.
    constants: Vec<i32>,
    program: &'a Program,
    code: Vec<Instruction>,
    marks: Vec<usize>,
    /// Where the engine starts code.
    entries: Vec<Target>,
    callees: HashMap<FunctionId, Callee>,
    height: Height,
    peak: Height,
    overall: Height,
}

pub(super) struct Output {
    pub code: Vec<Instruction>,
    pub tables: Vec<i16>,
    pub fixed_sets: Vec<u32>,
    pub registers: u16,
    pub sets: u8,
    marks: Vec<usize>,
}

impl Output {
    pub fn address(&self, mark: Target) -> u16 {
        self.marks[usize::from(mark.0)] as u16
    }
}

impl<'a> Emitter<'a> {
    pub fn new(program: &'a Program, layout: &'a PositionLayout, sites: usize) -> Self {
        Self {
            layout,
            pool: ConstantPool::default(),
            sites,
            locals: Vec::new(),
            sets: Vec::new(),
            blocks: Vec::new(),
            forks: 0,
            batches: Vec::new(),
            journals: Vec::new(),
            exceeded: None,
            constants: Vec::new(),
            program,
            code: vec![Instruction::Constants { len: 0, words: 0 }],
            marks: Vec::new(),
            entries: Vec::new(),
            callees: HashMap::new(),
            height: Height::default(),
            peak: Height::default(),
            overall: Height::default(),
        }
    }

    /// Emits code that the engine runs directly, after any `first` instruction.
    pub fn entry(&mut self, first: impl IntoIterator<Item = Instruction>, body: &Code) -> Target {
        let entry = self.begin(body);
        self.entries.push(entry);
        self.code.extend(first);
        if self.program.tape_of(body).is_some() {
            let target = self.mark();
            self.code.extend([Instruction::Attempt { target }, Instruction::Halt {}]);
            self.place(target);
        }
        self.statement(body);
        self.emit(Instruction::Halt {});
        entry
    }

    /// Emits the check of a rule.
    pub fn check(&mut self, truth: &Code) -> Target {
        let (entry, rejection) = (self.begin(truth), self.mark());
        self.entries.push(entry);
        self.scoped(|this| this.last_test(truth, rejection));
        self.emit(Instruction::Halt {});
        self.place(rejection);
        self.emit(Instruction::Reject {});
        entry
    }

    /// Emits what `body` calls, and starts a function above their registers.
    fn begin(&mut self, body: &Code) -> Target {
        let mut height =
            Height { registers: usize::from(register::FIRST_FREE.0) + OWN_CONSTANTS, sets: 0 };
        body.visit(&mut |node| {
            if let Op::Call(id) = node.op {
                height = height.max(self.callee(id).height);
            }
        });
        (self.height, self.peak) = (height, height);
        self.overall = self.overall.max(height);
        self.mark_here()
    }

    pub fn callee(&mut self, id: FunctionId) -> Callee {
        if let Some(callee) = self.callees.get(&id) {
            return callee.clone();
        }
        let function = &self.program.functions[&id];
        let entry = self.begin(&function.body);
        let (link, result) = (self.register(), self.register());
        let parameters: Vec<_> = function.parameters.iter().map(|_| self.register()).collect();
        self.locals = function.parameters.iter().copied().zip(parameters.clone()).collect();
        if function.has_result {
            self.value_into(&function.body, result);
        } else {
            self.statement(&function.body);
        }
        self.emit(match self.program.ends_every_ply(id) {
            true => Instruction::Halt {},
            false => Instruction::Return { link },
        });
        self.locals.clear();
        let callee = Callee { entry, link, result, parameters, height: self.peak };
        self.callees.insert(id, callee.clone());
        callee
    }

    /// Notes `limit` if `amount` is past it. The code is then refused when it is finished.
    pub fn require(&mut self, limit: Limit, amount: usize) {
        self.exceeded = limit.check(amount).err().or(self.exceeded);
    }

    pub fn emit(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    /// A target that is not placed yet.
    pub fn mark(&mut self) -> Target {
        self.require(Limit::INSTRUCTIONS, self.marks.len());
        self.marks.push(0);
        Target((self.marks.len() - 1) as u16)
    }

    pub fn place(&mut self, mark: Target) {
        self.marks[usize::from(mark.0)] = self.code.len();
    }

    pub fn mark_here(&mut self) -> Target {
        let mark = self.mark();
        self.place(mark);
        mark
    }

    /// The register that always holds `value`, unless all such are taken by others.
    pub fn constant(&mut self, value: i32) -> Option<Register> {
        if let Some(place) = register::CONSTANTS.iter().position(|&constant| constant == value) {
            return Some(Register(place as u8));
        }
        if !self.constants.contains(&value) && self.constants.len() < OWN_CONSTANTS {
            self.constants.push(value);
        }
        let place = self.constants.iter().position(|&constant| constant == value)?;
        Some(Register(register::FIRST_FREE.0 + place as u8))
    }

    /// Takes a register until the end of the present [`scoped`](Self::scoped).
    pub fn register(&mut self) -> Register {
        self.height.registers += 1;
        self.grow();
        Register((self.height.registers - 1) as u8)
    }

    pub fn set_slot(&mut self) -> SetSlot {
        if set_words(self.sites) == NARROW_WORDS {
            let [first, ..] = [(); NARROW_WORDS].map(|()| self.register());
            return SetSlot(first.0);
        }
        self.height.sets += 1;
        self.grow();
        SetSlot((self.height.sets - 1) as u8)
    }

    fn grow(&mut self) {
        self.peak = self.peak.max(self.height);
        self.overall = self.overall.max(self.height);
    }

    pub fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let (height, locals, sets) = (self.height, self.locals.len(), self.sets.len());
        let result = emit(self);
        self.height = height;
        self.locals.truncate(locals);
        self.sets.truncate(sets);
        result
    }

    pub fn local(&self, local: Local) -> Register {
        self.locals.iter().rfind(|(known, _)| *known == local).expect("a local is bound").1
    }

    pub fn set(&self, set: SetLocal) -> SetSlot {
        self.sets.iter().rfind(|(known, _)| *known == set).expect("a set is bound").1
    }

    /// Resolves the jumps, or names the limit that the code passed.
    pub fn finish(mut self) -> Result<Output, Limit> {
        let words = self.pool.words(self.constants.iter().map(|&value| value as u32).collect());
        self.code[0] = Instruction::Constants { len: self.constants.len() as u8, words };
        let passed = [
            (self.code.len() > Limit::INSTRUCTIONS.max, Limit::INSTRUCTIONS),
            (self.overall.registers > Limit::REGISTERS.max, Limit::REGISTERS),
            (self.overall.sets > Limit::SETS.max, Limit::SETS),
            // An address has 16 bits, and counts entries or words.
            (self.pool.tables.len() > u16::MAX.into(), Limit::TABLES),
            (self.pool.sets.len() > u16::MAX.into(), Limit::FIXED_SETS),
            (self.pool.has_wide_entry, Limit::ENTRY),
        ];
        let passed = passed.into_iter().find_map(|(is_passed, limit)| is_passed.then_some(limit));
        if let Some(limit) = self.exceeded.or(passed) {
            return Err(limit);
        }
        for target in self.code.iter_mut().filter_map(Instruction::target_mut) {
            target.0 = self.marks[usize::from(target.0)] as u16;
        }
        for instruction in &mut self.code {
            if let Instruction::Derive { address, .. } = instruction {
                *address += self.pool.sets.len() as i32;
            }
        }
        self.pool.sets.extend(self.pool.propnets.iter().flat_map(|words| words.iter()));
        let entries = self.entries.iter().map(|entry| self.marks[usize::from(entry.0)]);
        let addresses = peephole::tidy(&mut self.code, &entries.collect::<Vec<_>>());
        self.marks.iter_mut().for_each(|mark| *mark = addresses[*mark]);
        Ok(Output {
            code: self.code,
            tables: self.pool.tables,
            fixed_sets: self.pool.sets,
            registers: self.overall.registers as u16,
            sets: self.overall.sets as u8,
            marks: self.marks,
        })
    }
}
