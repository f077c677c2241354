//! Pieces that Ludii still lists after their promotion.
//!
//! In a game with stacks, a piece that is promoted while it stands alone stays listed on that site,
//! until one of its kind leaves from there. So its moves are offered for whatever stands there.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Arithmetic, Code, Op, StoredList, nothing, when};
use pocketlud_language::Result;

use super::Lower;
use crate::declaration::Feature;

/// An entry of the list is a site times this, plus a piece.
const KINDS: i32 = 256;

fn list() -> StoredList {
    StoredList::named("former pieces")
}

impl Lower {
    pub fn has_former_pieces(&self) -> bool {
        self.has_stacks
            && self.survey.has(Feature::Promotion)
            && self.survey.has(Feature::PieceMoves)
    }

    /// Defers listing the piece that is on `site`, an atom, now, if it is alone.
    pub fn keep_former_piece(&mut self, site: &Code) -> Code {
        if !self.has_former_pieces() {
            return nothing();
        }
        let is_kept =
            self.count_at(site).equals(1).and(self.owner(site.clone(), 0.into()).differs(0));
        let entry = site.clone() * KINDS + self.piece_at(site);
        let keep = |_: &mut _, entry: Code| {
            when(!list().has(&entry), list().push(&entry)).inside(Op::Defer)
        };
        when(is_kept, self.names.bind(entry, keep))
    }

    /// What is done as the piece at `level` of `site` is about to leave.
    pub fn drop_former_piece(&self, site: &Code, level: &Code) -> Code {
        let piece = self.field(Field::Piece, site.clone(), level.clone());
        when(self.has_former_pieces().into(), list().remove(&(site.clone() * KINDS + piece)))
    }

    /// Runs `body` for the site and the kind of each former piece.
    pub fn each_former_piece(
        &mut self,
        body: impl FnOnce(&mut Self, Code, Code) -> Result<Code>,
    ) -> Result<Code> {
        let (entries, site, piece) =
            (list().series(&mut self.names), self.site_local(), self.names.local());
        self.each(entries, |cx, entry| {
            let body = piece.scope(entry.clone() % KINDS, body(cx, site.get(), piece.get())?);
            Ok(site.scope(entry.arithmetic(Arithmetic::Divide, KINDS), body))
        })
    }
}
