//! Horizontal influence: ludemes that two games share although their common ancestor lacked them.

use serde::Serialize;

use super::FamilyTree;
use super::ancestry::Character;

/// A link needs so many ludemes, which make up so much of the game that receives them.
const MIN_LUDEMES: usize = 2;
const MIN_STRENGTH: f64 = 0.2;

/// A likeness between two branches that descent does not explain.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// The game in whose branch the ludemes seem older.
    pub from: String,
    /// The game that may have borrowed them.
    pub to: String,
    /// The share of the borrower's telling ludemes that they are, weighted by rarity.
    pub strength: f64,
    /// The ludemes, the most telling first.
    pub ludemes: Vec<String>,
}

/// A tree, and for each telling ludeme the chance that each of its nodes had it.
pub(super) struct History<'a> {
    pub tree: &'a FamilyTree,
    pub ludemes: &'a [String],
    pub characters: &'a [Character],
    pub chances: &'a [Vec<f64>],
}

impl History<'_> {
    /// The strongest link into each game.
    pub fn influences(&self) -> Vec<Influence> {
        let lineage = &self.tree.lineage;
        let mut strongest: Vec<Option<Influence>> = vec![None; lineage.leaves];
        for (ancestor, fork) in lineage.nodes.iter().enumerate() {
            let Some(children) = fork.children else { continue };
            let [ones, others] = children.map(|child| &lineage.nodes[child].games);
            for pair in ones.iter().flat_map(|&one| others.iter().map(move |&other| [one, other])) {
                if let Some((to, link)) = self.link(pair, ancestor)
                    && strongest[to].as_ref().is_none_or(|best| link.strength > best.strength)
                {
                    strongest[to] = Some(link);
                }
            }
        }
        let mut influences = Vec::from_iter(strongest.into_iter().flatten());
        influences.sort_by(|one, other| other.strength.total_cmp(&one.strength));
        influences
    }

    /// The borrower and the link, if there is one between two games with this latest ancestor.
    fn link(&self, games: [usize; 2], ancestor: usize) -> Option<(usize, Influence)> {
        let of_game = |game: usize| {
            (0..self.ludemes.len()).filter(move |&it| self.characters[it].is_present[game])
        };
        let is_unexplained = |&it: &usize| {
            self.characters[it].is_present[games[1]] && self.chances[it][ancestor] < 0.5
        };
        let shared = Vec::from_iter(of_game(games[0]).filter(is_unexplained));
        let age = |game: usize| {
            let parent = self.tree.lineage.nodes[game].parent.unwrap_or(game);
            shared.iter().map(|&it| self.chances[it][parent]).sum::<f64>()
        };
        let [from, to] = if age(games[0]) >= age(games[1]) { games } else { [games[1], games[0]] };
        let rarity = |it: usize| -self.characters[it].frequency.ln();
        let strength =
            shared.iter().copied().map(rarity).sum::<f64>() / of_game(to).map(rarity).sum::<f64>();
        (shared.len() >= MIN_LUDEMES && strength >= MIN_STRENGTH).then(|| {
            let ludemes = shared.iter().map(|&it| self.ludemes[it].clone()).collect();
            let [from, to_name] = [from, to].map(|game| self.tree.games[game].clone());
            (to, Influence { from, to: to_name, strength, ludemes })
        })
    }
}
