//! `pocketlud check`

use anyhow::Result;
use pocketlud_catalog::{Entry, Footprint};
use pocketlud_language::GameOption;
use pocketlud_page::text::columns;
use serde_json::json;

use crate::flags::{GameFlags, ReportFlags};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Also print the compiled code
    #[arg(long)]
    listing: bool,
    /// Also print the optimised IR that the code is assembled from
    #[arg(long)]
    ir: bool,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let entry = args.game.load()?;
    let (compiled, game) = (&entry.compiled, entry.compiled.game());
    let footprint = Footprint::of(compiled);
    let options = compiled.description().options().iter().map(GameOption::setting);
    let mut json = json!({
        "game": entry.info.title,
        "options": Vec::from_iter(options),
        "players": game.players(),
        "sites": compiled.equipment().board_sites(),
        "image_bytes": footprint.image_bytes,
        "position_bytes": footprint.position_bytes,
        "engine_bytes": footprint.engine_bytes,
        "search_bytes": footprint.search_bytes,
        "costliest_ply_ms": footprint.costliest_ply_ms,
        "fits_device": footprint.misfit().is_none(),
        "slow": footprint.is_slow(),
        "misfit": footprint.misfit().map(|misfit| misfit.to_string()),
    });
    let mut text = describe(&entry, &footprint);
    if args.ir {
        let ir = compiled.ir();
        text = format!("{text}\n{ir}");
        json["ir"] = ir.into();
    }
    if args.listing {
        let listing = compiled.listing();
        text = format!("{text}\n{listing}");
        json["listing"] = listing.into();
    }
    args.report.print(&json, text)
}

fn describe(entry: &Entry, footprint: &Footprint) -> String {
    let (game, description) = (entry.compiled.game(), entry.compiled.description());
    let yes = if footprint.is_slow() { "yes, marked as slow" } else { "yes" };
    let fit = footprint.misfit().map_or(yes.to_owned(), |misfit| format!("no: {misfit}"));
    let mut rows = vec![
        ("game", entry.info.title.clone()),
        ("players", game.players().to_string()),
        ("sites", entry.compiled.equipment().board_sites().to_string()),
        (
            "random game",
            format!("{} plies of {} moves", game.typical_plies(), game.typical_moves()),
        ),
        ("image", format!("{} bytes", footprint.image_bytes)),
        ("position", format!("{} bytes", footprint.position_bytes)),
        ("engine", format!("{} bytes", footprint.engine_bytes)),
        ("left to search", format!("{} KB", footprint.search_bytes >> 10)),
        ("costliest ply", format!("{:.2} ms on the device", footprint.costliest_ply_ms)),
        ("fits the device", fit),
    ];
    for option in description.options() {
        let items: Vec<_> = option.items.iter().map(|item| item.name.as_str()).collect();
        rows.push(("option", format!("{} (of {})", option.setting(), items.join(", "))));
    }
    let playable = description.rulesets().iter().filter(|ruleset| !ruleset.options.is_empty());
    rows.extend(playable.map(|ruleset| ("ruleset on offer", ruleset.name.clone())));
    columns(rows.iter().map(|(label, value)| [*label, value]))
}
