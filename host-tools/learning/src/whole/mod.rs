//! Solving a small game from its start to its end.

mod check;

use std::collections::{HashMap, VecDeque};

use pocketlud_agents::endgame::Solved;
use pocketlud_engine::{Concept, Engine, Game, Position, Seat, Turn};

use crate::request::Built;
use crate::retrograde::{Distance, Graph};
use crate::{Error, Findings, Progress, Request, engine_memory};

pub(crate) fn build(game: Game<'_>, request: &Request, progress: Progress) -> Result<Built, Error> {
    for (concept, reason) in [
        (Concept::Repetition, "its rules look at earlier positions"),
        (Concept::Swap, "its players may swap"),
    ] {
        if game.concepts().contains(concept) {
            // That it is far too large is the better reason, where it is one.
            explore(game, request)?;
            return Err(Error::Unsuited(reason));
        }
    }
    let Explored { graph, names, farthest } = explore(game, request)?;
    let values = graph.solve(Distance::Plies);
    progress(0.3);
    let decided = values.iter().filter(|&&value| value != 0);
    let longest = decided.map(|value| (Solved::WON - value.abs()) as usize).max().unwrap_or(0);
    if longest + 1 >= Solved::WON as usize {
        return Err(Error::Unsuited("a win takes more than 125 plies"));
    }
    let mut entries = Vec::from_iter(names.iter().map(|(name, &node)| (name, values[node] as u8)));
    entries.sort_unstable();
    let table = Vec::from_iter(
        entries.iter().flat_map(|&(name, value)| name.iter().copied().chain([value])),
    );
    let checked = check::forward(game, Solved::open(&table), farthest + longest + 2, request)?;
    progress(0.7);
    let plies = (values[0] != 0).then(|| (Solved::WON - values[0].abs()) as usize);
    let findings = Findings::Whole { result: values[0].signum(), plies, longest };
    Ok(Built { tag: Solved::TAG, table, findings, positions: values.len(), checked })
}

/// Every unfinished position, with the start as number 0.
struct Explored {
    graph: Graph,
    names: HashMap<[u8; 6], usize>,
    /// The most plies that it takes to reach one.
    farthest: usize,
}

/// Goes breadth first, so each position is met before a limit on the moves can end the game there.
fn explore(game: Game<'_>, request: &Request) -> Result<Explored, Error> {
    let mut memory = engine_memory(&game);
    let mut engine = Engine::new(game, &mut memory)?;
    let mut names = HashMap::from([(Solved::name(&engine.position()), 0)]);
    let mut waiting = VecDeque::from([(engine.position().words().to_vec(), 0)]);
    let (mut graph, mut farthest) = (Graph::default(), 0);
    while let Some((words, plies)) = waiting.pop_front() {
        engine.resume(&words, [])?;
        let Turn::Seat(mover) = engine.turn()? else {
            return Err(Error::Unsuited("it is over before it starts"));
        };
        farthest = plies;
        graph.add_position();
        for action in engine.moves().to_vec() {
            engine.restore(&words)?;
            engine.explore(action)?;
            let (position, count) = (engine.position(), names.len());
            if let Some(result) = result(&position, mover) {
                graph.add_exit(result * (Solved::WON - 1));
                continue;
            }
            let node = *names.entry(Solved::name(&position)).or_insert(count);
            waiting.extend((node == count).then(|| (position.words().to_vec(), plies + 1)));
            graph.add_move(node, position.mover() == mover);
        }
        if names.len() > request.max_positions {
            return Err(Error::TooManyPositions(request.max_positions));
        }
        request.limit(engine.work())?;
    }
    Ok(Explored { graph, names, farthest })
}

/// 1, 0 or -1 for `seat`, if the game is over.
pub(crate) fn result(position: &Position<'_>, seat: Seat) -> Option<i8> {
    position.ending()?;
    let other = Seat::new(3 - seat.number())?;
    Some((position.utility(seat)? - position.utility(other)?).signum() as i8)
}
