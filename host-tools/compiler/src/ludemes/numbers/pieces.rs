//! What is on the sites.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Arithmetic, Array, Code, OFF, Op, choose, may_keep_kinds, when};
use pocketlud_language::{Result, Term};

use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{Lower, Meaning, Owners, Region, Scope, give, series};
use crate::quirks::{hidden_hands, short_occupancy, stale_entries};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The piece on a site, by default the lowest of a stack, or 0.
    /// `(= (what at:(to)) (id "King" Next))`
    int "(what [siteType] at:int [level:int])" => |cx, at, level| {
        let (site, level) = (cx.code(at)?, cx.code_or(level, 0)?);
        Ok(cx.board.field(Field::Piece, site, level))
    };
    /// The state of a site.
    /// `(= (state at:(to)) 1)`
    int "(state [siteType] at:int [level:int])" [PieceState] needs [States]
        => |cx, at, level| field(cx, at, level, Field::State);
    /// The value of the piece on a site.
    /// `(< (value Piece at:(to)) (value Piece at:(from)))`
    int "(value Piece [siteType] at:int [level:int])" [PieceState]
        needs [ReadsValues]
        => |cx, at, level| field(cx, at, level, Field::Value);
    /// The owner of the piece on a site, or 0.
    /// `(is Enemy (who at:(to)))`
    int "(who [siteType] at:int [level:int])" => |cx, at, level| {
        let (site, level) = (cx.code(at)?, cx.code_or(level, OFF)?);
        if !level.is(OFF) {
            return Ok(cx.board.owner(site, level));
        }
        hidden_hands::read(cx, site, |cx, site| cx.board.owner(site, level))
    };
    /// The number of pieces on a site, by default the last move's end, or on a region.
    /// `(> (count at:(to)) 1)`
    int "(count [siteType] [in:region] [at:int])" needs [Counts]
        as CountArgs { r#in, at } => count_of_type;
    /// The height of a stack, or of all those of a region.
    /// `(= (size Stack at:(to)) 1)`
    int "(size Stack [siteType] [in:region] [at:int])" needs [Stacks]
        => |cx, r#in, at| count(cx, r#in, at);
    /// The level of the top piece of a stack.
    /// `(who at:(to) level:(topLevel at:(to)))`
    int "(topLevel [siteType] at:int)" needs [Stacks] => |cx, at| {
        Ok((count(cx, None, Some(at))? - 1).arithmetic(Arithmetic::Maximum, 0))
    };
    /// The number of pieces of a player, or of all.
    /// `(< (count Pieces Next) 3)`
    int "(count Pieces [siteType] [role] [of:int] [name=string] [in:region] [if:bool])" [PieceCount]
        needs |name: Items| [Names(Noun::Piece, Match::Part, name)]
        as CountPiecesArgs { role, of, name, r#in, r#if } => count_pieces;
    /// The number of a stack's levels for which a condition holds, up to one for which `stop` does.
    /// `(count Stack at:(to) if:(is Friend (who at:(to) level:(level))))`
    int "(count Stack [stackOrder] [siteType] [at:int] [to:region] [if:bool] [stop:bool])"
        needs [Stacks]
        as CountLevelsArgs { stack_order, at, to, r#if, stop } => count_levels;
    /// The first board site with a player's piece of this name.
    /// `(is In (where "King" Mover) (sites Corners))`
    int "(where name=string of=int|role [state:int] [siteType])"
        needs |name: Items, state| [
            SeeksPiece,
            States if state.is_some(),
            Names(Noun::Piece, Match::Part, name),
        ]
    /// The first board site with this piece.
    /// `(= (where (id "King" Next)) Off)`
    int "(where piece=int [siteType])" needs [SeeksPiece]
        as WhereArgs { name, of, state, piece } => where_is;
    /// The level of a stack that has a player's piece of this name.
    /// `(where Level "Disc" Mover at:(to))`
    int "(where Level name=string of=int|role [state:int] [siteType] at:int [fromTop:bool])"
        needs |name: Items, state| [
            Stacks,
            States if state.is_some(),
            Names(Noun::Piece, Match::Part, name),
        ]
    /// The level of a stack that has this piece.
    /// `(where Level (id "Disc" Mover) at:(to))`
    int "(where Level piece=int [siteType] at:int [fromTop:bool])" needs [Stacks]
        as WhereLevelArgs { name, of, state, at, from_top, piece } => where_level;
    /// Whether a site exists and holds nothing.
    /// `(is Empty (to))`
    bool "(is Empty [siteType] int)" needs [Emptiness] => |cx, int| {
        let site = cx.code(int)?;
        cx.bind(site, |cx, site| Ok(cx.board.is_empty(&site)))
    };
    /// Whether a site holds something.
    /// `(is Occupied (to))`
    bool "(is Occupied [siteType] int)" => |cx, int| {
        let site = cx.code(int)?;
        // A site that a large tile covers is neither empty nor occupied.
        if cx.equipment.has_large_tiles() {
            return Ok(cx.board.piece_at(site).differs(0));
        }
        short_occupancy::is_occupied(cx, site)
    };
    /// Whether no site of the board is empty.
    /// `(if (is Full) (result Mover Draw))`
    bool "(is Full)" [Full] => |cx| Region::vacant(cx).is_empty(cx);
    /// Whether a player has no pieces.
    /// `(if (no Pieces Next) (result Mover Win))`
    bool "(no Pieces [siteType] [role] [of:int] [name=string] [in:region])" [NoPieces]
        needs |name: Items, role, of| [
            ListedSites if of.is_none() && role.is_none_or(|role| role.word() == Some("All")),
            Names(Noun::Piece, Match::Part, name),
        ]
        => |cx, role, of, name, r#in| {
            let wanted = Wanted { owners: role.or(of), name, within: r#in, condition: None };
            let has_none = !cx.finds(|cx, found| each_piece(cx, wanted, |_, _| Ok(found)))?;
            Ok(has_none.and(has_no_stale_entry(cx, wanted)?))
        };
    /// Whether a piece is on a site, or on any of a region.
    /// `(is Within (id "King" P1) in:(sites Corners))`
    bool "(is Within piece=int [siteType] [at:int] [in:region])" [InRegion] => |cx, piece, at, r#in| {
        let (piece, sites) = (cx.code(piece)?, sites_or_last(cx, r#in.or(at))?.series(cx)?);
        cx.bind(piece, |cx, piece| {
            series::any(cx, sites, |cx, site| Ok(cx.board.piece_at(site).equals(piece)))
        })
    };
}

fn field(cx: &mut Lower, at: &Term, level: Option<&Term>, field: Field) -> Result<Code> {
    let (site, level) = (cx.code(at)?, cx.code_or(level, OFF)?);
    Ok(cx.board.field(field, site, level))
}

/// A region or a site, or else the end of the last move.
fn sites_or_last(cx: &mut Lower, sites: Option<&Term>) -> Result<Region> {
    match sites {
        Some(sites) => cx.region(sites),
        None => Ok(Region::one(Array::LastTo.get())),
    }
}

fn count(cx: &mut Lower, region: Option<&Term>, at: Option<&Term>) -> Result<Code> {
    match region {
        Some(region) => {
            let sites = cx.region(region)?.series(cx)?;
            series::sum(cx, sites, |cx, site| Ok(cx.board.count_at(site)))
        }
        None => {
            let site = cx.code_or(at, Array::LastTo.get())?;
            Ok(cx.board.count_at(site))
        }
    }
}

fn count_of_type(cx: &mut Lower, args: &CountArgs) -> Result<Code> {
    match args.r#in {
        Some(region) if cx.board.hides_hands() => {
            let sites = cx.region(region)?.intersection(cx.board.sites()).series(cx)?;
            series::sum(cx, sites, |cx, site| Ok(cx.board.count_at(site)))
        }
        Some(_) => count(cx, args.r#in, None),
        None => {
            let site = cx.code_or(args.at, Array::LastTo.get())?;
            hidden_hands::read(cx, site, |cx, site| cx.board.count_at(site))
        }
    }
}

/// The pieces that a ludeme asks for.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    owners: Option<&'a Term>,
    name: Option<&'a str>,
    within: Option<&'a Term>,
    condition: Option<&'a Term>,
}

/// The owners that are wanted, and the sites that may hold their pieces.
fn holdings(cx: &mut Lower, wanted: Wanted) -> Result<(Owners, Region)> {
    let owners = Owners::of(cx, wanted.owners)?;
    let sites = if cx.board.has_stacks { Owners::All.sites(cx) } else { owners.sites(cx) };
    let sites = match wanted.within {
        Some(region) => cx.region(region)?.intersection(sites),
        None => sites,
    };
    Ok((owners, sites))
}

/// Runs `body` for the site of each heap or stacked piece that is wanted.
fn each_piece(
    cx: &mut Lower,
    wanted: Wanted,
    body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    let (owners, sites) = holdings(cx, wanted)?;
    sites.each(cx, |cx, site| {
        let levels = series::levels(cx, &site);
        series::each(cx, levels, |cx, level| {
            let owner = cx.board.owner(site.clone(), level.clone());
            let is_theirs = cx.bind(owner, |cx, owner| {
                Ok(owners.include(cx, &owner).or((!cx.board.has_stacks).into()))
            })?;
            let piece = cx.board.field(Field::Piece, site.clone(), level.clone());
            let is_named = wanted.name.map_or(true.into(), |name| {
                cx.board.is_kind(piece, |kind| kind.name.contains(name))
            });
            let bind = |scope: &mut Scope| (scope.site, scope.level) = (site.clone(), level);
            let holds = cx.with(bind, |cx| cx.code_or(wanted.condition, true))?;
            Ok(when(is_theirs.and(is_named).and(holds), body(cx, site)?))
        })
    })
}

/// Asked about everybody, Ludii takes an empty site that it still lists for a neutral piece.
fn has_no_stale_entry(cx: &mut Lower, wanted: Wanted) -> Result<Code> {
    let owners = Owners::of(cx, wanted.owners)?;
    if !matches!(owners, Owners::All) || wanted.name.is_some() {
        return Ok(true.into());
    }
    let mut stale = stale_entries::of(cx, &owners);
    if let Some(region) = wanted.within {
        stale = stale.intersection(cx.region(region)?);
    }
    stale.is_empty(cx)
}

fn count_pieces(cx: &mut Lower, args: &CountPiecesArgs) -> Result<Code> {
    let wanted = Wanted {
        owners: args.role.or(args.of),
        name: args.name,
        within: args.r#in,
        condition: args.r#if,
    };
    let is_plain = args.name.is_none() && args.r#if.is_none();
    let pieces = if is_plain && !cx.board.has_stacks && !cx.board.has_counts {
        holdings(cx, wanted)?.1.size(cx)?
    } else {
        cx.accumulate(0, |cx, total| {
            each_piece(cx, wanted, |cx, site| {
                Ok(total.increase(if cx.board.has_stacks {
                    1.into()
                } else {
                    cx.board.count_at(site)
                }))
            })
        })?
    };
    if !is_plain || args.r#in.is_some() {
        return Ok(pieces);
    }
    // Dice are pieces too, of whoever owns them.
    let owners = Owners::of(cx, wanted.owners)?;
    let dice = cx.equipment.dice.iter().map(|die| owners.include(cx, &die.owner.into()));
    Ok(dice.fold(pieces, |total, is_theirs| total + is_theirs))
}

fn count_levels(cx: &mut Lower, args: &CountLevelsArgs) -> Result<Code> {
    let sites = sites_or_last(cx, args.to.or(args.at))?;
    cx.accumulate(0, |cx, total| {
        sites.each(cx, |cx, site| {
            let levels = series::levels_in_order(cx, &site, args.stack_order == Some("FromTop"))?;
            cx.finds(|cx, stop| {
                series::each(cx, levels, |cx, level| {
                    cx.with(
                        |scope| (scope.to, scope.level) = (site, level),
                        |cx| {
                            let count = when(cx.code_or(args.r#if, true)?, total.increase(1));
                            Ok(choose(cx.code_or(args.stop, false)?, stop, count))
                        },
                    )
                })
            })
        })
    })
}

/// Yields the levels of `site` that hold `piece`, in the `wanted` state if one is given.
fn matching(
    cx: &mut Lower,
    wanted: Option<&Term>,
    levels: Code,
    site: &Code,
    piece: &Code,
) -> Result<Code> {
    series::filter(cx, levels, |cx, level| {
        let is_piece = cx.board.field(Field::Piece, site.clone(), level.clone()).equals(piece);
        let state = cx.board.field(Field::State, site.clone(), level);
        Ok(is_piece.and(match wanted {
            Some(wanted) => state.equals(cx.code(wanted)?),
            None => true.into(),
        }))
    })
}

/// The piece with a name and an owner, or else with a number.
fn wanted_piece(
    cx: &mut Lower,
    named: Option<(&str, &Term)>,
    number: Option<&Term>,
) -> Result<Code> {
    let Some((name, owner)) = named else { return cx.code_or(number, OFF) };
    let owner = cx.code(owner)?;
    Ok(cx.board.piece_of(name, owner))
}

fn where_is(cx: &mut Lower, args: &WhereArgs) -> Result<Code> {
    let piece = wanted_piece(cx, args.name.zip(args.of), args.piece)?;
    site_of(cx, piece, args.state)
}

/// The first board site with `piece`, in `state` if that is given.
pub(crate) fn site_of(cx: &mut Lower, piece: Code, state: Option<&Term>) -> Result<Code> {
    let is_plain = !cx.board.has_stacks
        && cx.equipment.annexes.is_empty()
        && cx.board.site_type() == cx.equipment.board.default_type();
    if cx.optimise
        && state.is_none()
        && is_plain
        && cx.equipment.dice.is_empty()
        && may_keep_kinds(cx.equipment.pieces.len(), cx.equipment.sites)
    {
        let last = cx.board.geometry().len() as i32 - 1;
        return Ok(piece.inside(Op::Locate).inside(Op::Within(OFF, last)));
    }
    cx.bind(piece, |cx, piece| {
        let owner = cx.board.by_piece(piece.clone(), 0, |kind| kind.owner);
        let sites = if cx.board.has_stacks { Owners::All } else { Owners::One(owner) }.sites(cx);
        let found = cx.board.on_board(sites).each(cx, |cx, site| {
            let levels = series::levels(cx, &site);
            let levels = matching(cx, state, levels, &site, &piece)?;
            series::each(cx, levels, |_, _| Ok(give(site)))
        })?;
        series::first(cx, found, OFF)
    })
}

fn where_level(cx: &mut Lower, args: &WhereLevelArgs) -> Result<Code> {
    let (piece, site) = (wanted_piece(cx, args.name.zip(args.of), args.piece)?, cx.code(args.at)?);
    let from_top = cx.fixed_or(args.from_top, 1)? != 0;
    cx.bind(piece, |cx, piece| {
        cx.bind(site, |cx, site| {
            let levels = series::levels_in_order(cx, &site, from_top)?;
            let levels = matching(cx, args.state, levels, &site, &piece)?;
            series::first(cx, levels, OFF)
        })
    })
}
