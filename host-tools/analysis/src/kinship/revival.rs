//! The ancestors of a family tree, as descriptions that run.

use std::collections::BTreeSet;

use pocketlud_arena::parallel;
use pocketlud_catalog::Catalog;
use serde::Serialize;

use super::blend::{Blend, Conjecture};
use super::{Ancestor, FamilyTree, Known, Specimen};

/// An ancestor as a game that can be played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Revival {
    /// The ludemes that it both has and is likely to have had, as a share of either, by rarity.
    pub agreement: f64,
    /// Its rules.
    #[serde(flatten)]
    pub conjecture: Conjecture,
}

impl FamilyTree {
    /// Gives a [`Revival`] to each ancestor that has a playable descendant.
    ///
    /// The `games` and the `known` are those of [`FamilyTree::of`]. It tells `on_progress` each further share of
    /// the whole that is done.
    pub fn revive(
        &mut self,
        games: &[&Specimen],
        known: &Known,
        catalog: &Catalog,
        seed: u64,
        on_progress: &(dyn Fn(f64) + Sync),
    ) {
        let playable = parallel::map(games, |game| Blend::of(game, catalog, seed));
        let (lineage, share) = (&self.lineage, 1.0 / self.ancestors.len() as f64);
        let revival = |ancestor: &Ancestor, node: usize| {
            let cost = |game: &Specimen| 1.0 - ancestor.agreement(game, known);
            // Of two games that agree as well, the earlier is the better witness.
            let best = |among: &mut dyn Iterator<Item = usize>| {
                let years = |game: usize| games[game].attestation.years;
                among.min_by_key(|&it| (cost(games[it]).to_bits(), years(it).is_none(), years(it)))
            };
            let beneath = |node: usize| lineage.nodes[node].games.iter().copied();
            let base = best(&mut beneath(node).filter(|&game| playable[game].is_some()))?;
            let mut branches = lineage.nodes[node].children?.into_iter();
            let other = branches.find(|&child| beneath(child).all(|game| game != base))?;
            let blend = playable[base].as_ref()?.towards(games[best(&mut beneath(other))?], &cost);
            let (conjecture, game) = blend.written(&format!("Ancestor {}", ancestor.name))?;
            Some(Revival { agreement: ancestor.agreement(&game, known), conjecture })
        };
        parallel::map(self.ancestors.iter_mut().enumerate(), |(index, ancestor)| {
            ancestor.revival = revival(ancestor, lineage.root() - index);
            on_progress(share);
        });
        self.is_revived = true;
    }
}

impl Ancestor {
    fn agreement(&self, game: &Specimen, known: &Known) -> f64 {
        let likely = BTreeSet::from_iter(self.ludemes.iter().map(|it| &it.ludeme));
        let own = BTreeSet::from_iter(&game.ludemes);
        let rarity = |ludeme: &&String| -known.frequency(ludeme).ln();
        let both: f64 = likely.intersection(&own).map(rarity).sum();
        both / likely.union(&own).map(rarity).sum::<f64>()
    }
}
