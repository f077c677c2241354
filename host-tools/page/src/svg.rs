//! The shapes of diagrams that are no charts, such as trees.

use maud::{Markup, html};

use crate::text::printable;

/// The width of a picture.
pub const WIDTH: f64 = 900.0;

/// The colour of text.
pub const INK: &str = "#222";

/// Colours that readers with any common colour blindness can tell apart.
pub(crate) const PALETTE: [[u8; 3]; 6] =
    [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [230, 159, 0], [86, 180, 233]];

/// The colour of the series or the branch of this index, as charts have it too.
pub fn colour(index: usize) -> String {
    let [red, green, blue] = PALETTE[index % PALETTE.len()];
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A picture with a small margin round it, for a page or a file of its own.
pub fn picture(width: f64, height: f64, shapes: &[Markup]) -> Markup {
    let view = format!("-10 -10 {} {}", width + 20.0, height + 20.0);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(view) font-family="sans-serif"
            style="background:#fff" {
            @for shape in shapes { "\n" (shape) }
        }
    }
}

/// As much of a name as a picture has room for, without the characters that XML bars.
pub fn clipped(name: &str) -> String {
    const LETTERS: usize = 30;
    let more = if name.chars().count() > LETTERS { "…" } else { "" };
    printable(&name.chars().take(LETTERS).collect::<String>()) + more
}

/// Text whose `anchor`, which is `start`, `middle` or `end`, is at the point.
pub fn label(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    let (x, y) = (tenths(x), tenths(y + 4.5));
    html! { text x=(x) y=(y) text-anchor=(anchor) font-size="13" fill=(INK) { (text) } }
}

/// A line along a path.
pub fn stroke(path: &str, colour: &str, width: f64) -> Markup {
    html! { path d=(path) fill="none" stroke=(colour) stroke-width=(tenths(width)) {} }
}

/// A small disc.
pub fn dot(x: f64, y: f64, colour: &str) -> Markup {
    html! { circle cx=(tenths(x)) cy=(tenths(y)) r="3.5" fill=(colour) {} }
}

fn tenths(number: f64) -> String {
    format!("{number:.1}")
}
