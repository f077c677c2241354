//! Pieces in a row where they are stacked: at any level of each stack, or level by level.

use pocketlud_engine::format::Field;
use pocketlud_geometry::Direction;
use pocketlud_ir::{Code, Entry, Local, any, choose, sequence, when};
use pocketlud_language::Result;

use super::lines::IsLineArgs;
use crate::lower::{Lower, Region, by_site, series};
use crate::ludemes::parts::pieces::named_pieces;
use crate::quirks::ignored_pivots;

struct Row<'a> {
    args: IsLineArgs<'a>,
    pivot: Code,
    /// The top piece of the pivot.
    top: Code,
    length: Code,
    exact: Code,
}

pub(super) fn is_line(cx: &mut Lower, args: &IsLineArgs) -> Result<Code> {
    let pivots = Region::one(ignored_pivots::pivot(cx, args.through, args.through_any)?);
    let (pivots, by_level) = (pivots.series(cx)?, cx.flag(args.by_level)?);
    let (length, exact) = (cx.code(args.length)?, cx.code_or(args.exact, false)?);
    series::any(cx, pivots, |cx, pivot| {
        cx.bind(cx.board.piece_at(&pivot), |cx, top| {
            let row = Row { args: *args, pivot, top, length, exact };
            let exists = if by_level { row.by_level(cx)? } else { row.at_any_level(cx)? };
            Ok(row.length.equals(1).or(exists))
        })
    })
}

impl Row<'_> {
    fn at_any_level(&self, cx: &mut Lower) -> Result<Code> {
        let has_piece = |cx: &mut Lower, site: &Code| {
            let levels = series::levels(cx, site);
            series::any(cx, levels, |cx, level| self.has_piece(cx, site, level))
        };
        let exists = self.along_any_line(cx, |cx, half, _, count| {
            count_while(cx, half, count, |cx, site| {
                Ok(has_piece(cx, site)?
                    .and(cx.with_to(site, |cx| cx.code_or(self.args.r#if, true))?))
            })
        })?;
        Ok(has_piece(cx, &self.pivot)?.and(exists))
    }

    /// Lines that start at the pivot's top, and are upright, level or slanting.
    fn by_level(&self, cx: &mut Lower) -> Result<Code> {
        cx.bind(cx.board.count_at(&self.pivot) - 1, |cx, top| {
            let below = series::counting(cx, top.clone() - &self.length + 1, &top);
            let has_gap =
                series::any(cx, below, |cx, level| Ok(!self.has_piece(cx, &self.pivot, level)?))?;
            let is_upright = (top.clone() + 1).at_least(&self.length).and(!has_gap);
            let slopes = series::counting(cx, -1, 2);
            let is_across = series::any(cx, slopes, |cx, slope| {
                self.along_any_line(cx, |cx, half, sign, count| {
                    let level = cx.names.local();
                    let counted = count_while(cx, half, count, |cx, site| {
                        let holds =
                            level.get().at_least(0).and(self.has_piece(cx, site, level.get())?);
                        Ok(sequence([level.increase(slope * sign), holds]))
                    })?;
                    Ok(level.scope(&top, counted))
                })
            })?;
            let has_top = top.clone().at_least(0).and(self.has_piece(cx, &self.pivot, top)?);
            Ok(is_upright.or(has_top.and(is_across)))
        })
    }

    /// Whether a line through the pivot is long enough, when `count_half` adds each half, which has a sign.
    fn along_any_line(
        &self,
        cx: &mut Lower,
        count_half: impl FnOnce(&mut Lower, Code, Code, Local) -> Result<Code>,
    ) -> Result<Code> {
        let (geometry, direction) =
            (cx.board.geometry(), self.args.absolute.unwrap_or(Direction::Adjacent));
        let lines = by_site(cx, self.pivot.clone(), Entry::empty_list(), |site| {
            Entry::list(geometry.lines(site, direction).into_iter().map(|line| {
                let halves = line.backward.into_iter().take(1).chain([line.forward]);
                Entry::list(halves.map(|half| Entry::list(half.into_iter().skip(1))))
            }))
        });
        cx.finds(|cx, found| {
            series::each_ray(cx, lines, |cx, halves| {
                let (count, sign) = (cx.names.local(), cx.names.local());
                let counted = series::each_ray(cx, halves, |cx, half| {
                    Ok(sequence([count_half(cx, half, sign.get(), count)?, sign.set(-1)]))
                })?;
                let is_long_enough = count.get().at_least(&self.length);
                let is_line =
                    choose(self.exact.clone(), count.get().equals(&self.length), is_long_enough);
                Ok(count.scope(1, sequence([sign.scope(1, counted), when(is_line, found)])))
            })
        })
    }

    /// Whether the piece at `level` of `site` can be part of the line.
    fn has_piece(&self, cx: &mut Lower, site: &Code, level: Code) -> Result<Code> {
        let named = named_pieces(cx, self.args.what, self.args.whats)?;
        cx.bind(cx.board.field(Field::Piece, site.clone(), level), |cx, piece| {
            Ok(match self.args.role {
                _ if !named.is_empty() => {
                    any(named.into_iter().map(|named| piece.clone().equals(named)))
                }
                Some(role) => {
                    cx.board.by_piece(piece, -1, |kind| kind.owner).equals(cx.code(role)?)
                }
                None => piece.equals(&self.top),
            })
        })
    }
}

/// Adds to `count` the sites of the list `half` up to the first that fails `test`.
fn count_while(
    cx: &mut Lower,
    half: Code,
    count: Local,
    test: impl FnOnce(&mut Lower, &Code) -> Result<Code>,
) -> Result<Code> {
    let sites = series::of_list(cx, half);
    cx.finds(|cx, gap| {
        series::each(cx, sites, |cx, site| Ok(choose(test(cx, &site)?, count.increase(1), gap)))
    })
}
