//! Reading what is on the sites, alike for heaps and stacks, and for cells, edges and vertices.
//!
//! In a description a site is a bare number, and each ludeme says of which type. So numbers stay
//! as the description has them, and become the engine's only where the position is touched.

use std::ops::Deref;
use std::rc::Rc;

use pocketlud_engine::format::Field;
use pocketlud_geometry::{SiteType, Sites};
use pocketlud_ir::{Arithmetic, Array, Code, Entry, OFF, Op, SiteSpace, StoredSet, choose};
use pocketlud_language::{Call, Error, Result, Span};

use super::region::Region;
use crate::declaration::{Feature, common};
use crate::equipment::{Equipment, PieceKind};
use crate::survey::Survey;

/// The board and the hands, as the ludeme that is being lowered sees them.
pub(crate) struct BoardView {
    equipment: Rc<Equipment>,
    /// The types of site at which the moves of that ludeme start and end.
    pub(super) site_types: [SiteType; 2],
    /// Whether pieces pile up, which changes what most ludemes mean.
    pub has_stacks: bool,
    /// Whether a site can hold more than one of a piece.
    pub has_counts: bool,
    /// Whether pieces turn and have values too, so that a position holds both in one number.
    pub packs_rotations: bool,
}

impl BoardView {
    pub(super) fn new(equipment: Rc<Equipment>, survey: &Survey) -> Self {
        Self {
            site_types: [equipment.board.default_type(); 2],
            has_stacks: equipment.board.large_stack() || survey.has(Feature::Stacks),
            has_counts: !equipment.hands.is_empty() || survey.has(Feature::Counts),
            packs_rotations: survey.has(Feature::Rotations)
                && (survey.has(Feature::ReadsValues) || survey.has(Feature::SetsValues)),
            equipment,
        }
    }

    /// The type of site that the ludeme being lowered is about, or that its moves start from.
    pub fn site_type(&self) -> SiteType {
        self.site_types[0]
    }

    pub fn geometry(&self) -> Geometry {
        Geometry(self.equipment.clone(), self.site_type())
    }

    /// The types of site at which the moves of `call` start and end.
    pub fn site_types_of(&self, call: &Call) -> [SiteType; 2] {
        let default = match call.declaration.yields {
            "direction" => self.site_type(),
            _ => self.equipment.board.default_type(),
        };
        common::site_types(call, default)
    }

    /// Whether the sites of a type have the engine's numbers, and no piece is ever on any other.
    pub(super) fn is_unmixed(&self, site_type: SiteType) -> bool {
        self.equipment
            .annexes
            .iter()
            .all(|annex| !annex.holds_pieces && annex.site_type != site_type)
    }

    /// The engine's number for each site of a type, hands included.
    fn stored_sites(&self, site_type: SiteType) -> Vec<i32> {
        let annexes = &self.equipment.annexes;
        let unannexed = 0..annexes.first().map_or(self.equipment.sites, |annex| annex.first_site);
        let Some(annex) = annexes.iter().find(|annex| annex.site_type == site_type) else {
            return unannexed.map(|site| site as i32).collect();
        };
        let hands = unannexed.skip(annex.size).filter(|_| site_type == SiteType::Cell);
        // Between the last cell and the first hand lie numbers that stand for no cell.
        let in_hand = |site| if site < self.equipment.board_sites() { OFF } else { site as i32 };
        (annex.first_site as i32..).take(annex.size).chain(hands.map(in_hand)).collect()
    }

    /// Hands are made of cells, and `count` and `who` do not see them if asked about another type.
    pub fn hides_hands(&self) -> bool {
        self.site_type() != SiteType::Cell
            && self.equipment.hands.iter().any(|hand| !hand.holds_dice)
    }

    /// Whether a piece on `site` can matter. Where only the hands' cells are in play, one on a cell
    /// of the board cannot, and must not land on the vertex or the edge with that number.
    pub fn is_in_play(&self, site: &Code) -> Code {
        let has_room = self.site_type() == self.equipment.board.default_type()
            || self.equipment.annexes.iter().any(|annex| annex.site_type == self.site_type());
        Code::from(has_room).or(site.clone().at_least(self.equipment.board_sites()))
    }

