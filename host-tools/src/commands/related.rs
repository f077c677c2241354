//! `pocketlud related`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use pocketlud_analysis::{FamilyTree, Known, MissingLink, Relatives, Specimen};
use pocketlud_catalog::{Catalog, Variant};
use serde_json::{json, to_value};

use crate::flags::{AnalysisFlags, warn};
use crate::packing::output;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game, the path of a description, or a game of your Ludii; several need --tree or --link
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
    /// Write each ancestor into this folder, as a description that runs
    #[arg(long, value_name = "DIR", requires = "tree")]
    ancestors: Option<PathBuf>,
    /// Write a missing link: a playable game between the two that are named
    #[arg(long, value_name = "FILE.lud", value_parser = output(&["lud"]))]
    #[arg(conflicts_with_all = ["tree", "top", "csv"])]
    link: Option<PathBuf>,
    /// Write the nearest games, or with --tree all the distances
    #[arg(long, value_name = "FILE.csv", value_parser = output(&["csv"]))]
    csv: Option<PathBuf>,
    #[command(flatten)]
    shared: AnalysisFlags,
}

pub fn run(args: &Args) -> Result<()> {
    if args.link.is_some() && args.names.len() != 2 {
        return Err(
            clap::Error::raw(ErrorKind::WrongNumberOfValues, "--link needs two games").into()
        );
    }
    if args.names.len() > 1 && !args.tree && args.link.is_none() {
        return Err(clap::Error::raw(ErrorKind::TooManyValues, "several games need --tree").into());
    }
    args.shared
        .files
        .check([&args.svg, &args.map, &args.newick, &args.csv, &args.link].into_iter().flatten())?;
    let catalog = args.shared.ludii.catalog()?;
    let named = specimens(&catalog, &args.names, &args.shared.variant.variant())?;
    let known = known(&catalog);
    if args.tree {
        return args.give_tree(&named, &known, &catalog);
    }
    if let Some(path) = &args.link {
        return args.give_link([&named[0], &named[1]], &known, &catalog, path);
    }
    let relatives = Relatives::of(&named[0], &known, args.top.get());
    args.shared.files.write_html(|| relatives.html())?;
    args.shared.files.write(args.csv.as_ref(), || relatives.csv())?;
    args.shared.report.print(&to_value(&relatives)?, relatives)
}

impl Args {
    fn give_tree(&self, named: &[Specimen], known: &Known, catalog: &Catalog) -> Result<()> {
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
        let mut tree = progress::in_shares(|done| FamilyTree::of(&games, known, done))?;
        let written = self.write_ancestors(&mut tree, &games, known, catalog)?;
        self.shared.files.write_html(|| tree.html())?;
        self.shared.files.write(self.svg.as_ref(), || tree.svg())?;
        self.shared.files.write(self.map.as_ref(), || tree.influence_svg())?;
        self.shared.files.write(self.newick.as_ref(), || format!("{}\n", tree.newick))?;
        self.shared.files.write(self.csv.as_ref(), || tree.csv())?;
        let mut json = to_value(&tree)?;
        for (index, path) in written {
            json["ancestors"][index]["file"] = json!(path.to_string_lossy());
        }
        let folder = self.ancestors.as_ref().map(|it| format!("\nWritten in {}", it.display()));
        self.shared.report.print(&json, format_args!("{tree}{}", folder.unwrap_or_default()))
    }

    /// Gives the index and the file of each that was written.
    fn write_ancestors(
        &self,
        tree: &mut FamilyTree,
        games: &[&Specimen],
        known: &Known,
        catalog: &Catalog,
    ) -> Result<Vec<(usize, PathBuf)>> {
        let Some(folder) = &self.ancestors else { return Ok(Vec::new()) };
        let paths = tree.ancestors.iter().map(|it| folder.join(format!("{}.lud", it.name)));
        let mut paths = Vec::from_iter(paths.enumerate());
        paths.iter().try_for_each(|(_, path)| self.shared.files.check_free(path))?;
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot be made", folder.display()))?;
        progress::in_shares(|done| {
            tree.revive(games, known, catalog, self.shared.report.seed, done)
        });
        for (index, path) in &paths {
            if let Some(revival) = &tree.ancestors[*index].revival {
                self.shared.files.write(Some(path), || revival.conjecture.description.clone())?;
            }
        }
        paths.retain(|(index, _)| tree.ancestors[*index].revival.is_some());
        Ok(paths)
    }

    fn give_link(
        &self,
        games: [&Specimen; 2],
        known: &Known,
        catalog: &Catalog,
        path: &Path,
    ) -> Result<()> {
        let link = MissingLink::between(games, known, catalog, self.shared.report.seed)?;
        self.shared.files.write(self.link.as_ref(), || link.conjecture.description.clone())?;
        self.shared.files.write_html(|| link.html())?;
        let mut json = to_value(&link)?;
        json["file"] = json!(path.to_string_lossy());
        self.shared.report.print(&json, format_args!("{link}\nWritten: {}", path.display()))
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
