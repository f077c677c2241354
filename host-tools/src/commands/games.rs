//! `pocketlud games`

use anyhow::Result;
use pocketlud_catalog::{Catalog, Variant};
use pocketlud_page::text::columns;
use serde_json::{Map, json};

use crate::flags::{LudiiFlag, ReportFlags};

#[derive(clap::Args)]
pub struct Args {
    /// List the games of the Ludii that --ludii names instead
    #[arg(long, requires = "ludii")]
    library: bool,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    if args.library {
        let names = args.ludii.catalog()?.library().games();
        return args.report.print(&json!({ "games": names }), names.join("\n"));
    }
    let (catalog, names) = (Catalog::default(), Vec::from_iter(Catalog::bundled()));
    let (mut details, mut table) = (Map::new(), Vec::new());
    for &name in &names {
        let info = catalog.info(name, &Variant::default())?;
        table.push([name.to_owned(), info.family_name().to_owned(), info.variant.clone()]);
        let about = json!({
            "title": info.title,
            "family": info.family_name(),
            "starter": info.starter,
            "variant": info.variant,
            "origin": info.origin,
            "rules": info.rules,
        });
        details.insert(name.to_owned(), about);
    }
    args.report.print(&json!({ "games": names, "details": details }), columns(table))
}
