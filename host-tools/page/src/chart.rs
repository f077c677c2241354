//! Charts, as SVG.

use std::ops::Range;

use maud::{Markup, PreEscaped};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::canvas::Canvas;
use crate::svg::{PALETTE, WIDTH, clipped};

const PANEL_HEIGHT: u32 = 220;
const LEGEND_LINE: u32 = 20;
const FONT: (&str, u32) = ("sans-serif", 16);

type Area<'a> = DrawingArea<Canvas<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, Canvas<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// What the height in a panel means.
#[derive(Clone, Copy)]
pub enum Scale {
    /// From -1 to 1.
    Utility,
    /// From 0 to 1, in percent.
    Share,
    /// From 0 up.
    Amount,
}

/// One chart, with a line for each series.
pub struct Panel {
    /// What it shows.
    pub title: String,
    /// What its numbers are.
    pub scale: Scale,
    /// At each tick: the lower end of an interval, the value, and the upper end.
    pub series: Vec<Vec<[f64; 3]>>,
}

/// Panels side by side, which share their `ticks` and the `names` of their series.
pub fn panels(panels: &[Panel], ticks: &[String], names: &[&str]) -> Markup {
    let across = panels.len().clamp(1, 3);
    let down = panels.len().div_ceil(across);
    draw(if names.len() > 1 { names } else { &[] }, PANEL_HEIGHT * down as u32, &|area| {
        let areas = area.split_evenly((down, across));
        panels.iter().zip(&areas).try_for_each(|(panel, area)| panel.draw(area, ticks))
    })
}

impl Panel {
    fn draw(&self, area: &Area<'_>, ticks: &[String]) -> Drawn {
        let heights = match self.scale {
            Scale::Utility => -1.0..1.0,
            Scale::Share => 0.0..1.0,
            Scale::Amount => 0.0..self.series.iter().flatten().map(|it| it[2]).fold(2.0, f64::max),
        };
        let number = |value: &f64| match self.scale {
            Scale::Share => format!("{:.0}%", 100.0 * value),
            Scale::Utility => format!("{value:.1}"),
            Scale::Amount => format!("{value}"),
        };
        let area = area.titled(&self.title, FONT)?;
        let axes = [Axis::Names(ticks), Axis::Numbers(heights, &number)];
        let mut chart = grid(&area, axes, 45)?;
        for (index, figures) in self.series.iter().enumerate() {
            // Each series stands a little aside, so that equal figures do not hide one another.
            let aside = 0.4 * (index as f64 + 0.5) / self.series.len() as f64 - 0.2;
            let places =
                || figures.iter().zip(0..).map(|(it, place)| (f64::from(place) + aside, it));
            let style = colour(index).filled();
            chart.draw_series(LineSeries::new(places().map(|(x, it)| (x, it[1])), style))?;
            chart.draw_series(places().map(|(x, &[low, value, high])| {
                ErrorBar::new_vertical(x, low, value, high, style, 7)
            }))?;
        }
        Ok(())
    }
}

/// A bar from 0 to 1 beside each name, in as many shades as there are `kinds`.
pub fn bars(kinds: &[&str], rows: &[(String, Vec<f64>)]) -> Markup {
    let names = Vec::from_iter(rows.iter().rev().map(|(name, _)| clipped(name)));
    let pitch = 1.0 / (kinds.len() + 1) as f64;
    draw(kinds, 50 + 10 * (rows.len() * (kinds.len() + 1)) as u32, &|area| {
        let axes = [Axis::Numbers(0.0..1.0, &|value| format!("{value:.1}")), Axis::Names(&names)];
        let mut chart = grid(area, axes, 240)?;
        for ((_, values), place) in rows.iter().rev().zip(0..) {
            chart.draw_series(values.iter().enumerate().map(|(kind, &value)| {
                let top = f64::from(place) + 0.5 - pitch * (kind as f64 + 0.5);
                Rectangle::new([(0.0, top), (value, top - 0.9 * pitch)], colour(kind).filled())
            }))?;
        }
        Ok(())
    })
}

/// The points of each named group, in a colour of its own.
pub fn scatter(groups: &[(String, Vec<(f64, f64)>)]) -> Markup {
    let span = |axis: fn(&(f64, f64)) -> f64| {
        let values = groups.iter().flat_map(|(_, points)| points).map(axis);
        values.clone().fold(0.0, f64::min) - 0.5..values.fold(0.0, f64::max) + 0.5
    };
    let names = Vec::from_iter(groups.iter().map(|(name, _)| name.as_str()));
    draw(&names, 420, &|area| {
        let number = |value: &f64| format!("{value}");
        let axes = [span(|it| it.0), span(|it| it.1)].map(|span| Axis::Numbers(span, &number));
        let mut chart = grid(area, axes, 45)?;
        for (index, (_, points)) in groups.iter().enumerate() {
            let style = colour(index).mix(0.7).filled();
            chart.draw_series(points.iter().map(|&point| Circle::new(point, 5, style)))?;
        }
        Ok(())
    })
}

/// A picture with a legend of `names` above `height` pixels of `content`.
fn draw(names: &[&str], height: u32, content: &dyn Fn(&Area<'_>) -> Drawn) -> Markup {
    let (mut svg, top) = (String::new(), LEGEND_LINE * names.len() as u32);
    let mut draw = || {
        let whole = Canvas(SVGBackend::with_string(&mut svg, (WIDTH as u32, top + height)))
            .into_drawing_area();
        for (index, name) in names.iter().enumerate() {
            let y = (LEGEND_LINE * index as u32) as i32;
            whole.draw(&Rectangle::new([(2, y + 2), (12, y + 12)], colour(index).filled()))?;
            whole.draw(&Text::new(crate::text::printable(name), (18, y + 2), FONT))?;
        }
        content(&whole.split_vertically(top).1)?;
        whole.present()
    };
    draw().expect("a string takes every write");
    PreEscaped(svg)
}

enum Axis<'a> {
    /// A name at each whole number from 0.
    Names(&'a [String]),
    Numbers(Range<f64>, &'a dyn Fn(&f64) -> String),
}

impl Axis<'_> {
    fn range(&self) -> Range<f64> {
        match self {
            Self::Names(names) => -0.5..names.len() as f64 - 0.5,
            Self::Numbers(range, _) => range.clone(),
        }
    }

    fn max_labels(&self) -> usize {
        if let Self::Names(names) = self { names.len() + 1 } else { 6 }
    }

    fn label(&self, value: &f64) -> String {
        match self {
            Self::Names(names) => {
                let name = names.get(*value as usize).filter(|_| value.fract() == 0.0);
                name.cloned().unwrap_or_default()
            }
            Self::Numbers(_, label) => label(value),
        }
    }
}

/// Draws the axes, with so many pixels on the `left` for labels.
fn grid<'a, 'b>(area: &'a Area<'b>, [x, y]: [Axis<'_>; 2], left: u32) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).x_label_area_size(24).y_label_area_size(left);
    let mut chart = builder.build_cartesian_2d(x.range(), y.range())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .x_labels(x.max_labels())
        .y_labels(y.max_labels())
        .x_label_formatter(&|value| x.label(value))
        .y_label_formatter(&|value| y.label(value))
        .draw()?;
    Ok(chart)
}

fn colour(index: usize) -> RGBColor {
    let [red, green, blue] = PALETTE[index % PALETTE.len()];
    RGBColor(red, green, blue)
}
