//! Shapes that pieces make: patterns, loops, targets and pyramids.

use pocketlud_engine::format::Field;
use pocketlud_geometry::{Area, Direction};
use pocketlud_ir::{Array, Code, Entry, OFF, all, any, choose, sequence, when};
use pocketlud_language::{Error, Result, Term};

use super::groups::{border, flood, like, neighbours, neighbours_by, reaches};
use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Region, by_site, series};
use crate::ludemes::parts::pieces::named_pieces;
use crate::ludemes::parts::walks::walk_paths;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether a walk from a site, by default the last move's end, meets only like pieces, or these in turn.
    /// `(is Pattern {F R F R F})`
    bool "(is Pattern walk={step} [siteType] [from:int] [what:int] [whats:{int}])" [Line]
        as IsPatternArgs { walk, from, what, whats: Term } => is_pattern;
    /// Whether a player's pieces, by default the mover's, ring a site beside the last move's end or another.
    /// `(is Loop surround:Enemy)`
    bool "(is Loop [siteType] [surround:role] [surrounded={role}] [direction] [owner=int] [start=int])" [Enclose]
        as IsLoopArgs { span, surround, surrounded, direction, owner, start } => is_loop;
    /// Whether the board or some sites hold these pieces in order, or with stacks, whether one stack does.
    /// `(is Target {1 2 3 0})`
    bool "(is Target pieces={integer} [sites=integer|{integer}])" [InRegion]
        as IsTargetArgs { span, pieces, sites: Term } => is_target;
    /// Whether a site of a pyramid, by default `(to)`, is on the ground or has pieces all under it.
    /// `(move Add (to (sites Empty) if:(is Flat)))`
    bool "(is Flat [int])" as IsFlatArgs { int } => is_flat;
    /// Whether a condition holds for each `(site)` of a region, and no two of them hold the same.
    /// `(all Different (sites Row 0) if:(is Occupied (site)))`
    bool "(all Different region if:bool)" as AllDifferentArgs { region, r#if } => all_different;

    /// The sites of the first walk from a site that meets only what that site holds, or these pieces in turn.
    /// `(remove (sites Pattern {F R F R F}))`
    region "(sites Pattern walk={step} [siteType] [from:int] [what:int] [whats:{int}])" [Line]
        => |cx, walk, from, what, whats: Term| {
            let origin = cx.code_or(from, Array::LastTo.get())?;
            let sites = cx.bind(origin, |cx, origin| {
                cx.finds(|cx, done| {
                    each_match(cx, walk, [what, whats], &origin, |cx, path| {
                        sequence([series::of_list(cx, path), done])
                    })
                })
            })?;
            Ok(Region::gathered(sites))
        };
}

fn is_pattern(cx: &mut Lower, args: &IsPatternArgs) -> Result<Code> {
    let origin = cx.code_or(args.from, Array::LastTo.get())?;
    let names_pieces = args.what.or(args.whats).is_some();
    cx.bind(origin, |cx, origin| {
        let fits = cx.finds(|cx, found| {
            each_match(cx, args.walk, [args.what, args.whats], &origin, |_, _| found)
        })?;
        Ok(cx.board.is_occupied(origin).or(names_pieces.into()).and(fits))
    })
}

/// Runs `body` with the list of the sites of each walk from `origin` that fits the pattern.
fn each_match(
    cx: &mut Lower,
    walk: &[Term],
    [what, whats]: [Option<&Term>; 2],
    origin: &Code,
    body: impl FnOnce(&mut Lower, Code) -> Code,
) -> Result<Code> {
    let (geometry, index) = (cx.board.geometry(), cx.names.local());
    let named = named_pieces(cx, what, whats)?;
    let wanted =
        if named.is_empty() { cx.board.piece_at(origin) } else { in_turn(&named, index.get()) };
    let paths = by_site(cx, origin.clone(), Entry::empty_list(), |site| {
        let paths = walk_paths(&geometry, site, walk, true);
        Entry::list(paths.into_iter().map(Entry::list))
    });
    series::each_ray(cx, paths, |cx, path| {
        let sites = series::of_list(cx, path.clone());
        let strays = series::any(cx, sites, |cx, site| {
            Ok(sequence([index.increase(1), cx.board.piece_at(site).differs(wanted)]))
        })?;
        Ok(when(!index.scope(OFF, strays), body(cx, path)))
    })
}

/// The one of `values` at `index`, an atom, starting again after the last.
fn in_turn(values: &[Code], index: Code) -> Code {
    let place = index % values.len();
    let others = values.iter().enumerate().skip(1);
    others
        .fold(values[0].clone(), |rest, (at, value)| choose(place.clone().equals(at), value, rest))
}

