//! Doing one thing to each of many, on all the cores.
//!
//! A parallel iterator compiles a scheduler for each place that uses it. These share one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

/// What `work` gives for each of `items`, in their order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut slots = Vec::new();
    for item in items {
        slots.push(Mutex::new((Some(item), None)));
    }
    each(slots.len(), &|index| {
        let mut slot = slots[index].lock().expect("a slot has one task");
        slot.1 = slot.0.take().map(&work);
    });
    let mut results = Vec::with_capacity(slots.len());
    for slot in slots {
        results.push(slot.into_inner().ok().and_then(|slot| slot.1).expect("every task has run"));
    }
    results
}

/// The same for work that can fail. After a failure, no more is started.
pub fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let has_failed = AtomicBool::new(false);
    let attempt = |item| {
        (!has_failed.load(Ordering::Relaxed))
            .then(|| work(item).inspect_err(|_| has_failed.store(true, Ordering::Relaxed)))
    };
    let mut results = Vec::new();
    for result in map(items, attempt).into_iter().flatten() {
        results.push(result?);
    }
    Ok(results)
}

fn each(count: usize, task: &(dyn Fn(usize) + Sync)) {
    // One at a time, since a few items may take most of the work.
    (0..count).into_par_iter().with_max_len(1).for_each(task);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order() {
        assert_eq!(map(0..500, |it| 2 * it), Vec::from_iter((0..1000).step_by(2)));
        assert_eq!(try_map(0..500, Ok::<_, ()>), Ok(Vec::from_iter(0..500)));
    }

    #[test]
    fn nothing_is_started_after_a_failure() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let started = Mutex::new(Vec::new());
        let work = |it| {
            started.lock().unwrap().push(it);
            if it == 2 { Err(it) } else { Ok(()) }
        };
        assert_eq!(pool.install(|| try_map(0..500, work)), Err(2));
        assert_eq!(*started.lock().unwrap(), [0, 1, 2]);
    }
}
