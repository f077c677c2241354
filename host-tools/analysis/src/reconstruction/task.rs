//! Finding the variant that is incomplete, and reading it.

use pocketlud_arena::seed::Random;
use pocketlud_language::{Description, Source, Variant};
use rand::SeedableRng;

use super::Search;
use super::evidence::Evidence;
use super::partial::{Draft, Partial, hole_of};
use crate::kinship::descendants;
use crate::{Error, Specimen};

/// Of more combinations of alternatives, so many are drawn at random.
pub(super) const MAX_DRAFTS: usize = 64;

/// A partial description in the variant that is to be completed.
pub(super) struct Task<'a> {
    pub partial: Partial<'a>,
    pub variant: Variant,
    /// The ruleset or option that was chosen for the user.
    pub chosen: Option<String>,
    /// The drafts that can be expanded, of which there is at least one.
    pub drafts: Vec<(Draft, Specimen)>,
    pub evidence: Evidence,
}

impl<'a> Task<'a> {
    pub fn read(source: &'a Source, search: &Search<'_>) -> Result<Self, Error> {
        let mut partial = Partial::parse(source)?;
        let outline = Source::new(source.name(), partial.outline());
        let expand = |variant: &Variant| {
            Description::expand(&outline, search.catalog.library(), variant).ok()
        };
        let found = variants(expand(search.variant).as_ref(), search.variant).into_iter().find_map(
            |(chosen, variant)| {
                let outline = expand(&variant)?;
                let words = descendants(outline.game()).filter_map(|node| hole_of(node.word()?));
                let open = Vec::from_iter(words);
                (!open.is_empty()).then_some((chosen, variant, open))
            },
        );
        let (chosen, variant) = match found {
            Some((chosen, variant, open)) => {
                partial.settle_options_but(&open);
                (chosen, variant)
            }
            None => (None, search.variant.clone()),
        };

        let (mut drafts, mut failure) = (Vec::new(), None);
        for draft in partial.drafts(MAX_DRAFTS, &mut Random::seed_from_u64(search.seed)) {
            match Specimen::read(Source::new(source.name(), &draft.text), search.catalog, &variant)
            {
                Ok(game) => drafts.push((draft, game)),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        if let Some(failure) = failure.filter(|_| drafts.is_empty()) {
            return Err(failure);
        }
        let evidence = Evidence::of(source, &drafts[0].1.description);
        Ok(Self { partial, variant, chosen, drafts, evidence })
    }

    /// The first draft, which stands for all where the alternatives do not matter.
    pub fn game(&self) -> &Specimen {
        &self.drafts[0].1
    }
}

/// Where to look for what is missing: in the rulesets that are marked incomplete, in the variant
/// that was asked for, and then in each item of an option.
fn variants(outline: Option<&Description>, asked: &Variant) -> Vec<(Option<String>, Variant)> {
    let Some(outline) = outline.filter(|_| asked.ruleset.is_none()) else {
        return vec![(None, asked.clone())];
    };
    // A ruleset is chosen by its items, as an empty one may have the same name.
    let with = |name: &str, items: &[String]| {
        let variant = Variant { options: [items, &asked.options].concat(), ruleset: None };
        (Some(name.trim_start_matches("Ruleset/").to_owned()), variant)
    };
    let rulesets = outline.rulesets().iter().filter(|ruleset| {
        !ruleset.options.is_empty() && ruleset.name.to_lowercase().contains("incomplete")
    });
    let marked = rulesets.map(|ruleset| with(&ruleset.name, &ruleset.options));
    let items = outline.options().iter().flat_map(|option| {
        option.items.iter().map(|item| format!("{}/{}", option.name, item.name))
    });
    let mut variants = Vec::from_iter(marked);
    // Options of the user's own that leave something open come before any ruleset.
    variants
        .insert(if asked.options.is_empty() { variants.len() } else { 0 }, (None, asked.clone()));
    variants.extend(items.map(|item| with(&item, std::slice::from_ref(&item))));
    variants
}
