//! `pocketlud related`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::error::ErrorKind;
use pocketlud_analysis::{FamilyTree, Known, Relatives, Specimen};
use pocketlud_catalog::{Catalog, Variant};
use serde_json::to_value;

use crate::flags::{AnalysisFlags, warn};
use crate::packing::output;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game, the path of a description, or a game of your Ludii; several need --tree
    #[arg(value_name = "GAME", required_unless_present = "tree")]
    names: Vec<String>,
    /// How many of the nearest games
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,
    /// Give a family tree: of the games that are named, of one and its nearest, or of all
    #[arg(long)]
    tree: bool,
    /// Write the tree as a picture
    #[arg(long, value_name = "FILE.svg", requires = "tree", value_parser = output(&["svg"]))]
    svg: Option<PathBuf>,
    /// Write the map of horizontal influence as a picture
    #[arg(long, value_name = "FILE.svg", requires = "tree", value_parser = output(&["svg"]))]
    map: Option<PathBuf>,
    /// Write the tree in Newick's notation
    #[arg(long, value_name = "FILE.nwk", requires = "tree")]
    #[arg(value_parser = output(&["nwk", "newick", "tree", "tre", "txt"]))]
    newick: Option<PathBuf>,
    /// Write the nearest games, or with --tree all the distances
    #[arg(long, value_name = "FILE.csv", value_parser = output(&["csv"]))]
    csv: Option<PathBuf>,
    #[command(flatten)]
    shared: AnalysisFlags,
}

pub fn run(args: &Args) -> Result<()> {
    if args.names.len() > 1 && !args.tree {
        return Err(clap::Error::raw(ErrorKind::TooManyValues, "several games need --tree").into());
    }
    args.shared
        .files
        .check([&args.svg, &args.map, &args.newick, &args.csv].into_iter().flatten())?;
    let catalog = args.shared.ludii.catalog()?;
    let named = specimens(&catalog, &args.names, &args.shared.variant.variant())?;
    let known = known(&catalog);
    if args.tree {
        return args.give_tree(&named, &known);
    }
    let relatives = Relatives::of(&named[0], &known, args.top.get());
    args.shared.files.write_html(|| relatives.html())?;
    args.shared.files.write(args.csv.as_ref(), || relatives.csv())?;
    args.shared.report.print(&to_value(&relatives)?, relatives)
}

impl Args {
    fn give_tree(&self, named: &[Specimen], known: &Known) -> Result<()> {
        let mut games = Vec::from_iter(named);
        match named {
            [] => games.extend(known.games()),
            [game] => {
                let nearest = Relatives::of(game, known, self.top.get()).nearest;
                let is_near = |other: &&Specimen| nearest.iter().any(|it| it.name == other.name());
                games.extend(known.games().iter().filter(is_near));
            }
            _ => {}
        }
        let tree = progress::in_shares(|done| FamilyTree::of(&games, known, done))?;
        self.shared.files.write_html(|| tree.html())?;
        self.shared.files.write(self.svg.as_ref(), || tree.svg())?;
        self.shared.files.write(self.map.as_ref(), || tree.influence_svg())?;
        self.shared.files.write(self.newick.as_ref(), || format!("{}\n", tree.newick))?;
        self.shared.files.write(self.csv.as_ref(), || tree.csv())?;
        self.shared.report.print(&to_value(&tree)?, tree)
    }
}

/// Finds and reads the games that the user has named.
pub fn specimens(catalog: &Catalog, names: &[String], variant: &Variant) -> Result<Vec<Specimen>> {
    names.iter().map(|name| Ok(Specimen::read(catalog.find(name)?, catalog, variant)?)).collect()
}

/// Reads the known games, and says if some were left out.
pub fn known(catalog: &Catalog) -> Known {
    let known = Known::read(catalog);
    if known.unread() > 0 {
        warn(format_args!(
            "left out {} of the library's files, as partial or unreadable",
            known.unread()
        ));
    }
    known
}
