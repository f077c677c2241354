//! Regions. One is kept as an expression until it is known whether its sites are tested, visited
//! or counted, since each has its own quickest way.

mod uses;

use pocketlud_engine::format::Combine;
use pocketlud_ir::{Code, Entry, Local, Op, SetLocal, SetSource, Shared, SiteSet, StoredSet};
use pocketlud_language::{Result, Term};

use super::series::give;
use super::{Lower, Meaning};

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

impl Lower {
    /// Lowers a region, or a site or an array in place of one.
    pub fn region(&mut self, term: &Term) -> Result<Region> {
        match term.call().map(|call| (call, self.meanings.get(call))) {
            Some((call, Some(Meaning::Region(meaning)))) => self.enter(call, meaning),
            Some((call, _)) if call.declaration.yields != "array" => {
                Ok(Region::one(self.call(call)?))
            }
            _ => Ok(Region::gathered(self.series(term)?)),
        }
    }

    pub fn site_local(&mut self) -> Local {
        self.names.bounded((0, self.equipment.sites as i32 - 1))
    }

    /// The sites that `sites` gives for the board site `origin`.
    pub fn region_by_site(&mut self, origin: Code, sites: impl Fn(usize) -> Vec<usize>) -> Region {
        let sorted = |origin| {
            Entry::list(sites(origin).into_iter().map(|site| site as i32).collect::<SiteSet>())
        };
        Region::listed(self.by_site(origin, Entry::empty_list(), sorted))
    }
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
        match Lower::fixed_series(&series) {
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
        let test = test(cx, site.get())?;
        if let Self::Fixed(sites) = &self {
            let decide = |&member: &i32| {
                Some((member, test.clone().substitute(site, &member.into()).constant()?))
            };
            if let Some(decided) = sites.iter().map(decide).collect::<Option<Vec<_>>>() {
                return Ok(Self::Fixed(
                    decided
                        .into_iter()
                        .filter(|(_, kept)| *kept != 0)
                        .map(|(site, _)| site)
                        .collect(),
                ));
            }
        }
        Ok(if test.is(1) { self } else { Self::Filtered(self.into(), site, test) })
    }

    /// None of its sites is higher than this.
    fn last_site(&self, cx: &Lower) -> i32 {
        let last = cx.equipment.sites as i32 - 1;
        let highest = |sites: &SiteSet| sites.last().copied().unwrap_or(0);
        let own = match self {
            _ if !cx.hides_hands() => last,
            Self::Fixed(sites) => highest(sites),
            Self::Row(SetSource::Fixed(rows), _) => rows.iter().map(highest).fold(0, i32::max),
            Self::Listed(list) => cx.last_site_of_list(list),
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
}
