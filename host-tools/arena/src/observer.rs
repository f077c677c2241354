//! Watching games as they are played.

use pocketlud_engine::{Engine, Move, Seat};

/// Notes what happens in a [`Match`](crate::Match) or in [`Playouts`](crate::Playouts).
pub trait Observer {
    /// The dice have been thrown. Playouts without a picker do not say so.
    fn after_roll(&mut self, _engine: &Engine<'_>) {}

    /// One of the draws of the start or of the latest move had this outcome. Playouts do not say so.
    fn after_draw(&mut self, _outcome: usize) {}

    /// `seat` is to move. The engine has its moves listed, unless the playouts have no picker.
    fn before_move(&mut self, _engine: &Engine<'_>, _seat: Seat) {}

    /// `seat` has played `action`.
    fn after_move(&mut self, _engine: &Engine<'_>, _seat: Seat, _action: Move) {}

    /// The game is over, or has been stopped.
    fn after_game(&mut self, _engine: &Engine<'_>) {}
}

/// Nobody watches.
impl Observer for () {}
