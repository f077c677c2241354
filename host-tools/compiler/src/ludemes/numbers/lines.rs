//! Pieces in a row.

use std::collections::BTreeSet;

use pocketlud_engine::format::{NARROW_WORDS, set_words};
use pocketlud_geometry::Direction;
use pocketlud_ir::{
    Array, Code, Entry, Local, OFF, Op, Shared, SiteSet, any, choose, nothing, sequence, when,
};
use pocketlud_language::{Error, Result};

use super::stacked_lines;
use crate::declaration::ludemes;
use crate::equipment::PieceKind;
use crate::lower::{Lower, Meaning, Region, by_site, constraints, series};
use crate::ludemes::parts::pieces::named_pieces;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether so many like pieces stand in a row through a site, by default the last move's end.
    /// `(is Line 3 Orthogonal exact:True)`
    bool "(is Line [siteType] length=int [absolute] [through:int] [throughAny:region] [role] [what:int] [whats:{int}] [exact:bool] [contiguous:bool] [if:bool] [byLevel:bool] [top:bool])" [Line]
        as IsLineArgs {
            call, length, absolute, through, through_any, role, what, whats: Term, exact, contiguous,
            r#if, by_level, top,
        } => is_line;
}

/// A position keeps a set for each piece to find rows by, so there must be few.
const MAX_KINDS: usize = 16;

struct Row<'a> {
    args: IsLineArgs<'a>,
    pivot: Code,
    length: Code,
    exact: Code,
    contiguous: Code,
}

fn is_line(cx: &mut Lower, args: &IsLineArgs) -> Result<Code> {
    if cx.constraints.are_being_lowered() {
        return anywhere_in_a_puzzle(cx, args);
    }
    if cx.board.has_stacks && !cx.flag(args.top)? {
        return stacked_lines::is_line(cx, args);
    }
    let pivots = match args.through_any {
        Some(region) => cx.region(region)?,
        None => Region::one(cx.code_or(args.through, Array::LastTo.get())?),
    };
    let (exact, contiguous) = (cx.code_or(args.exact, false)?, cx.code_or(args.contiguous, true)?);
    let length = cx.code(args.length)?;
    cx.bind(length, |cx, length| {
        let pivots = pivots.series(cx)?;
        series::any(cx, pivots, |cx, pivot| {
            Row { args: *args, pivot, length, exact, contiguous }.exists(cx)
        })
    })
}

/// Whether so many sites in a row have the same value.
fn anywhere_in_a_puzzle(cx: &mut Lower, args: &IsLineArgs) -> Result<Code> {
    let (geometry, span) = (cx.board.geometry(), args.call.span);
    if args.call.args.len() > 1 + usize::from(args.absolute.is_some()) {
        return Err(Error::unsupported(
            span,
            "a constraint on lines with more than a length and a direction",
        ));
    }
    let (length, direction) = (cx.fixed(args.length)?.max(1) as usize, args.absolute);
    let rays = |site| geometry.radials(site, direction.unwrap_or(Direction::Adjacent));
    let rows = (0..geometry.len()).flat_map(rays);
    let rows = rows.filter_map(|ray| Some(BTreeSet::from_iter(ray.get(..length)?.to_vec())));
    let mut truths = Vec::new();
    for row in BTreeSet::from_iter(rows).into_iter().map(Vec::from_iter) {
        for value in constraints::puzzle(cx, span)?.values.clone() {
            truths.push(!constraints::at_most(cx, length - 1, value, &row, span)?);
        }
    }
    Ok(any(truths))
}

