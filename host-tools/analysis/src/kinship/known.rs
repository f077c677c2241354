//! The games that others are compared with and completed from.

use std::collections::{HashMap, HashSet};

use pocketlud_arena::{parallel, sort};
use pocketlud_catalog::Catalog;
use pocketlud_language::{Source, Variant};

use super::{Profile, Specimen};
use crate::reconstruction::is_partial;

/// Known games, each in its default variant.
pub struct Known {
    games: Vec<Specimen>,
    pub(crate) profiles: Vec<Profile>,
    /// How many of the games use each ludeme, and each feature.
    ludeme_users: HashMap<String, usize>,
    feature_users: HashMap<u64, usize>,
    mechanisms: HashSet<&'static str>,
    unread: usize,
}

impl Known {
    /// The games of the catalog's Ludii, or the bundled games if it has none.
    pub fn read(catalog: &Catalog) -> Self {
        let (library, variant) = (catalog.library(), Variant::default());
        let mut sources =
            parallel::map(library.games().iter(), |name| library.find_game(name).ok());
        if sources.is_empty() {
            sources.extend(Catalog::bundled().map(|name| catalog.find(name).ok()));
        }
        let listed = sources.len();
        let read = |source: Source| {
            let file = source.name().to_owned();
            pocketlud_catalog::Error::contain(&file, || Specimen::read(source, catalog, &variant))
        };
        let whole = |source: Option<_>| read(source.filter(|it| !is_partial(it))?).ok();
        let games = Vec::from_iter(parallel::map(sources, whole).into_iter().flatten());
        Self { unread: listed - games.len(), ..Self::of(games) }
    }

    fn of(games: Vec<Specimen>) -> Self {
        let (mut ludeme_users, mut feature_users) = (HashMap::new(), HashMap::new());
        for game in &games {
            for ludeme in &game.ludemes {
                *ludeme_users.entry(ludeme.clone()).or_default() += 1;
            }
            for feature in game.genome.features().into_iter().flatten() {
                *feature_users.entry(feature).or_default() += 1;
            }
        }
        let mechanisms = games.iter().flat_map(|game| game.mechanisms.clone()).collect();
        let mut known = Self {
            games,
            profiles: Vec::new(),
            mechanisms,
            ludeme_users,
            feature_users,
            unread: 0,
        };
        known.profiles = parallel::map(&known.games, |game| known.profile(game));
        known
    }

    /// The same, as if the games of these names had never been known.
    #[must_use]
    pub fn without(mut self, names: &[&str]) -> Self {
        if names.is_empty() {
            return self;
        }
        self.games.retain(|game| !names.contains(&game.name()));
        Self { unread: self.unread, ..Self::of(self.games) }
    }

    /// The games, in the order of their names.
    pub fn games(&self) -> &[Specimen] {
        &self.games
    }

    /// How many descriptions were left out, as they cannot be read or are themselves partial.
    pub fn unread(&self) -> usize {
        self.unread
    }

    /// A feature weighs more as fewer games have it: two games that sow are more alike than two
    /// that say `if`.
    pub(crate) fn profile(&self, game: &Specimen) -> Profile {
        Profile::of(game, |feature| {
            let users = self.feature_users.get(&feature).map_or(1, |&users| users);
            (self.games.len().max(1) as f32 / users as f32).ln_1p()
        })
    }

    /// The indices of the other games, the most like this one first.
    pub(crate) fn by_kinship(&self, game: &Specimen, profile: &Profile) -> Vec<usize> {
        let others = (0..self.games.len()).filter(|&other| !self.games[other].is(game));
        let mut others =
            Vec::from_iter(others.map(|other| (profile.kinship(&self.profiles[other]), other)));
        sort::falling(&mut others, |it| it.0);
        others.into_iter().map(|(_, other)| other).collect()
    }

    /// The share of the games that use a ludeme. It is never quite 0 or 1.
    pub(crate) fn frequency(&self, ludeme: &str) -> f64 {
        let users = self.ludeme_users.get(ludeme).map_or(0, |&users| users);
        (users as f64 + 0.5) / (self.games.len() + 1) as f64
    }

    /// Whether a ludeme says how a game plays, as `sow` does and `if` does not.
    pub(crate) fn is_telling(&self, ludeme: &str) -> bool {
        self.mechanisms.contains(ludeme) || !self.ludeme_users.contains_key(ludeme)
    }

    /// Those that are telling come first, and then the rarer.
    pub(crate) fn most_telling_first<'a>(
        &self,
        ludemes: impl Iterator<Item = &'a String>,
    ) -> Vec<String> {
        let mut ludemes = Vec::from_iter(ludemes.cloned());
        ludemes.sort_by_key(|ludeme| (!self.is_telling(ludeme), self.ludeme_users.get(ludeme)));
        ludemes
    }
}
