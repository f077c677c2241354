//! Single-observer information-set Monte-Carlo tree search, after Cowling, Powley and Whitehouse.
//!
//! One tree serves every world that is imagined. It has the agents' own worlds, and as much work.

use pocketlud_agents::{Budget, DEVICE_WORK_PER_MS, Imagination, Profile};
use pocketlud_engine::{Engine, Game, Move, Seat, Turn, WIN};
use rand::{Rng, SeedableRng};

use crate::seed::{Random, pick};
use crate::{Entrant, Error, Pace, Player};

const EXPLORATION: f64 = 1.4;
const PLAYOUT_PLIES: usize = 400;
const ITERATIONS_IN_A_WORLD: usize = 4;
/// A whole game's clock is divided evenly among so many moves.
const MOVES: u32 = 60;

pub(super) fn enter(_: &Game<'_>, _: Profile, pace: Pace) -> Entrant<'static> {
    let of_ms = |ms: u32| u64::from(ms) * u64::from(DEVICE_WORK_PER_MS);
    let work = match pace {
        Pace::EachMove(Budget::Work(work)) => work,
        Pace::EachMove(Budget::Millis(ms)) | Pace::UntilSpent(_, ms) => of_ms(ms),
        Pace::WholeGame(ms, _) => of_ms(ms / MOVES),
    };
    Entrant::yardstick(
        |work, seed| Box::new(Search { work, random: Random::seed_from_u64(seed) }),
        work,
    )
}

struct Search {
    work: u64,
    random: Random,
}

struct Node {
    action: Move,
    mover: Seat,
    visits: u32,
    /// How often its move was legal when its parent was visited.
    offers: u32,
    total: f64,
    children: Vec<usize>,
}

impl Node {
    fn new(action: Move, mover: Seat) -> Self {
        Self { action, mover, visits: 0, offers: 1, total: 0.0, children: Vec::new() }
    }

    fn urgency(&self) -> f64 {
        let visits = f64::from(self.visits);
        self.total / visits + EXPLORATION * (f64::from(self.offers).ln() / visits).sqrt()
    }
}

impl Player for Search {
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        engine.turn()?;
        let legal = engine.moves().to_vec();
        let mut tree = vec![Node::new(Move::default(), engine.position().mover())];
        let memory = &mut vec![0; Imagination::words(engine.game())];
        let mut imagination = Imagination::new(engine, memory, self.random.next_u64());
        let (mut searching, mut following) = (0, 0);
        while legal.len() > 1 && searching + imagination.work < self.work {
            let (before, follows) = (imagination.work, following <= searching);
            if follows {
                imagination.begin(engine, memory, following / 4)?;
                while imagination.work - before < self.work / 3
                    && imagination.follow(engine, memory)?
                {}
                following += imagination.work - before;
            }
            imagination.finish(engine, memory, !follows)?;
            let (world, before) = (engine.position().words().to_vec(), engine.work());
            for _ in 0..ITERATIONS_IN_A_WORLD {
                engine.restore(&world)?;
                self.iterate(engine, &mut tree);
            }
            searching += engine.work() - before + 1;
        }
        Imagination::return_to_root(engine, memory)?;
        let ends = |action: Move| (action.from(), action.to());
        let children = tree[0].children.iter().map(|&child| &tree[child]);
        let real = children.filter_map(|child| {
            let alike = legal.iter().filter(|&&real| ends(real) == ends(child.action));
            Some((child.visits, *alike.min_by_key(|&&real| real != child.action)?))
        });
        Ok(real
            .max_by_key(|(visits, _)| *visits)
            .map_or_else(|| pick(&legal, &mut self.random), |it| it.1))
    }
}

impl Search {
    /// A world in which the rules fail counts as a draw.
    fn iterate(&mut self, engine: &mut Engine<'_>, tree: &mut Vec<Node>) {
        let mut path = vec![0];
        let ended = self.descend(engine, tree, &mut path);
        let is_sound = ended.and_then(|()| engine.playout(&mut self.random, PLAYOUT_PLIES)).is_ok();
        for node in path {
            let utility = engine.position().utility(tree[node].mover).filter(|_| is_sound);
            tree[node].visits += 1;
            tree[node].total += f64::from(utility.unwrap_or(0)) / f64::from(WIN);
        }
    }

    fn descend(
        &mut self,
        engine: &mut Engine<'_>,
        tree: &mut Vec<Node>,
        path: &mut Vec<usize>,
    ) -> Result<(), pocketlud_engine::Error> {
        let mut parent = 0;
        loop {
            let mover = match engine.turn()? {
                Turn::Over => return Ok(()),
                Turn::Seat(seat) => seat,
                Turn::Chance => {
                    engine.roll_at_random(&mut self.random);
                    continue;
                }
            };
            let mut offered = tree[parent].children.clone();
            offered
                .retain(|&it| tree[it].mover == mover && engine.moves().contains(&tree[it].action));
            offered.iter().for_each(|&child| tree[child].offers += 1);
            let mut untried = engine.moves().to_vec();
            untried.retain(|&action| offered.iter().all(|&child| tree[child].action != action));
            let by_urgency =
                |a: &usize, b: &usize| tree[*a].urgency().total_cmp(&tree[*b].urgency());
            let known = offered.into_iter().max_by(by_urgency).filter(|_| untried.is_empty());
            let child = known.unwrap_or(tree.len());
            if known.is_none() {
                tree.push(Node::new(pick(&untried, &mut self.random), mover));
                tree[parent].children.push(child);
            }
            path.push(child);
            engine.explore(tree[child].action)?;
            if known.is_none() {
                return Ok(());
            }
            parent = child;
        }
    }
}
