//! Measures how often a game's nearest neighbour is in its own family.
//!
//! `POCKETLUD_LUDII` names a folder with `lud/`, `def/` and a `games.csv` whose columns `file` and
//! `family` give the answers. The search itself sees only the rules.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pocketlud_analysis::{Known, Relatives};
use pocketlud_catalog::Catalog;
use rayon::prelude::*;

#[derive(serde::Deserialize)]
struct Row {
    file: String,
    family: String,
}

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::var_os("POCKETLUD_LUDII").context("set POCKETLUD_LUDII")?);
    let rows = csv::Reader::from_path(folder.join("games.csv"))?.into_deserialize();
    let rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
    let name =
        |row: &Row| Path::new(&row.file).file_stem().unwrap_or_default().display().to_string();
    let families: HashMap<_, _> = rows.iter().map(|row| (name(row), &row.family)).collect();
    let known = Known::read(&Catalog::with_ludii(&folder)?);
    let found: Vec<_> =
        known.games().par_iter().map(|game| Relatives::of(game, &known, 1)).collect();

    let mut tallies = BTreeMap::<String, (usize, usize)>::new();
    for relatives in &found {
        let family = families.get(&relatives.game).context("a game is not in games.csv")?;
        for (title, nearest) in [
            ("all".to_owned(), &relatives.nearest),
            ("all, by edit distance alone".to_owned(), &relatives.by_edit_distance),
            ("all, by concepts alone".to_owned(), &relatives.by_concepts),
            (format!("family {family}"), &relatives.nearest),
        ] {
            let neighbour = nearest.first().and_then(|relative| families.get(&relative.name));
            let (right, games) = tallies.entry(title).or_default();
            *right += usize::from(neighbour == Some(family));
            *games += 1;
        }
    }
    for (title, (right, games)) in tallies {
        println!("{title:32} {right:4} of {games:4}  {:5.1}%", 100.0 * right as f64 / games as f64);
    }
    Ok(())
}
