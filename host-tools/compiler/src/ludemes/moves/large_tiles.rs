//! Tiles that cover several sites. [`PieceKind::is_large`] says how a position holds them.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::{Combine, Field};
use pocketlud_geometry::{Direction, SiteType, Sites};
use pocketlud_ir::{Action, Array, Code, Entry, OFF, Op, Shared, pseudo_move, sequence, when};
use pocketlud_language::{Error, Result, Span};

use crate::declaration::ludemes;
use crate::effects::{follow_piece, note_ends, note_site};
use crate::equipment::PieceKind;
use crate::lower::{Lower, Meaning, Region, series};
use crate::ludemes::parts::travel::Part;
use crate::ludemes::parts::walks::walk_path;

/// Each walk gives a tile so many orientations.
const TURNS: usize = 4;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The sites that the piece on a site covers.
    /// `(sites Around (sites LargePiece at:(last To)))`
    region "(sites LargePiece [siteType] at:int)" => |cx, at| {
        let site = cx.code(at)?;
        let pieces = Region::one(site).filter(cx, |cx, site| Ok(cx.board.piece_at(site).differs(0)))?;
        with_covers(cx, pieces)
    };
}

/// Refuses the games in which a site cannot be told to be covered.
pub(crate) fn check(cx: &Lower, span: Span) -> Result<()> {
    let is_on_squares = || {
        cx.equipment.board.default_type() == SiteType::Cell
            && cx.board.geometry().supported(Direction::Orthogonal).len() == TURNS
    };
    let is_flat = !cx.board.has_stacks && cx.equipment.annexes.is_empty();
    if cx.equipment.has_large_tiles() && !(is_flat && is_on_squares()) {
        return Err(Error::unsupported(span, "large tiles among stacks, or off a grid of squares"));
    }
    Ok(())
}

pub(crate) fn is_large(cx: &Lower, piece: &Code) -> Code {
    if !cx.equipment.has_large_tiles() {
        return false.into();
    }
    cx.board.by_piece(piece.clone(), 0, |kind| i32::from(kind.is_large())).differs(0)
}

/// A large tile as it lies, or might. Its parts are atoms.
pub(crate) struct Placement {
    pub piece: Code,
    pub site: Code,
    pub orientation: Code,
}

impl Placement {
    /// The tile on `site`, whose parts are not atoms, so it is only to be asked for its sites.
    fn on(cx: &Lower, site: &Code) -> Self {
        let (piece, orientation) = (cx.board.piece_at(site), Array::States.at(site));
        Self { piece, site: site.clone(), orientation }
    }

    /// The list of its sites, which is empty unless all are on the board.
    fn list(&self, cx: &mut Lower) -> Code {
        let (sites, equipment) = (cx.board.geometry(), cx.equipment.clone());
        let most = equipment.pieces.iter().map(orientations).max().unwrap_or(0);
        let large = equipment.pieces_where(PieceKind::is_large);
        let mut rows = Vec::new();
        for &piece in &large {
            for orientation in 0..most {
                let kind = &equipment.pieces[piece];
                let row = (0..sites.len()).map(|site| footprint(&sites, kind, site, orientation));
                rows.push(Shared::new(row.collect()));
            }
        }
        let first_row =
            |piece| large.iter().position(|&own| own == piece).map(|index| index * most);
        let first_rows =
            (0..equipment.pieces.len()).map(|piece| first_row(piece).unwrap_or(rows.len()));
        let first_row =
            self.piece.clone().look_up(first_rows.map(Entry::from).collect(), rows.len());
        self.site.clone().look_up_in(rows, first_row + &self.orientation, Entry::empty_list())
    }

    fn sites(&self, cx: &mut Lower) -> Code {
        let list = self.list(cx);
        series::of_list(cx, list)
    }

    /// Whether all its sites are on the board, and in `room`.
    fn fits(&self, cx: &mut Lower, room: Region) -> Result<Code> {
        let (list, sites) = (self.list(cx), self.sites(cx));
        let sticks_out = series::any(cx, sites, |cx, site| Ok(!room.contains(cx, site)?))?;
        Ok(list.item(0).at_least(0).and(!sticks_out))
    }

    /// Puts so many of it down at once. Only in a hand are there several.
    pub fn lay(&self, cx: &mut Lower, count: Code) -> Result<Code> {
        let sites = self.sites(cx);
        let covers = series::each(cx, sites, |cx, site| {
            let cover = fill(&site, 0.into(), 1.into(), &self.piece);
            Ok(when(cx.board.piece_at(&site).equals(0), cover))
        })?;
        Ok(sequence([fill(&self.site, self.piece.clone(), count, &self.orientation), covers]))
    }
}

fn orientations(kind: &PieceKind) -> usize {
    TURNS * kind.walks.len()
}

fn footprint(sites: &Sites, kind: &PieceKind, site: usize, orientation: usize) -> Entry {
    let first = sites.supported(Direction::Orthogonal)[orientation % TURNS];
    let walk = kind.walks.get(orientation / TURNS);
    let mut path =
        walk.and_then(|walk| walk_path(sites, site, walk.items(), first)).unwrap_or_default();
    path.sort_unstable();
    path.dedup();
    Entry::list(path)
}

