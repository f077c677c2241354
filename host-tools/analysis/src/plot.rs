//! Small charts of figures with their intervals, and the shapes that pictures share.

use pocketlud_page::{COLOURS, escape, svg};

use crate::Figure;

const PAGE_WIDTH: f64 = 900.0;
const PANEL_HEIGHT: f64 = 200.0;
/// Beside and above a panel's grid, for its numbers and its title.
const MARGIN: f64 = 40.0;
const GRID_HEIGHT: f64 = 125.0;
const LEGEND_LINE: f64 = 20.0;
pub(crate) const INK: &str = "#222";

/// What the height in a panel means.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Utility,
    Share,
    Amount,
}

/// One chart, with a line for each series.
pub(crate) struct Panel {
    pub title: String,
    pub scale: Scale,
    pub series: Vec<Vec<Figure>>,
}

/// Panels side by side, which share their `ticks` and the `names` of their series.
pub(crate) fn panels(panels: &[Panel], ticks: &[String], names: &[&str]) -> String {
    let mut shapes = Vec::new();
    let legend = if names.len() > 1 { names } else { &[] };
    for (line, name) in legend.iter().enumerate() {
        let y = 10.0 + LEGEND_LINE * line as f64;
        shapes.extend([dot(6.0, y, colour(line)), label(18.0, y, "start", name)]);
    }
    let (top, across) = (LEGEND_LINE * legend.len() as f64, panels.len().min(3));
    let width = PAGE_WIDTH / across as f64;
    for (index, panel) in panels.iter().enumerate() {
        let (x, y) = (width * (index % across) as f64, PANEL_HEIGHT * (index / across) as f64);
        let body = panel.shapes(width - MARGIN - 15.0, ticks).join("\n");
        let (x, y) = (x + MARGIN, y + top + MARGIN);
        shapes.push(format!("<g transform=\"translate({x} {y})\">{body}</g>"));
    }
    svg(PAGE_WIDTH, top + PANEL_HEIGHT * panels.len().div_ceil(across) as f64, &shapes)
}

impl Panel {
    fn shapes(&self, width: f64, ticks: &[String]) -> Vec<String> {
        let (low, high) = self.range();
        let height = |value: f64| GRID_HEIGHT * (high - value) / (high - low);
        let pitch = width / ticks.len() as f64;
        let title = label(-MARGIN / 2.0, -22.0, "start", &self.title);
        let mut shapes = vec![format!("<g font-weight=\"bold\">{title}</g>")];
        for value in [low, low.midpoint(high), high] {
            let (y, text) = (height(value), self.number(value));
            shapes.push(stroke(&format!("M0 {y:.1}h{width:.1}"), "#ddd", 1.0));
            shapes.push(label(-6.0, y, "end", &text));
        }
        for (place, tick) in ticks.iter().enumerate() {
            shapes.push(label(pitch * (place as f64 + 0.5), GRID_HEIGHT + 16.0, "middle", tick));
        }
        for (index, figures) in self.series.iter().enumerate() {
            // Each series stands a little aside, so that equal figures do not hide one another.
            let aside = 0.3 + 0.4 * (index as f64 + 0.5) / self.series.len() as f64;
            let mut path = String::new();
            for (place, figure) in figures.iter().enumerate() {
                let (x, y) = (pitch * (place as f64 + aside), height(figure.value));
                let [bottom, top] = figure.interval.map(height);
                path += &format!("{}{x:.1} {y:.1}", if place == 0 { "M" } else { "L" });
                shapes.push(stroke(&format!("M{x:.1} {bottom:.1}V{top:.1}"), colour(index), 1.0));
                shapes.push(dot(x, y, colour(index)));
            }
            shapes.push(stroke(&path, colour(index), 1.5));
        }
        shapes
    }

    fn range(&self) -> (f64, f64) {
        match self.scale {
            Scale::Utility => (-1.0, 1.0),
            Scale::Share => (0.0, 1.0),
            Scale::Amount => {
                let ends = self.series.iter().flatten().map(|figure| figure.interval[1]);
                let most = ends.fold(2.0, f64::max);
                let step = 2.0 * 10_f64.powi((most / 2.0).log10() as i32);
                (0.0, (most / step).ceil() * step)
            }
        }
    }

    fn number(&self, value: f64) -> String {
        match self.scale {
            Scale::Share => format!("{}%", 100.0 * value),
            Scale::Utility | Scale::Amount => value.to_string(),
        }
    }
}

/// A bar from 0 to 1 beside each name, in as many shades as there are `kinds`.
pub(crate) fn bars(kinds: &[&str], rows: &[(String, Vec<f64>)]) -> String {
    const NAMES: f64 = 240.0;
    const BAR: f64 = 9.0;
    let (length, pitch) = (PAGE_WIDTH - NAMES - 40.0, BAR * (kinds.len() + 1) as f64);
    let mut shapes = Vec::new();
    for (index, kind) in kinds.iter().enumerate() {
        let x = NAMES + 200.0 * index as f64;
        shapes.extend([dot(x + 4.0, 4.0, colour(index)), label(x + 14.0, 4.0, "start", kind)]);
    }
    let bottom = LEGEND_LINE + pitch * rows.len() as f64;
    for value in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let x = NAMES + length * value;
        shapes.push(stroke(&format!("M{x} {LEGEND_LINE}V{bottom}"), "#ddd", 1.0));
        shapes.push(label(x, bottom + 10.0, "middle", &value.to_string()));
    }
    for (row, (name, values)) in rows.iter().enumerate() {
        let top = LEGEND_LINE + pitch * row as f64;
        shapes.push(label(NAMES - 8.0, top + pitch / 2.0, "end", &clipped(name)));
        for (index, value) in values.iter().enumerate() {
            let path = format!("M{NAMES} {}h{:.1}", top + BAR * (index + 1) as f64, length * value);
            shapes.push(stroke(&path, colour(index), BAR - 1.0));
        }
    }
    svg(PAGE_WIDTH, bottom + LEGEND_LINE, &shapes)
}

pub(crate) fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

/// As much of a name as a picture has room for.
pub(crate) fn clipped(name: &str) -> String {
    const LETTERS: usize = 30;
    let more = if name.chars().count() > LETTERS { "…" } else { "" };
    name.chars().take(LETTERS).collect::<String>() + more
}

pub(crate) fn label(x: f64, y: f64, anchor: &'static str, text: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" font-size=\"13\" fill=\"{INK}\">{}</text>",
        y + 4.5,
        escape(text)
    )
}

pub(crate) fn stroke(path: &str, colour: &'static str, width: f64) -> String {
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.1}\"/>")
}

pub(crate) fn dot(x: f64, y: f64, colour: &'static str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>")
}
