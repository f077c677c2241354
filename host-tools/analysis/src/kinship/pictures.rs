//! A family tree and its influence map, as SVG.

use std::f64::consts::TAU;

use maud::{Markup, html};
use pocketlud_page::svg::{INK, WIDTH, clipped, colour, dot, label, picture, stroke};
use pocketlud_page::text::printable;

use super::FamilyTree;
use crate::attestation::year;

/// Beside the games, for their names.
const NAMES: f64 = 220.0;
/// Beside those, for their dates.
const DATES: f64 = 100.0;
const ROW: f64 = 20.0;
/// The main branches, each of which has a colour.
const BRANCHES: usize = 6;

impl FamilyTree {
    /// The tree, with its root on the left.
    pub fn svg(&self) -> String {
        self.diagram().into_string() + "\n"
    }

    /// The games round a circle, in the tree's order, with an arrow for each influence.
    pub fn influence_svg(&self) -> String {
        self.influence_map().into_string() + "\n"
    }

    pub(super) fn diagram(&self) -> Markup {
        let (lineage, colours) = (&self.lineage, self.colours());
        let root = &lineage.nodes[lineage.root()];
        let (left, right) = (110.0, WIDTH - NAMES - DATES);
        let across = |height: f64| right - (right - left) * height / root.height.max(1e-6);
        let mut downs = vec![0.0; lineage.nodes.len()];
        (root.games.iter().enumerate())
            .for_each(|(row, &game)| downs[game] = ROW * (row as f64 + 0.5));
        let (mut shapes, mut names) = (Vec::new(), Vec::new());
        for (node, fork) in lineage.nodes.iter().enumerate() {
            let (x, name) = (across(fork.height), clipped(&self.name_of(node)));
            let date = self.date_of(node);
            let Some(children) = fork.children else {
                let date = date.map(|date| format!(", {date}")).unwrap_or_default();
                names.push(label(x + 6.0, downs[node], "start", &(name + &date)));
                continue;
            };
            let y = downs[children[0]].midpoint(downs[children[1]]);
            downs[node] = y;
            for child in children {
                let end = across(lineage.nodes[child].height);
                shapes.push(stroke(
                    &format!("M{x:.1} {y:.1}V{:.1}H{end:.1}", downs[child]),
                    &colours[child],
                    1.5,
                ));
            }
            names.extend([dot(x, y, &colours[node]), label(x - 4.0, y - 8.0, "end", &name)]);
            // A fork's date is that of one of its branches, so only the root's is written out.
            if let Some(date) = date.filter(|_| fork.parent.is_none()) {
                names.push(label(x - 4.0, y + 8.0, "end", &date));
            }
        }
        let bottom = ROW * (lineage.leaves as f64 + 0.5);
        shapes.push(stroke(&format!("M{left} {bottom}H{right}"), "#999", 1.0));
        for height in [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * root.height) {
            shapes.push(stroke(&format!("M{:.1} {bottom}v4", across(height)), "#999", 1.0));
            shapes.push(label(
                across(height),
                bottom + 14.0,
                "middle",
                &format!("{:.2}", 2.0 * height),
            ));
        }
        shapes.push(label(right + 24.0, bottom + 14.0, "start", "distance between branches"));
        // A white outline keeps a name legible where a branch runs through it.
        shapes.push(html! {
            g stroke="#fff" stroke-width="3" paint-order="stroke" { @for name in names { "\n" (name) } }
        });
        picture(WIDTH, bottom + ROW, &shapes)
    }

    pub(super) fn influence_map(&self) -> Markup {
        let (order, colours) = (&self.lineage.nodes[self.lineage.root()].games, self.colours());
        let radius = (ROW * order.len() as f64 / TAU).max(WIDTH / 2.0 - NAMES);
        let dated = |game: usize| {
            let first = self.dates[game].map(|years| format!(", {}", year(years.from)));
            clipped(&self.games[game]) + &first.unwrap_or_default()
        };
        let longest = order.iter().map(|&game| dated(game).chars().count()).max().unwrap_or(0);
        let height = 2.0 * (radius + 12.0 + 7.5 * longest as f64);
        let width = height.max(WIDTH);
        let (x, y) = (width / 2.0, height / 2.0);
        let angle = |place: usize| TAU * (place as f64 + 0.5) / order.len() as f64;
        let point =
            |place, radius: f64| (x + radius * angle(place).cos(), y + radius * angle(place).sin());
        let mut shapes = vec![html! {
            marker id="arrow" viewBox="0 0 10 10" refX="4" refY="5" orient="auto"
                markerUnits="userSpaceOnUse" markerWidth="13" markerHeight="13" {
                path d="M0 0L10 5L0 10z" fill=(INK) {}
            }
        }];
        for link in &self.influences {
            let place = |name: &String| order.iter().position(|&game| self.games[game] == *name);
            let (Some(from), Some(to)) = (place(&link.from), place(&link.to)) else { continue };
            let ((x1, y1), (x2, y2)) = (point(from, radius), point(to, radius - 12.0));
            let bend =
                |centre: f64, one: f64, other: f64| centre + 0.3 * (one.midpoint(other) - centre);
            let path = format!(
                "M{x1:.1} {y1:.1}Q{:.1} {:.1} {x2:.1} {y2:.1}",
                bend(x, x1, x2),
                bend(y, y1, y2)
            );
            let title = format!("{} to {}: {}", link.from, link.to, link.ludemes.join(", "));
            shapes.push(html! {
                g marker-end="url(#arrow)" stroke-opacity=".6"
                    stroke-dasharray=[(!link.is_dated).then_some("6 4")] {
                    title { (printable(&title)) }
                    (stroke(&path, &colours[order[from]], 6.0 * link.strength))
                }
            });
        }
        for (place, &game) in order.iter().enumerate() {
            let ((x, y), degrees) = (point(place, radius), angle(place).to_degrees());
            // On the left a name is turned over, so that it is not upside down.
            let (turn, gap, anchor) =
                if angle(place).cos() < 0.0 { (180.0, -8.0, "end") } else { (0.0, 8.0, "start") };
            let name = label(gap, 0.0, anchor, &dated(game));
            let degrees = degrees + turn;
            let place = format!("translate({x:.1} {y:.1}) rotate({degrees:.1})");
            shapes.push(html! { g transform=(place) { (name) } });
            shapes.push(dot(x, y, &colours[game]));
        }
        picture(width, height, &shapes)
    }

    /// The colour of each node: that of its main branch, or ink above them.
    fn colours(&self) -> Vec<String> {
        let nodes = &self.lineage.nodes;
        let trunk = nodes.len() - (self.lineage.leaves / 2).clamp(2, BRANCHES) + 1;
        let (mut colours, mut branches) = (vec![INK.to_owned(); nodes.len()], 0..);
        for node in (0..trunk).rev() {
            colours[node] = match nodes[node].parent {
                Some(parent) if parent < trunk => colours[parent].clone(),
                _ => branches.next().map(colour).unwrap_or_default(),
            };
        }
        colours
    }
}