fn fill(site: &Code, piece: Code, count: Code, state: &Code) -> Code {
    sequence([
        Code::act(Action::SetCount, [site.clone(), piece, count]),
        Code::act(Action::SetField(Field::State), [site.clone(), OFF.into(), state.clone()]),
    ])
}

/// Runs `body` for each way to turn `piece` on `site`.
fn each_orientation(
    cx: &mut Lower,
    [piece, site]: [&Code; 2],
    body: impl FnOnce(&mut Lower, Placement) -> Result<Code>,
) -> Result<Code> {
    let turns = series::counting(cx, 0, cx.board.by_piece(piece.clone(), 0, orientations));
    series::each(cx, turns, |cx, orientation| {
        body(cx, Placement { piece: piece.clone(), site: site.clone(), orientation })
    })
}

/// Ludii would not heed the parts of a `(to ...)` that this refuses.
fn sites_of(cx: &mut Lower, arrival: Part) -> Result<Region> {
    match arrival.r#if.map(|condition| condition.span).or(arrival.apply.map(|apply| apply.span)) {
        Some(span) => {
            Err(Error::unsupported(span, "an `if:` or an `apply` where a large tile goes")
                .with_help("name the sites by a region"))
        }
        None => arrival.region(cx, cx.scope.to.clone()),
    }
}

/// The moves that lay `piece`, an atom, on empty sites, in one `orientation` or in any.
pub(super) fn add(
    cx: &mut Lower,
    piece: &Code,
    arrival: Part,
    orientation: Option<Code>,
) -> Result<Code> {
    sites_of(cx, arrival)?.each(cx, |cx, to| {
        each_orientation(cx, [piece, &to], |cx, tile| {
            let is_wanted =
                orientation.map_or(true.into(), |wanted| wanted.equals(&tile.orientation));
            let room = Region::vacant(cx);
            let lay = sequence([tile.lay(cx, 1.into())?, note_site(cx, &to)]).inside(Op::Defer);
            Ok(when(
                is_wanted.and(tile.fits(cx, room)?),
                pseudo_move(MoveKind::Place, &to, &to, lay),
            ))
        })
    })
}

/// The moves that take the tile on `from` to lie otherwise, on its own sites and those of `arrival`.
pub(super) fn transfer(cx: &mut Lower, from: &Code, arrival: Part) -> Result<Code> {
    let (targets, own) = (sites_of(cx, arrival)?, Placement::on(cx, from).sites(cx));
    let own = Region::gathered(own);
    let anchors = targets.clone().union(own.clone().without(Region::one(from.clone())));
    cx.bind(cx.board.piece_at(from), |cx, piece| {
        targets.union(own).with_set(cx, |cx, room| {
            anchors.each(cx, |cx, to| {
                each_orientation(cx, [&piece, &to], |cx, tile| {
                    let stays = to
                        .clone()
                        .equals(from)
                        .and(Array::States.at(from).equals(&tile.orientation));
                    let is_legal = (!stays).and(tile.fits(cx, Region::local(room))?);
                    let (hidden, noted) = (follow_piece(cx, from, &to), note_ends(cx, from, &to));
                    let steps = [hidden, lift(cx, from)?, tile.lay(cx, 1.into())?, noted];
                    let actions = sequence(steps).inside(Op::Defer);
                    Ok(when(is_legal, pseudo_move(MoveKind::Travel, from, &to, actions)))
                })
            })
        })
    })
}

/// Takes one tile from `site` at once.
fn lift(cx: &mut Lower, site: &Code) -> Result<Code> {
    take_all_but(cx, site, cx.board.count_at(site) - 1)
}

/// Defers taking off the piece on `site`, an atom, with all that it covers.
pub(super) fn remove(cx: &mut Lower, site: &Code) -> Result<Code> {
    let steps = [take_all_but(cx, site, 0.into())?, note_site(cx, site)];
    Ok(when(cx.board.piece_at(site).differs(0), sequence(steps)).inside(Op::Defer))
}

fn take_all_but(cx: &mut Lower, site: &Code, left: Code) -> Result<Code> {
    let sites = Placement::on(cx, site).sites(cx);
    let uncover = series::each(cx, sites, |cx, covered| {
        let clear = Code::act(Action::SetCount, [covered.clone(), 0.into(), 0.into()]);
        Ok(when(cx.board.piece_at(covered).equals(0), clear))
    })?;
    let left = [site.clone(), cx.board.piece_at(site), left];
    Ok(sequence([uncover, Code::act(Action::SetCount, left)]))
}

/// `pieces`, and all that the large tiles among them cover.
pub(crate) fn with_covers(cx: &mut Lower, pieces: Region) -> Result<Region> {
    if !cx.equipment.has_large_tiles() {
        return Ok(pieces);
    }
    let set = cx.names.set();
    let covers = pieces.clone().each(cx, |cx, site| Ok(Placement::on(cx, &site).sites(cx)))?;
    Ok(Region::Computed(
        set,
        pieces.union(Region::gathered(covers)).combine_into(cx, set, Combine::Replace)?,
    ))
}
