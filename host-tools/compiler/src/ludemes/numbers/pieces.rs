//! What is on the sites.

use pocketlud_engine::format::Field;
use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Owners, Region, Scope, give};
use crate::ludemes::ToCode;
use pocketlud_ir::{Arithmetic, Array, Code, OFF, choose, when};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The piece on a site, by default the lowest of a stack, or 0.
    int "(what [siteType] at:int [level:int])" => |cx, call| {
        let (site, level) = (cx.arg(call, "at")?, cx.arg_or(call, "level", 0)?);
        Ok(cx.field(Field::Piece, site, level))
    };
    /// The state of a site.
    int "(state [siteType] at:int [level:int])" [PieceState] => |cx, call| field(cx, call, Field::State);
    /// The value of the piece on a site.
    int "(value Piece [siteType] at:int [level:int])" [PieceState] => |cx, call| field(cx, call, Field::Value);
    /// The owner of the piece on a site, or 0.
    int "(who [siteType] at:int [level:int])" => |cx, call| {
        let (site, level) = (cx.arg(call, "at")?, cx.level_arg(call)?);
        if call.arg("level").is_some() && !level.is(OFF) {
            return Ok(cx.owner(site, level));
        }
        unless_in_hand(cx, site, |cx, site| cx.owner(site, level))
    };
    /// The number of pieces on a site, by default the last move's end, or on a region.
    int "(count [siteType] [in:region] [at:int])" => count_of_type;
    /// The height of a stack, or of all those of a region.
    int "(size Stack [siteType] [in:region] [at:int])" => count;
    /// The level of the top piece of a stack.
    int "(topLevel [siteType] at:int)" => |cx, call| {
        Ok((count(cx, call)? - 1).arithmetic(Arithmetic::Maximum, 0))
    };
    /// The number of pieces of a player, or of all.
    int "(count Pieces [siteType] [role] [of:int] [name=string] [in:region] [if:bool])" [PieceCount] => count_pieces;
    /// The number of a stack's levels for which a condition holds, up to one for which `stop` does.
    int "(count Stack [stackOrder] [siteType] [at:int] [to:region] [if:bool] [stop:bool])" => count_levels;
    /// The first board site with a player's piece of this name.
    int "(where name=string of=int|role [state:int] [siteType])" => where_is;
    /// The first board site with this piece.
    int "(where piece=int [siteType])" => where_is;
    /// The level of a stack that has a player's piece of this name.
    int "(where Level name=string of=int|role [state:int] [siteType] at:int [fromTop:bool])" => where_level;
    /// The level of a stack that has this piece.
    int "(where Level piece=int [siteType] at:int [fromTop:bool])" => where_level;
    /// Whether a site exists and holds nothing.
    bool "(is Empty [siteType] int)" => |cx, call| {
        let site = cx.arg(call, "int")?;
        cx.bind(site, |cx, site| Ok(cx.is_empty(&site)))
    };
    /// Whether a site holds something.
    bool "(is Occupied [siteType] int)" => |cx, call| {
        let site = cx.arg(call, "int")?;
        // Ludii looks only as far as the board's own type of site and the hands are numbered.
        match cx.equipment.annexes.first().map(|annex| annex.first_site) {
            Some(end) if end < cx.site_count() => cx.bind(site, |cx, site| Ok(site.clone().less(end).and(cx.is_occupied(site)))),
            _ => Ok(cx.is_occupied(site)),
        }
    };
    /// Whether no site of the board is empty.
    bool "(is Full)" [Full] => |cx, _| cx.empty_sites().is_empty(cx);
    /// Whether a player has no pieces.
    bool "(no Pieces [siteType] [role] [of:int] [name=string] [in:region])" [NoPieces] => |cx, call| {
        let has_none = !cx.finds(|cx, found| each_piece(cx, call, |_, _| Ok(found)))?;
        Ok(has_none.and(has_no_stale_entry(cx, call)?))
    };
    /// Whether a piece is on a site, or on any of a region.
    bool "(is Within piece=int [siteType] [at:int] [in:region])" [InRegion] => |cx, call| {
        let (piece, sites) = (cx.arg(call, "piece")?, sites_arg(cx, call, "in")?.series(cx)?);
        cx.bind(piece, |cx, piece| cx.any_of(sites, |cx, site| Ok(cx.piece_at(site).equals(piece))))
    };
}

