//! Carrying an iteration's result back up the path: means, statistics, solutions and proofs.

use pocketlud_engine::{MAX_PLAYERS, Seat, WIN};

use super::math::ONE;
use super::node::{Solution, UNPROVABLE};
use super::{Phase, Policy, Searcher, Visit};
use crate::context::Context;
use crate::random::scramble;

/// A node gathers GRAVE's statistics from this many visits on, to have some when it is trusted.
const GATHERING_VISITS: u32 = 25;

/// How an iteration ended.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    /// With the game.
    Over,
    /// At a node of this proved value to this agent.
    Solved(Seat, i32),
    /// With a playout that was cut off.
    Cut,
    /// With an error of the engine.
    Unknown,
}

/// What the iteration is worth to each agent, by index.
type Values = [i32; MAX_PLAYERS];

impl Searcher<'_> {
    pub(super) fn back_up(&mut self, context: &mut Context<'_, '_>, outcome: Outcome) {
        let values = values(context, outcome);
        for visit in self.path.as_slice() {
            let node = &mut self.tree[visit.node];
            node.visits += 1;
            if node.solution().is_none() {
                node.mean.add(values[usize::from(visit.chooser)], node.visits);
            }
        }
        context.charge(10 + 2 * *self.path.len);
        self.update_statistics(context, &values);
        if matches!(outcome, Outcome::Unknown) {
            // The position is not to be trusted, and the tree's alliances are read from it.
            context.restore(context.root);
        }
        if matches!(self.phase, Phase::Descent)
            && matches!(outcome, Outcome::Over | Outcome::Solved(..))
        {
            self.solve_path(context, &values, matches!(outcome, Outcome::Over));
        }
        if self.policy == Policy::ProofNumbers {
            self.update_proofs(context);
        }
    }

    fn update_statistics(&mut self, context: &mut Context<'_, '_>, values: &Values) {
        let mut gather = |first: u8, salt: u32| {
            let moves = self.trail.as_slice().get(first.into()..).unwrap_or_default();
            for played in moves {
                self.statistics.add(played.hash() ^ salt, values[played.agent()]);
            }
            context.charge(2 * moves.len());
        };
        match self.policy {
            Policy::Mast => gather(0, 0),
            Policy::Grave => {
                for (depth, visit) in self.path.as_slice().iter().enumerate() {
                    let node = &self.tree[visit.node];
                    if depth == 0 || node.visits >= GATHERING_VISITS {
                        gather(visit.played, scramble(node.key()));
                    }
                }
            }
            Policy::Uct | Policy::ProofNumbers => {}
        }
    }

    /// Marks a leaf where the game is over, and the nodes above that it decides.
    fn solve_path(&mut self, context: &mut Context<'_, '_>, values: &Values, is_over: bool) {
        let leaf = *self.path.last();
        if is_over {
            let mut proofs = [UNPROVABLE; 2];
            for agent in context.engine.game().seats().filter(|agent| values[agent.index()] == ONE)
            {
                proofs[usize::from(!context.are_allied(context.me, agent))] = 0;
            }
            self.tree[leaf.node].proofs = proofs;
            // One value must stand for everybody's, or the nodes above cannot be solved by it.
            let value = values[usize::from(leaf.chooser)];
            let is_two_sided =
                *values == self::values(context, Outcome::Solved(leaf.chooser(), value));
            if is_two_sided || context.engine.game().players() > 2 {
                self.tree[leaf.node].solve(Solution { value, plies: 0 });
            }
        }
        if context.engine.game().players() > 2 {
            return;
        }
        for depth in (1..*self.path.len).rev() {
            let (parent, mover) = (self.path.items[depth - 1], self.path.items[depth].chooser());
            let Some(best) = self.solution_among_children(context, parent) else { break };
            let sign = if context.are_allied(parent.chooser(), mover) { 1 } else { -1 };
            self.tree[parent.node]
                .solve(Solution { value: sign * best.value, plies: best.plies.saturating_add(1) });
        }
    }

    /// The mover's best child, if that is a win or every move is solved.
    fn solution_among_children(
        &self,
        context: &mut Context<'_, '_>,
        parent: Visit,
    ) -> Option<Solution> {
        let mut solved = 0;
        let solutions = self.tree.children(parent.node).filter_map(|(_, child)| child.solution());
        let best = solutions.inspect(|_| solved += 1).max_by_key(|solution| solution.merit())?;
        context.charge(usize::from(parent.width / 2));
        (parent.width > 0 && (best.is_win() || solved == usize::from(parent.width))).then_some(best)
    }

    /// The mover's side needs one move proved, and the other side needs them all.
    fn update_proofs(&mut self, context: &mut Context<'_, '_>) {
        for depth in (1..*self.path.len).rev() {
            let (parent, mover) = (self.path.items[depth - 1], self.path.items[depth].chooser());
            if parent.width == 0 {
                return;
            }
            let side = usize::from(!context.are_allied(context.me, mover));
            let (mut least, mut sum, mut untried) = (UNPROVABLE, 0u16, parent.width);
            for (_, child) in self.tree.children(parent.node) {
                least = least.min(child.proofs[side]);
                sum = sum.saturating_add(child.proofs[1 - side]);
                untried = untried.saturating_sub(1);
            }
            context.charge(4 + usize::from(parent.width - untried));
            let proofs = &mut self.tree[parent.node].proofs;
            proofs[side] = if untried > 0 { least.min(1) } else { least };
            proofs[1 - side] = sum.saturating_add(untried);
        }
    }
}

fn values(context: &mut Context<'_, '_>, outcome: Outcome) -> Values {
    let mut values = [0; MAX_PLAYERS];
    for seat in context.engine.game().seats() {
        let position = context.engine.position();
        let agent = position.agent(seat);
        values[agent.index()] = match (outcome, position.utility(seat)) {
            (Outcome::Solved(holder, value), _) if context.are_allied(holder, agent) => value,
            (Outcome::Solved(_, value), _) => -value,
            (Outcome::Over | Outcome::Cut, Some(utility)) => utility * ONE / WIN,
            (Outcome::Cut, None) => {
                let value = context.evaluate(seat);
                context.evaluator.utility(value) * (ONE - 1) / WIN
            }
            (Outcome::Over | Outcome::Unknown, _) => 0,
        };
    }
    values
}
