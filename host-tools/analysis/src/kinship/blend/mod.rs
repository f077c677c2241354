//! Games that may have existed: one game's rules, changed step by step towards another's.

mod graft;
mod rules;
mod sample;

use std::collections::HashSet;

use pocketlud_arena::{parallel, sort};
use pocketlud_catalog::{Catalog, Info};
use pocketlud_language::{Source, Variant};
use serde::Serialize;

use self::graft::{Graft, recast};
use self::rules::rules_of;
use self::sample::Sample;
use super::Specimen;
use super::genome::hash;
use crate::reconstruction::print::indented;
use crate::tree::Tree;
use crate::words::one_line;

/// The most changes to one game; and for each, the most that are weighed, and that are played.
const STEPS: usize = 6;
const WEIGHED: usize = 100;
const PLAYED: usize = 24;
/// A change that gains less is mere tinkering.
const MIN_GAIN: f64 = 0.005;

/// A game that compiles and plays, made of the rules of two others.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conjecture {
    /// The game whose rules it starts from.
    pub base: String,
    /// The game that its changes come from, if it has any.
    pub donor: Option<String>,
    /// Those changes, in words.
    pub changes: Vec<String>,
    /// Its description, which needs no library.
    pub description: String,
}

/// A game on its way from one to another.
#[derive(Clone)]
pub(super) struct Blend<'a> {
    base: &'a Specimen,
    donor: Option<&'a Specimen>,
    changes: Vec<String>,
    rules: Tree,
    sample: Sample,
    catalog: &'a Catalog,
    seed: u64,
}

impl<'a> Blend<'a> {
    /// A game as it is, if it can be played.
    pub fn of(base: &'a Specimen, catalog: &'a Catalog, seed: u64) -> Option<Self> {
        let rules = rules_of(base.description.game());
        let sample = sample(&rules, catalog, seed)?;
        Some(Self { base, donor: None, changes: Vec::new(), rules, sample, catalog, seed })
    }

    /// Takes rules from `donor` for as long as one lowers the `cost`. Each must leave a sound game
    /// that plays unlike both its parents, and unlike what it was before.
    pub fn towards(&self, donor: &'a Specimen, cost: &(dyn Fn(&Specimen) -> f64 + Sync)) -> Self {
        let theirs = rules_of(donor.description.game());
        let their_sample = sample(&theirs, self.catalog, self.seed);
        let parents = Vec::from_iter([&self.sample].into_iter().chain(&their_sample));
        let theirs = recast(&theirs, &self.rules);
        let (mut blend, mut least, mut refused) = (self.clone(), cost(self.base), HashSet::new());
        for _ in 0..STEPS {
            let grafts = Graft::between(&blend.rules, &theirs, WEIGHED);
            let key = |graft: &Graft<'_>| hash(&(graft.old, graft.new));
            let weigh = |graft| {
                let rules = Graft::on(graft, &blend.rules, &theirs);
                let game = read(&rules, self.catalog).filter(|game| game.concepts.is_some())?;
                Some((cost(&game), graft, rules)).filter(|it| it.0 + MIN_GAIN < least)
            };
            let fresh = grafts.iter().filter(|graft| !refused.contains(&key(graft)));
            let mut offers = Vec::from_iter(parallel::map(fresh, weigh).into_iter().flatten());
            sort::rising(&mut offers, |it| it.0);
            let play = |(index, (cost, graft, rules)): (usize, &(f64, &Graft<'_>, Tree))| {
                let sample = sample(rules, self.catalog, self.seed)?;
                let is_new =
                    parents.iter().chain([&&blend.sample]).all(|it| !sample.plays_like(it));
                (is_new && sample.is_as_sound_as(&parents))
                    .then(|| (index, *cost, graft.in_words(&blend.rules), rules.clone(), sample))
            };
            let Some((index, cost, change, rules, sample)) =
                offers.iter().take(PLAYED).enumerate().find_map(play)
            else {
                break;
            };
            refused.extend(offers[..index].iter().map(|offer| key(offer.1)));
            blend.changes.push(one_line(&change));
            (least, blend.donor, blend.rules, blend.sample) = (cost, Some(donor), rules, sample);
        }
        blend
    }

    /// The blend under this title, and the same read for comparison. It gets no origin.
    pub fn written(mut self, title: &str) -> Option<(Conjecture, Specimen)> {
        let quoted = |text: &str| {
            let is_plain = |letter: char| letter.is_alphanumeric() || " .,:-'/".contains(letter);
            format!("\"{}\"", text.replace(|letter| !is_plain(letter), ""))
        };
        self.rules.children.first_mut()?.set(Tree::value(quoted(title)));
        let game = read(&self.rules, self.catalog)?;
        let (base, donor) = (self.base.name.clone(), self.donor.map(|it| it.name.clone()));
        let mut conjecture =
            Conjecture { base, donor, changes: self.changes, description: String::new() };
        let notice =
            format!("A conjecture, for which there is no evidence: {}.", conjecture.made());
        let class = quoted(&Info::read(&self.base.description).classification);
        let graphics = self.base.description.metadata().and_then(|it| it.find("graphics"));
        let graphics = graphics.map(|it| format!("\n    {}", indented(it, 4))).unwrap_or_default();
        let changes: String = conjecture.changes.iter().map(|it| format!("// {it}\n")).collect();
        conjecture.description = format!(
            "// {}\n{changes}\n{}\n\n(metadata\n    (info {{(classification {class}) (rules {})}}){graphics})\n",
            one_line(&notice),
            indented(game.description.game(), 0),
            quoted(&notice),
        );
        Some((conjecture, game))
    }
}

impl Conjecture {
    /// What it is made of.
    pub(super) fn made(&self) -> String {
        let changes = crate::words::count(self.changes.len(), "change");
        match &self.donor {
            Some(donor) => format!("the rules of {}, with {changes} towards {donor}", self.base),
            None => format!("the rules of {}, unchanged", self.base),
        }
    }
}

fn source(rules: &Tree) -> Source {
    Source::new("blend.lud", rules.to_string())
}

fn read(rules: &Tree, catalog: &Catalog) -> Option<Specimen> {
    let read = || Specimen::read(source(rules), catalog, &Variant::default());
    pocketlud_catalog::Error::contain("blend.lud", read).ok()
}

fn sample(rules: &Tree, catalog: &Catalog, seed: u64) -> Option<Sample> {
    let play = || Ok::<_, crate::Error>(Sample::of(&source(rules), catalog.library(), seed));
    pocketlud_catalog::Error::contain("blend.lud", play).ok()?
}
