//! A picture that shows whether the screen and the buttons are wired rightly.
//!
//! The frame touches all four edges, each colour bar carries its initial, and a button lights up
//! while it is down.

use core::fmt::Write;

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_9X15};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Alignment, Text};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

use crate::hardware::{Battery, Button, Buttons, SCREEN};

const GREY: Rgb565 = Rgb565::new(12, 24, 12);

const BARS: [(&str, Rgb565); 7] = [
    ("R", Rgb565::RED),
    ("G", Rgb565::GREEN),
    ("B", Rgb565::BLUE),
    ("C", Rgb565::CYAN),
    ("M", Rgb565::MAGENTA),
    ("Y", Rgb565::YELLOW),
    ("W", Rgb565::WHITE),
];

const KEYS: [(Button, &str, Point); 8] = [
    (Button::Up, "^", Point::new(62, 132)),
    (Button::Down, "v", Point::new(62, 188)),
    (Button::Left, "<", Point::new(34, 160)),
    (Button::Right, ">", Point::new(90, 160)),
    (Button::A, "A", Point::new(206, 160)),
    (Button::B, "B", Point::new(178, 188)),
    (Button::X, "X", Point::new(178, 132)),
    (Button::Y, "Y", Point::new(150, 160)),
];

/// Draws the card on a black screen.
pub fn draw<D: DrawTarget<Color = Rgb565>>(
    target: &mut D,
    held: Buttons,
    battery: Option<Battery>,
) -> Result<(), D::Error> {
    SCREEN.into_styled(PrimitiveStyle::with_stroke(Rgb565::WHITE, 1)).draw(target)?;
    label(target, "Test card", Point::new(120, 16), Rgb565::WHITE)?;
    for ((initial, colour), x) in BARS.into_iter().zip((24..).step_by(32)) {
        tile(
            target,
            initial,
            Rectangle::with_center(Point::new(x, 54), Size::new(32, 48)),
            colour,
        )?;
    }
    for step in 0..32 {
        let area = Rectangle::new(Point::new(9 + 7 * i32::from(step), 84), Size::new(7, 20));
        target.fill_solid(&area, Rgb565::new(step, 2 * step, step))?;
    }
    for (button, name, centre) in KEYS {
        let colour = if held.contains(button) { Rgb565::GREEN } else { GREY };
        tile(target, name, Rectangle::with_center(centre, Size::new(26, 26)), colour)?;
    }
    let Some(Battery { percent, charging }) = battery else { return Ok(()) };
    let mut text = heapless::String::<24>::new();
    // The longest text fits.
    let _ = write!(text, "Battery {percent}%{}", if charging { ", charging" } else { "" });
    label(target, &text, Point::new(120, 220), Rgb565::WHITE)
}

fn tile<D: DrawTarget<Color = Rgb565>>(
    target: &mut D,
    text: &str,
    area: Rectangle,
    colour: Rgb565,
) -> Result<(), D::Error> {
    target.fill_solid(&area, colour)?;
    label(target, text, area.center(), Rgb565::BLACK)
}

fn label<D: DrawTarget<Color = Rgb565>>(
    target: &mut D,
    text: &str,
    centre: Point,
    colour: Rgb565,
) -> Result<(), D::Error> {
    let style = MonoTextStyle::new(&FONT_9X15, colour);
    Text::with_alignment(text, centre + Point::new(0, 4), style, Alignment::Center).draw(target)?;
    Ok(())
}
