//! `pocketlud sim`

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use pocketlud_agents::Profile;
use pocketlud_builder::{PackBytes, PackWriter};
use pocketlud_catalog::Variant;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::pack::{Label, Pack};
use pocketlud_simulator::{Config, KEYS, SaveFile, Script, Simulator};

use crate::flags::{LudiiFlag, VariantFlags};
use crate::packing::bundled_games;
use crate::terminal;

/// How many times more levels 5 to 7 search with this machine's profile.
const HOST_SPEED: u32 = 30;

#[derive(Parser)]
pub struct Args {
    /// The game to open: a bundled name, a description's path, or a game of --ludii or --pack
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
    let (pack, game) = match &args.pack {
        Some(path) => read_pack(path, args.game.as_deref())?,
        None => build_pack(args)?,
    };
    let has_window = args.screenshot.is_none();
    let saves = args.saves.clone().or_else(|| has_window.then(default_saves).flatten());
    let mut config = Config {
        seed: args
            .seed
            .unwrap_or_else(|| if has_window { RandomState::new().hash_one(()) } else { 1 }),
        saves: saves.as_deref().map(SaveFile::open).transpose()?.unwrap_or_default(),
        game,
        ..Config::default()
    };
    if args.profile == Profile::Host {
        config.memory_words += Profile::Host.arena_words();
        config.speed = HOST_SPEED;
    }
    let mut handheld = Simulator::switch_on(pack, config);
    if !has_window || args.keys.is_some() {
        handheld.settle();
        handheld.run(&args.keys.clone().unwrap_or_default());
    }
    match &args.screenshot {
        Some(path) => File::create(path)
            .and_then(|file| handheld.picture().write_png(file))
            .with_context(|| format!("{}: cannot write the screenshot", path.display())),
        None => show(&mut handheld),
    }
}

fn show(handheld: &mut Simulator) -> Result<()> {
    handheld.show(|| terminal::note(KEYS)).map_err(|error| {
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
fn read_pack(path: &Path, game: Option<&str>) -> Result<(PackBytes, Option<String>)> {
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

/// The bundled games, with the one that was asked for in place of any of its name.
fn build_pack(args: &Args) -> Result<(PackBytes, Option<String>)> {
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    if args.game.is_none() && variant != Variant::default() {
        bail!("--option and --ruleset need a game");
    }
    let chosen = args.game.as_deref().map(|game| catalog.load(game, &variant)).transpose()?;
    let name = chosen.as_ref().map(|entry| entry.name.clone());
    let others = bundled_games()?.into_iter().filter(|other| Some(&other.name) != name.as_ref());
    let mut writer = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
    for entry in chosen.into_iter().chain(others) {
        crate::learnt::recall(entry)?.add_to(&mut writer)?;
    }
    Ok((writer.finish(), name))
}
