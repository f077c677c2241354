//! What an agent needs to imagine the positions that its seat could be facing.
//!
//! `journal` is always the length of the real game's [`history`](Engine::history), which these keep.

use crate::format::hidden;
use crate::machine::{Machine, Stop};
use crate::{Engine, Error, Move, Position, Seat};

#[doc(hidden)]
impl Engine<'_> {
    /// Goes back to the start of the real game, and makes its draws as they came out.
    pub fn rewind(&mut self, journal: u32) -> Result<(), Error> {
        self.request_sealed(journal, &|machine| {
            machine.start().and_then(|()| machine.redo_draws(journal)).map(|()| None)
        })
        .map(drop)
    }

    /// From a position of the real game, plays its next move with any roll and draws, if it has one.
    pub fn redo(&mut self, journal: u32) -> Result<Option<Move>, Error> {
        self.request_sealed(journal, &|machine| machine.redo_move(journal))
    }

    /// Goes to the start of another game, whose draws are yet to be made.
    pub fn start_imagining(&mut self, journal: u32) -> Result<(), Error> {
        self.request_sealed(journal, &|machine| machine.start().map(|()| None))?;
        self.forget_imagined(journal);
        Ok(())
    }

    /// Gives an imagined position an empty history, after that of the real game.
    pub fn forget_imagined(&mut self, journal: u32) {
        self.machine.set_history_range(journal..journal);
    }

    /// Takes from `view` all that every seat knows beside the sites.
    pub fn adopt_public(&mut self, view: Position<'_>) {
        self.machine.game.copy_public(view.words(), self.machine.position);
        self.machine.moves.clear();
        self.machine.forget_foreseen();
    }

    /// Replaces the flags of [`hidden`] that a level of `site` has for `seat`.
    pub fn hide(&mut self, site: usize, level: usize, seat: Seat, flags: u8) -> Result<(), Error> {
        let game = self.game();
        let Some(secrets) = game.secrets().filter(|secrets| secrets.flags != 0) else {
            return Ok(());
        };
        let (at, machine) = (secrets.flags + seat.index() * game.sites() + site, &mut self.machine);
        if level == 0 {
            return machine.bytes_mut().get_mut(at).map(|own| *own = flags).ok_or(Error::Foreign);
        }
        let Some(list) = secrets.levels else { return Ok(()) };
        (0..hidden::FLAGS).try_for_each(|flag| {
            let item = hidden::item(site, level, seat.index(), flag) as i32;
            let index = machine.list_find(list, item);
            machine.list_remove(list, index);
            if flags >> flag & 1 == 0 {
                return Ok(());
            }
            machine.list_append(list, item).map_err(Stop::error)
        })
    }

    #[inline(never)]
    fn request_sealed(
        &mut self,
        journal: u32,
        serve: &dyn Fn(&mut Machine<'_>) -> Result<Option<Move>, Stop>,
    ) -> Result<Option<Move>, Error> {
        self.machine.sealed(journal, |machine| machine.request(serve)).map_err(Stop::error)
    }
}
