//! The self-test's picture, which is also the test of the display: the frame touches all four
//! edges, and each colour bar carries its initial.

use embedded_graphics::prelude::RgbColor;

use super::checks::Verdict;
use super::key_test::Light;
use super::{Findings, PARTS, TITLE};
use crate::graphics::{Area, Canvas, Colour, Font, Point, palette};

const BARS: [(&str, Colour); 7] = [
    ("R", Colour::RED),
    ("G", Colour::GREEN),
    ("B", Colour::BLUE),
    ("C", Colour::CYAN),
    ("M", Colour::MAGENTA),
    ("Y", Colour::YELLOW),
    ("W", Colour::WHITE),
];

/// In the order of the buttons.
const KEYS: [(&str, Point); 8] = [
    ("^", Point::new(62, 165)),
    ("v", Point::new(62, 203)),
    ("<", Point::new(38, 184)),
    (">", Point::new(86, 184)),
    ("A", Point::new(202, 184)),
    ("B", Point::new(178, 203)),
    ("X", Point::new(178, 165)),
    ("Y", Point::new(154, 184)),
];

pub fn draw(
    canvas: &mut Canvas<'_>,
    findings: &Findings,
    lights: [Light; 8],
    verdict: Verdict,
    summary: &str,
) {
    canvas.fill(Area::SCREEN, Colour::WHITE);
    canvas.fill(Area::SCREEN.grown(-1), Colour::BLACK);
    canvas.text(TITLE, Point::new(8, 12), Font::BOLD, Colour::WHITE);
    canvas.text("A+B: leave", Point::new(156, 12), Font::SMALL, palette::MUTED);
    for ((initial, colour), left) in BARS.into_iter().zip((8..).step_by(32)) {
        tile(canvas, initial, Area::new(left, 22, left + 32, 46), colour);
    }
    for (step, left) in (0..32).zip((8..).step_by(7)) {
        canvas.fill(Area::new(left, 48, left + 7, 58), Colour::new(step, 2 * step, step));
    }
    for ((part, finding), top) in PARTS.into_iter().zip(findings).zip((62..).step_by(18)) {
        let cell = |left, right| Area::new(left, top, right, top + 18);
        canvas.fitted(part, cell(8, 62), Font::BODY, Colour::WHITE);
        canvas.fitted(finding.verdict.word(), cell(62, 98), Font::BOLD, colour_of(finding.verdict));
        canvas.squeezed(&finding.detail, cell(98, 236), Font::BODY, palette::PAPER);
    }
    for ((name, centre), light) in KEYS.into_iter().zip(lights) {
        let colour = match light {
            Light::Untried => palette::MUTED,
            Light::Down => Colour::GREEN,
            Light::Works => palette::TRAIL,
            Light::Stuck => palette::LOSS,
        };
        tile(canvas, name, Area::new(centre.x, centre.y, centre.x, centre.y).grown(11), colour);
    }
    canvas.squeezed(summary, Area::new(8, 218, 236, 238), Font::BOLD, colour_of(verdict));
}

fn colour_of(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Passed => palette::LEGAL,
        Verdict::Failed => palette::LOSS,
        Verdict::Open => palette::FOCUS,
        Verdict::Skipped => palette::MUTED,
    }
}

fn tile(canvas: &mut Canvas<'_>, text: &str, area: Area, colour: Colour) {
    canvas.fill(area, colour);
    canvas.centred(text, area.centre(), Font::BOLD, Colour::BLACK);
}
