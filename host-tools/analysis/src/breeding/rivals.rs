//! The known games, which a new one must not play like.

use std::sync::OnceLock;

use pocketlud_arena::parallel;
use pocketlud_catalog::{Catalog, Error, Source, Variant};
use pocketlud_compiler::{Settings, compile};

use super::behaviour::{Behaviour, Outing};
use super::{Clock, Late};
use crate::{Known, Relatives, Specimen};

/// A library is too large to play, so only so many of a game's nearest relatives in it are.
const RELATIVES: usize = 24;

/// A known game, which is played when it is first needed.
pub(super) struct Rival {
    name: String,
    source: Source,
    variant: Variant,
    played: OnceLock<Option<Behaviour>>,
}

impl Rival {
    pub fn new(name: &str, source: Source, variant: Variant) -> Self {
        Self { name: name.to_owned(), source, variant, played: OnceLock::new() }
    }

    /// Its behaviour, unless it cannot be played.
    fn played(&self, catalog: &Catalog) -> Option<&Behaviour> {
        let settings = Settings { variant: self.variant.clone(), ..Settings::default() };
        let play = || {
            let compiled = compile(&self.source, catalog.library(), &settings)?;
            let game = compiled.game();
            Ok::<_, Error>(Outing::of(game).map(|it| it.behaviour(&game)))
        };
        self.played.get_or_init(|| Error::contain(&self.name, play).ok().flatten()).as_ref()
    }
}

/// The one of `rivals` that plays most like `behaviour`, and its distance.
pub(super) fn nearest<'a>(
    rivals: &[&'a Rival],
    behaviour: &Behaviour,
    catalog: &Catalog,
    is_late: Clock<'_>,
) -> Result<Option<(&'a str, f32)>, Late> {
    let distance = |rival: &&'a Rival| {
        Late::check(is_late)?;
        Ok(rival.played(catalog).map(|theirs| (&*rival.name, theirs.distance(behaviour))))
    };
    let distances = parallel::try_map(rivals.iter(), distance)?;
    Ok(distances.into_iter().flatten().min_by(|one, other| one.1.total_cmp(&other.1)))
}

/// The games of the user's Ludii.
pub(super) struct Library {
    known: Known,
    rivals: Vec<Rival>,
}

impl Library {
    pub fn read(catalog: &Catalog) -> Self {
        let known = Known::read(catalog);
        let rival =
            |game: &Specimen| Rival::new(game.name(), game.source.clone(), Variant::default());
        Self { rivals: known.games().iter().map(rival).collect(), known }
    }

    /// Those whose rules are nearest to a description's.
    pub fn relatives(&self, source: Source, catalog: &Catalog) -> Vec<&Rival> {
        let Ok(game) = Specimen::read(source, catalog, &Variant::default()) else { return vec![] };
        let nearest = Relatives::of(&game, &self.known, RELATIVES).nearest;
        self.rivals.iter().filter(|rival| nearest.iter().any(|it| it.name == rival.name)).collect()
    }
}
