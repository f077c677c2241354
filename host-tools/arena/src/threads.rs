//! The host's threads as the cores of a search.

use std::thread;

use pocketlud_agents::{Cores, Job};

/// A thread for each worker. Those of a pool would take up other matches while they wait.
pub(crate) struct Threads;

impl Cores for Threads {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        thread::scope(|scope| {
            for job in others {
                scope.spawn(|| job.run());
            }
            own();
        });
    }
}
