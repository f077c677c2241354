//! A picture of a position for the host, which makes the library's small ones from it.

use pocketlud_engine::Game;

use super::Stage;
use crate::graphics::{Area, Canvas, Colour};
use crate::scene::Scene;

/// Draws the board with the position that has these `words`, on the `pixels` of the scene's window.
///
/// It gives the colour around the board. `memory` needs a word for each site, and room for two
/// positions.
pub fn portrait<'a>(
    game: Game<'a>,
    words: &[u32],
    mut memory: &'a mut [u32],
    pixels: &mut [Colour],
) -> Option<Colour> {
    let scene = Scene { is_round: true, ..Scene::read(game.scene())? };
    let mut stage = Stage::new(game, scene, &mut memory)?;
    stage.show(words);
    stage.draw_board(&mut Canvas::new(pixels, Area::BODY));
    Some(crate::graphics::palette::TABLE)
}
