//! Where a position notes what is hidden, and how that follows a piece.
//!
//! As in Ludii, the flags belong to a site. They go with a single piece that moves in a game
//! without stacks, and otherwise stay where they are.

use pocketlud_engine::format::hidden;
use pocketlud_ir::{
    Array, Code, Entry, StoredList, Variable, Width, any, choose, nothing, sequence, when,
};

use crate::declaration::Feature;
use crate::lower::Lower;

/// One level of one of the engine's sites, as one seat sees it. All three are atoms.
pub(crate) struct Sight {
    pub site: Code,
    pub level: Code,
    pub seat: Code,
}

impl Sight {
    /// Whether it has any of `flags`.
    pub fn has(&self, cx: &Lower, flags: u8) -> Code {
        let lowest = mapped(lowest_flags(cx).at(self.index(cx)), |own| (own & flags != 0).into());
        let higher = self.items(flags).map(|item| StoredList::hidden_levels().has(&item));
        self.exists(cx).and(choose(self.is_lowest(cx), lowest, any(higher)))
    }

    /// Sets or clears `flags` at once.
    pub fn set(&self, cx: &Lower, flags: u8, are_set: bool) -> Code {
        let change = |own: u8| if are_set { own | flags } else { own & !flags };
        let (array, list) = (lowest_flags(cx), StoredList::hidden_levels());
        let lowest = array.set_at(self.index(cx), mapped(array.at(self.index(cx)), change));
        let higher = self.items(flags).map(|item| match are_set {
            true => when(!list.has(&item), list.push(&item)),
            false => list.remove(&item),
        });
        when(self.exists(cx), choose(self.is_lowest(cx), lowest, sequence(higher)))
    }

    fn exists(&self, cx: &Lower) -> Code {
        let is_site = self.site.clone().at_least(0).and(self.site.clone().less(cx.equipment.sites));
        let is_level = Code::from(!cx.board.has_stacks)
            .or(self.level.clone().less(Array::Counts.at(&self.site)));
        is_site.and(is_level).and(cx.seats().is_seat(&self.seat))
    }

    fn is_lowest(&self, cx: &Lower) -> Code {
        Code::from(!cx.board.has_stacks).or(self.level.clone().at_most(0))
    }

    fn index(&self, cx: &Lower) -> Code {
        (self.seat.clone() - 1) * cx.equipment.sites + &self.site
    }

    fn items(&self, flags: u8) -> impl Iterator<Item = Code> {
        let first = self.site.clone() * hidden::SITE_STEP
            + self.level.clone() * hidden::LEVEL_STEP
            + (self.seat.clone() - 1) * hidden::SEAT_STEP;
        let numbers = (0..hidden::FLAGS).filter(move |flag| flags >> flag & 1 != 0);
        numbers.map(move |flag| first.clone() + flag)
    }
}

fn lowest_flags(cx: &Lower) -> Array {
    let flags = Variable::new(Variable::HIDDEN, Width::Byte);
    flags.with_len(cx.equipment.players * cx.equipment.sites).outside_situation().array()
}

/// What `map` makes of some flags. The machine has no operations on bits, so it is a table.
fn mapped(flags: Code, map: impl Fn(u8) -> u8) -> Code {
    flags.look_up((0..1 << hidden::FLAGS).map(|own| Entry::from(i32::from(map(own)))).collect(), 0)
}

/// Takes the flags along with a piece that is about to go between two of the engine's sites.
pub(crate) fn follow_piece(cx: &Lower, from: &Code, to: &Code) -> Code {
    if cx.board.has_stacks || !cx.survey.has(Feature::HiddenPieces) {
        return nothing();
    }
    let (flags, count, sites) = (lowest_flags(cx), Array::Counts.at(from), cx.equipment.sites);
    let rows = || (0..cx.equipment.players).map(|seat| seat * sites);
    let copied = rows().map(|row| flags.set_at(to.clone() + row, flags.at(from.clone() + row)));
    let cleared = rows().map(|row| flags.set_at(from.clone() + row, 0));
    let arrives = to.clone().at_least(0).and(to.clone().less(sites)).and(to.clone().differs(from));
    let follow = sequence(copied.chain([when(count.clone().equals(1), sequence(cleared))]));
    when(arrives.and(count.differs(0)), follow)
}
