//! `pocketlud sim`

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use pocketlud_agents::Profile;
use pocketlud_builder::{PackBytes, PackWriter};
use pocketlud_catalog::{Entry, Variant};
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::pack::{Label, Pack};
use pocketlud_firmware::saves::{Notes, Saves};
use pocketlud_simulator::{Config, SaveFile, Script, Simulator};

use crate::flags::{LudiiFlag, VariantFlags};
use crate::packing::{bundled_games, has_extension};
use crate::record::Record;

#[derive(Parser)]
pub struct Args {
    /// The game to open: a bundled name, a description's path, a game of --ludii or --pack, or a
    /// record (.json)
    game: Option<String>,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    /// Run the games of a UF2 from `pocketlud pack`, instead of the bundled ones
    #[arg(long, value_name = "FILE.uf2", conflicts_with_all = ["options", "ruleset"])]
    pack: Option<PathBuf>,
    /// Press these first, as in "a down*2 a wait:500 click:120:64"
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,
    /// Write the screen to this file after the keys, and open no window
    #[arg(long, value_name = "PNG", value_parser = crate::packing::output(&["png"]))]
    screenshot: Option<PathBuf>,
    /// Write all that the screen shows during the keys as an animated PNG, and open no window
    #[arg(long, value_name = "PNG", requires = "keys", value_parser = crate::packing::output(&["png"]))]
    animation: Option<PathBuf>,
    /// Decides the dice and the computer's play [default: 1 for a screenshot, else random]
    #[arg(long)]
    seed: Option<u64>,
    /// Keep saves in this file [default: none for a screenshot, else one in your data folder]
    #[arg(long, value_name = "FILE", env = "POCKETLUD_SAVES")]
    saves: Option<PathBuf>,
    /// `host` gives the computer more memory, and levels 5 to 7 more search, than the handheld has
    #[arg(long, default_value = "device", value_name = "device|host")]
    profile: Profile,
}

impl Args {
    /// What `pocketlud sim` alone would have.
    pub fn from_environment() -> Self {
        Self::parse_from(["pocketlud sim"])
    }
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.game.as_ref().filter(|game| has_extension(game, "json"));
    let record = record.map(|path| Record::read(path.as_ref())).transpose()?;
    let (pack, game) = match &args.pack {
        Some(path) => read_pack(path, record.as_ref().map(|it| &it.game).or(args.game.as_ref()))?,
        None => build_pack(chosen_game(args, record.as_ref())?)?,
    };
    let has_window = args.screenshot.is_none() && args.animation.is_none();
    let file = args.saves.clone().or_else(|| has_window.then(default_saves).flatten());
    let saves = match record.zip(game.as_ref()) {
        Some((record, name)) => {
            saves_with(&record, name).with_context(|| args.game.clone().unwrap_or_default())?
        }
        None => file.as_deref().map(SaveFile::open).transpose()?.unwrap_or_default(),
    };
    let config = Config {
        seed: args
            .seed
            .unwrap_or_else(|| if has_window { RandomState::new().hash_one(()) } else { 1 }),
        saves,
        game,
        ..Config::of(args.profile)
    };
    let mut handheld = Simulator::switch_on(pack, config);
    if !has_window || args.keys.is_some() {
        handheld.settle();
        if args.animation.is_some() {
            handheld.start_filming();
        }
        handheld.run(&args.keys.clone().unwrap_or_default());
    }
    if let Some(path) = &args.animation {
        let written = File::create(path).and_then(|file| handheld.write_film(file));
        written.with_context(|| format!("{}: cannot write the animation", path.display()))?;
    }
    if let Some(path) = &args.screenshot {
        let written = File::create(path).and_then(|file| handheld.picture().write_png(file));
        written.with_context(|| format!("{}: cannot write the screenshot", path.display()))?;
    }
    if has_window { show(&mut handheld) } else { Ok(()) }
}

/// Flash with one game alone, so that looking at a record replaces no save.
fn saves_with(record: &Record, name: &str) -> Result<SaveFile> {
    let ((setup, events), mut flash) = (record.to_save(name)?, SaveFile::default());
    let mut saves = Saves::open(&mut flash)?;
    saves.start(&mut flash, &setup)?;
    events.into_iter().try_for_each(|event| saves.append(&mut flash, event))?;
    saves.set_notes(&mut flash, Notes { resigned: record.resigned, ..Notes::default() })?;
    Ok(flash)
}

fn show(handheld: &mut Simulator) -> Result<()> {
    handheld.show().map_err(|error| {
        anyhow!(
            "{error}\nhelp: with no display, press buttons from a script and save the screen:\n  \
             pocketlud sim chess --keys \"a a a\" --screenshot chess.png\n\
             help: `pocketlud --help` lists the other commands"
        )
    })
}

fn default_saves() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("pocketlud").join("saves.bin"))
}

/// The pack in a file, and the name that it has for `game`.
fn read_pack(path: &Path, game: Option<&String>) -> Result<(PackBytes, Option<String>)> {
    let place = || path.display().to_string();
    let bytes = crate::packing::read_pack(path)?;
    let pack = Pack::open(&bytes, IMAGE_VERSION as u16).with_context(place)?;
    let Some(game) = game else { return Ok((bytes, None)) };
    let is_wanted = |label: &Label| label.name == game || label.title.eq_ignore_ascii_case(game);
    let label = pack.entries().filter_map(|entry| entry.label().ok()).find(is_wanted);
    let missing = || format!("{}: there is no game called `{game}` in this pack", place());
    let name = label.with_context(missing)?.name.to_owned();
    Ok((bytes, Some(name)))
}

fn chosen_game(args: &Args, record: Option<&Record>) -> Result<Option<Entry>> {
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    Ok(Some(match (record, &args.game) {
        (Some(Record { loaded_as: Some(naming), .. }), _) => {
            catalog.load(&naming.game, &naming.variant())?
        }
        (Some(record), _) => catalog
            .load_packed(&record.game)
            .context("the record's game is not at hand: pass --ludii or --pack")?,
        (None, Some(game)) => catalog.load(game, &variant)?,
        (None, None) if variant == Variant::default() => return Ok(None),
        (None, None) => bail!("--option and --ruleset need a game"),
    }))
}

/// The bundled games, with the `chosen` one in place of any other of its name.
fn build_pack(chosen: Option<Entry>) -> Result<(PackBytes, Option<String>)> {
    let (name, mut games) = (chosen.as_ref().map(|entry| entry.name.clone()), bundled_games()?);
    if let Some(chosen) = chosen {
        let is_same =
            |it: &Entry| it.name == chosen.name && it.source.text() == chosen.source.text();
        if !games.iter().any(|it| is_same(it) && it.rules_hash() == chosen.rules_hash()) {
            games.retain(|it| {
                it.name != chosen.name && it.kinship.parent.as_ref() != Some(&chosen.name)
            });
            games.push(chosen);
        }
    }
    let mut writer = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
    for entry in games {
        crate::learnt::recall(entry)?.add_to(&mut writer)?;
    }
    Ok((writer.finish(), name))
}
