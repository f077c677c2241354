//! Folding constants as nodes are built.

use super::{Arithmetic, Array, Code, Entry, Op, SetSource, Shared, Table, UNBOUNDED, nothing};

impl Arithmetic {
    /// What the engine computes, unless it fails.
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Self::Add => Some(a.wrapping_add(b)),
            Self::Subtract => Some(a.wrapping_sub(b)),
            Self::Multiply => Some(a.wrapping_mul(b)),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Minimum => Some(a.min(b)),
            Self::Maximum => Some(a.max(b)),
        }
    }
}

impl Code {
    /// Builds a node, or something simpler that does the same.
    pub fn new(op: Op, args: impl IntoIterator<Item = Code>) -> Self {
        let code = Self { op, args: args.into_iter().collect() };
        match code.op {
            Op::Arithmetic(operation) => code.fold_arithmetic(operation),
            Op::Equal | Op::Less => code.fold_comparison(),
            Op::Sequence => code.fold_sequence(),
            Op::If => code.fold_choice(),
            Op::Lookup(_) => code.fold_lookup(),
            _ => code.fold_other(),
        }
    }

    pub fn constant(&self) -> Option<i32> {
        match self.op {
            Op::Constant(number) => Some(number),
            _ => None,
        }
    }

    pub fn is(&self, number: i32) -> bool {
        self.constant() == Some(number)
    }

    pub fn is_nothing(&self) -> bool {
        self.op == Op::Sequence && self.args.is_empty()
    }

    pub fn into_arg(mut self, index: usize) -> Self {
        self.args.swap_remove(index)
    }

    /// The least and the greatest value that this can have.
    pub fn bounds(&self) -> (i32, i32) {
        let span = |a: (i32, i32), b: (i32, i32)| (a.0.min(b.0), a.1.max(b.1));
        match &self.op {
            Op::Constant(number) => (*number, *number),
            Op::Local(local) => local.bounds,
            Op::Bound(_, bounds) => *bounds,
            Op::Within(low, high) => (*low, *high),
            Op::Any(_)
            | Op::CoversAny(_)
            | Op::EmitSet { .. }
            | Op::EmitLeaps { .. }
            | Op::EmitRays { .. } => (0, 1),
            Op::SumCounts(_) => (0, i32::MAX),
            Op::Mover(players) => (1, *players),
            Op::Owner(most) => (0, *most),
            Op::Equal | Op::Less | Op::Not | Op::Contains(_) | Op::Block(_) | Op::CanMove => (0, 1),
            Op::Load(Array::Slot(_) | Array::Pieces | Array::States) => (0, u8::MAX.into()),
            Op::Load(Array::Counts) | Op::Size(_) => (0, i16::MAX.into()),
            Op::If => span(self.args[1].bounds(), self.args[2].bounds()),
            Op::Let(_) | Op::LetSet(_) | Op::Sequence | Op::Fork => {
                self.args.last().map_or(UNBOUNDED, Self::bounds)
            }
            Op::Lookup(table) => {
                let reached = |arg: &Self, len: usize| {
                    let (low, high) = arg.bounds();
                    let end = (i64::from(high) + 1).clamp(0, len as i64) as usize;
                    ((low.max(0) as usize).min(end)..end, low >= 0 && (high as usize) < len)
                };
                let (keys, has_keys) = reached(&self.args[0], table.rows.len());
                let (indices, has_indices) = reached(&self.args[1], table.row(0).len());
                let entries = table.rows[keys].iter().flat_map(|row| &row[indices.clone()]);
                let entries = entries.chain((!has_keys || !has_indices).then_some(&table.default));
                let bounds = entries.map(|entry| entry.number().map_or(UNBOUNDED, |n| (n, n)));
                bounds.reduce(span).unwrap_or(UNBOUNDED)
            }
            _ => UNBOUNDED,
        }
    }

