//! The dendrogram and the plot of the clusters, as SVG.

use pocketlud_page::{COLOURS, escape, svg};

use crate::Analysis;
use crate::analysis::hierarchy;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 400.0;
/// Beneath the dendrogram, for the games' names.
const LABELS: f64 = 130.0;
const FONT: f64 = 11.0;
const STRIP: f64 = 14.0;

pub(super) fn dendrogram(analysis: &Analysis) -> String {
    let games = &analysis.data.games;
    let hierarchy = hierarchy(&analysis.reduction.components);
    let steps = hierarchy.steps();
    let tallest = steps.iter().map(|step| step.dissimilarity).fold(f64::MIN_POSITIVE, f64::max);
    let pitch = WIDTH / games.len() as f64;
    let (mut shapes, mut tips) = (Vec::new(), vec![(0.0, HEIGHT); games.len()]);
    let (has_names, mut leaves) = (pitch >= FONT, 0.0);
    let mut pending = vec![games.len() + steps.len() - 1];
    while let Some(branch) = pending.pop() {
        if let Some(step) = branch.checked_sub(games.len()) {
            pending.extend([steps[step].cluster1, steps[step].cluster2]);
            continue;
        }
        let (x, name) = (leaves * pitch, escape(&games[branch].game));
        (tips[branch].0, leaves) = (x + pitch / 2.0, leaves + 1.0);
        let cluster = analysis.clustering.0.iter().position(|games| games.contains(&branch));
        shapes.push(format!(
            "<rect x=\"{x:.2}\" y=\"{HEIGHT}\" width=\"{pitch:.2}\" height=\"{STRIP}\" fill=\"{}\"><title>{name}</title></rect>",
            COLOURS[cluster.unwrap_or(0)]
        ));
        if has_names {
            shapes.push(format!(
                "<text transform=\"translate({:.1} {}) rotate(90)\" font-size=\"{FONT}\">{name}</text>",
                x + pitch / 2.0 - FONT / 3.0,
                HEIGHT + STRIP + 4.0,
            ));
        }
    }
    for step in steps {
        let ((x1, y1), (x2, y2)) = (tips[step.cluster1], tips[step.cluster2]);
        let top = HEIGHT * (1.0 - step.dissimilarity / tallest);
        shapes.push(format!(
            "<path d=\"M{x1:.1} {y1:.1}V{top:.1}H{x2:.1}V{y2:.1}\" fill=\"none\" stroke=\"#444\"/>"
        ));
        tips.push((x1.midpoint(x2), top));
    }
    svg(WIDTH, HEIGHT + STRIP + if has_names { LABELS } else { 0.0 }, &shapes)
}

pub(super) fn clusters(analysis: &Analysis) -> String {
    let points = &analysis.reduction.components;
    let [across, down] = [(0, WIDTH - 100.0), (1, HEIGHT)].map(|(axis, length)| {
        let values = points.iter().map(|point| point[axis]);
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        move |game: usize| {
            (points[game][axis] - least) / (most - least).max(f64::MIN_POSITIVE) * length
        }
    });
    let mut shapes = Vec::new();
    for ((games, colour), number) in analysis.clustering.0.iter().zip(COLOURS).zip(1..) {
        shapes.push(format!(
            "<text x=\"{}\" y=\"{}\" fill=\"{colour}\">Cluster {number}</text>",
            WIDTH - 70.0,
            20 * number
        ));
        shapes.extend(games.iter().map(|&game| {
            format!(
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"5\" fill=\"{colour}\" opacity=\".7\"><title>{}</title></circle>",
                across(game),
                down(game),
                escape(&analysis.data.games[game].game)
            )
        }));
    }
    svg(WIDTH, HEIGHT, &shapes)
}