fn is_loop(cx: &mut Lower, args: &IsLoopArgs) -> Result<Code> {
    let start = cx.code_or(args.start, Array::LastTo.get())?;
    let outer = Region::of(cx.board.geometry().region(Area::Outer));
    let ringed = cx.board.sites();
    let roles = args.surround.into_iter().chain(args.surrounded);
    let roles = roles.map(|role| cx.code(role)).collect::<Result<Vec<_>>>()?;
    let ringed = ringed.filter(cx, |cx, site| {
        let is_named =
            roles.iter().map(|role| cx.board.owner(site.clone(), OFF.into()).equals(role));
        Ok(any(is_named).or(roles.is_empty().into()))
    })?;
    cx.bind(start, |cx, start| {
        let beside = neighbours_by(cx, Direction::Adjacent);
        let seeds = border(cx, Region::one(start.clone()), &beside)?;
        let seeds = seeds.without(outer.clone()).intersection(ringed.clone()).series(cx)?;
        let open = ringed.without(like(cx, &start)?);
        let has_ring = series::any(cx, seeds, |cx, seed| {
            let sideways = neighbours_by(cx, Direction::Orthogonal);
            // Most seeds lie in the open, and a way out is found long before all of that is.
            let leads_out = match cx.optimise {
                true => {
                    let sets = [open.clone(), outer.clone().intersection(open.clone())];
                    reaches(cx, &seed, sets, &sideways)?
                }
                false => false.into(),
            };
            let is_ringed = flood(cx, Region::one(seed), open, sideways.clone())?.with_set(
                cx,
                |cx, inside| {
                    let inside = Region::local(inside);
                    let ring = border(cx, inside.clone(), &sideways)?.without(inside.clone());
                    let is_closed = inside.intersection(outer).is_empty(cx)?;
                    Ok(is_closed.and(is_ring(cx, args, ring)?))
                },
            )?;
            Ok((!leads_out).and(is_ringed))
        })?;
        Ok(cx.board.is_occupied(start).and(has_ring))
    })
}

/// Whether all of `ring` is the owner's, and some of it is joined in the directions of `call`.
fn is_ring(cx: &mut Lower, args: &IsLoopArgs, ring: Region) -> Result<Code> {
    let (owner, joins) =
        (cx.code_or(args.owner, cx.mover())?, neighbours(cx, args.direction, args.span)?);
    ring.with_set(cx, |cx, ring| {
        let (ring, sites) = (Region::local(ring), Region::local(ring).series(cx)?);
        let has_gap =
            series::any(cx, sites, |cx, site| Ok(cx.board.owner(site, OFF.into()).differs(owner)))?;
        let is_loose = border(cx, ring.clone(), &joins)?.intersection(ring).is_empty(cx)?;
        Ok((!has_gap).and(!is_loose))
    })
}

fn is_target(cx: &mut Lower, args: &IsTargetArgs) -> Result<Code> {
    let pieces: Vec<_> = args.pieces.iter().filter_map(Term::integer).collect();
    let sites: Vec<_> = match args.sites {
        Some(sites) => sites.items().iter().filter_map(Term::integer).collect(),
        None => (0..cx.board.geometry().len() as i32).collect(),
    };
    if cx.board.has_stacks {
        let sites = series::of(cx, sites.into_iter().map(Code::from).collect());
        return series::any(cx, sites, |cx, site| {
            let holds = |(level, &piece): (usize, &i32)| {
                cx.board.field(Field::Piece, site.clone(), level.into()).equals(piece)
            };
            Ok(cx
                .board
                .count_at(&site)
                .equals(pieces.len())
                .and(all(pieces.iter().enumerate().map(holds))))
        });
    }
    if sites.len() != pieces.len() {
        return Err(Error::invalid(args.span, "a target needs one piece, or 0, for each site"));
    }
    Ok(all(sites
        .into_iter()
        .zip(pieces)
        .map(|(site, piece)| cx.board.piece_at(site).equals(piece))))
}

fn is_flat(cx: &mut Lower, args: &IsFlatArgs) -> Result<Code> {
    let (geometry, site) = (cx.board.geometry(), cx.code_or(args.int, cx.scope.to.clone())?);
    let under = Region::by_site(cx, site, |site| geometry.steps(site, Direction::Downward));
    under.without(Region::occupied(cx)).is_empty(cx)
}

fn all_different(cx: &mut Lower, args: &AllDifferentArgs) -> Result<Code> {
    cx.region(args.region)?.with_set(cx, |cx, set| {
        let sites = Region::local(set).series(cx)?;
        let fails = series::any(cx, sites, |cx, site| {
            let others = Region::local(set).series(cx)?;
            let has_twin = series::any(cx, others, |cx, other| {
                Ok(other
                    .clone()
                    .less(&site)
                    .and(cx.board.piece_at(other).equals(cx.board.piece_at(&site))))
            })?;
            Ok((!cx.with_site(&site, |cx| cx.code(args.r#if))?).or(has_twin))
        })?;
        Ok(!fails)
    })
}
