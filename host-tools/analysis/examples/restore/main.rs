//! Measures reconstruction, with the games of the Ludii that `POCKETLUD_LUDII` names.
//!
//! `cargo run --release -p pocketlud-analysis --example restore -- ARGUMENTS`
//!
//! | Arguments | Measures |
//! | --- | --- |
//! | `rule [SEED]` | How often one rule that is cut out is found again |
//! | `family [SEED]` | How often a game with all its rules cut comes back in its family |
//! | `tasks FILE...` | How many partial descriptions get candidates. It prints the best of each. |

mod family;
mod rule;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use pocketlud_analysis::{Error, Known, Reconstruction, Search};
use pocketlud_arena::seed::Random;
use pocketlud_catalog::Catalog;
use pocketlud_language::{Source, Variant};
use rand::{Rng, SeedableRng};

fn main() -> Result<()> {
    let folder = std::env::var_os("POCKETLUD_LUDII").context("set POCKETLUD_LUDII")?;
    let (catalog, arguments) =
        (&Catalog::with_ludii(folder)?, Vec::from_iter(std::env::args().skip(1)));
    let shuffled = || {
        let seed = arguments.get(1).map_or(Ok(1), |seed| seed.parse())?;
        let (mut names, mut random) = (catalog.library().games(), Random::seed_from_u64(seed));
        names.sort_by_cached_key(|_| random.next_u64());
        anyhow::Ok(names)
    };
    match arguments.first().map(String::as_str) {
        Some("rule") => rule::run(catalog, shuffled()?),
        Some("family") => family::run(catalog, shuffled()?),
        Some("tasks") => tasks(catalog, &arguments[1..])?,
        _ => bail!("say `rule`, `family` or `tasks`"),
    }
    Ok(())
}

fn complete(
    partial: &Source,
    catalog: &Catalog,
    known: &Known,
    most: usize,
) -> Result<Reconstruction, Error> {
    let variant = &Variant::default();
    let search = Search { catalog, known, like: &[], variant, most, seed: 1 };
    Reconstruction::of(partial, &search, &|_| ())
}

fn tasks(catalog: &Catalog, files: &[String]) -> Result<()> {
    let known = Known::read(catalog);
    let (mut completed, mut typical, mut longest) = (0, 0, Duration::ZERO);
    for file in files {
        let (source, start) = (Source::read(file)?, Instant::now());
        let found = complete(&source, catalog, &known, 1);
        longest = longest.max(start.elapsed());
        println!("== {file}, {:.1} s", start.elapsed().as_secs_f64());
        match found {
            Ok(found) => {
                completed += 1;
                let meets = &found.candidates[0].meets;
                typical += usize::from(meets.len() > found.constraints.len());
                println!("{found}{}", found.candidates[0].description);
            }
            Err(error) => println!("{error}"),
        }
    }
    println!(
        "{completed} of {} get candidates, and the best of {typical} plays like its family",
        files.len()
    );
    println!("The slowest took {:.1} s", longest.as_secs_f64());
    Ok(())
}
