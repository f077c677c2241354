//! `pocketlud pack`

mod earlier;
mod selection;
mod summary;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pocketlud_catalog::{Footprint, Variant};
use pocketlud_device::Uf2;
use pocketlud_learning::Study;
use pocketlud_packer::{Packer, Prepared, best_known_first, essential_bytes};
use serde_json::json;

use crate::flags::{LudiiFlag, ReportFlags, VariantFlags, parse_seconds, warn};
use crate::learnt::{self, Carried};
use crate::packing::{self, BoardFlag, has_extension, output};
use crate::{progress, puzzles, studies};
use selection::Selection;
use summary::some_of;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("collections").multiple(true)))]
pub struct Args {
    /// Bundled games, descriptions, games of --ludii, or earlier packs (.uf2 or .pack) to rebuild
    #[arg(value_name = "GAME", required_unless_present_any = ["bundled", "library"])]
    games: Vec<String>,
    /// Add all the bundled games
    #[arg(long, group = "collections")]
    bundled: bool,
    /// Add all the games of --ludii that fit, the best known first
    #[arg(long, requires = "ludii", group = "collections")]
    library: bool,
    /// Take only this family from --bundled and --library: space, war, sow, race, hunt, other, or
    /// a class such as chess; may be repeated
    #[arg(long = "family", value_name = "NAME", requires = "collections")]
    families: Vec<String>,
    /// List every game that is left out, slow or has a table, and not only a summary
    #[arg(short, long)]
    verbose: bool,
    /// Leave out all that was learnt or solved
    #[arg(long)]
    no_tables: bool,
    /// First learn the games, for about so long each on one core: longer where that gains more
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "no_tables")]
    learn: Option<f64>,
    /// First find puzzles for the games without chance that have none, in up to 3 s of one core each
    #[arg(long, conflicts_with = "no_tables")]
    puzzles: bool,
    /// Add each game's other rulesets or options as far as there is room; --bundled has its own anyway
    #[arg(long, conflicts_with_all = ["options", "ruleset"])]
    variants: bool,
    #[command(flatten)]
    board: BoardFlag,
    /// The file to write: a .uf2 for the bootloader, or a bare .pack
    #[arg(short, long, value_name = "FILE", default_value = "games.uf2", value_parser = output(&["uf2", "pack"]))]
    output: PathBuf,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board.board;
    let (mut packer, carried) = gather(args)?;
    packer.left_out.sort_by(|a, b| a.game.cmp(&b.game));
    let (mut text, packed) = (summary::left_out(&packer.left_out, args.verbose), &packer.packed);
    ensure!(!packed.is_empty(), "{text}there is no game to pack");
    let study = args.learn.map(|seconds| Study::lasting(seconds, args.report.seed));
    let improved = study.map_or(Vec::new(), |study| studies::share_out(packed, &carried, &study));
    let puzzled = if args.puzzles {
        puzzles::for_pack(packed, &carried, args.report.seed)
    } else {
        Vec::new()
    };
    let known = |entry: &_| learnt::known(entry, &carried, warn);
    let tables = if args.no_tables { Vec::new() } else { packer.prepare(&known) };
    let (pack, Packer { packed, left_out, .. }) = (packer.bytes(), packer);
    if has_extension(&args.output, "uf2") {
        packing::write_file(&args.output, &Uf2::default().with_pack(board, &pack)?.to_bytes())?;
    } else {
        packing::write_file(&args.output, &pack)?;
    }

    let slow = packed.iter().filter(|entry| Footprint::of(&entry.compiled).is_slow());
    let slow = Vec::from_iter(slow.map(|entry| &entry.name));
    text += &some_of("marked as slow", &slow, args.verbose);
    text += &some_of("played better for what was learnt", &improved, args.verbose);
    text += &some_of("given puzzles", &puzzled, args.verbose);
    if args.verbose || tables.len() <= summary::FEW {
        text.extend(tables.iter().map(|table| format!("{table}\n")));
    } else {
        let with_room = Vec::from_iter(tables.iter().filter_map(Prepared::with_table));
        text += &some_of("solved, or with an endgame database", &with_room, false);
    }
    let (file, room) = (args.output.display().to_string(), board.pack_room());
    let [games, variants] = [true, false].map(|is_usual| {
        Vec::from_iter(
            packed.iter().filter(|it| it.kinship.parent.is_none() == is_usual).map(|it| &it.name),
        )
    });
    text += &some_of("variants", &variants, args.verbose);
    let kb = pack.len().div_ceil(1024);
    text += &format!(
        "{file}: {} packed and {} left out, in {kb} of {} KB",
        games.len(),
        left_out.len(),
        room / 1024
    );
    let json = json!({
        "file": file,
        "games": games,
        "variants": variants,
        "puzzles": puzzled,
        "left_out": left_out,
        "slow": slow,
        "learnt": improved,
        "tables": tables,
        "pack_bytes": pack.len(),
        "room_bytes": room,
    });
    args.report.print(&json, text)
}

fn gather(args: &Args) -> Result<(Packer, Carried)> {
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    let is_pack = |game: &&String| has_extension(game, "uf2") || has_extension(game, "pack");
    let (packs, games): (Vec<_>, Vec<_>) = args.games.iter().partition(is_pack);
    ensure!(
        variant == Variant::default() || !games.is_empty(),
        "--option and --ruleset need a game"
    );
    let selection = Selection::of(&catalog, args.bundled, args.library, &args.families)?;
    let (mut packer, mut carried) = (Packer::new(args.board.board.pack_room()), Carried::new());
    // Games that are in use come first, so that they keep their names, and with them their saves.
    for path in packs {
        earlier::add(&mut packer, &mut carried, &catalog, [path.as_ref(), &args.output])?;
    }
    let mut bundled = selection::build(&catalog, selection.bundled);
    let own_variants = selection::variants(&catalog, selection::compiled(&mut bundled));
    packer.offer_all(bundled);
    let mut variants = Vec::new();
    for game in games {
        let mut entry = catalog.load(game, &variant)?;
        variants.extend(selection::variants(&catalog, args.variants.then_some(&mut entry)));
        packer.add(entry).with_context(|| format!("{game} does not fit"))?;
    }
    let mut library = selection::build(&catalog, selection.library);
    best_known_first(&mut library);
    variants.extend(selection::variants(
        &catalog,
        selection::compiled(&mut library).filter(|_| args.variants),
    ));
    let known = |entry: &_| learnt::known(entry, &carried, drop);
    let weights = if args.no_tables { 0 } else { essential_bytes(&packer.packed, &known) };
    packer.keeping_free(weights, |packer| {
        packer.offer_variants(own_variants);
        let bar = progress::bar("games packed", library.len());
        packer.offer_all(bar.wrap_iter(library.into_iter()));
        bar.finish_and_clear();
        packer.offer_variants(variants);
    });
    Ok((packer, carried))
}
