//! Which games `--bundled` and `--library` offer to a pack, and in what order.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use pocketlud_arena::parallel;
use pocketlud_catalog::{Catalog, Entry, Error, Source, Variant};
use pocketlud_packer::Named;

use crate::progress;

pub struct Selection {
    pub bundled: Vec<Named<Source>>,
    pub library: Vec<Named<Source>>,
}

impl Selection {
    /// Reads the collections that are wanted, and keeps the games of `families`, if any are named.
    pub fn of(
        catalog: &Catalog,
        bundled: bool,
        library: bool,
        families: &[String],
    ) -> Result<Self> {
        let own =
            Catalog::bundled().filter(|_| bundled).map(|name| (name.into(), catalog.find(name)));
        let names = if library { catalog.library().games() } else { Vec::new() };
        let read = |name: String| {
            let source = catalog.library().find_game(&name).map_err(Error::from);
            (name, source)
        };
        let mut selection = Self { bundled: own.collect(), library: parallel::map(names, read) };
        if !families.is_empty() {
            selection.keep(catalog, families)?;
        }
        Ok(selection)
    }

    /// A game that cannot be read may be of any family, so it stays, to be reported.
    fn keep(&mut self, catalog: &Catalog, families: &[String]) -> Result<()> {
        let families = Vec::from_iter(families.iter().map(|family| family.to_lowercase()));
        let classes_of = |(_, source): &Named<Source>| {
            let info = catalog.describe(source.as_ref().ok()?, &Variant::default()).ok()?;
            Some(Vec::from_iter(info.classes().map(str::to_lowercase)))
        };
        let mut known = BTreeSet::new();
        for games in [&mut self.bundled, &mut self.library] {
            let classes = parallel::map(games.iter(), classes_of);
            known.extend(classes.iter().flatten().flatten().cloned());
            let is_wanted =
                |classes: &Vec<String>| classes.iter().any(|class| families.contains(class));
            let mut wanted = classes.iter().map(|classes| classes.as_ref().is_none_or(is_wanted));
            games.retain(|_| wanted.next() == Some(true));
        }
        for family in &families {
            ensure!(
                known.contains(family),
                "no game is of the family `{family}`\nhelp: the families are {}",
                Vec::from_iter(known).join(", ")
            );
        }
        Ok(())
    }
}

/// Compiles the games on all cores, under a bar.
pub fn build(catalog: &Catalog, games: Vec<Named<Source>>) -> Vec<Named<Entry>> {
    let bar = progress::bar("games compiled", games.len());
    let build = |(name, source): Named<Source>| {
        let entry = source.and_then(|source| catalog.build(source, &Default::default()));
        let entry = entry.map(Entry::taught);
        bar.inc(1);
        (name, entry)
    };
    let built = parallel::map(games, build);
    bar.finish_and_clear();
    built
}

/// The variants of `games`, each of which learns what tells it from them.
pub fn variants<'a>(
    catalog: &Catalog,
    games: impl IntoIterator<Item = &'a mut Entry>,
) -> Vec<Entry> {
    let games = Vec::from_iter(games);
    let bar = progress::bar("games' variants compiled", games.len());
    let variants = parallel::map(games, |usual| {
        let variants = Vec::from_iter(catalog.variants(usual).into_iter().map(Entry::taught));
        bar.inc(1);
        variants
    });
    bar.finish_and_clear();
    variants.into_iter().flatten().collect()
}

/// Those of `games` that compiled.
pub fn compiled(games: &mut [Named<Entry>]) -> impl Iterator<Item = &mut Entry> {
    games.iter_mut().filter_map(|(_, entry)| entry.as_mut().ok())
}
