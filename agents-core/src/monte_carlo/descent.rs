//! Starting a search, and going down the tree.

use pocketlud_engine::{Engine, Error, Seat, Turn, WIN};

use super::backup::Outcome;
use super::node::{Link, Node};
use super::tree::MAX_DEPTH;
use super::{Phase, Policy, Root, Searcher, Visit};
use crate::context::Context;

/// The search stops before a count of visits can overflow.
const MAX_VISITS: u32 = 1 << 30;

/// A smaller subtree is not worth looking for.
const MIN_REUSED_VISITS: u32 = 4;

/// Lists the moves that the edges of a node stand for. Each is checked when it is first tried.
pub(super) fn list_moves(engine: &mut Engine<'_>) -> Result<Turn, Error> {
    engine.pseudo_legal_turn(1)
}

impl Searcher<'_> {
    pub(crate) fn start(&mut self, context: &mut Context<'_, '_>) {
        let key = context.key();
        // A failure would come again in the descent, which counts it as a draw.
        let _ = list_moves(context.engine);
        *self.root = Root { width: context.engine.moves().len(), named: None };
        // A tree that is grown for one move would forbid the others to the next search.
        let owner = Some(context.me).filter(|_| context.shunned.all_but.is_none());
        let is_reused = core::mem::replace(self.owner, owner).is_some_and(|it| Some(it) == owner)
            && self.tree.move_root(Node::shorten(key), MIN_REUSED_VISITS)
            && self.root_agrees(context);
        if !is_reused {
            self.tree.reset(key);
        }
        if self.policy == Policy::Mast {
            self.statistics.decay();
        }
        let root = self.tree.links.root;
        self.tree[root].unsolve();
        let scans = context.worker == 0 || !context.shunned.is_empty();
        *self.phase = if scans { Phase::Scan(0) } else { Phase::Rest };
        *self.is_frozen = false;
    }

    /// A node's key is short, so a reused root must also lead to its best child's position.
    fn root_agrees(&self, context: &mut Context<'_, '_>) -> bool {
        let best = self.tree.children(self.tree.links.root).max_by_key(|(_, child)| child.visits);
        best.is_some_and(|(_, child)| {
            let action = context.engine.moves().get(usize::from(child.edge)).copied();
            action.is_some_and(|action| context.engine.explore(action).is_ok())
                && Node::shorten(context.key()) == child.key()
        })
    }

    /// Searches until the tally has so much `work`.
    #[inline(never)]
    pub(crate) fn advance(&mut self, context: &mut Context<'_, '_>, work: u64) {
        context.run(
            work,
            #[inline(always)]
            |context| self.step(context),
        );
    }

    #[inline(always)]
    fn step(&mut self, context: &mut Context<'_, '_>) {
        context.charge(2);
        let outcome = match *self.phase {
            Phase::Scan(edge) => return self.scan(context, edge),
            Phase::Rest => return self.begin_iteration(context),
            Phase::Descent => self.descend(context),
            Phase::Playout(plies) => self.play_out(context, plies),
        };
        if let Some(outcome) = outcome {
            context.tally.nodes += 1;
            self.back_up(context, outcome);
            *self.phase = Phase::Rest;
        }
    }

    /// Looks through a batch of the root's moves for a win, which few playouts might never try.
    fn scan(&mut self, context: &mut Context<'_, '_>, first: u16) {
        const BATCH: usize = 4;
        let mut batch = [None; BATCH];
        context.restore(context.root);
        if list_moves(context.engine).is_ok() {
            let moves = context.engine.moves().iter().take(self.most_moves()).skip(first.into());
            batch.iter_mut().zip(moves).for_each(|(slot, &action)| *slot = Some(action));
        }
        *self.phase = if batch[BATCH - 1].is_some() {
            Phase::Scan(first + BATCH as u16)
        } else {
            Phase::Rest
        };
        for (action, edge) in batch.into_iter().flatten().zip(first..) {
            let is_legal = if context.shunned.contains(&action) {
                Ok(false)
            } else {
                context.restore(context.root);
                context.engine.explore_pseudo_legal(action)
            };
            if is_legal == Ok(false) {
                // The tree may have been grown after other positions, which allowed the move.
                let root = self.tree.links.root;
                self.forbid(root, edge, self.tree.child_at(root, edge), 0);
            } else if is_legal.is_ok() && context.has_won() {
                (context.tally.best, context.tally.is_settled) = (action, true);
                context.tally.value = Some(WIN as i16);
                // The trees have nothing to add.
                self.root.width = 0;
                return self.tree.reset(0);
            }
        }
    }

    fn begin_iteration(&mut self, context: &mut Context<'_, '_>) {
        let root = self.tree.links.root;
        context.tally.is_settled =
            self.tree[root].solution().is_some() || self.tree[root].visits >= MAX_VISITS;
        if self.tree.is_full() && !*self.is_frozen {
            context.charge(2 * self.tree.nodes.len());
            *self.is_frozen = self.tree.prune() < self.tree.nodes.len() / 8;
        }
        context.restore(context.root);
        (*self.path.len, *self.trail.len, *self.phase) = (0, 0, Phase::Descent);
        self.arrive(root, context.me);
    }

    /// Goes down one level, unless the iteration ends here.
    fn descend(&mut self, context: &mut Context<'_, '_>) -> Option<Outcome> {
        let parent = self.path.last().node;
        let mover = context.mover();
        let (edge, known) = match list_moves(context.engine) {
            Ok(Turn::Over) => return Some(Outcome::Over),
            Err(_) => return Some(Outcome::Unknown),
            Ok(Turn::Chance) => {
                let Some(roll) = context.dice.roll(context.engine, context.random) else {
                    return self.leave_tree();
                };
                context.charge(12);
                (roll, self.tree.child_at(parent, roll))
            }
            Ok(Turn::Seat(_)) => {
                self.path.last().width = context.engine.moves().len().min(u16::MAX.into()) as u16;
                let (edge, known) = self.select(context, mover);
                let action = context.engine.moves()[usize::from(edge)];
                let is_legal = match known {
                    Some(_) => context.engine.explore(action).map(|()| true),
                    None => context.engine.explore_pseudo_legal(action),
                };
                if is_legal == Ok(false) {
                    let side = usize::from(!context.are_allied(context.me, mover));
                    return if self.forbid(parent, edge, None, side) {
                        None
                    } else {
                        self.leave_tree()
                    };
                }
                self.record(mover, action);
                if is_legal.is_err() {
                    // The failure gets a node, or the move would stay untried and be chosen again.
                    let child = known.or_else(|| self.tree.add_child(parent, edge, 0));
                    child.into_iter().for_each(|child| self.arrive(child, mover));
                    return Some(Outcome::Unknown);
                }
                (edge, known)
            }
        };
        let Some(child) = known.or_else(|| self.tree.add_child(parent, edge, context.key())) else {
            return self.leave_tree();
        };
        self.arrive(child, mover);
        if context.engine.position().ending().is_some() {
            Some(Outcome::Over)
        } else if let Some(solution) = self.tree[child].solution() {
            Some(Outcome::Solved(mover, solution.value))
        } else if known.is_none() || *self.path.len == MAX_DEPTH {
            self.leave_tree()
        } else {
            None
        }
    }

    /// Marks the move at `edge` as illegal, and says whether the tree had room for that.
    fn forbid(&mut self, parent: Link, edge: u16, known: Option<Link>, side: usize) -> bool {
        let child = known.or_else(|| self.tree.add_child(parent, edge, 0));
        child.inspect(|&child| self.tree[child].forbid(side)).is_some()
    }

    fn arrive(&mut self, node: Link, chooser: Seat) {
        let played = *self.trail.len as u8;
        self.path.push(Visit { node, width: 0, played, chooser: chooser.index() as u8 });
    }

    fn leave_tree(&mut self) -> Option<Outcome> {
        *self.phase = Phase::Playout(0);
        None
    }
}
