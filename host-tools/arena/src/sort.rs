//! Stable sorts by a real number.
//!
//! `sort_by` compiles a whole sort for each place that uses it. These share one.

/// Puts the least `key` first.
pub fn rising<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let mut keys = Vec::with_capacity(items.len());
    for item in items.iter() {
        keys.push(key(item));
    }
    for (place, from) in swaps(&keys).into_iter().enumerate() {
        items.swap(place, from);
    }
}

/// Puts the greatest `key` first.
pub fn falling<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    rising(items, |item| -key(item));
}

/// The place that each place in turn must swap with.
fn swaps(keys: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..keys.len());
    order.sort_by(|&one, &other| keys[one].total_cmp(&keys[other]));
    for place in 0..order.len() {
        // What stood at an earlier place has been swapped away from there.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_order_is_that_of_a_stable_sort() {
        let mut random = crate::seed::stream(1, 0);
        let keys = [f64::NEG_INFINITY, -1.5, -0.0, 0.0, 1.0, 2.0, f64::NAN];
        for len in 0..60 {
            let drawn = Vec::from_iter((0..len).map(|_| keys[random.random_range(0..keys.len())]));
            let (mut ours, mut usual) = (Vec::from_iter(0..len), Vec::from_iter(0..len));
            falling(&mut ours, |&it| drawn[it]);
            usual.sort_by(|&one, &other| drawn[other].total_cmp(&drawn[one]));
            assert_eq!(ours, usual);
            rising(&mut ours, |&it| drawn[it]);
            usual.sort_by(|&one, &other| drawn[one].total_cmp(&drawn[other]));
            assert_eq!(ours, usual);
        }
    }
}
