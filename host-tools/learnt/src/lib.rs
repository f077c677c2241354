//! Finds what was learnt about a game: what comes with pocketlud, and what this computer keeps.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow};
use pocketlud_catalog::Entry;
use pocketlud_learning::Learnt;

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

/// The same, with what earlier packs held.
pub fn read_with(entry: &Entry, carried: &Carried) -> Result<Learnt> {
    let mut learnt = Learnt::default();
    layers(entry, carried).into_iter().try_for_each(|layer| layer.map(|it| learnt.update(it)))?;
    Ok(learnt)
}

/// What each place has for a game, the most trusted last.
///
/// What was learnt before its rules were corrected still counts, but for tables and puzzles,
/// which are exact.
fn layers(entry: &Entry, carried: &Carried) -> Vec<Result<Learnt>> {
    let current = entry.rules_hash();
    let places: [&dyn Fn(u64) -> Result<Learnt>; 3] = [
        &|rules| Ok(shipped(rules)),
        &|rules| Ok(carried.get(&rules).cloned().unwrap_or_default()),
        &|rules| read_kept(entry, rules),
    ];
    let in_place = |read: &dyn Fn(u64) -> Result<Learnt>| {
        let former = entry
            .info
            .corrects
            .iter()
            .map(|&rules| read(rules).map(|it| it.without_table().without_puzzles()));
        Vec::from_iter(former.chain([read(current)]))
    };
    places.into_iter().flat_map(in_place).collect()
}

/// What came with the program for these rules.
pub fn shipped(rules: u64) -> Learnt {
    let mut learnt = Learnt::default();
    SHIPPED
        .iter()
        .filter_map(|file| Learnt::from_file(file, rules).ok())
        .for_each(|it| learnt.add(it));
    learnt
}

fn read_kept(entry: &Entry, rules: u64) -> Result<Learnt> {
    path_of(rules).map_or(Ok(Learnt::default()), |path| read_file(entry, rules, &path))
}

/// What a file has about a game with these `rules`, or nothing if there is no such file.
pub fn read_file(entry: &Entry, rules: u64, path: &Path) -> Result<Learnt> {
    let learnt = match fs::read(path) {
        Ok(file) => Learnt::from_file(&file, rules).map_err(anyhow::Error::from),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Learnt::default()),
        Err(error) => Err(error.into()),
    };
    learnt.map_err(|error| {
        let (path, name) = (path.display(), &entry.name);
        anyhow!("{path}: {error}\nhelp: it holds what was learnt about {name}; delete it, and learn or solve again")
    })
}

/// The game, with what is kept for it.
pub fn recall(mut entry: Entry) -> Result<Entry> {
    let learnt = read(&entry)?;
    if !learnt.is_empty() {
        entry.compiled.set_learnt(learnt.to_bytes());
    }
    Ok(entry)
}

/// All that can be read about a game. A damaged file is told to `on_damage`, and costs only itself.
pub fn gather(entry: &Entry, carried: &Carried, on_damage: impl Fn(anyhow::Error)) -> Learnt {
    let mut learnt = Learnt::default();
    for layer in layers(entry, carried) {
        layer.map_or_else(&on_damage, |layer| learnt.update(layer));
    }
    learnt
}
