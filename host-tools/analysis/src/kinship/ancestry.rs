//! A rooted tree of games, and how likely each ancestor is to have had a ludeme.

use kodama::{Method, linkage};

/// Two games with the same ludeme trees still stand a little apart.
const SHORTEST_BRANCH: f64 = 1e-3;
/// The rates of change that are tried, in changes for each unit of distance.
const RATES: [f64; 10] = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 16.0];

/// The games are the first nodes. Each later node joins two earlier ones, and the last is the root.
#[derive(Clone, Debug)]
pub(super) struct Lineage {
    pub leaves: usize,
    pub nodes: Vec<Fork>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fork {
    pub children: Option<[usize; 2]>,
    pub parent: Option<usize>,
    /// Half the mean distance between the games of one child and those of the other.
    pub height: f64,
    /// The games beneath it, in the order in which they are drawn.
    pub games: Vec<usize>,
}

/// A ludeme: which games have it, and the share of all known games that do.
pub(super) struct Character {
    pub is_present: Vec<bool>,
    pub frequency: f64,
}

/// For the ludeme's absence and its presence.
type Odds = [f64; 2];

impl Lineage {
    /// By average linkage (UPGMA), from the upper triangle of the distances.
    pub fn new(leaves: usize, mut distances: Vec<f64>) -> Self {
        let mut nodes =
            Vec::from_iter((0..leaves).map(|game| Fork { games: vec![game], ..Fork::default() }));
        for step in linkage(&mut distances, leaves, Method::Average).steps() {
            let (children, parent) = ([step.cluster1, step.cluster2], Some(nodes.len()));
            children.iter().for_each(|&child| nodes[child].parent = parent);
            let games = children.iter().flat_map(|&child| nodes[child].games.clone()).collect();
            nodes.push(Fork {
                children: Some(children),
                parent: None,
                height: step.dissimilarity / 2.0,
                games,
            });
        }
        Self { leaves, nodes }
    }

    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The length of the branch above a node.
    pub fn branch(&self, node: usize) -> f64 {
        self.nodes[node]
            .parent
            .map_or(0.0, |parent| self.nodes[parent].height - self.nodes[node].height)
    }

    /// For each character and node, the probability that the node had it.
    ///
    /// Along a branch a character is now and then drawn afresh, by its frequency. All share the
    /// rate that makes the games likeliest.
    pub fn infer(&self, characters: &[Character]) -> Vec<Vec<f64>> {
        let fit =
            |rate| characters.iter().map(|character| self.beneath(character, rate).1).sum::<f64>();
        let fits = RATES.map(|rate| (fit(rate), rate));
        let rate = fits
            .into_iter()
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map_or(1.0, |best| best.1);
        characters.iter().map(|character| self.posteriors(character, rate)).collect()
    }

    /// The chance that a character is handed down the branch above `node` untouched.
    fn kept(&self, node: usize, rate: f64) -> f64 {
        (-rate * self.branch(node).max(SHORTEST_BRANCH)).exp()
    }

    /// What the games beneath `node` say of its parent.
    fn message(&self, node: usize, beneath: Odds, character: &Character, rate: f64) -> Odds {
        let kept = self.kept(node, rate);
        beneath.map(|odds| kept * odds + (1.0 - kept) * sum(times(beneath, character.prior())))
    }

    /// Felsenstein's pruning: what the games beneath each node say of it, and the log-likelihood.
    fn beneath(&self, character: &Character, rate: f64) -> (Vec<Odds>, f64) {
        let (mut beneath, mut log_likelihood) = (Vec::<Odds>::new(), 0.0);
        for (node, fork) in self.nodes.iter().enumerate() {
            let odds = match fork.children {
                None => [!character.is_present[node], character.is_present[node]].map(f64::from),
                Some(children) => {
                    let [one, other] =
                        children.map(|child| self.message(child, beneath[child], character, rate));
                    times(one, other)
                }
            };
            log_likelihood += sum(odds).ln();
            beneath.push(normalised(odds));
        }
        log_likelihood += sum(times(beneath[self.root()], character.prior())).ln();
        (beneath, log_likelihood)
    }

    fn posteriors(&self, character: &Character, rate: f64) -> Vec<f64> {
        let (beneath, prior) = (self.beneath(character, rate).0, character.prior());
        // What all the other games say of each node.
        let mut above = vec![prior; self.nodes.len()];
        for (node, fork) in self.nodes.iter().enumerate().rev() {
            let Some([one, other]) = fork.children else { continue };
            for (child, sibling) in [(one, other), (other, one)] {
                let parent =
                    times(above[node], self.message(sibling, beneath[sibling], character, rate));
                let (parent, kept) = (normalised(parent), self.kept(child, rate));
                above[child] =
                    [0, 1].map(|state| kept * parent[state] + (1.0 - kept) * prior[state]);
            }
        }
        beneath
            .into_iter()
            .zip(above)
            .map(|(beneath, above)| normalised(times(beneath, above))[1])
            .collect()
    }
}

impl Character {
    fn prior(&self) -> Odds {
        [1.0 - self.frequency, self.frequency]
    }
}

fn times(one: Odds, other: Odds) -> Odds {
    [one[0] * other[0], one[1] * other[1]]
}

fn sum(odds: Odds) -> f64 {
    odds[0] + odds[1]
}

fn normalised(odds: Odds) -> Odds {
    odds.map(|part| part / sum(odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn posteriors_agree_with_a_sum_over_every_history() {
        let lineage = Lineage::new(4, vec![0.1, 0.5, 0.9, 0.5, 0.9, 0.9]);
        let character = Character { is_present: vec![true, false, true, false], frequency: 0.3 };
        let (rate, prior) = (2.0, character.prior());
        let (mut whole, mut with_ludeme) = (0.0, [0.0; 7]);
        for ancestors in 0..8 {
            let state = |node: usize| (ancestors << 4 | 0b0101) >> node & 1_usize;
            let chance = |node: usize| {
                let parent = lineage.nodes[node].parent;
                let kept = parent.map_or(0.0, |_| lineage.kept(node, rate));
                kept * f64::from(parent.map(state) == Some(state(node)))
                    + (1.0 - kept) * prior[state(node)]
            };
            let chance: f64 = (0..7).map(chance).product();
            whole += chance;
            (0..7).for_each(|node| with_ludeme[node] += chance * state(node) as f64);
        }
        for (posterior, chance) in lineage.posteriors(&character, rate).into_iter().zip(with_ludeme)
        {
            assert!((posterior - chance / whole).abs() < 1e-9);
        }
        assert!((lineage.beneath(&character, rate).1 - whole.ln()).abs() < 1e-9);
    }
}
