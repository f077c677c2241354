//! BIRCH's first phase: one pass that sums the points up in a tree of small clusters.

use super::{Points, best_index, squared_distance};

/// The most entries in a node.
const BRANCHING: usize = 8;

/// The greatest radii of a small cluster to try, as shares of the radius of all the points.
const THRESHOLDS: [f64; 4] = [0.4, 0.2, 0.1, 0.05];

/// A clustering feature: enough of some points to give their centre and radius.
#[derive(Clone)]
struct Entry {
    count: f64,
    sum: Vec<f64>,
    squares: f64,
    /// Empty in a leaf.
    children: Vec<Entry>,
}

impl Entry {
    fn of_point(point: &[f64]) -> Self {
        let squares = point.iter().map(|value| value * value).sum();
        Self { count: 1.0, sum: point.to_vec(), squares, children: Vec::new() }
    }

    fn above(children: Vec<Self>) -> Self {
        let mut entry = Self { count: 0.0, ..Self::of_point(&vec![0.0; children[0].sum.len()]) };
        children.iter().for_each(|child| entry.absorb(child));
        Self { children, ..entry }
    }

    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.squares += other.squares;
        self.sum.iter_mut().zip(&other.sum).for_each(|(sum, other)| *sum += other);
    }

    fn centre(&self) -> Vec<f64> {
        self.sum.iter().map(|sum| sum / self.count).collect()
    }

    fn radius(&self) -> f64 {
        (self.squares / self.count - Self::of_point(&self.centre()).squares).max(0.0).sqrt()
    }

    fn distance(&self, other: &Self) -> f64 {
        squared_distance(&self.centre(), &other.centre())
    }
}

/// The centres of the small clusters: at least `least`, if the points allow.
pub(super) fn summarise(points: &Points, least: usize) -> Points {
    let mut summaries = THRESHOLDS.iter().map(|&share| pass(points, share));
    summaries.find(|centres| centres.len() >= least).unwrap_or_else(|| pass(points, 0.0))
}

fn pass(points: &Points, share: f64) -> Points {
    let entries = Vec::from_iter(points.iter().map(|point| Entry::of_point(point)));
    let threshold = share * Entry::above(entries.clone()).radius();
    let mut root = Vec::new();
    for entry in entries {
        insert(&mut root, entry, threshold);
        if root.len() > BRANCHING {
            root = split(root).into();
        }
    }
    let mut centres = Points::new();
    while let Some(entry) = root.pop() {
        centres.extend(entry.children.is_empty().then(|| entry.centre()));
        root.extend(entry.children);
    }
    centres
}

fn insert(node: &mut Vec<Entry>, point: Entry, threshold: f64) {
    let nearest = best_index(node.iter().map(|entry| -entry.distance(&point)));
    let Some(entry) = node.get_mut(nearest) else { return node.push(point) };
    if entry.children.is_empty() {
        let mut grown = entry.clone();
        grown.absorb(&point);
        return if grown.radius() <= threshold { *entry = grown } else { node.push(point) };
    }
    entry.absorb(&point);
    insert(&mut entry.children, point, threshold);
    if entry.children.len() > BRANCHING {
        let full = node.swap_remove(nearest);
        node.extend(split(full.children));
    }
}

/// Shares the entries between two that lie far apart.
fn split(mut entries: Vec<Entry>) -> [Entry; 2] {
    let first = Entry::of_point(&entries[0].centre());
    let mut take_furthest = |from: &Entry| {
        entries.swap_remove(best_index(entries.iter().map(|entry| entry.distance(from))))
    };
    let one = take_furthest(&first);
    let mut halves = [vec![take_furthest(&one)], vec![one]];
    for entry in entries {
        let half = usize::from(entry.distance(&halves[1][0]) < entry.distance(&halves[0][0]));
        halves[half].push(entry);
    }
    halves.map(Entry::above)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_lose_no_cluster() {
        // Thirty corners of a simplex, each three times: too far apart to merge, too many for a node.
        let corner =
            |index: usize| Vec::from_iter((0..30).map(|axis| f64::from(axis == index % 30)));
        let centres = summarise(&(0..90).map(corner).collect(), 1);
        assert!((30..90).contains(&centres.len()), "{}", centres.len());
        assert!((0..30).all(|index| centres.contains(&corner(index))));
    }
}
