//! Dividing a search among workers, so that each can have a core.
//!
//! A worker has its own engine, random numbers and memory. All do the same work, an *epoch*, and then
//! meet to share what they found. Nothing passes between them at any other time, so the move is the
//! same whether they run side by side or in turn.

use crate::AgentKind;
use crate::worker::Job;

/// The most workers of one search.
pub const MAX_WORKERS: usize = if cfg!(target_os = "none") { 2 } else { 16 };

/// Runs the workers of a search.
pub trait Cores {
    /// Calls `own` and runs each of `others`, in any order or at once, and returns when all have ended.
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]);
}

/// Runs the workers in turn.
pub struct OneCore;

impl Cores for OneCore {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        own();
        others.iter_mut().for_each(Job::run);
    }
}

/// How a search is divided.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub(crate) workers: usize,
    /// The most work that each does between two meetings.
    pub(crate) epoch: u32,
}

impl Split {
    /// Meetings waste less in a long epoch, and workers repeat each other less in a short one. A
    /// machine with much memory is taken to search long, and to be slow at bringing cores together.
    pub(crate) fn new(kind: AgentKind, workers: usize, arena_words: usize) -> Self {
        // Trees share nothing, so their workers meet only to learn that one has proved the result.
        let scale = if matches!(kind, AgentKind::AlphaBeta | AgentKind::Portfolio) { 1 } else { 8 };
        Self { workers, epoch: (scale * (arena_words / 16).max(2 << 10)).min(128 << 10) as u32 }
    }

    /// The work at the next meeting after one at `work`. The first epochs are short, as a search's
    /// first iterations are.
    pub(crate) fn meeting_after(&self, work: u64) -> u64 {
        let least = if self.workers > 1 { self.epoch / 8 } else { self.epoch };
        work + (work / 8).clamp(least.into(), self.epoch.into())
    }
}