impl Row<'_> {
    fn exists(&self, cx: &mut Lower) -> Result<Code> {
        let direction = self.args.absolute.unwrap_or(Direction::Adjacent);
        let lines = self.lines(cx, direction);
        cx.bind(cx.board.piece_at(&self.pivot), |cx, first| {
            // A row of that many like pieces is all that a plain line needs, and what others need first.
            let is_in_row =
                match self.is_of_like_pieces(cx).then(|| self.rows_through(cx, direction)) {
                    None => true.into(),
                    Some(Some(rows)) => self.pivot.clone().inside(Op::CoversAny(rows)),
                    Some(None) => Code::new(Op::LongestLine, [lines.clone(), first.clone()])
                        .at_least(&self.length),
                };
            if self.is_of_like_pieces(cx) && self.exact.is(0) && self.args.r#if.is_none() {
                return Ok(self.counts(cx, &self.pivot, &first)?.and(is_in_row));
            }
            let found = cx.finds(|cx, found| {
                series::each_ray(cx, lines, |cx, halves| {
                    let count = cx.names.local();
                    let counted = series::each_ray(cx, halves, |cx, half| {
                        self.count_along(cx, half, count, &first)
                    })?;
                    let is_line = choose(
                        self.exact.clone(),
                        count.get().equals(&self.length),
                        count.get().at_least(&self.length),
                    );
                    Ok(count.scope(1, sequence([counted, when(is_line, found)])))
                })
            })?;
            Ok(self.counts(cx, &self.pivot, &first)?.and(is_in_row).and(found))
        })
    }

    /// Whether only an unbroken row of the pivot's own kind of piece will do.
    fn is_of_like_pieces(&self, cx: &Lower) -> bool {
        let pieces = &cx.equipment.pieces[1..];
        let is_alone =
            |kind: &PieceKind| pieces.iter().filter(|other| other.owner == kind.owner).count() == 1;
        cx.optimise
            && self.contiguous.is(1)
            && self.args.whats.is_none()
            && (self.args.role.is_none() || pieces.iter().all(is_alone))
            && cx.board.piece_at(&self.pivot) == Array::Pieces.at(&self.pivot)
    }

    /// For each site, the other sites of each row through it, if those are narrow sets.
    fn rows_through(
        &self,
        cx: &mut Lower,
        direction: Direction,
    ) -> Option<Shared<Vec<Vec<SiteSet>>>> {
        let others = self.length.constant().filter(|&length| length > 1)? as usize - 1;
        let geometry = cx.board.geometry();
        let is_narrow =
            set_words(cx.equipment.sites) == NARROW_WORDS && cx.equipment.pieces.len() <= MAX_KINDS;
        let through = |site| {
            let mut rows = Vec::new();
            for line in geometry.lines(site, direction) {
                let behind = line.backward.first().map_or(&[][..], |half| &half[1..]);
                for back in 0..=others {
                    if let (Some(behind), Some(ahead)) =
                        (behind.get(..back), line.forward.get(1..=others - back))
                    {
                        rows.push(behind.iter().chain(ahead).map(|&site| site as i32).collect());
                    }
                }
            }
            rows
        };
        (is_narrow && cx.board.site_type() == cx.equipment.board.default_type())
            .then(|| Shared::new((0..geometry.len()).map(through).collect()))
    }

    /// The list of the lines through the pivot, each a list of its halves.
    fn lines(&self, cx: &mut Lower, direction: Direction) -> Code {
        let length = self.length.constant().map(|length| length.max(1) as usize);
        // Whole rays share their tails, and so take less room than those that are cut short.
        let reach = length
            .filter(|_| self.contiguous.is(1) && !cx.compact)
            .map(|length| length - usize::from(self.exact.is(0)));
        let geometry = cx.board.geometry();
        by_site(cx, self.pivot.clone(), Entry::empty_list(), |site| {
            let lines = geometry.lines(site, direction).into_iter();
            let halves = lines.map(|line| {
                line.backward
                    .into_iter()
                    .take(1)
                    .chain([line.forward])
                    .filter(|half| half.len() > 1)
                    .collect::<Vec<_>>()
            });
            let long_enough = halves.filter(|halves| {
                1 + halves.iter().map(|half| half.len() - 1).sum::<usize>() >= length.unwrap_or(0)
            });
            Entry::list(long_enough.map(|halves| {
                Entry::list(halves.into_iter().map(|half| {
                    Entry::list(half.into_iter().skip(1).take(reach.unwrap_or(usize::MAX)))
                }))
            }))
        })
    }

    fn count_along(&self, cx: &mut Lower, half: Code, count: Local, first: &Code) -> Result<Code> {
        let sites = series::of_list(cx, half);
        cx.finds(|cx, gap| {
            series::each(cx, sites, |cx, site| {
                Ok(choose(
                    self.counts(cx, &site, first)?,
                    count.increase(1),
                    choose(self.contiguous.clone(), gap, nothing()),
                ))
            })
        })
    }

    /// Whether `site` can be part of a line whose pivot has the piece `first`.
    fn counts(&self, cx: &mut Lower, site: &Code, first: &Code) -> Result<Code> {
        let named = named_pieces(cx, self.args.what, self.args.whats)?;
        let is_like = match self.args.role {
            _ if !named.is_empty() => {
                any(named.into_iter().map(|piece| cx.board.piece_at(site).equals(piece)))
            }
            Some(role) => cx
                .board
                .is_occupied(site.clone())
                .and(cx.board.owner(site.clone(), OFF.into()).equals(cx.code(role)?)),
            None if *site == self.pivot => true.into(),
            None => cx.board.piece_at(site).equals(first),
        };
        Ok(is_like.and(cx.with_to(site, |cx| cx.code_or(self.args.r#if, true))?))
    }
}
