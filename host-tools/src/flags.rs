//! The arguments that several commands share.

use std::fmt::Display;

use anyhow::{Result, ensure};
use clap::Args;
use pocketlud_analysis::Effort;
use pocketlud_catalog::{Catalog, Entry, Variant};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::files::FileFlags;
use crate::terminal;

/// Where the user's Ludii is.
#[derive(Args)]
pub struct LudiiFlag {
    /// Ludii's jar, a checkout, or a folder with lud/ and def/, for its games and definitions
    #[arg(long, env = "POCKETLUD_LUDII", value_name = "DIR_OR_JAR")]
    ludii: Option<std::ffi::OsString>,
}

impl LudiiFlag {
    /// Whether it names anything.
    pub fn is_given(&self) -> bool {
        self.ludii.as_ref().is_some_and(|path| !path.is_empty())
    }

    /// The bundled games, and Ludii's if it is given.
    pub fn catalog(&self) -> Result<Catalog> {
        let path = self.ludii.as_ref().filter(|path| !path.is_empty());
        Ok(path.map_or_else(|| Ok(Catalog::default()), Catalog::with_ludii)?)
    }
}

/// Which variant of a game to play.
#[derive(Args)]
pub struct VariantFlags {
    /// Choose an item of one of the game's options, such as "Board Size/6x6"; may be repeated
    #[arg(long = "option", value_name = "OPTION/ITEM")]
    options: Vec<String>,
    /// Choose one of the game's rulesets
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
}

impl VariantFlags {
    /// The variant that the flags name.
    pub fn variant(&self) -> Variant {
        Variant { options: self.options.clone(), ruleset: self.ruleset.clone() }
    }
}

/// One game, in one variant.
#[derive(Args)]
pub struct GameFlags {
    /// A bundled game, the path of a description, or a game of the Ludii that --ludii names
    game: String,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
}

impl GameFlags {
    /// Finds and compiles the game, and shows the compiler's warnings.
    pub fn load(&self) -> Result<Entry> {
        load(&self.ludii.catalog()?, &self.game, &self.variant.variant())
    }
}

/// Finds and compiles a game, and shows the compiler's warnings.
pub fn load(catalog: &Catalog, game: &str, variant: &Variant) -> Result<Entry> {
    let entry = catalog.load(game, variant)?;
    entry.compiled.warnings().iter().for_each(warn);
    Ok(entry)
}

/// Shows a warning.
pub fn warn(warning: impl Display) {
    terminal::note(format_args!("warning: {warning}"));
}

/// How a command reports.
#[derive(Args)]
pub struct ReportFlags {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// The seed of whatever is random
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl ReportFlags {
    /// The random numbers of the seed.
    pub fn random(&self) -> Xoshiro128PlusPlus {
        Xoshiro128PlusPlus::seed_from_u64(self.seed)
    }

    /// Prints the one form or the other.
    pub fn print(&self, json: &serde_json::Value, text: impl Display) -> Result<()> {
        Ok(if self.json { terminal::print(json) } else { terminal::print(text) }?)
    }
}

/// What the commands of analysis all take.
#[derive(Args)]
pub struct AnalysisFlags {
    #[command(flatten)]
    pub variant: VariantFlags,
    #[command(flatten)]
    pub ludii: LudiiFlag,
    #[command(flatten)]
    pub files: FileFlags,
    #[command(flatten)]
    pub report: ReportFlags,
}

/// How thoroughly a game is judged.
#[derive(Args)]
pub struct EffortFlags {
    /// The work of judging a game, as a multiple of the usual; more buys stronger players
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_effort)]
    effort: f64,
    /// How many games at each strength and step; more are each played less well
    #[arg(long, value_name = "N", default_value_t = Effort::default().games as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(2..))]
    games: u16,
}

impl EffortFlags {
    /// The effort that the flags name, with the search left open.
    pub fn effort(&self, seed: u64) -> Effort {
        Effort { scale: self.effort, games: self.games.into(), agent: None, seed }
    }
}

fn parse_effort(text: &str) -> Result<f64> {
    let effort = text.parse()?;
    ensure!((0.001..=1000.0).contains(&effort), "it must be from 0.001 to 1000");
    Ok(effort)
}

/// Reads a length of time.
pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.ok_or("give a number of seconds from 0.001 to 1000000")
}