fn field(cx: &mut Lower, call: &Call, field: Field) -> Result<Code> {
    let (site, level) = (cx.arg(call, "at")?, cx.level_arg(call)?);
    Ok(cx.field(field, site, level))
}

/// The region called `name`, or the site called `at`, or the end of the last move.
fn sites_arg(cx: &mut Lower, call: &Call, name: &str) -> Result<Region> {
    match call.arg(name).or(call.arg("at")) {
        Some(sites) => cx.region(sites),
        None => Ok(Region::one(Array::LastTo.get())),
    }
}

fn count(cx: &mut Lower, call: &Call) -> Result<Code> {
    match call.arg("in") {
        Some(region) => {
            let sites = cx.region(region)?.series(cx)?;
            cx.sum(sites, |cx, site| Ok(cx.count_at(site)))
        }
        None => {
            let site = cx.arg_or(call, "at", Array::LastTo.get())?;
            Ok(cx.count_at(site))
        }
    }
}

/// What `read` gives for `site`, or 0 for a site of a hand that is hidden.
fn unless_in_hand(
    cx: &mut Lower,
    site: Code,
    read: impl FnOnce(&Lower, Code) -> Code,
) -> Result<Code> {
    if !cx.hides_hands() {
        return Ok(read(cx, site));
    }
    cx.bind(site, |cx, site| Ok(choose(site.clone().less(cx.geometry().len()), read(cx, site), 0)))
}

fn count_of_type(cx: &mut Lower, call: &Call) -> Result<Code> {
    match call.arg("in") {
        Some(region) if cx.hides_hands() => {
            let sites = cx.region(region)?.intersection(cx.board()).series(cx)?;
            cx.sum(sites, |cx, site| Ok(cx.count_at(site)))
        }
        Some(_) => count(cx, call),
        None => {
            let site = cx.arg_or(call, "at", Array::LastTo.get())?;
            unless_in_hand(cx, site, |cx, site| cx.count_at(site))
        }
    }
}

/// The owners that `call` asks for, and the sites that may hold their pieces.
fn holdings(cx: &mut Lower, call: &Call) -> Result<(Owners, Region)> {
    let owners = cx.owners(call.arg("role").or(call.arg("of")))?;
    let sites = if cx.has_stacks { Owners::All.sites(cx) } else { owners.sites(cx) };
    let sites = match call.arg("in") {
        Some(region) => cx.region(region)?.intersection(sites),
        None => sites,
    };
    Ok((owners, sites))
}

/// Runs `body` for the site of each heap or stacked piece that `call` asks for.
fn each_piece(
    cx: &mut Lower,
    call: &Call,
    body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    let (owners, sites) = holdings(cx, call)?;
    sites.each(cx, |cx, site| {
        let levels = cx.levels(&site);
        cx.each(levels, |cx, level| {
            let owner = cx.owner(site.clone(), level.clone());
            let is_theirs = cx.bind(owner, |cx, owner| {
                Ok(owners.include(cx, &owner).or((!cx.has_stacks).into()))
            })?;
            let piece = cx.field(Field::Piece, site.clone(), level.clone());
            let is_named = call
                .string("name")
                .map_or(true.into(), |name| cx.is_kind(piece, |kind| kind.name.contains(name)));
            let bind = |scope: &mut Scope| (scope.site, scope.level) = (site.clone(), level);
            let holds = cx.with(bind, |cx| cx.arg_or(call, "if", true))?;
            Ok(when(is_theirs.and(is_named).and(holds), body(cx, site)?))
        })
    })
}

/// Asked about everybody, Ludii takes an empty site that it still lists for a neutral piece.
fn has_no_stale_entry(cx: &mut Lower, call: &Call) -> Result<Code> {
    let owners = cx.owners(call.arg("role").or(call.arg("of")))?;
    if !matches!(owners, Owners::All) || call.arg("name").is_some() {
        return Ok(true.into());
    }
    let mut stale = cx.stale_entries(&owners);
    if let Some(region) = call.arg("in") {
        stale = stale.intersection(cx.region(region)?);
    }
    stale.is_empty(cx)
}

