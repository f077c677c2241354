//! Progress bars, on standard error and only if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that counts `len` things of this name.
pub fn bar(things: &str, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len as u64).with_style(style).with_prefix(things.to_owned())
}

/// Runs `work` under a bar. It tells its argument each further share of the whole that is done.
pub fn in_shares<T>(work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
    const WHOLE: u64 = 1 << 30;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(WHOLE).with_style(style);
    bar.tick();
    let result = work(&|share| bar.inc((share * WHOLE as f64) as u64));
    bar.finish_and_clear();
    result
}
