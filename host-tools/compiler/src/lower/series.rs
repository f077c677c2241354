//! Series of values, which may repeat and have an order. No series is ever stored.

use pocketlud_ir::{Code, Entry, Op, UNBOUNDED, nothing, sequence, when};
use pocketlud_language::{Result, Term};

use super::Lower;
use super::region::Region;

/// Makes `value` the next of a series.
pub(crate) fn give(value: impl Into<Code>) -> Code {
    value.into().inside(Op::Yield)
}

impl Lower {
    /// Lowers an array, a list of numbers or a region as a series.
    pub fn series(&mut self, term: &Term) -> Result<Code> {
        match term.call() {
            Some(call) if call.declaration.yields == "array" => self.call(call),
            Some(call) if call.declaration.yields == "region" => {
                self.region(term)?.each(self, |_, site| Ok(give(site)))
            }
            _ => {
                let values =
                    term.items().iter().map(|item| self.code(item)).collect::<Result<_>>()?;
                Ok(self.series_of(values))
            }
        }
    }

    pub fn series_of(&mut self, values: Vec<Code>) -> Code {
        let small =
            |value: &Code| value.constant().filter(|number| number.unsigned_abs() < 1 << 15);
        match values.iter().map(small).collect::<Option<Vec<_>>>() {
            Some(numbers) if numbers.len() > 1 => {
                let item = self.names.local();
                item.over_items(Entry::list(numbers).into(), give(item))
            }
            _ => sequence(values.into_iter().map(give)),
        }
    }

    /// The values of a series that never changes.
    pub fn fixed_series(series: &Code) -> Option<Vec<i32>> {
        match (&series.op, &series.args[..]) {
            (Op::Yield, [value]) => Some(vec![value.constant()?]),
            (Op::Sequence, parts) => {
                Some(parts.iter().map(Self::fixed_series).collect::<Option<Vec<_>>>()?.concat())
            }
            (Op::ForItems(item), [Code { op: Op::List(items), .. }, body]) => {
                let given = |entry: &Entry| {
                    Self::fixed_series(&body.clone().substitute(*item, &entry.number()?.into()))
                };
                Some(items.iter().map(given).collect::<Option<Vec<_>>>()?.concat())
            }
            (Op::Let(local), [value, body])
                if value.constant().is_some() && !body.has(&|op| *op == Op::Assign(*local)) =>
            {
                Self::fixed_series(&body.clone().substitute(*local, value))
            }
            _ => None,
        }
    }

    /// Runs `body` for each value of `series`.
    pub fn each(
        &mut self,
        series: Code,
        body: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        let mut bounds = None;
        series.visit(&mut |node| {
            if node.op == Op::Yield {
                let (low, high) = node.args[0].bounds();
                bounds = Some(bounds.map_or((low, high), |(least, most): (i32, i32)| {
                    (least.min(low), most.max(high))
                }));
            }
        });
        let value = self.names.bounded(bounds.unwrap_or(UNBOUNDED));
        let body = body(self, value.get())?;
        if series.count(&|op| *op == Op::Yield) * body.size() > super::MAX_NODES {
            self.lowered = super::MAX_LOWERED;
            return Ok(nothing());
        }
        Ok(series.rewrite(&mut |node| match &node.args[..] {
            [given] if node.op == Op::Yield && given.is_atom() => {
                body.clone().substitute(value, given)
            }
            [given] if node.op == Op::Yield => value.scope(given, body.clone()),
            _ => node,
        }))
    }

    /// Whether any value of `series` passes `test`.
    pub fn any_of(
        &mut self,
        series: Code,
        test: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        self.finds(|cx, found| cx.each(series, |cx, value| Ok(when(test(cx, value)?, found))))
    }

    pub fn series_has(&mut self, series: Code, wanted: Code) -> Result<Code> {
        match Self::fixed_series(&series) {
            Some(values) if values.iter().all(|&value| value >= 0) => {
                Region::Fixed(values.into_iter().collect()).contains(self, wanted)
            }
            _ => self
                .bind(wanted, |cx, wanted| cx.any_of(series, |_, value| Ok(value.equals(wanted)))),
        }
    }

    /// The sum of `term` over `series`.
    pub fn sum(
        &mut self,
        series: Code,
        term: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        self.accumulate(0, |cx, total| {
            cx.each(series, |cx, value| {
                let term = term(cx, value)?;
                Ok(if term.is_within(0, 1) {
                    when(term, total.increase(1))
                } else {
                    total.increase(term)
                })
            })
        })
    }

    /// The first value of `series`, or else `default`.
    pub fn first(&mut self, series: Code, default: impl Into<Code>) -> Result<Code> {
        self.accumulate(default, |cx, first| {
            cx.finds(|cx, found| {
                cx.each(series, |_, value| Ok(sequence([first.set(value), found])))
            })
        })
    }

    /// The values of `series` that pass `test`.
    pub fn filter(
        &mut self,
        series: Code,
        test: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        self.each(series, |cx, value| Ok(when(test(cx, value.clone())?, give(value))))
    }

    /// The items of a list of sites.
    pub fn sites_of_list(&mut self, list: Code) -> Code {
        let site = self.names.bounded((0, self.last_site_of_list(&list)));
        site.over_items(list, give(site))
    }

    /// No site of `list` is higher than this.
    pub(super) fn last_site_of_list(&self, list: &Code) -> i32 {
        let last = self.equipment.sites as i32 - 1;
        let highest = |items: &[Entry]| items.iter().filter_map(Entry::number).fold(0, i32::max);
        match &list.op {
            _ if !self.hides_hands() => last,
            Op::List(items) => highest(items),
            Op::Lookup(table) => table
                .entries()
                .chain([&table.default])
                .map(|list| highest(list.items()))
                .fold(0, i32::max),
            Op::Local(_) => self.last_ray_site(),
            _ => last,
        }
    }

    /// The numbers from `first` up to but without `end`.
    pub fn counting(&mut self, first: impl Into<Code>, end: impl Into<Code>) -> Code {
        let first = first.into();
        self.names.bind(end.into(), |names, end| {
            let bounds = (first.bounds().0, end.bounds().1);
            let number = names.bounded(bounds);
            number.over_range(first, end, give(number))
        })
    }
}
