//! The dendrogram and the plot of the clusters, as SVG.

use maud::{Markup, html};
use pocketlud_page::chart::scatter;
use pocketlud_page::svg::{WIDTH, colour, picture, stroke};

use crate::Analysis;
use crate::analysis::hierarchy;

const HEIGHT: f64 = 400.0;
/// Beneath the dendrogram, for the games' names.
const LABELS: f64 = 130.0;
const FONT: f64 = 11.0;
const STRIP: f64 = 14.0;

pub(super) fn dendrogram(analysis: &Analysis) -> Markup {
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
        let (x, name) = (leaves * pitch, &games[branch].game);
        (tips[branch].0, leaves) = (x + pitch / 2.0, leaves + 1.0);
        let cluster = analysis.clustering.0.iter().position(|games| games.contains(&branch));
        let (left, width) = (format!("{x:.2}"), format!("{pitch:.2}"));
        let turned = format!(
            "translate({:.1} {}) rotate(90)",
            x + pitch / 2.0 - FONT / 3.0,
            HEIGHT + STRIP + 4.0
        );
        shapes.push(html! {
            rect x=(left) y=(HEIGHT) width=(width) height=(STRIP) fill=(colour(cluster.unwrap_or(0))) {
                title { (name) }
            }
            @if has_names { text transform=(turned) font-size=(FONT) { (name) } }
        });
    }
    for step in steps {
        let ((x1, y1), (x2, y2)) = (tips[step.cluster1], tips[step.cluster2]);
        let top = HEIGHT * (1.0 - step.dissimilarity / tallest);
        shapes.push(stroke(&format!("M{x1:.1} {y1:.1}V{top:.1}H{x2:.1}V{y2:.1}"), "#444", 1.0));
        tips.push((x1.midpoint(x2), top));
    }
    picture(WIDTH, HEIGHT + STRIP + if has_names { LABELS } else { 0.0 }, &shapes)
}

pub(super) fn clusters(analysis: &Analysis) -> Markup {
    let points = &analysis.reduction.components;
    let group = |(games, number): (&Vec<usize>, usize)| {
        let points = games.iter().map(|&game| (points[game][0], points[game][1]));
        (format!("Cluster {number}"), points.collect())
    };
    scatter(&Vec::from_iter(analysis.clustering.0.iter().zip(1..).map(group)))
}
