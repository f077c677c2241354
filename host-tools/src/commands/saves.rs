//! `pocketlud saves`

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pocketlud_builder::{PackBytes, Source};
use pocketlud_catalog::{Catalog, Entry};
use pocketlud_device::FlashCopy;
use pocketlud_firmware::hardware::MemoryFlash;
use pocketlud_firmware::pack::GameKey;
use pocketlud_firmware::saves::{Event, SaveError, Saves, Setup};
use serde::Serialize;
use serde_json::json;

use crate::events::headline;
use crate::flags::{LudiiFlag, ReportFlags};
use crate::packing::read_pack;
use crate::record::Record;

#[derive(clap::Args)]
pub struct Args {
    /// A file of `sim --saves`, or a copy of a handheld's whole flash (.bin or .uf2)
    file: PathBuf,
    /// Write each game into this folder, as a record
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// The games to resume with [default: those in the copy, else the bundled ones and --ludii]
    #[arg(long, value_name = "FILE.uf2")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(Default, Serialize)]
struct SavedGame {
    name: String,
    plies: usize,
    resumes: bool,
    legal_plies: usize,
    rules_changed: bool,
    /// Why it does not resume.
    reason: Option<String>,
    file: Option<String>,
    #[serde(skip)]
    record: Option<Record>,
}

pub fn run(args: &Args) -> Result<()> {
    let place = || args.file.display().to_string();
    let copy = FlashCopy::parse(&fs::read(&args.file).with_context(place)?).with_context(place)?;
    let pack = args.pack.as_deref().map(read_pack).transpose()?.or(copy.pack);
    let games = Games::new(args.ludii.catalog()?, pack);
    // Resuming writes to the recent list, so it is done on a copy.
    let flash = &mut MemoryFlash(copy.saves);
    let mut saves = Saves::open(flash)?;
    let mut saved = Vec::new();
    for key in Vec::from_iter(saves.keys()) {
        let read = saves.resume(flash, key).and_then(|setup| {
            Ok((setup, saves.events(flash)?.collect::<Result<Vec<_>, SaveError>>()?))
        });
        saved.push(match read {
            Ok((setup, events)) => {
                let mut game = SavedGame::of(&setup, &events, games.find(&setup));
                game.record.iter_mut().for_each(|record| record.resigned = saves.notes().resigned);
                game
            }
            Err(error) => {
                let reason = Some(error.to_string());
                SavedGame { name: games.name(key), reason, ..SavedGame::default() }
            }
        });
    }
    if let Some(folder) = &args.export {
        saved.iter_mut().try_for_each(|game| game.export(folder))?;
    }
    let mut text = String::new();
    saved.iter().try_for_each(|game| writeln!(text, "{}", game.line()))?;
    let text = if saved.is_empty() { "there is no saved game" } else { &text };
    args.report.print(&json!({ "games": saved }), text)
}

/// Where the rules of a saved game are looked for.
struct Games {
    catalog: Catalog,
    packed: Option<Vec<Source>>,
}

impl Games {
    fn new(catalog: Catalog, pack: Option<PackBytes>) -> Self {
        // A damaged pack is when the moves are wanted most, so it only lacks games.
        let sources = |pack: PackBytes| Source::read_all(&pack).into_iter().flatten().flatten();
        Self { catalog, packed: pack.map(|pack| sources(pack).collect()) }
    }

    fn find(&self, setup: &Setup) -> Result<Entry> {
        let Some(packed) = &self.packed else {
            return Ok(self.catalog.load_packed(&setup.name)?);
        };
        let source = packed.iter().find(|source| GameKey::of(&source.name) == setup.key);
        Ok(self.catalog.rebuild(source.context("the pack does not have it")?.clone())?)
    }

    fn name(&self, key: GameKey) -> String {
        let packed = self.packed.iter().flatten().map(|source| source.name.clone());
        let mut names = packed.chain(Catalog::bundled().map(String::from));
        names.find(|name| GameKey::of(name) == key).unwrap_or_else(|| "an unknown game".into())
    }
}

impl SavedGame {
    fn of(setup: &Setup, events: &[Event], entry: Result<Entry>) -> Self {
        let rules_changed = entry.as_ref().is_ok_and(|it| it.rules_hash() != setup.rules_hash);
        let (record, reason) = match entry.and_then(|it| Record::replayed(setup, events, &it)) {
            Ok(record) => (record, None),
            Err(error) => (Record::new(setup, events), Some(headline(error))),
        };
        Self {
            name: record.game.clone(),
            plies: record.plies(),
            resumes: reason.is_none(),
            legal_plies: record.legal_plies(),
            rules_changed,
            reason,
            file: None,
            record: Some(record),
        }
    }

    fn export(&mut self, folder: &Path) -> Result<()> {
        let Some(record) = &self.record else { return Ok(()) };
        self.file = Some(record.write_into(folder, &self.name)?.display().to_string());
        Ok(())
    }

    fn line(&self) -> String {
        let Self { name, plies, legal_plies, .. } = self;
        let rules = if self.rules_changed { " under changed rules" } else { "" };
        let state = match &self.reason {
            Some(reason) => format!("does not resume: {reason}"),
            None if legal_plies < plies => format!("resumes after ply {legal_plies}{rules}"),
            None => format!("resumes{rules}"),
        };
        let file = self.file.as_ref().map(|file| format!("; written to {file}"));
        let unit = if *plies == 1 { "ply" } else { "plies" };
        format!("{name}: {plies} {unit}; {state}{}", file.unwrap_or_default())
    }
}
