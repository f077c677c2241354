//! Regions. One is kept as an expression until it is known whether its sites are tested, visited
//! or counted, since each has its own quickest way.

use pocketlud_engine::format::Combine;
use pocketlud_ir::{
    Code, Entry, Local, Op, SetLocal, SetSource, Shared, SiteSet, StoredSet, any, choose, nothing,
    sequence, when,
};
use pocketlud_language::Result;

use super::context::Lower;
use super::series::{self, give};
use super::tables::by_site;

#[derive(Clone, Debug)]
pub(crate) enum Region {
    Fixed(SiteSet),
    /// One of a row of sets. The row must exist.
    Row(SetSource, Code),
    /// The sites of a list in ascending order.
    Listed(Code),
    /// One site, or none if it is negative.
    One(Code),
    Combined(Box<Region>, Combine, Box<Region>),
    If(Code, Box<Region>, Box<Region>),
    /// The sites of a region for which, as the local, the truth holds.
    Filtered(Box<Region>, Local, Code),
    /// The values of a series.
    Gathered(Code),
    /// What the code leaves in the set, whose first content is unspecified.
    Computed(SetLocal, Code),
}

impl Region {
    pub const EMPTY: Self = Self::Fixed(SiteSet::new());

    pub fn of(sites: impl IntoIterator<Item = usize>) -> Self {
        Self::Fixed(sites.into_iter().map(|site| site as i32).collect())
    }

    pub fn stored(set: StoredSet) -> Self {
        Self::Row(SetSource::Stored(set), 0.into())
    }

    pub fn local(set: SetLocal) -> Self {
        Self::Row(SetSource::Local(set), 0.into())
    }

    /// The sites that `sites` gives for the board site `origin`.
    pub fn by_site(cx: &mut Lower, origin: Code, sites: impl Fn(usize) -> Vec<usize>) -> Self {
        let sorted = |origin| {
            Entry::list(sites(origin).into_iter().map(|site| site as i32).collect::<SiteSet>())
        };
        Self::listed(by_site(cx, origin, Entry::empty_list(), sorted))
    }

    pub fn occupied(cx: &mut Lower) -> Self {
        Self::stored_row(cx, StoredSet::Occupied, 0.into())
    }

    pub fn vacant(cx: &mut Lower) -> Self {
        cx.board.sites().without(Self::occupied(cx))
    }

    /// The sites of the present type in one of a row of the position's sets.
    pub fn stored_row(cx: &mut Lower, sets: StoredSet, row: Code) -> Self {
        let sets = SetSource::Stored(sets);
        if cx.board.is_unmixed(cx.board.site_type()) {
            return Self::Row(sets, row);
        }
        let all = Self::of(0..cx.board.site_count());
        if cx.board.site_type() == cx.equipment.board.default_type() {
            return Self::Row(sets, row).intersection(all);
        }
        let site = cx.site_local();
        Self::Filtered(
            all.into(),
            site,
            Code::new(Op::Contains(sets), [row, cx.board.stored(site)]),
        )
    }

    pub fn one(site: Code) -> Self {
        Self::gathered(give(site))
    }

    pub fn listed(list: Code) -> Self {
        match &list.op {
            Op::List(items) => Self::Fixed(items.iter().filter_map(Entry::number).collect()),
            _ => Self::Listed(list),
        }
    }

    pub fn gathered(series: Code) -> Self {
        match series::fixed(&series) {
            Some(values) => Self::Fixed(values.into_iter().filter(|&site| site >= 0).collect()),
            None if series.op == Op::Yield => Self::One(series.into_arg(0)),
            None => Self::Gathered(series),
        }
    }

    /// The region at `key` in `regions`, or else none.
    pub fn keyed(key: Code, regions: Vec<Self>) -> Self {
        if let Some(key) = key.constant() {
            return regions.into_iter().nth(key as usize).unwrap_or(Self::EMPTY);
        }
        if let Some(mut sets) =
            regions.iter().map(|region| region.fixed().cloned()).collect::<Option<Vec<_>>>()
        {
            let count = sets.len();
            let row = key.look_up((0..count).map(Entry::from).collect(), count);
            sets.push(SiteSet::new());
            sets.truncate(row.bounds().1 as usize + 1);
            return Self::Row(SetSource::Fixed(Shared::new(sets)), row);
        }
        let cases = regions.into_iter().enumerate().rev();
        cases.fold(Self::EMPTY, |others, (index, region)| {
            Self::choose(key.clone().equals(index), region, others)
        })
    }

