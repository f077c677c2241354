//! A game's variants, which the handheld offers where a new game is set up.

use pocketlud_compiler::Settings;

use crate::catalog::hyphenated;
use crate::{Catalog, Entry, Footprint, Variant};

/// The most beside the usual one.
const MAX_VARIANTS: usize = 8;

/// How a game stands to its variants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kinship {
    /// The name of the game that it is a variant of.
    pub parent: Option<String>,
    /// What tells it from the others, in a word or two.
    pub choice: String,
    /// Whether it plays with what was learnt about its parent.
    pub borrows: bool,
}

impl Catalog {
    /// The rulesets of a game, or else each other item of its options, as far as they fit the handheld.
    ///
    /// `usual` learns what tells it from them.
    pub fn variants(&self, usual: &mut Entry) -> Vec<Entry> {
        let (mut variants, mut rules) = (Vec::new(), vec![usual.rules_hash()]);
        for (choice, variant) in choices(usual) {
            if variants.len() == MAX_VARIANTS {
                break;
            }
            let built =
                self.build(usual.source.clone(), &Settings { variant, ..Settings::default() });
            let Some(mut entry) =
                built.ok().filter(|it| Footprint::of(&it.compiled).misfit().is_none())
            else {
                continue;
            };
            if rules.contains(&entry.rules_hash()) {
                continue;
            }
            rules.push(entry.rules_hash());
            let equipment = |it: &Entry| {
                it.compiled.description().game().find("equipment").map(ToString::to_string)
            };
            // With dice nothing exact is learnt, and a judgement of the same board still serves.
            let borrows =
                equipment(&entry) == equipment(usual) && entry.compiled.game().has_chance();
            (entry.name, entry.info.title) =
                (format!("{}-{}", usual.name, hyphenated(&choice)), usual.info.title.clone());
            entry.kinship = Kinship { parent: Some(usual.name.clone()), choice, borrows };
            variants.push(entry);
        }
        usual.kinship.choice = match usual.compiled.description().options() {
            [only] if !variants.is_empty() => only.items[only.selected].name.clone(),
            _ => String::new(),
        };
        variants
    }

    /// A game and then its variants, ready for a pack.
    pub fn with_variants(&self, mut usual: Entry) -> Vec<Entry> {
        let variants = self.variants(&mut usual);
        [usual].into_iter().chain(variants).map(Entry::taught).collect()
    }

    /// A game or one of its variants, by the name that a pack gives it.
    pub fn load_packed(&self, name: &str) -> Result<Entry, crate::Error> {
        self.load(name, &Variant::default()).or_else(|error| {
            let parents = name
                .rmatch_indices('-')
                .filter_map(|(at, _)| self.load(&name[..at], &Variant::default()).ok());
            parents
                .flat_map(|mut parent| self.variants(&mut parent))
                .find(|it| it.name == name)
                .ok_or(error)
        })
    }
}

fn choices(game: &Entry) -> Vec<(String, Variant)> {
    let description = game.compiled.description();
    let rulesets = description.rulesets().iter().filter(|ruleset| !ruleset.options.is_empty()).map(
        |ruleset| {
            let name =
                ruleset.name.trim_start_matches("Ruleset/").split(" (").next().unwrap_or_default();
            (name.to_owned(), Variant { ruleset: Some(ruleset.name.clone()), options: Vec::new() })
        },
    );
    let options = description.options();
    let items = options.iter().flat_map(|option| {
        option.items.iter().map(move |item| {
            let is_clear = options.len() == 1
                || item.name.len() > 3 && item.name.contains(char::is_alphabetic);
            let name = if is_clear {
                item.name.clone()
            } else {
                format!("{} {}", item.name, option.name.to_lowercase())
            };
            (
                name,
                Variant { options: vec![format!("{}/{}", option.name, item.name)], ruleset: None },
            )
        })
    });
    Some(Vec::from_iter(rulesets)).filter(|it| it.len() > 1).unwrap_or_else(|| items.collect())
}
