//! `pocketlud pack`

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pocketlud_catalog::{Catalog, Entry, Footprint, Variant};
use pocketlud_device::{PackWriter, Refusal, Source, Uf2};
use pocketlud_firmware::pack::Container;
use pocketlud_learning::{Learnt, Study};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::flags::{LudiiFlag, ReportFlags, VariantFlags, parse_seconds};
use crate::learnt;
use crate::packing::{self, BoardFlag, has_extension, output};

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games, descriptions, games of --ludii, or earlier packs (.uf2 or .pack) to rebuild
    #[arg(value_name = "GAME", required_unless_present_any = ["bundled", "library"])]
    games: Vec<String>,
    /// Add all the bundled games
    #[arg(long)]
    bundled: bool,
    /// Add all the games of --ludii that fit, the smallest first
    #[arg(long, requires = "ludii")]
    library: bool,
    /// Leave out all that was learnt or solved
    #[arg(long)]
    no_tables: bool,
    /// First learn each game, for about so long on one core
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "no_tables")]
    learn: Option<f64>,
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

#[derive(Serialize)]
struct LeftOut {
    game: String,
    reason: String,
}

/// A pack as it fills up.
struct Packer {
    writer: PackWriter,
    packed: Vec<Entry>,
    rules: BTreeSet<(String, u64)>,
    left_out: Vec<LeftOut>,
    carried: learnt::Carried,
}

pub fn run(args: &Args) -> Result<()> {
    let (board, catalog, variant) =
        (args.board.board, args.ludii.catalog()?, args.variant.variant());
    let is_pack = |game: &&String| has_extension(game, "uf2") || has_extension(game, "pack");
    let (packs, games): (Vec<_>, Vec<_>) = args.games.iter().partition(is_pack);
    ensure!(
        variant == Variant::default() || !games.is_empty(),
        "--option and --ruleset need a game"
    );
    let writer = packing::pack_for(board);
    let mut packer = Packer {
        writer,
        packed: Vec::new(),
        rules: BTreeSet::new(),
        left_out: Vec::new(),
        carried: Default::default(),
    };
    // Games that are in use come first, so that they keep their names, and with them their saves.
    for path in packs {
        packer.add_pack(&catalog, path.as_ref(), &args.output)?;
    }
    if args.bundled {
        for entry in packing::bundled_games()? {
            packer.offer(entry.name.clone(), Ok(entry));
        }
    }
    for game in games {
        packer
            .add(catalog.load(game, &variant)?)
            .with_context(|| format!("{game} does not fit"))?;
    }
    if args.library {
        packer.add_library(&catalog);
    }

    let Packer { mut writer, packed, mut left_out, carried, .. } = packer;
    left_out.sort_by(|a, b| a.game.cmp(&b.game));
    let reasons =
        left_out.iter().map(|LeftOut { game, reason }| format!("left out {game}: {reason}\n"));
    let reasons: String = reasons.collect();
    ensure!(!packed.is_empty(), "{reasons}there is no game to pack");
    let study = args.learn.map(|seconds| Study::lasting(seconds, args.report.seed));
    let improved =
        study.map_or(Ok(Vec::new()), |study| learnt::study(&packed, &carried, &study))?;
    let tables = learnt::add_to_pack(
        &mut writer,
        board,
        if args.no_tables { &[] } else { &packed },
        &carried,
    )?;
    let lessons =
        improved.iter().map(|game| format!("{game}: plays better for what it has learnt\n"));
    let notes = String::from_iter(lessons.chain(tables.iter().map(|table| format!("{table}\n"))));
    let packed = Vec::from_iter(packed.into_iter().map(|entry| entry.name));
    let pack = writer.finish();
    if has_extension(&args.output, "uf2") {
        packing::write_file(&args.output, &Uf2::default().with_pack(board, &pack)?.to_bytes())?;
    } else {
        packing::write_file(&args.output, &pack)?;
    }
    let (file, room) = (args.output.display().to_string(), board.layout().pack.len());
    let text = format!(
        "{reasons}{notes}{file}: {} packed and {} left out, in {} of {} KB",
        packed.len(),
        left_out.len(),
        pack.len().div_ceil(1024),
        room / 1024
    );
    let json = json!({ "file": file, "games": packed, "left_out": left_out, "learnt": improved, "tables": tables, "pack_bytes": pack.len(), "room_bytes": room });
    args.report.print(&json, text)
}

