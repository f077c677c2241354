//! Progress bars, on standard error and only if that is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use pocketlud_arena::{guard, parallel};
use pocketlud_learning::Progress;

/// A bar that counts `len` things of this name.
pub fn bar(things: &str, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len as u64).with_style(style).with_prefix(things.to_owned())
}

/// A bar that is filled by the passing of `seconds`, with a message beside it.
pub fn timer(seconds: f64) -> ProgressBar {
    let bar = ProgressBar::new((seconds * 1e3) as u64);
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg}");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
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

/// Runs a long `task` for each game, on all cores and under one bar.
///
/// An error or a panic is the result of that game alone.
pub fn over_games<G: Sync, T: Send>(
    games: &[G],
    task: impl Fn(&G, Progress) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    in_shares(|done| {
        let done = |share| done(share / games.len() as f64);
        parallel::map(games, |game| guard(|| task(game, &done))?)
    })
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn neither_an_error_nor_a_panic_reaches_another_game() {
        let results = over_games(&[1, 2, 3, 4], |&game, _| match game {
            2 => bail!("refused"),
            3 => panic!("game {game} broke"),
            _ => Ok(game),
        });
        let said = results
            .iter()
            .map(|result| format!("{:?}", result.as_ref().map_err(ToString::to_string)));
        let broke = r#"Err("a fault in pocketlud: game 3 broke")"#;
        assert_eq!(Vec::from_iter(said), ["Ok(1)", r#"Err("refused")"#, broke, "Ok(4)"]);
    }
}
