//! The screens. Each runs until the player leaves it.

mod library;
mod menu;
mod pages;
mod play;
mod self_test;
mod settings;

pub use library::Library;
pub use pages::notice;
pub use play::play;
pub use self_test::self_test;

use crate::graphics::{Area, Canvas, Font, palette};
use crate::shell::BATTERY;

fn draw_heading(canvas: &mut Canvas<'_>, heading: &str) {
    canvas.fill(Area::HEADER, palette::BAR);
    let room = Area { left: 6, right: BATTERY.left, ..Area::HEADER };
    canvas.fitted(heading, room, Font::BOLD, palette::FOCUS);
}

/// Fills the footer with what the handheld is busy with.
fn draw_activity(canvas: &mut Canvas<'_>, activity: &str) {
    canvas.fill(Area::FOOTER, palette::BAR);
    canvas.fitted(activity, Area { left: 5, ..Area::FOOTER }, Font::BODY, palette::PAPER);
}

/// The index `step` places on from `index`, round a list of `len`.
fn cycle(index: usize, step: isize, len: usize) -> usize {
    (index + len).wrapping_add_signed(step) % len.max(1)
}
