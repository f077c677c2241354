//! Horizontal influence: ludemes that two games share although their common ancestor lacked them.

use pocketlud_arena::sort;
use serde::Serialize;

use super::FamilyTree;
use super::ancestry::Character;
use crate::Years;

/// A link needs so many ludemes, which make up so much of the game that receives them.
const MIN_LUDEMES: usize = 2;
const MIN_STRENGTH: f64 = 0.2;

/// A likeness between two branches that descent does not explain.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// The game that is attested earlier, or else that in whose branch the ludemes seem older.
    pub from: String,
    /// The game that may have borrowed them.
    pub to: String,
    /// When the first is attested.
    pub from_years: Option<Years>,
    /// When the second is attested.
    pub to_years: Option<Years>,
    /// Whether those dates decide its direction.
    pub is_dated: bool,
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
        let mut strongest: Vec<Option<(usize, Influence)>> = vec![None; lineage.leaves];
        for (ancestor, fork) in lineage.nodes.iter().enumerate() {
            let Some(children) = fork.children else { continue };
            let [ones, others] = children.map(|child| &lineage.nodes[child].games);
            for pair in ones.iter().flat_map(|&one| others.iter().map(move |&other| [one, other])) {
                if let Some(([from, to], link)) = self.link(pair, ancestor)
                    && strongest[to].as_ref().is_none_or(|best| link.strength > best.1.strength)
                {
                    strongest[to] = Some((from, link));
                }
            }
        }
        let lenders = Vec::from_iter(strongest.iter().map(|link| link.as_ref().map(|it| it.0)));
        let links = strongest.into_iter().enumerate();
        let links = links.filter(|(to, _)| !runs_backwards(*to, &lenders, &self.tree.dates));
        let mut influences = Vec::from_iter(links.filter_map(|(_, link)| Some(link?.1)));
        sort::falling(&mut influences, |it| it.strength);
        influences
    }

    /// The lender, the borrower and the link, if there is one between two games with this latest ancestor.
    fn link(&self, games: [usize; 2], ancestor: usize) -> Option<([usize; 2], Influence)> {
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
        let dates = &self.tree.dates;
        let dated =
            dates[games[0]].zip(dates[games[1]]).filter(|(one, other)| one.from != other.from);
        let is_in_order =
            dated.map_or_else(|| age(games[0]) >= age(games[1]), |(one, other)| one < other);
        let [from, to] = if is_in_order { games } else { [games[1], games[0]] };
        let rarity = |it: usize| -self.characters[it].frequency.ln();
        let strength =
            shared.iter().copied().map(rarity).sum::<f64>() / of_game(to).map(rarity).sum::<f64>();
        (shared.len() >= MIN_LUDEMES && strength >= MIN_STRENGTH).then(|| {
            let ludemes = shared.iter().map(|&it| self.ludemes[it].clone()).collect();
            let link = Influence {
                from: self.tree.games[from].clone(),
                to: self.tree.games[to].clone(),
                from_years: dates[from],
                to_years: dates[to],
                is_dated: dated.is_some(),
                strength,
                ludemes,
            };
            ([from, to], link)
        })
    }
}

/// Whether the arrows into `game` come from a later game, by way of undated ones.
fn runs_backwards(game: usize, lenders: &[Option<usize>], dates: &[Option<Years>]) -> bool {
    let chain = std::iter::successors(lenders[game], |&lender| lenders[lender]);
    let source = chain.take(lenders.len()).find_map(|lender| dates[lender]);
    source.zip(dates[game]).is_some_and(|(source, own)| source.from > own.from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_undated_game_hands_nothing_back_in_time() {
        let dates = [Some(1900), None, Some(1200), Some(1950), None, None, Some(1)];
        let dates = dates.map(|year| year.map(|year| Years { from: year, to: year }));
        let lenders = [None, Some(0), Some(1), Some(1), Some(5), Some(4), Some(5)];
        let backwards = (0..7).filter(|&game| runs_backwards(game, &lenders, &dates));
        assert_eq!(Vec::from_iter(backwards), [2]);
    }
}