    pub fn is_within(&self, least: i32, greatest: i32) -> bool {
        let (low, high) = self.bounds();
        least <= low && high <= greatest
    }

    fn fold_arithmetic(mut self, operation: Arithmetic) -> Self {
        use Arithmetic::{Add, Divide, Multiply, Subtract};
        match (self.args[0].constant(), operation, self.args[1].constant()) {
            (Some(a), _, Some(b)) => operation.apply(a, b).map_or(self, Self::from),
            (Some(_), Add | Multiply, None) => {
                self.args.reverse();
                self.fold_arithmetic(operation)
            }
            (_, Add, Some(0)) | (_, Multiply | Divide, Some(1)) => self.into_arg(0),
            (_, Subtract, Some(b)) => self.into_arg(0) + b.wrapping_neg(),
            _ => self,
        }
    }

    fn fold_comparison(mut self) -> Self {
        let ((a_low, a_high), (b_low, b_high)) = (self.args[0].bounds(), self.args[1].bounds());
        let same = self.args[0].is_atom() && self.args[0] == self.args[1];
        match self.op {
            Op::Less if a_high < b_low => true.into(),
            Op::Less if same || a_low >= b_high => false.into(),
            Op::Equal if a_high < b_low || b_high < a_low => false.into(),
            Op::Equal if same || (a_low == b_high && a_high == b_low) => true.into(),
            Op::Equal if (a_low, a_high) == (0, 1) && self.args[1].is(1) => self.into_arg(0),
            Op::Equal if (a_low, a_high) == (0, 1) && self.args[1].is(0) => !self.into_arg(0),
            // With the constant second, one form of instruction serves.
            Op::Equal if self.args[0].constant().is_some() => {
                self.args.reverse();
                self
            }
            Op::Less if self.args[0].constant().is_some() => self.into_arg(1).at_least(a_low + 1),
            _ => self,
        }
    }

    fn fold_sequence(mut self) -> Self {
        if self.args.iter().any(|step| step.op == Op::Sequence) {
            let flatten = |step: Self| if step.op == Op::Sequence { step.args } else { vec![step] };
            self.args = self.args.into_iter().flat_map(flatten).collect();
        }
        if self.args.len() == 1 { self.into_arg(0) } else { self }
    }

    fn fold_choice(mut self) -> Self {
        let [condition, then, otherwise] = &self.args[..] else { return self };
        match condition.constant() {
            Some(0) => self.into_arg(2),
            Some(_) => self.into_arg(1),
            None if then.is(1) && otherwise.is(0) => self.into_arg(0),
            None if then.is(0) && otherwise.is(1) => !self.into_arg(0),
            None if then.args.is_empty() && then == otherwise => self.into_arg(1),
            None if condition.op == Op::Not => {
                self.args[0] = self.args[0].args.remove(0);
                self.args.swap(1, 2);
                self
            }
            None => self,
        }
    }

    fn fold_lookup(self) -> Self {
        let (Op::Lookup(table), [key, index]) = (&self.op, &self.args[..]) else { return self };
        let (low, high) = key.bounds();
        let is_known = low >= 0 && (high as usize) < table.rows.len();
        let with_row = |row: Shared<Vec<Entry>>, index: &Self| {
            let table = Table { rows: vec![row], default: table.default.clone() };
            Self::new(Op::Lookup(Shared::new(table)), [0.into(), index.clone()])
        };
        match (key.constant(), index.constant()) {
            (Some(key), Some(index)) => table.get(key, index).clone().into(),
            (None, Some(index)) => {
                let column = (0..table.rows.len()).map(|key| table.get(key as i32, index).clone());
                with_row(Shared::new(column.collect()), key)
            }
            _ if table.entries().all(|entry| *entry == table.default) => {
                table.default.clone().into()
            }
            (Some(0), None) if table.rows.len() == 1 => self.fold_uniform_row(),
            _ if is_known
                && table.rows[low as usize..=high as usize].is_sorted_by(|a, b| a == b) =>
            {
                with_row(table.rows[low as usize].clone(), index)
            }
            _ => self,
        }
    }