    /// No site of a ray is higher than this, which is close wherever that spares a test for a hand.
    pub fn last_ray_site(&self) -> i32 {
        (if self.hides_hands() { self.geometry().len() } else { self.equipment.sites }) as i32 - 1
    }

    /// How many sites of the present type there are, hands included.
    pub fn site_count(&self) -> usize {
        if self.equipment.annexes.is_empty() {
            return self.equipment.sites;
        }
        self.stored_sites(self.site_type()).len()
    }

    /// The engine's number for a site of the present type.
    pub fn stored(&self, site: impl Into<Code>) -> Code {
        self.stored_as(self.site_type(), site.into())
    }

    /// The engine's number for the site at which a move ends.
    pub fn stored_arrival(&self, site: impl Into<Code>) -> Code {
        self.stored_as(self.site_types[1], site.into())
    }

    pub fn stored_as(&self, site_type: SiteType, site: Code) -> Code {
        if self.is_unmixed(site_type) {
            return site;
        }
        site.look_up(self.stored_sites(site_type).into_iter().map(Entry::from).collect(), OFF)
    }

    /// No site of `list` is higher than this.
    pub fn last_site_of_list(&self, list: &Code) -> i32 {
        let last = self.equipment.sites as i32 - 1;
        let highest = |items: &[Entry]| items.iter().filter_map(Entry::number).fold(0, i32::max);
        match &list.op {
            _ if !self.hides_hands() => last,
            Op::List(items) => highest(items),
            Op::Lookup(table) => table
                .entries()
                .chain([&table.default])
                .map(|list| highest(list.items()))
                .fold(0, i32::max),
            Op::Local(_) => self.last_ray_site(),
            _ => last,
        }
    }

    pub fn sites(&self) -> Region {
        Region::of(0..self.geometry().len())
    }

    /// The board is container 0, and the hands follow.
    pub fn container(&self, index: Code) -> Region {
        let hands = self
            .equipment
            .hands
            .iter()
            .map(|hand| Region::of(hand.first_site..hand.first_site + hand.size));
        Region::keyed(index, std::iter::once(self.sites()).chain(hands).collect())
    }

    /// `region` without the hands.
    pub fn on_board(&self, region: Region) -> Region {
        let has_hands = self.equipment.hands.iter().any(|hand| !hand.holds_dice);
        if has_hands { region.intersection(self.sites()) } else { region }
    }

    /// The piece on `site`, or on top of it.
    pub fn piece_at(&self, site: impl Into<Code>) -> Code {
        Array::Pieces.at(self.stored(site))
    }

    /// The number of pieces on `site`.
    pub fn count_at(&self, site: impl Into<Code>) -> Code {
        Array::Counts.at(self.stored(site))
    }

    pub fn is_occupied(&self, site: Code) -> Code {
        StoredSet::Occupied.contains(self.stored(site))
    }

    /// Whether `site`, an atom, exists and holds nothing.
    pub fn is_empty(&self, site: &Code) -> Code {
        let exists = site.clone().at_least(0).and(site.clone().less(self.site_count()));
        exists.and(!self.is_occupied(site.clone()))
    }

    /// A field of the piece at `level` of `site`; a level of [`OFF`] is the top.
    pub fn field(&self, field: Field, site: Code, level: Code) -> Code {
        let site = self.stored(site);
        match field {
            Field::Piece if !self.has_stacks || level.is(OFF) => Array::Pieces.at(site),
            _ if self.has_stacks => Code::new(Op::Level(field), [site, level]),
            // A site that a large tile covers holds that tile's number in place of a state.
            Field::State if self.equipment.has_large_tiles() => {
                let is_covered =
                    StoredSet::Occupied.contains(&site).and(Array::Pieces.at(&site).equals(0));
                choose(is_covered, 0, Array::States.at(site))
            }
            Field::State => Array::States.at(site),
            _ if self.packs_rotations => {
                Array::Values.at(site).arithmetic(Arithmetic::Divide, Self::ROTATIONS)
            }
            _ => Array::Values.at(site),
        }
    }

