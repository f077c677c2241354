//! Where this computer keeps what was prepared for each game, and how that gets into a pack.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fmt, fs, io};

use anyhow::{Context, Result, anyhow};
use pocketlud_arena::guard;
use pocketlud_builder::PackWriter;
use pocketlud_catalog::Entry;
use pocketlud_device::Board;
use pocketlud_engine::Concept;
use pocketlud_learning::{Learnt, Request, Study, learn, solve};
use serde::Serialize;

use crate::flags::warn;
use crate::packing::write_file;
use crate::progress;

/// A pack builds no table for a game with a larger board, since it is hardly ever small.
const MAX_SITES: usize = 16;
/// A pack builds no more databases than this, since each takes seconds.
const MAX_DATABASES: usize = 2;
/// With less room than this, no table is worth the time to build it.
const MIN_TABLE_BYTES: usize = 1024;

/// The files of `host-tools/learnt`.
const SHIPPED: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/learnt.rs"));

/// The file of a game. Rules that differ at all have another, whatever they are called.
pub fn path(entry: &Entry) -> Result<PathBuf> {
    path_of(entry.rules_hash())
}

fn path_of(rules: u64) -> Result<PathBuf> {
    let named = env::var_os("POCKETLUD_LEARNT").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::data_dir()?.join("pocketlud").join("learnt"));
    let folder = named.map(PathBuf::from).or_else(usual);
    let folder = folder.context("there is no folder for what is learnt: set POCKETLUD_LEARNT")?;
    Ok(folder.join(format!("{rules:016x}.learnt")))
}

/// What is known of a game: what came with the program, and what is kept on this computer.
pub fn read(entry: &Entry) -> Result<Learnt> {
    read_with(entry, &Carried::new())
}

/// What earlier packs held of their games, by the hash of the rules.
pub type Carried = BTreeMap<u64, Learnt>;

fn read_with(entry: &Entry, carried: &Carried) -> Result<Learnt> {
    let mut learnt = Learnt::default();
    layers(entry, carried).into_iter().try_for_each(|layer| layer.map(|it| learnt.update(it)))?;
    Ok(learnt)
}

/// What each place has for a game, the most trusted last.
///
/// What was learnt before its rules were corrected still counts, but for tables, which are exact.
fn layers(entry: &Entry, carried: &Carried) -> Vec<Result<Learnt>> {
    let current = entry.rules_hash();
    let places: [&dyn Fn(u64) -> Result<Learnt>; 3] = [
        &|rules| {
            let shipped = SHIPPED.iter().find_map(|file| Learnt::from_file(file, rules).ok());
            Ok(shipped.unwrap_or_default())
        },
        &|rules| Ok(carried.get(&rules).cloned().unwrap_or_default()),
        &|rules| read_kept(entry, rules),
    ];
    let in_place = |read: &dyn Fn(u64) -> Result<Learnt>| {
        let former =
            entry.info.corrects.iter().map(|&rules| read(rules).map(Learnt::without_table));
        Vec::from_iter(former.chain([read(current)]))
    };
    places.into_iter().flat_map(in_place).collect()
}

fn read_kept(entry: &Entry, rules: u64) -> Result<Learnt> {
    let Ok(path) = path_of(rules) else { return Ok(Learnt::default()) };
    let learnt = match fs::read(&path) {
        Ok(file) => Learnt::from_file(&file, rules).map_err(anyhow::Error::from),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Learnt::default()),
        Err(error) => Err(error.into()),
    };
    learnt.map_err(|error| {
        let (path, name) = (path.display(), &entry.name);
        anyhow!("{path}: {error}\nhelp: it holds what was learnt about {name}; delete it, and learn or solve again")
    })
}

/// Adds to what is kept for a game, and gives the file.
pub fn keep(entry: &Entry, newer: Learnt) -> Result<PathBuf> {
    let (path, mut kept) = (path(entry)?, read_kept(entry, entry.rules_hash())?);
    kept.update(newer);
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("{}: cannot be written", path.display()))?;
    write_file(&path, &kept.to_file(entry.rules_hash())).map(|()| path)
}

