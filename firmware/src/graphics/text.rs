//! Text, in the X Window System's bitmap Helvetica, whose notice is in `LICENSE-FONT`.

use core::fmt::{self, Write};
use core::ops::Deref;

use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::{Area, Canvas, Colour, Point};

/// A typeface of one size, with the letters of Latin-1.
pub struct Font {
    renderer: FontRenderer,
    /// The height of a capital, in pixels.
    capital: i32,
}

impl Font {
    pub const SMALL: &Self = &Self::new::<fonts::u8g2_font_helvB08_tf>(8);
    pub const BODY: &Self = &Self::new::<fonts::u8g2_font_helvR10_tf>(11);
    pub const BOLD: &Self = &Self::new::<fonts::u8g2_font_helvB10_tf>(11);
    pub const LARGE: &Self = &Self::new::<fonts::u8g2_font_helvB14_tf>(14);

    const fn new<F: u8g2_fonts::Font>(capital: i32) -> Self {
        Self { renderer: FontRenderer::new::<F>(), capital }
    }

    /// The boldest font whose capitals are at most `pixels` high, or else the smallest.
    pub fn fitting(pixels: i32) -> &'static Self {
        [Self::LARGE, Self::BOLD]
            .into_iter()
            .find(|font| font.capital <= pixels)
            .unwrap_or(Self::SMALL)
    }

    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// The longest start of `text` that is at most `width` wide.
    pub fn start_of<'t>(&self, text: &'t str, mut width: i32) -> &'t str {
        let end = text.find(|letter| {
            width -= self.advance(letter);
            width < 0
        });
        &text[..end.unwrap_or(text.len())]
    }

    /// Splits off the first line of `text`, at a space if there is one.
    pub fn wrap<'t>(&self, text: &'t str, width: i32) -> (&'t str, &'t str) {
        let (paragraph, after) = text.split_once('\n').unwrap_or((text, ""));
        let fitting = self.start_of(paragraph, width).len();
        if fitting == paragraph.len() {
            return (paragraph, after);
        }
        let (line, rest) =
            text.split_at(paragraph[..fitting].rfind(' ').map_or(fitting, |at| at + 1));
        (line.trim_end(), rest.trim_start_matches(' '))
    }

    fn advance(&self, letter: char) -> i32 {
        let (origin, baseline) = (Point::zero(), VerticalPosition::Baseline);
        let size = self.renderer.get_rendered_dimensions(printable(letter), origin, baseline);
        size.map_or(0, |size| size.advance.x)
    }
}

fn printable(letter: char) -> char {
    match letter {
        ' '..='~' | '¡'..='ÿ' => letter,
        _ if letter.is_whitespace() => ' ',
        _ => '?',
    }
}

impl Canvas<'_> {
    /// Writes from `start`, which is level with the middle of the capitals.
    pub fn text(&mut self, text: &str, start: Point, font: &Font, colour: Colour) {
        if !self.shows_line(start.y, font) {
            return;
        }
        let mut pen = Point::new(start.x, start.y + (font.capital + 1) / 2);
        for letter in text.chars() {
            if pen.x >= self.clip().right {
                break;
            }
            let (baseline, colour) = (VerticalPosition::Baseline, FontColor::Transparent(colour));
            let drawn = font.renderer.render(printable(letter), pen, baseline, colour, self);
            pen.x += drawn.map_or(0, |size| size.advance.x);
        }
    }

    pub fn centred(&mut self, text: &str, centre: Point, font: &Font, colour: Colour) {
        if self.shows_line(centre.y, font) {
            self.text(text, centre - Point::new(font.width(text) / 2, 0), font, colour);
        }
    }

    /// Writes from the left of `area`, and ends in dots if there is no room for all.
    pub fn fitted(&mut self, text: &str, area: Area, font: &Font, colour: Colour) {
        let (start, room) = (Point::new(area.left, area.centre().y), area.right - area.left);
        if !self.shows(area) {
            return;
        }
        if font.width(text) <= room {
            self.text(text, start, font, colour);
        } else {
            let kept = font.start_of(text, room - font.width("..")).trim_end();
            self.text(&Text::of(format_args!("{kept}..")), start, font, colour);
        }
    }

    /// The same, but tries the smallest font before it cuts the text short.
    pub fn squeezed(&mut self, text: &str, area: Area, font: &Font, colour: Colour) {
        let fits = !self.shows(area) || font.width(text) <= area.right - area.left;
        self.fitted(text, area, if fits { font } else { Font::SMALL }, colour);
    }

    fn shows_line(&self, middle: i32, font: &Font) -> bool {
        self.shows(Area {
            top: middle - font.capital,
            bottom: middle + font.capital,
            ..Area::SCREEN
        })
    }
}

/// A short line of text. What does not fit is dropped, as it would not fit on the screen either.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(heapless::String<60, u8>);

impl Text {
    pub fn of(content: impl fmt::Display) -> Self {
        let mut text = Self::default();
        let _too_long = write!(text, "{content}");
        text
    }

    pub fn in_lower_case(mut self) -> Self {
        self.0.make_ascii_lowercase();
        self
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| self.0.push(letter)).map_err(|_| fmt::Error)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

/// Formats a [`Text`].
macro_rules! text {
    ($($format:tt)*) => { $crate::graphics::Text::of(format_args!($($format)*)) };
}
