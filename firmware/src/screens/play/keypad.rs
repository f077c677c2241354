//! The keypad on which a value of a deduction puzzle is chosen.

use pocketlud_engine::{Move, Piece, Placed};

use super::Play;
use crate::graphics::{Area, Canvas, PIXEL, Point, Rounded, palette};
use crate::hardware::{Button, Hardware};
use crate::shell::{Input, sound};
use crate::stage::{Stage, draw_piece};
use crate::{Screen, Status};

/// The pixels from one key to the next, where there is room.
const PITCH: i32 = 28;
const MARGIN: i32 = 3;

/// Every value has a key, whether it may be written or not, so that the keypad gives nothing away.
struct Keypad {
    keys: i32,
    columns: i32,
    pitch: i32,
    /// Where the first key starts.
    corner: Point,
    selected: i32,
}

impl Keypad {
    /// It lies on the side of the screen that `pixel` is not on, and starts at its middle key.
    fn new(keys: i32, pixel: Point) -> Self {
        let columns = (1..).find(|columns| columns * columns >= keys).unwrap_or(1);
        let pitch = PITCH.min((Area::BODY.bottom - Area::BODY.top - 4 * MARGIN) / columns);
        let far = Point::new(Area::BODY.right, Area::BODY.bottom)
            - Point::new(1, 1) * (columns * pitch + 2 * MARGIN);
        let x = if pixel.x < Area::BODY.centre().x { far.x } else { 2 * MARGIN };
        let y = if pixel.y < Area::BODY.centre().y { far.y } else { Area::BODY.top + 2 * MARGIN };
        Self { keys, columns, pitch, corner: Point::new(x, y), selected: keys / 2 }
    }

    #[inline(never)]
    fn key(&self, key: i32) -> Area {
        let Point { x, y } =
            self.corner + Point::new(key % self.columns, key / self.columns) * self.pitch;
        Area::new(x, y, x + self.pitch, y + self.pitch)
    }

    fn area(&self) -> Area {
        self.key(self.columns - 1).joined(self.key(0)).joined(self.key(self.keys - 1)).grown(MARGIN)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, stage: &Stage<'_>) {
        stage.draw(canvas);
        canvas.rounded(Rounded::over(self.area(), 6), palette::PANEL);
        for key in 0..self.keys {
            let colour = if key == self.selected { palette::FOCUS } else { palette::PAPER };
            canvas.rounded(Rounded::over(self.key(key).grown(-1), 4), colour);
            let placed =
                Placed { piece: Piece::new(key as usize + 1), count: 1, state: 0, value: 0 };
            draw_piece(
                canvas,
                stage.scene.look(placed),
                self.key(key).centre() * PIXEL,
                self.pitch * PIXEL * 2 / 5,
            );
        }
    }
}

impl<H: Hardware> Play<'_, H> {
    /// Lets the player pick which of `moves` writes on `site`.
    pub(super) async fn pick_value(
        &mut self,
        site: usize,
        moves: &[Move],
        suggestion: Option<Move>,
    ) -> Option<Move> {
        let pixel = self.stage.place(site)?.centre / PIXEL;
        let mut pad = Keypad::new(self.stage.game.pieces().count() as i32, pixel);
        pad.selected =
            suggestion.and_then(|action| self.key_of(site, action)).unwrap_or(pad.selected);
        let (mut stale, mut prompt) = (pad.area(), "Which one?");
        loop {
            (self.stage.prompt, self.stage.hint) = (text!("{prompt}"), ("B", "Back"));
            for area in [stale, Area::FOOTER] {
                self.shell.paint(area, &|canvas| pad.draw(canvas, &self.stage));
            }
            let cursor = Some(pad.selected as usize);
            self.shell.hardware.observe(&Status { cursor, ..self.stage.status(Screen::Menu) });
            let (input, before) = (self.shell.input().await, pad.selected);
            let next = match input {
                Input::Press(Button::B | Button::X) => return None,
                Input::Press(Button::Left) => before - 1,
                Input::Press(Button::Right | Button::Y) => before + 1,
                Input::Press(Button::Up) => before - pad.columns,
                Input::Press(Button::Down) => before + pad.columns,
                Input::Hover(pixel) | Input::Click(pixel) => {
                    match (0..pad.keys).find(|&key| pad.key(key).contains(pixel)) {
                        None if matches!(input, Input::Click(_)) => return None,
                        key => key.unwrap_or(before),
                    }
                }
                _ => before,
            };
            pad.selected = next.rem_euclid(pad.keys);
            (stale, prompt) = (pad.key(before).joined(pad.key(pad.selected)), "Which one?");
            if matches!(input, Input::Press(Button::A) | Input::Click(_)) {
                let action =
                    moves.iter().find(|&&action| self.key_of(site, action) == Some(pad.selected));
                if action.is_some() {
                    return action.copied();
                }
                self.shell.sound(sound::REFUSAL);
                prompt = "That breaks a rule";
            }
        }
    }

    /// The key of the value that `action` writes on `site`, if it does.
    #[inline(never)]
    fn key_of(&mut self, site: usize, action: Move) -> Option<i32> {
        let piece = self.session.peek(action, |_, after| after.piece(site)).ok()??;
        Some(piece.number() as i32 - 1)
    }
}