    /// Folds a lookup whose index can only reach equal entries, or entries equal to itself.
    fn fold_uniform_row(self) -> Self {
        let Op::Lookup(table) = &self.op else { return self };
        let (low, high) = self.args[1].bounds();
        let Some(reached) = table.row(0).get(low as usize..=high as usize) else { return self };
        if reached.iter().all(|entry| *entry == reached[0]) {
            reached[0].clone().into()
        } else if reached.iter().zip(low..).all(|(entry, index)| entry.number() == Some(index)) {
            self.into_arg(1)
        } else {
            self
        }
    }

    fn fold_other(self) -> Self {
        match (&self.op, &self.args[..]) {
            (Op::Not, [truth]) if truth.op == Op::Not => self.into_arg(0).into_arg(0),
            (Op::Not, [truth]) => truth.constant().map_or(self, |truth| (truth == 0).into()),
            (Op::Contains(SetSource::Fixed(rows)), [row, site]) => {
                let set = row.constant().and_then(|row| rows.get(row as usize));
                let known = set.zip(site.constant()).map(|(set, site)| set.contains(&site));
                known.map_or(self, Self::from)
            }
            (Op::Switch, [index, cases @ ..]) => match index.constant() {
                Some(index) => {
                    let case = (index as usize).min(cases.len() - 1);
                    self.into_arg(case + 1)
                }
                None if cases.iter().all(Self::is_nothing) => nothing(),
                None => self,
            },
            (Op::While, [condition, _]) if condition.is(0) => nothing(),
            (Op::ForItems(_), [Self { op: Op::List(items), .. }, _]) if items.is_empty() => {
                nothing()
            }
            (Op::Let(local), [_, body]) if body.op == Op::Local(*local) => self.into_arg(0),
            (Op::Let(_) | Op::LetSet(_), [.., body]) if body.constant().is_some() => body.clone(),
            (
                Op::Let(_)
                | Op::LetSet(_)
                | Op::ForItems(_)
                | Op::ForMembers(..)
                | Op::Batch
                | Op::Defer
                | Op::Journal(_)
                | Op::Fork
                | Op::Longest,
                [.., body],
            ) if body.is_nothing() => nothing(),
            (Op::Block(_), [body]) if body.is_nothing() => false.into(),
            (Op::Block(label), [body]) if body.op == Op::Break(*label) => true.into(),
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Code, Entry, Names, Op, choose};

    #[test]
    fn constants_fold() {
        assert_eq!(choose((Code::from(2) * 3 - 1).equals(5), 7, 8), 7.into());
    }

    #[test]
    fn a_division_by_zero_is_left_for_the_engine_to_report() {
        assert_eq!((Code::from(1) % 0).constant(), None);
    }

    #[test]
    fn bounds_decide_comparisons() {
        assert_eq!(Code::leaf(Op::Mover(2)).greater(0), true.into());
        assert_eq!(Names::default().local().get().greater(0).constant(), None);
    }

    #[test]
    fn a_lookup_is_bounded_by_the_entries_that_it_can_reach() {
        let entries = [-1, 5, 7, -1].map(Entry::from).to_vec();
        assert_eq!(Code::leaf(Op::Mover(2)).look_up(entries.clone(), 9).bounds(), (5, 7));
        assert_eq!(Code::leaf(Op::Mover(4)).look_up(entries, 9).bounds(), (-1, 9));
    }

    #[test]
    fn a_table_folds_when_every_reachable_entry_is_the_same() {
        let entries = [0, 9, 9].map(Entry::from).to_vec();
        assert_eq!(Code::leaf(Op::Mover(2)).look_up(entries.clone(), 0), 9.into());
        assert_eq!(Code::leaf(Op::Mover(3)).look_up(entries, 0).constant(), None);
    }
}