    pub fn choose(condition: Code, then: Self, otherwise: Self) -> Self {
        match (condition.constant(), &then, &otherwise) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            (None, Self::Fixed(one), Self::Fixed(other)) if one == other => then,
            _ => Self::If(condition, then.into(), otherwise.into()),
        }
    }

    pub fn fixed(&self) -> Option<&SiteSet> {
        if let Self::Fixed(sites) = self { Some(sites) } else { None }
    }

    pub fn union(self, other: Self) -> Self {
        self.combine(Combine::Add, other)
    }

    pub fn intersection(self, other: Self) -> Self {
        self.combine(Combine::Keep, other)
    }

    pub fn without(self, other: Self) -> Self {
        self.combine(Combine::Drop, other)
    }

    fn combine(self, how: Combine, other: Self) -> Self {
        let apply = |own: &SiteSet, other: &SiteSet| match how {
            Combine::Replace => other.clone(),
            Combine::Add => own | other,
            Combine::Keep => own & other,
            Combine::Drop => own - other,
        };
        let rows = |sets: Vec<SiteSet>, row| Self::Row(SetSource::Fixed(Shared::new(sets)), row);
        match (self, other) {
            (Self::Fixed(own), Self::Fixed(other)) => Self::Fixed(apply(&own, &other)),
            (Self::Row(SetSource::Fixed(own), row), Self::Fixed(other)) => {
                rows(own.iter().map(|own| apply(own, &other)).collect(), row)
            }
            (Self::Fixed(own), Self::Row(SetSource::Fixed(other), row)) => {
                rows(other.iter().map(|other| apply(&own, other)).collect(), row)
            }
            (own, Self::Combined(all, Combine::Drop, rest))
                if how == Combine::Drop && all.fixed().is_some_and(|all| own.lies_within(all)) =>
            {
                own.intersection(*rest)
            }
            (Self::Fixed(own), other) if own.is_empty() => {
                if how == Combine::Add {
                    other
                } else {
                    Self::EMPTY
                }
            }
            (own, Self::Fixed(other)) if other.is_empty() => {
                if how == Combine::Keep {
                    Self::EMPTY
                } else {
                    own
                }
            }
            (own, other) => Self::Combined(own.into(), how, other.into()),
        }
    }

    fn lies_within(&self, all: &SiteSet) -> bool {
        match self {
            Self::Fixed(sites) => sites.is_subset(all),
            Self::Row(SetSource::Fixed(rows), _) => rows.iter().all(|sites| sites.is_subset(all)),
            _ => false,
        }
    }

    /// The sites that pass `test`.
    pub fn filter(
        self,
        cx: &mut Lower,
        test: impl FnOnce(&mut Lower, Code) -> Result<Code>,
    ) -> Result<Self> {
        let site = if self.fits_a_set(cx) {
            cx.names.bounded((0, self.last_site(cx)))
        } else {
            cx.names.local()
        };
        Ok(self.filtered(site, test(cx, site.get())?))
    }

    /// The sites for which, as `site`, `test` holds.
    fn filtered(self, site: Local, test: Code) -> Self {
        if let Self::Fixed(sites) = &self {
            let decide = |&member: &i32| {
                Some((member, test.clone().substitute(site, &member.into()).constant()?))
            };
            if let Some(decided) = sites.iter().map(decide).collect::<Option<Vec<_>>>() {
                let kept = decided.into_iter().filter(|(_, kept)| *kept != 0);
                return Self::Fixed(kept.map(|(site, _)| site).collect());
            }
        }
        if test.is(1) { self } else { Self::Filtered(self.into(), site, test) }
    }

    /// None of its sites is higher than this.
    fn last_site(&self, cx: &Lower) -> i32 {
        let last = cx.equipment.sites as i32 - 1;
        let highest = |sites: &SiteSet| sites.last().copied().unwrap_or(0);
        let own = match self {
            _ if !cx.board.hides_hands() => last,
            Self::Fixed(sites) => highest(sites),
            Self::Row(SetSource::Fixed(rows), _) => rows.iter().map(highest).fold(0, i32::max),
            Self::Listed(list) => cx.board.last_site_of_list(list),
            Self::One(site) => site.bounds().1,
            Self::Filtered(region, ..) | Self::Combined(region, Combine::Drop, _) => {
                region.last_site(cx)
            }
            Self::Combined(one, Combine::Keep, other) => one.last_site(cx).min(other.last_site(cx)),
            Self::Combined(one, _, other) | Self::If(_, one, other) => {
                one.last_site(cx).max(other.last_site(cx))
            }
            _ => last,
        };
        own.clamp(0, last)
    }

    /// Whether all its members are sites. Descriptions also use regions as sets of numbers.
    fn fits_a_set(&self, cx: &Lower) -> bool {
        match self {
            Self::Fixed(sites) => {
                sites.last().is_none_or(|&last| (last as usize) < cx.equipment.sites)
            }
            Self::One(site) => site.is_within(i32::MIN, cx.equipment.sites as i32 - 1),
            Self::Filtered(region, ..) => region.fits_a_set(cx),
            Self::If(_, one, other) => one.fits_a_set(cx) && other.fits_a_set(cx),
            _ => true,
        }
    }

    /// Whether whole words of it can be had at once.
    fn is_bitwise(&self) -> bool {
        match self {
            Self::Fixed(_) | Self::Row(..) | Self::Computed(..) => true,
            Self::Combined(one, _, other) | Self::If(_, one, other) => {
                one.is_bitwise() && other.is_bitwise()
            }
            _ => false,
        }
    }

    pub fn contains(self, cx: &mut Lower, site: Code) -> Result<Code> {
        let fits = self.fits_a_set(cx);
        cx.bind(site, |cx, site| match self {
            Self::Fixed(sites) if sites.len() < 2 || !fits => {
                Ok(any(sites.iter().map(|&member| site.clone().equals(member))))
            }
            Self::Fixed(sites) => {
                let source = SetSource::Fixed(Shared::new(vec![sites]));
                Ok(Code::new(Op::Contains(source), [0.into(), site]))
            }
            Self::Row(source, row) => Ok(Code::new(Op::Contains(source), [row, site])),
            Self::One(one) => Ok(site.clone().equals(one).and(site.at_least(0))),
            Self::Combined(own, how, other) => {
                let (own, other) = (own.contains(cx, site.clone())?, other.contains(cx, site)?);
                Ok(match how {
                    Combine::Replace => other,
                    Combine::Add => own.or(other),
                    Combine::Keep => own.and(other),
                    Combine::Drop => own.and(!other),
                })
            }
            Self::If(condition, then, otherwise) => Ok(choose(
                condition,
                then.contains(cx, site.clone())?,
                otherwise.contains(cx, site)?,
            )),
            Self::Filtered(region, local, test) => {
                Ok(region.contains(cx, site.clone())?.and(test.substitute(local, &site)))
            }
            Self::Listed(list) => {
                let series = series::of_list(cx, list);
                series::has(cx, series, site)
            }
            Self::Gathered(series) => {
                Ok(site.clone().at_least(0).and(series::has(cx, series, site)?))
            }
            Self::Computed(set, code) => Ok(set.scope(sequence([code, set.contains(site)]))),
        })
    }

    /// Its sites in ascending order.
    pub fn series(self, cx: &mut Lower) -> Result<Code> {
        match self {
            Self::Fixed(ref sites) if sites.len() > 1 && self.fits_a_set(cx) => {
                Ok(series::of_list(cx, Entry::list(sites.iter().copied()).into()))
            }
            Self::Fixed(sites) => Ok(series::of(cx, sites.into_iter().map(Code::from).collect())),
            Self::Listed(list) => Ok(series::of_list(cx, list)),
            Self::One(site) => {
                cx.bind(site, |_, site| Ok(when(site.clone().at_least(0), give(site))))
            }
            Self::Filtered(region, local, test) => {
                let series = region.series(cx)?;
                series::filter(cx, series, |_, site| Ok(test.substitute(local, &site)))
            }
            Self::Combined(few, how @ (Combine::Keep | Combine::Drop), other)
                if matches!(*few, Self::One(_) | Self::Listed(_)) && other.is_bitwise() =>
            {
                let series = few.series(cx)?;
                series::filter(cx, series, |cx, site| {
                    Ok(other.contains(cx, site)?.equals(how == Combine::Keep))
                })
            }
            Self::Row(SetSource::Local(set), _) => {
                let site = cx.site_local();
                Ok(site.over_members(set, give(site)))
            }
            _ => {
                let site = cx.names.bounded((0, self.last_site(cx)));
                self.with_set(cx, |_, set| Ok(site.over_members(set, give(site))))
            }
        }
    }

    /// Runs `body` for each site in ascending order.
    pub fn each(
        self,
        cx: &mut Lower,
        body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
    ) -> Result<Code> {
        match self {
            Self::Fixed(sites) if sites.len() == 1 => {
                body(cx, sites.into_iter().sum::<i32>().into())
            }
            Self::One(site) => {
                cx.bind(site, |cx, site| Ok(when(site.clone().at_least(0), body(cx, site)?)))
            }
            _ => {
                let series = self.series(cx)?;
                series::each(cx, series, body)
            }
        }
    }

    pub fn size(self, cx: &mut Lower) -> Result<Code> {
        match self {
            Self::Fixed(sites) => Ok(sites.len().into()),
            Self::Listed(_) | Self::One(_) | Self::Filtered(..) => {
                let series = self.series(cx)?;
                series::sum(cx, series, |_, _| Ok(1.into()))
            }
            _ => self.with_set(cx, |_, set| Ok(set.size())),
        }
    }

    #[allow(clippy::wrong_self_convention, reason = "lowering uses a region up")]
    pub fn is_empty(self, cx: &mut Lower) -> Result<Code> {
        Ok(!cx.finds(|cx, found| self.each(cx, |_, _| Ok(found)))?)
    }

    /// Runs `body` with a set of its own that holds these sites.
    pub fn with_set(
        self,
        cx: &mut Lower,
        body: impl FnOnce(&mut Lower, SetLocal) -> Result<Code>,
    ) -> Result<Code> {
        let set = if let Self::Computed(set, _) = self { set } else { cx.names.set() };
        Ok(set.scope(sequence([self.combine_into(cx, set, Combine::Replace)?, body(cx, set)?])))
    }

    /// Code that combines `set` with these sites.
    pub fn combine_into(self, cx: &mut Lower, set: SetLocal, how: Combine) -> Result<Code> {
        use Combine::{Add, Drop, Keep, Replace};
        match (self, how) {
            (Self::Fixed(sites), Replace) if sites.is_empty() => Ok(set.clear()),
            (Self::Fixed(sites), Add | Drop) if sites.is_empty() => Ok(nothing()),
            (Self::Fixed(sites), _) => {
                Self::Row(SetSource::Fixed(Shared::new(vec![sites])), 0.into())
                    .combine_into(cx, set, how)
            }
            (Self::Row(source, row), _) => Ok(row.inside(Op::Combine(set, how, source))),
            (Self::Computed(own, code), Replace) if own == set => Ok(code),
            (Self::If(condition, then, otherwise), _) => Ok(choose(
                condition,
                then.combine_into(cx, set, how)?,
                otherwise.combine_into(cx, set, how)?,
            )),
            (Self::Combined(own, inner, other), _)
                if how == Replace || (how, inner) == (Add, Add) || how == Keep && inner != Add =>
            {
                Ok(sequence([own.combine_into(cx, set, how)?, other.combine_into(cx, set, inner)?]))
            }
            (region @ (Self::Combined(..) | Self::Computed(..)), _) | (region, Keep) => {
                region.with_set(cx, |_, other| Ok(set.combine(how, other)))
            }
            (region, _) => {
                let series =
                    if let Self::Gathered(series) = region { series } else { region.series(cx)? };
                let include = series::each(cx, series, |_, site| {
                    Ok(if how == Drop { set.remove(site) } else { set.insert(site) })
                })?;
                Ok(sequence([if how == Replace { set.clear() } else { nothing() }, include]))
            }
        }
    }
}
