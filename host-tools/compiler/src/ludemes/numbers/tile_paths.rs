//! The coloured paths that run over square tiles.

use pocketlud_ir::{Arithmetic, Array, Code, Entry, OFF, Shared, sequence, when};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Region, by_site, give, series};
use crate::ludemes::moves::rotations::{SIDES, require_squares};
use crate::ludemes::regions::contents::last_changes;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether each side of a tile, by default the last move's, has the colour of the side that it touches.
    /// `(do (move Add (to (sites Empty))) ifAfterwards:(is SidesMatch))`
    bool "(is SidesMatch [to:int])" as SidesMatchArgs { span, to } => sides_match;
    /// Whether the path of a colour, by default the mover's, comes back to any of some tiles, by default `(sites LastTo)`.
    /// `(is Loop (mover) path:True)`
    bool "(is Loop [colour=int] [starts=int|region] path:True)" [Connection] needs [TouchedSites]
        as PathLoopArgs { span, colour, starts } => is_loop;
    /// The most rows or columns between such a tile and a site that its path enters.
    /// `(<= 8 (pathExtent (mover)))`
    int "(pathExtent [colour=int] [starts=int|region])" [Connection] needs [TouchedSites]
        as PathExtentArgs { span, colour, starts } => extent;
}

fn sides_match(cx: &mut Lower, args: &SidesMatchArgs) -> Result<Code> {
    require_squares(cx, args.span, "`is SidesMatch`")?;
    let site = cx.code_or(args.to, Array::LastTo.get())?;
    cx.bind(site, |cx, site| {
        let sides = series::counting(cx, 0, SIDES.len());
        let clashes = series::any(cx, sides, |cx, side| {
            cx.bind(across(cx, &site, &side), |cx, other| {
                let theirs = colour_of(cx, &other, side.clone() + 2);
                Ok(has_paths(cx, &other).and(theirs.differs(colour_of(cx, &site, side))))
            })
        })?;
        Ok(cx.board.is_occupied(site.clone()).and(!has_paths(cx, &site).and(clashes)))
    })
}

fn is_loop(cx: &mut Lower, args: &PathLoopArgs) -> Result<Code> {
    require_squares(cx, args.span, "a loop of paths")?;
    let (colour, starts) = (cx.code_or(args.colour, cx.mover())?, starts(cx, args.starts)?);
    series::any(cx, starts, |cx, start| {
        let ways_out = exits(cx, &start, &colour)?;
        series::any(cx, ways_out, |cx, first| {
            let tiles = follow(cx, &first, &colour, &start)?.series(cx)?;
            series::any(cx, tiles, |cx, tile| {
                let onward = exits(cx, &tile, &colour)?;
                Ok(tile.differs(&first).and(series::has(cx, onward, start.clone())?))
            })
        })
    })
}

fn extent(cx: &mut Lower, args: &PathExtentArgs) -> Result<Code> {
    require_squares(cx, args.span, "`pathExtent`")?;
    let (colour, starts) = (cx.code_or(args.colour, cx.mover())?, starts(cx, args.starts)?);
    let geometry = cx.board.geometry();
    let place = |cx: &mut Lower, site: &Code| {
        [
            by_site(cx, site.clone(), 0, |site| geometry.row(site)),
            by_site(cx, site.clone(), 0, |site| geometry.column(site)),
        ]
    };
    cx.accumulate(0, |cx, most| {
        series::each(cx, starts, |cx, start| {
            let entered = follow(cx, &start, &colour, &OFF.into())?
                .each(cx, |cx, tile| exits(cx, &tile, &colour))?;
            series::each(cx, entered, |cx, site| {
                let pairs = place(cx, &site).into_iter().zip(place(cx, &start));
                let gaps = pairs.flat_map(|(a, b)| [a.clone() - b.clone(), b - a]);
                Ok(sequence(gaps.map(|gap| most.set(gap.arithmetic(Arithmetic::Maximum, most)))))
            })
        })
    })
}

fn starts(cx: &mut Lower, sites: Option<&Term>) -> Result<Code> {
    match sites {
        Some(sites) => cx.region(sites)?.series(cx),
        None => last_changes(cx).series(cx),
    }
}

/// `first`, and the sites that the paths of `colour` lead to from there without entering `barred`.
fn follow(cx: &mut Lower, first: &Code, colour: &Code, barred: &Code) -> Result<Region> {
    let (reached, waiting) = (cx.names.set(), cx.names.set());
    let next = Region::local(waiting).series(cx)?;
    let next = series::first(cx, next, OFF)?;
    let step = cx.bind(next, |cx, tile| {
        let onward = exits(cx, &tile, colour)?;
        let wait = series::each(cx, onward, |_, site| {
            Ok(when(
                site.clone().differs(barred).and(!reached.contains(&site)),
                waiting.insert(site),
            ))
        })?;
        Ok(sequence([waiting.remove(&tile), reached.insert(tile), wait]))
    })?;
    let start = when(has_paths(cx, first), waiting.insert(first));
    let search = sequence([waiting.clear(), start, waiting.has_any().repeat(step)]);
    Ok(Region::Computed(reached, sequence([reached.clear(), waiting.scope(search)])))
}

/// The series of the sites at the two ends of the path of `colour` over `site`.
fn exits(cx: &mut Lower, site: &Code, colour: &Code) -> Result<Code> {
    let sides = series::counting(cx, 0, SIDES.len());
    series::each(cx, sides, |cx, side| {
        let leads_there = colour_of(cx, site, side.clone()).equals(colour);
        cx.bind(across(cx, site, &side), |_, other| {
            Ok(when(leads_there.and(other.clone().at_least(0)), give(other)))
        })
    })
}

fn has_paths(cx: &Lower, site: &Code) -> Code {
    cx.board.is_kind(cx.board.piece_at(site), |kind| kind.side_colours.is_some())
}

/// The colour at a side of the tile on `site`, as that is turned, or [`OFF`] if it has no paths.
fn colour_of(cx: &Lower, site: &Code, side: Code) -> Code {
    let rows = cx.equipment.pieces.iter().map(|kind| {
        let colours = kind.side_colours.map_or([OFF; 4], |colours| colours.map(i32::from));
        Shared::new(colours.map(Entry::from).to_vec())
    });
    let quarters = cx.board.rotation(site.clone()).arithmetic(Arithmetic::Divide, 2);
    // Three quarters on are one back.
    ((side + quarters * 3) % SIDES.len()).look_up_in(
        rows.collect(),
        cx.board.piece_at(site),
        OFF.into(),
    )
}

/// The site beyond a side of `site`, or [`OFF`].
fn across(cx: &Lower, site: &Code, side: &Code) -> Code {
    let geometry = cx.board.geometry();
    let rows = SIDES.map(|way| {
        let next = |site| geometry.steps(site, way).first().map_or(OFF, |&next| next as i32);
        Shared::new((0..geometry.len()).map(|site| Entry::from(next(site))).collect())
    });
    site.clone().look_up_in(rows.to_vec(), side.clone(), OFF.into())
}
