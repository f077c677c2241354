//! The code that tests, visits, counts or collects the sites of a region.

use pocketlud_engine::format::Combine;
use pocketlud_ir::{
    Code, Entry, Op, SetLocal, SetSource, Shared, any, choose, nothing, sequence, when,
};
use pocketlud_language::Result;

use super::Region;
use crate::lower::Lower;
use crate::lower::series::give;

impl Region {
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
                let series = cx.sites_of_list(list);
                cx.series_has(series, site)
            }
            Self::Gathered(series) => {
                Ok(site.clone().at_least(0).and(cx.series_has(series, site)?))
            }
            Self::Computed(set, code) => Ok(set.scope(sequence([code, set.contains(site)]))),
        })
    }

    /// Its sites in ascending order.
    pub fn series(self, cx: &mut Lower) -> Result<Code> {
        match self {
            Self::Fixed(ref sites) if sites.len() > 1 && self.fits_a_set(cx) => {
                Ok(cx.sites_of_list(Entry::list(sites.iter().copied()).into()))
            }
            Self::Fixed(sites) => Ok(cx.series_of(sites.into_iter().map(Code::from).collect())),
            Self::Listed(list) => Ok(cx.sites_of_list(list)),
            Self::One(site) => {
                cx.bind(site, |_, site| Ok(when(site.clone().at_least(0), give(site))))
            }
            Self::Filtered(region, local, test) => {
                let series = region.series(cx)?;
                cx.filter(series, |_, site| Ok(test.substitute(local, &site)))
            }
            Self::Combined(few, how @ (Combine::Keep | Combine::Drop), other)
                if matches!(*few, Self::One(_) | Self::Listed(_)) && other.is_bitwise() =>
            {
                let series = few.series(cx)?;
                cx.filter(series, |cx, site| {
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
                cx.each(series, body)
            }
        }
    }

    pub fn size(self, cx: &mut Lower) -> Result<Code> {
        match self {
            Self::Fixed(sites) => Ok(sites.len().into()),
            Self::Listed(_) | Self::One(_) | Self::Filtered(..) => {
                let series = self.series(cx)?;
                cx.sum(series, |_, _| Ok(1.into()))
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
                let include = cx.each(series, |_, site| {
                    Ok(if how == Drop { set.remove(site) } else { set.insert(site) })
                })?;
                Ok(sequence([if how == Replace { set.clear() } else { nothing() }, include]))
            }
        }
    }
}
