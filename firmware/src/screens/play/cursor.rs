//! Where the d-pad takes the cursor.

use heapless::Vec;

use crate::graphics::Point;

/// How many places [`leads_to`] tries, which keeps a press quick on the largest boards.
const MAX_TRIED: usize = 16;

const DIRECTIONS: [Point; 4] =
    [Point::new(0, -1), Point::new(0, 1), Point::new(-1, 0), Point::new(1, 0)];

/// A pixel where the cursor can stop.
pub type Spot = [i16; 2];

/// The spot that comes after `from` in `direction`, by their indices.
///
/// One that is in line beats a nearer one to the side, unless that could then never be reached.
pub fn step(spots: &[Spot], from: usize, direction: Point) -> Option<usize> {
    let Candidates { aligned, nearest, widest, any } = Candidates::find(spots, from, direction);
    match (aligned, nearest) {
        (Some(aligned), Some(nearest)) if aligned != nearest && !leads_to(spots, from, nearest) => {
            Some(nearest)
        }
        _ => {
            let first = aligned.or(nearest).or(any)?;
            let is_cut_off = |&tied: &usize| tied != first && loses_every_tie(spots, tied);
            widest.filter(is_cut_off).or(Some(first))
        }
    }
}

/// Whether none of the spots around `spot` would step to it.
fn loses_every_tie(spots: &[Spot], spot: usize) -> bool {
    let around = |from: usize| {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            let Candidates { aligned, nearest, .. } = Candidates::find(spots, from, direction);
            [aligned, nearest].into_iter().flatten()
        })
    };
    !around(spot).flat_map(around).any(|back| back == spot)
}

/// The nearest spot ahead, by ever wider tests.
struct Candidates {
    aligned: Option<usize>,
    /// Within 45 degrees, by city blocks. A tie goes to the one more in line.
    nearest: Option<usize>,
    /// The same, with a tie going to the other.
    widest: Option<usize>,
    any: Option<usize>,
}

impl Candidates {
    fn find(spots: &[Spot], from: usize, direction: Point) -> Self {
        let [x, y] = spots[from].map(i32::from);
        let mut best = [(i32::MAX, None); 4];
        for (index, spot) in spots.iter().enumerate() {
            let (right, down) = (i32::from(spot[0]) - x, i32::from(spot[1]) - y);
            let along = right * direction.x + down * direction.y;
            if along > 0 {
                let across = (right * direction.y + down * direction.x).abs();
                let costs = [
                    (across <= 1).then_some(along),
                    (across <= along + 1).then_some((along + across) * 1024 + across),
                    (across <= along + 1).then_some((along + across) * 1024 - across),
                    Some(along + across),
                ];
                for (best, cost) in best.iter_mut().zip(costs) {
                    if let Some(cost) = cost.filter(|&cost| cost < best.0) {
                        *best = (cost, Some(index));
                    }
                }
            }
        }
        Self { aligned: best[0].1, nearest: best[1].1, widest: best[2].1, any: best[3].1 }
    }
}

/// Whether steps that prefer aligned spots lead from `from` to `goal`, trying the nearest first.
fn leads_to(spots: &[Spot], from: usize, goal: usize) -> bool {
    let distance = |index: usize| {
        (0..2).map(|axis| spots[index][axis].abs_diff(spots[goal][axis]) as u32).sum::<u32>()
    };
    let mut seen = Vec::<(usize, bool), { 4 * MAX_TRIED + 1 }>::new();
    seen.extend([(from, false)]);
    for _ in 0..MAX_TRIED {
        let untried = seen.iter_mut().filter(|(_, is_tried)| !is_tried);
        let Some((spot, is_tried)) = untried.min_by_key(|(spot, _)| distance(*spot)) else { break };
        *is_tried = true;
        let spot = *spot;
        for direction in DIRECTIONS {
            let Candidates { aligned, nearest, any, .. } = Candidates::find(spots, spot, direction);
            match aligned.or(nearest).or(any) {
                Some(next) if next == goal => return true,
                Some(next) if seen.iter().all(|&(known, _)| known != next) => {
                    seen.extend([(next, false)])
                }
                _ => {}
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aligned_spot_beats_a_nearer_one_to_the_side() {
        let spots = [[0, 0], [90, 0], [30, 30], [90, 30]];
        assert_eq!(step(&spots, 0, Point::new(1, 0)), Some(1));
        assert_eq!(step(&spots, 0, Point::new(-1, 0)), None);
    }

    #[test]
    fn a_spot_amid_aligned_ones_is_not_passed_for_ever() {
        let spots = [[0, 0], [80, 0], [0, 80], [80, 80], [40, 40]];
        assert_eq!(step(&spots, 0, Point::new(1, 0)), Some(4));
    }
}