impl Packer {
    /// Adds a game unless it is there already. Other rules under the same name get a number.
    fn add(&mut self, mut entry: Entry) -> Result<()> {
        if let Some(misfit) = Footprint::of(&entry.compiled).misfit() {
            bail!(misfit);
        }
        let (name, title, rules) =
            (entry.name.clone(), entry.info.title.clone(), entry.rules_hash());
        for number in 2.. {
            if self.rules.contains(&(entry.name.clone(), rules)) {
                break;
            }
            match entry.add_to(&mut self.writer) {
                Ok(()) => {
                    self.rules.insert((entry.name.clone(), rules));
                    self.packed.push(entry);
                    break;
                }
                Err(Refusal::NameTaken(_)) => {
                    (entry.name, entry.info.title) =
                        (format!("{name}-{number}"), format!("{title} ({number})"));
                }
                Err(refusal) => bail!(refusal),
            }
        }
        Ok(())
    }

    /// Adds a game that was not asked for by name, or notes why not.
    fn offer(&mut self, game: String, entry: Result<Entry>) {
        if let Err(error) = entry.and_then(|entry| self.add(entry)) {
            let reason = error.to_string().lines().next().unwrap_or_default().to_owned();
            self.left_out.push(LeftOut { game, reason });
        }
    }

    fn add_pack(&mut self, catalog: &Catalog, path: &Path, output: &Path) -> Result<()> {
        let pack = packing::read_pack(path)?;
        let sources = Source::read_all(&pack).with_context(|| path.display().to_string())?;
        let rebuild = |(index, source): (usize, Result<Source, _>)| match source {
            Ok(source) => (source.name.clone(), catalog.rebuild(source).map_err(Into::into)),
            Err(_) => (
                format!("game {} of {}", index + 1, path.display()),
                Err(anyhow!("its source is damaged")),
            ),
        };
        let before = self.left_out.len();
        let rebuilt: Vec<_> = sources.into_par_iter().enumerate().map(rebuild).collect();
        for ((game, entry), old) in rebuilt.into_iter().zip(Container::open(&pack)?.entries()) {
            if let (Ok(entry), Ok(Some(learnt))) = (&entry, old.learnt()) {
                self.carried
                    .entry(entry.rules_hash())
                    .or_default()
                    .update(Learnt::from_bytes(learnt));
            }
            self.offer(game, entry);
        }
        if let Some(LeftOut { game, reason }) = self.left_out.get(before)
            && path.canonicalize().ok() == output.canonicalize().ok()
        {
            bail!(
                "{game} cannot be packed again: {reason}\nhelp: write to another file, so that its source is not lost"
            );
        }
        Ok(())
    }

    fn add_library(&mut self, catalog: &Catalog) {
        let names = catalog.library().games();
        // A note that nobody reads is no reason to stop.
        let _ = writeln!(io::stderr(), "compiling {} games", names.len());
        let build = |name: &str| {
            Ok(catalog.build(catalog.library().find_game(name)?, &Default::default())?)
        };
        let mut games: Vec<(Result<Entry>, _)> =
            names.into_par_iter().map(|name| (build(&name), name)).collect();
        games.sort_by_key(|(entry, _)| {
            entry.as_ref().ok().map(|entry| entry.compiled.image().len())
        });
        games.into_iter().for_each(|(entry, name)| self.offer(name, entry));
    }
}
