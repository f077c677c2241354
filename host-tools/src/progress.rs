//! Progress bars, on standard error and only if that is a terminal.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use pocketlud_catalog::Entry;
use pocketlud_learning::Progress;
use rayon::prelude::*;

/// A bar that counts `len` things of this name.
pub fn bar(things: &str, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len as u64).with_style(style).with_prefix(things.to_owned())
}

/// Runs `work` under a bar. It tells its argument each further share of the whole that is done.
pub fn in_shares<T>(work: impl FnOnce(Progress) -> T) -> T {
    const WHOLE: u64 = 1 << 30;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(WHOLE).with_style(style);
    bar.tick();
    let result = work(&|share| bar.inc((share * WHOLE as f64) as u64));
    bar.finish_and_clear();
    result
}

/// Runs a long `task` for each game, on all cores and under one bar. An error names its game.
pub fn over_games<T: Send>(
    games: &[Entry],
    task: impl Fn(&Entry, Progress) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    in_shares(|done| {
        let done = |share| done(share / games.len() as f64);
        let run = |entry: &Entry| task(entry, &done).with_context(|| entry.name.clone());
        games.par_iter().with_max_len(1).map(run).collect()
    })
}