fn count_pieces(cx: &mut Lower, call: &Call) -> Result<Code> {
    let is_plain = call.arg("name").or(call.arg("if")).is_none();
    let pieces = if is_plain && !cx.has_stacks && !cx.has_counts {
        holdings(cx, call)?.1.size(cx)?
    } else {
        cx.accumulate(0, |cx, total| {
            each_piece(cx, call, |cx, site| {
                Ok(total.increase(if cx.has_stacks { 1.into() } else { cx.count_at(site) }))
            })
        })?
    };
    if !is_plain || call.arg("in").is_some() {
        return Ok(pieces);
    }
    // Dice are pieces too, of whoever owns them.
    let owners = cx.owners(call.arg("role").or(call.arg("of")))?;
    let dice = cx.equipment.dice.iter().map(|die| owners.include(cx, &die.owner.into()));
    Ok(dice.fold(pieces, |total, is_theirs| total + is_theirs))
}

fn count_levels(cx: &mut Lower, call: &Call) -> Result<Code> {
    let sites = sites_arg(cx, call, "to")?;
    cx.accumulate(0, |cx, total| {
        sites.each(cx, |cx, site| {
            let levels = cx.levels_in_order(&site, call.word("stackOrder") == Some("FromTop"))?;
            cx.finds(|cx, stop| {
                cx.each(levels, |cx, level| {
                    cx.with(
                        |scope| (scope.to, scope.level) = (site, level),
                        |cx| {
                            let count = when(cx.arg_or(call, "if", true)?, total.increase(1));
                            Ok(choose(cx.arg_or(call, "stop", false)?, stop, count))
                        },
                    )
                })
            })
        })
    })
}

/// Yields the levels of `site` that hold `piece`, in the state that `call` asks for.
fn matching(cx: &mut Lower, call: &Call, levels: Code, site: &Code, piece: &Code) -> Result<Code> {
    cx.filter(levels, |cx, level| {
        let is_piece = cx.field(Field::Piece, site.clone(), level.clone()).equals(piece);
        let state = cx.field(Field::State, site.clone(), level);
        Ok(is_piece.and(if call.arg("state").is_some() {
            state.equals(cx.arg(call, "state")?)
        } else {
            true.into()
        }))
    })
}

fn wanted_piece(cx: &mut Lower, call: &Call) -> Result<Code> {
    match call.string("name") {
        Some(name) => {
            let owner = cx.arg(call, "of")?;
            Ok(cx.piece_of(name, owner))
        }
        None => cx.arg(call, "piece"),
    }
}

fn where_is(cx: &mut Lower, call: &Call) -> Result<Code> {
    let piece = wanted_piece(cx, call)?;
    site_of(cx, call, piece)
}

/// The first board site with `piece`.
pub(super) fn site_of(cx: &mut Lower, call: &Call, piece: Code) -> Result<Code> {
    cx.bind(piece, |cx, piece| {
        let owner = cx.by_piece(piece.clone(), 0, |kind| kind.owner);
        let sites = if cx.has_stacks { Owners::All } else { Owners::One(owner) }.sites(cx);
        let found = cx.on_board(sites).each(cx, |cx, site| {
            let levels = cx.levels(&site);
            let levels = matching(cx, call, levels, &site, &piece)?;
            cx.each(levels, |_, _| Ok(give(site)))
        })?;
        cx.first(found, OFF)
    })
}

fn where_level(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (piece, site) = (wanted_piece(cx, call)?, cx.arg(call, "at")?);
    let from_top = cx.fixed_or(call, "fromTop", 1)? != 0;
    cx.bind(piece, |cx, piece| {
        cx.bind(site, |cx, site| {
            let levels = cx.levels_in_order(&site, from_top)?;
            let levels = matching(cx, call, levels, &site, &piece)?;
            cx.first(levels, OFF)
        })
    })
}