/// Learns each game, keeps what wins, and gives the names of the games in which anything did.
///
/// A game that cannot be learnt gets a warning.
pub fn study(games: &[Entry], carried: &Carried, study: &Study) -> Result<Vec<String>> {
    let kept = progress::over_games(games, |entry, done| {
        let lesson = learn(&entry.compiled, &read_with(entry, carried)?, study, done)?;
        lesson.kept().map(|won| keep(entry, won.clone()).map(|_| entry.name.clone())).transpose()
    });
    let report = |(entry, kept): (&Entry, Result<_>)| {
        kept.inspect_err(|error| warn(format!("{} was not learnt: {error:#}", entry.name))).ok()?
    };
    Ok(games.iter().zip(kept).filter_map(report).collect())
}

/// The game, with what is kept for it.
pub fn recall(mut entry: Entry) -> Result<Entry> {
    let learnt = read(&entry)?;
    if !learnt.is_empty() {
        entry.compiled.set_learnt(learnt.to_bytes());
    }
    Ok(entry)
}

/// What a pack has of one game beside its rules.
#[derive(Serialize)]
pub struct Packed {
    game: String,
    /// 0 if there was no room.
    bytes: usize,
    seeds: Option<usize>,
}

impl Packed {
    /// The game, unless there was no room for its table.
    pub fn with_table(&self) -> Option<&str> {
        (self.bytes > 0).then_some(&self.game)
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, kb) = (&self.game, self.bytes.div_ceil(1024));
        match self.seeds {
            _ if kb == 0 => write!(formatter, "{game}: there is no room for all that was learnt"),
            Some(seeds) => write!(formatter, "{game}: endings of up to {seeds} seeds, in {kb} KB"),
            None => write!(formatter, "{game}: solved, in {kb} KB"),
        }
    }
}

/// All that can be read about a game. A damaged file is told to `on_damage`, and costs only itself.
fn gather(entry: &Entry, carried: &Carried, on_damage: impl Fn(anyhow::Error)) -> Learnt {
    let mut learnt = Learnt::default();
    for layer in layers(entry, carried) {
        layer.map_or_else(&on_damage, |layer| learnt.update(layer));
    }
    learnt
}

/// The room that the weights and patterns of `games` take. They add more than another game would.
pub fn weights_bytes(games: &[Entry], carried: &Carried) -> usize {
    let weights = games.iter().map(|entry| gather(entry, carried, drop).without_table());
    weights.filter(|weights| !weights.is_empty()).map(|weights| weights.to_bytes().len()).sum()
}

/// Gives the games of a pack what is kept for them, or else a table that is quick to build.
///
/// Tables only take room that the games and their weights have left. Databases come last, as they
/// can be cut to fit.
pub fn add_to_pack(
    pack: &mut PackWriter,
    board: Board,
    games: &[Entry],
    carried: &Carried,
) -> Vec<Packed> {
    let sows = |entry: &Entry| entry.compiled.game().concepts().contains(Concept::Sow);
    let mut games = Vec::from_iter(games.iter().map(|entry| (entry, gather(entry, carried, warn))));
    games.sort_by_cached_key(|&(entry, _)| (sows(entry), !entry.info.starter, &entry.name));
    let (mut packed, mut databases) = (Vec::new(), 0);
    let no_room = |entry: &Entry| Packed { game: entry.name.clone(), bytes: 0, seeds: None };
    games.retain(|(entry, learnt)| {
        let weights = learnt.clone().without_table();
        let fits = weights.is_empty() || pack.set_learnt(&entry.name, &weights.to_bytes());
        packed.extend((!fits).then(|| no_room(entry)));
        fits
    });
    for (entry, mut learnt) in games {
        // One game leaves most of a small flash to the owner's own.
        let room = pack.room_left().min(board.layout().pack.len() * 3 / 8);
        let game = entry.compiled.game();
        let is_quick =
            if sows(entry) { databases < MAX_DATABASES } else { game.board_sites() <= MAX_SITES };
        if is_quick
            && room >= MIN_TABLE_BYTES
            && !learnt.has_table()
            && let Ok(Ok(mut solution)) = guard(|| solve(game, &Request::quick(room), &|_| {}))
            && solution.score.interval()[1] >= 0.0
            && solution.learnt.shrink_to(room)
        {
            databases += usize::from(sows(entry));
            learnt.update(solution.learnt);
        }
        if learnt.has_table() {
            let bytes = learnt.shrink_to(room).then(|| learnt.to_bytes());
            packed.push(match bytes.filter(|bytes| pack.set_learnt(&entry.name, bytes)) {
                Some(bytes) => {
                    Packed { bytes: bytes.len(), seeds: learnt.seeds(), ..no_room(entry) }
                }
                None => no_room(entry),
            });
        }
    }
    packed
}
