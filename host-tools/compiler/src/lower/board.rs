//! Reading and changing what is on the sites, alike for heaps and stacks.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Array, Code, Entry, OFF, Op, StoredSet};
use pocketlud_language::{Error, Result, Span};

use super::Lower;
use super::region::Region;
use super::series::give;
use crate::equipment::PieceKind;

impl Lower {
    pub fn board(&self) -> Region {
        Region::of(0..self.geometry().len())
    }

    /// The board is container 0, and the hands follow.
    pub fn container(&self, index: Code) -> Region {
        let hands = self
            .equipment
            .hands
            .iter()
            .map(|hand| Region::of(hand.first_site..hand.first_site + hand.size));
        Region::keyed(index, std::iter::once(self.board()).chain(hands).collect())
    }

    /// `region` without the hands.
    pub fn on_board(&self, region: Region) -> Region {
        let has_hands = self.equipment.hands.iter().any(|hand| !hand.holds_dice);
        if has_hands { region.intersection(self.board()) } else { region }
    }

    pub fn occupied_sites(&mut self) -> Region {
        self.stored_region(StoredSet::Occupied, 0.into())
    }

    pub fn empty_sites(&mut self) -> Region {
        self.board().without(self.occupied_sites())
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
            Field::State => Array::States.at(site),
            _ => Array::Values.at(site),
        }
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

    /// The levels of the stack on `site` from the bottom, or the one level of a heap.
    pub fn levels(&mut self, site: &Code) -> Code {
        if self.has_stacks { self.counting(0, self.count_at(site)) } else { give(OFF) }
    }

    /// The levels of the stack on `site`, from either end.
    pub fn levels_in_order(&mut self, site: &Code, from_top: bool) -> Result<Code> {
        let levels = self.counting(0, self.count_at(site));
        if from_top {
            self.each(levels, |cx, depth| Ok(give(cx.count_at(site) - 1 - depth)))
        } else {
            Ok(levels)
        }
    }
}
