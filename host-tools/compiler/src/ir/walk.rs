//! Walking and renaming code.

use std::collections::HashMap;

use super::{Action, Code, Local, Op, SetSource};

impl Op {
    /// The local that this binds in its last argument.
    pub fn binds(&self) -> Option<Local> {
        match self {
            Self::Let(local) | Self::ForItems(local) | Self::ForMembers(local, _) => Some(*local),
            _ => None,
        }
    }

    /// Whether this names the local, set or label with this number.
    pub fn names(&self, id: u32) -> bool {
        self.clone().names_mut().into_iter().any(|name| *name == id)
    }

    /// The numbers of the locals, sets and labels that this names.
    fn names_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::Local(local) | Self::Let(local) | Self::Assign(local) | Self::ForItems(local) => {
                vec![&mut local.id]
            }
            Self::ForMembers(local, set) => vec![&mut local.id, &mut set.0],
            Self::Block(label)
            | Self::Break(label)
            | Self::Journal(label)
            | Self::Recording(label)
            | Self::Record(label)
            | Self::Seam(label)
            | Self::Replay(label) => vec![&mut label.0],
            _ => self.sets_mut(),
        }
    }

    /// The numbers of the sets that this names.
    fn sets_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::EmitLeaps { from, over, to, .. } => {
                [from, to].into_iter().chain(over).map(|set| &mut set.0).collect()
            }
            Self::Combine(set, _, SetSource::Local(other))
            | Self::Flood { set, within: other, .. } => vec![&mut set.0, &mut other.0],
            Self::LetSet(set)
            | Self::ForMembers(_, set)
            | Self::Size(set)
            | Self::Any(set)
            | Self::SumCounts(set)
            | Self::EmitSet { set, .. }
            | Self::Clear(set)
            | Self::KeepPieces(set, ..)
            | Self::KeepState(set, _)
            | Self::AddNeighbours { set, .. }
            | Self::AddSighted(set)
            | Self::Include(set, _)
            | Self::Combine(set, ..)
            | Self::Contains(SetSource::Local(set))
            | Self::Act(Action::StoreSet(_, set)) => vec![&mut set.0],
            _ => Vec::new(),
        }
    }
}

impl Code {
    /// Visits every node, parents first.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.visit(visit));
    }

    /// Whether any node passes `test`.
    pub fn has(&self, test: &impl Fn(&Op) -> bool) -> bool {
        test(&self.op) || self.args.iter().any(|arg| arg.has(test))
    }

    pub fn count(&self, test: &impl Fn(&Op) -> bool) -> usize {
        self.args.iter().map(|arg| arg.count(test)).sum::<usize>() + usize::from(test(&self.op))
    }

    /// How often one run may come to a node that passes `test` on the real position. A loop makes
    /// that the most that there is.
    pub fn times(&self, test: &impl Fn(&Self) -> bool) -> u8 {
        let of_args = self.args.iter().map(|arg| arg.times(test));
        match self.op {
            _ if test(self) => 1,
            Op::Fork => 0,
            Op::If | Op::Switch => of_args.max().unwrap_or(0),
            Op::While | Op::ForItems(_) | Op::ForMembers(..) => {
                of_args.max().unwrap_or(0).saturating_mul(u8::MAX)
            }
            _ => of_args.fold(0, u8::saturating_add),
        }
    }

    pub fn size(&self) -> usize {
        self.count(&|_| true)
    }

    /// Rebuilds this node, folded anew, on rewritten arguments.
    pub fn map_args(self, rewrite: impl FnMut(Self) -> Self) -> Self {
        if self.args.is_empty() {
            self
        } else {
            Self::new(self.op, self.args.into_iter().map(rewrite))
        }
    }

    /// Rewrites every node, from the leaves up.
    pub fn rewrite(self, rewrite: &mut impl FnMut(Self) -> Self) -> Self {
        let rebuilt = self.map_args(|arg| arg.rewrite(rewrite));
        rewrite(rebuilt)
    }

    /// Whether any node names the local, set or label with this number.
    pub fn names(&self, id: u32) -> bool {
        self.has(&|op| op.names(id))
    }

    /// Whether it names a set that it does not bind.
    pub fn has_free_set(&self) -> bool {
        fn search(code: &Code, bound: &mut Vec<u32>) -> bool {
            let outer = bound.len();
            if let Op::LetSet(set) = code.op {
                bound.push(set.0);
            }
            let is_free = code.op.clone().sets_mut().iter().any(|set| !bound.contains(set))
                || code.args.iter().any(|arg| search(arg, bound));
            bound.truncate(outer);
            is_free
        }
        search(self, &mut Vec::new())
    }

    /// Whether it leaves a block, or changes a local or a set, that lies outside it.
    pub fn changes_its_surroundings(&self) -> bool {
        let free = self.free_locals();
        self.has(&|op| match op {
            Op::Assign(local) => free.contains(local),
            _ => self.reaches_out(op),
        })
    }

    /// Whether `op`, a part of this, leaves a block or changes a set that lies outside it.
    pub fn reaches_out(&self, op: &Op) -> bool {
        let scope = match op {
            Op::Break(label) => Op::Block(*label),
            Op::Include(set, _) | Op::Combine(set, ..) | Op::Clear(set) => Op::LetSet(*set),
            Op::Flood { within, .. } => Op::LetSet(*within),
            _ => return false,
        };
        !self.has(&|other| *other == scope)
    }

    /// Puts `value` wherever `local` is free.
    pub fn substitute(mut self, local: Local, value: &Self) -> Self {
        if self.op == Op::Local(local) {
            return value.clone();
        }
        if self.op.binds() == Some(local) {
            if let [first, _] = &mut self.args[..] {
                *first = first.clone().substitute(local, value);
            }
            return self;
        }
        self.map_args(|arg| arg.substitute(local, value))
    }

    /// The locals that this uses without binding them, in order of first use.
    pub fn free_locals(&self) -> Vec<Local> {
        let mut free = Vec::new();
        self.find_free(&mut Vec::new(), &mut free);
        free
    }

    fn find_free(&self, bound: &mut Vec<Local>, free: &mut Vec<Local>) {
        if let Op::Local(local) | Op::Assign(local) = self.op
            && !bound.contains(&local)
            && !free.contains(&local)
        {
            free.push(local);
        }
        let Some((last, others)) = self.args.split_last() else { return };
        others.iter().for_each(|arg| arg.find_free(bound, free));
        let outer = bound.len();
        bound.extend(self.op.binds());
        last.find_free(bound, free);
        bound.truncate(outer);
    }

    /// A copy with its names numbered by first use, equal for code that differs only in names.
    pub fn canonical(&self) -> Self {
        fn rename(code: &mut Code, numbers: &mut HashMap<u32, u32>) {
            for name in code.op.names_mut() {
                let fresh = numbers.len() as u32;
                *name = *numbers.entry(*name).or_insert(fresh);
            }
            code.args.iter_mut().for_each(|arg| rename(arg, numbers));
        }
        let mut copy = self.clone();
        rename(&mut copy, &mut HashMap::new());
        copy
    }
}