    /// What a value is multiplied by, where it is packed with a rotation.
    pub const ROTATIONS: i32 = 16;

    /// The rotation of the piece on `site`.
    pub fn rotation(&self, site: Code) -> Code {
        let stored = Array::Values.at(self.stored(site));
        if self.packs_rotations { stored % Self::ROTATIONS } else { stored }
    }

    pub fn owner(&self, site: Code, level: Code) -> Code {
        match self.field(Field::Piece, site, level) {
            piece if piece.op == Op::Load(Array::Pieces) => {
                let most = self.equipment.pieces.iter().map(|piece| piece.owner).max();
                piece.into_arg(0).inside(Op::Owner(most.unwrap_or(0) as i32))
            }
            piece => self.by_piece(piece, 0, |kind| kind.owner),
        }
    }

    /// The entry that `entry` gives for the kind of `piece`.
    pub fn by_piece<E: Into<Entry>>(
        &self,
        piece: Code,
        default: i32,
        entry: impl Fn(&PieceKind) -> E,
    ) -> Code {
        let entries = self.equipment.pieces.iter().skip(1).map(|kind| entry(kind).into());
        piece.look_up(std::iter::once(default.into()).chain(entries).collect(), default)
    }

    /// Whether `number`, an atom, is that of a kind of piece.
    pub fn is_piece(&self, number: &Code) -> Code {
        number.clone().greater(0).and(number.clone().less(self.equipment.pieces.len()))
    }

    /// Whether `piece` is of a kind that passes `test`.
    pub fn is_kind(&self, piece: Code, test: impl Fn(&PieceKind) -> bool) -> Code {
        match self.equipment.pieces_where(&test)[..] {
            [only] => piece.equals(only),
            _ => self.by_piece(piece, 0, |kind| i32::from(test(kind))),
        }
    }

    /// The number of the first piece of `owner` whose name has `name` in it.
    pub fn piece_of(&self, name: &str, owner: Code) -> Code {
        let piece = |owner| {
            let found =
                self.equipment.pieces_where(|kind| kind.owner == owner && kind.name.contains(name));
            Entry::from(found.first().map_or(OFF, |&piece| piece as i32))
        };
        owner.look_up((0..=self.equipment.shared()).map(piece).collect(), OFF)
    }

    /// The number of the piece with exactly this name.
    pub fn piece_named(&self, name: &str, span: Span) -> Result<usize> {
        let found = self.equipment.pieces_where(|kind| kind.name == name);
        found.first().copied().ok_or_else(|| {
            let names: Vec<_> =
                self.equipment.pieces[1..].iter().map(|kind| &kind.name[..]).collect();
            Error::invalid(span, format!("there is no piece `{name}`"))
                .with_help(format!("the pieces are {}", names.join(", ")))
        })
    }

    /// The site that has this label.
    pub fn site_labelled(&self, label: &str, span: Span) -> Result<usize> {
        let site = self.geometry().find(label);
        site.ok_or_else(|| Error::invalid(span, format!("the board has no site `{label}`")))
    }
}

/// The board's sites of one type, held apart from the state of lowering.
#[derive(Clone)]
pub(crate) struct Geometry(Rc<Equipment>, SiteType);

impl Deref for Geometry {
    type Target = Sites;

    fn deref(&self) -> &Sites {
        self.0.board.sites(self.1)
    }
}

const SITE_TYPES: [SiteType; 3] = [SiteType::Cell, SiteType::Edge, SiteType::Vertex];

/// The name by which the IR knows the numbering of one type of site.
pub(crate) fn site_space(site_type: SiteType) -> SiteSpace {
    SiteSpace(SITE_TYPES.iter().take_while(|&&other| other != site_type).count() as u8)
}

pub(crate) fn site_type_of(space: SiteSpace) -> SiteType {
    SITE_TYPES[usize::from(space.0)]
}
