//! Where this computer keeps what was prepared for each game, and how that gets into a pack.

use std::path::PathBuf;
use std::{env, fmt, fs, io};

use anyhow::{Context, Result, anyhow};
use pocketlud_catalog::Entry;
use pocketlud_device::{Board, PackWriter};
use pocketlud_engine::Concept;
use pocketlud_learning::{Learnt, Request, solve};
use serde::Serialize;

use crate::packing::write_file;

/// A pack builds no table for a game with a larger board, since it is hardly ever small.
const MOST_SITES: usize = 16;
/// A pack builds no more databases than this, since each takes seconds.
const MOST_DATABASES: usize = 2;

/// The file of a game. Rules that differ at all have another, whatever they are called.
pub fn path(entry: &Entry) -> Result<PathBuf> {
    let named = env::var_os("POCKETLUD_LEARNT").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::data_dir()?.join("pocketlud").join("learnt"));
    let folder = named.map(PathBuf::from).or_else(usual);
    let folder = folder.context("there is no folder for what is learnt: set POCKETLUD_LEARNT")?;
    Ok(folder.join(format!("{:016x}.learnt", entry.rules_hash())))
}

/// What is kept for a game, which may be nothing.
pub fn read(entry: &Entry) -> Result<Learnt> {
    let Ok(path) = path(entry) else { return Ok(Learnt::default()) };
    let learnt = match fs::read(&path) {
        Ok(file) => Learnt::from_file(&file, entry.rules_hash()).map_err(anyhow::Error::from),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Learnt::default()),
        Err(error) => Err(error.into()),
    };
    learnt.map_err(|error| {
        let (path, name) = (path.display(), &entry.name);
        anyhow!("{path}: {error}\nhelp: it holds what was learnt about {name}; delete it, and solve again")
    })
}

/// Replaces what is kept for a game.
pub fn write(entry: &Entry, learnt: &Learnt) -> Result<()> {
    let path = path(entry)?;
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("{}: cannot be written", path.display()))?;
    write_file(&path, &learnt.to_file(entry.rules_hash()))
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

impl fmt::Display for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, kb) = (&self.game, self.bytes.div_ceil(1024));
        match self.seeds {
            _ if kb == 0 => write!(formatter, "{game}: there is no room for its table"),
            Some(seeds) => write!(formatter, "{game}: endings of up to {seeds} seeds, in {kb} KB"),
            None => write!(formatter, "{game}: solved, in {kb} KB"),
        }
    }
}

/// Gives the games of a pack what is kept for them, or else a table that is quick to build.
///
/// Tables only take room that the games have left. Databases come last, as they can be cut to fit.
pub fn add_to_pack(pack: &mut PackWriter, board: Board, games: &[Entry]) -> Result<Vec<Packed>> {
    let sows = |entry: &Entry| entry.compiled.game().concepts().contains(Concept::Sow);
    let mut games = Vec::from_iter(games);
    games.sort_by_cached_key(|&entry| (sows(entry), !entry.info.starter, &entry.name));
    let (mut packed, mut databases) = (Vec::new(), 0);
    for entry in games {
        // One game leaves most of a small flash to the owner's own.
        let room = pack.room_left().min(board.layout().pack.len() * 3 / 8);
        let (game, mut learnt) = (entry.compiled.game(), read(entry)?);
        let is_quick =
            if sows(entry) { databases < MOST_DATABASES } else { game.board_sites() <= MOST_SITES };
        if is_quick
            && !learnt.has_table()
            && let Ok(mut solution) = solve(game, &Request::quick(room), &|_| {})
            && solution.score.interval()[1] >= 0.0
            && solution.learnt.shrink_to(room)
        {
            databases += usize::from(sows(entry));
            learnt.update(solution.learnt);
        }
        if !learnt.is_empty() {
            let bytes = learnt.shrink_to(room).then(|| learnt.to_bytes());
            let bytes = bytes.filter(|bytes| pack.set_learnt(&entry.name, bytes));
            let (game, bytes) = (entry.name.clone(), bytes.map_or(0, |bytes| bytes.len()));
            packed.push(Packed { game, bytes, seeds: learnt.seeds() });
        }
    }
    Ok(packed)
}
