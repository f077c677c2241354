//! Examples of play, from a few games between beginners. Unlike random players, they capture and finish.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_agents::Level;
use pocketlud_arena::{Entrant, Match, Observer, Playouts, Seeds, seed};
use pocketlud_engine::{Concept, Ending, Engine, Game, Move, MoveKind, Piece, Position, Seat};
use pocketlud_formats::pack::Card;

const GAMES: u64 = 6;
/// The most plies of a game for each player.
const PLIES: usize = 200;
const WORK: u64 = 5_000_000;
/// Random games follow, which show what beginners never do.
const RANDOM: Playouts =
    Playouts { games: 8, plies: 400, work: 1_000_000, seed: 0, picker: Some(seed::pick) };
/// The plies from one position that is kept to the next.
const SPACING: usize = 7;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Place,
    Sow,
    Move,
    Capture,
    Win,
}

pub struct Example {
    /// The words of the position before the move.
    pub before: Vec<u32>,
    pub action: Move,
    /// How well it shows its kind.
    merit: isize,
}

#[derive(Default)]
pub struct Examples {
    /// The best for each deed, by the piece that does it.
    pub best: BTreeMap<(Deed, Option<Piece>), Example>,
    /// The words of the start, and then of positions from play.
    pub positions: Vec<Vec<u32>>,
    pub pieces: BTreeSet<Piece>,
    /// How the games that somebody won ended.
    pub endings: Vec<Ending>,
    /// For each site, how many moves ended there, and how many of those kept the turn.
    pub landings: BTreeMap<usize, [usize; 2]>,
    /// The turns of each game between beginners, and whether it came to its end.
    lengths: Vec<(bool, usize)>,
    /// The most moves after one throw of two dice: when they differed, and when they were alike.
    moves_for_a_throw: [usize; 2],
}

impl Examples {
    pub fn gather(game: Game<'_>) -> Self {
        let (mut watcher, mut left) = (Watcher::default(), WORK);
        let beginner = Entrant::level(Level::ALL[0], &game);
        for number in 0..GAMES {
            let seeds = Seeds { dice: number, agents: number };
            let played = Match {
                max_work: left,
                is_one_game: true,
                max_plies: PLIES * game.players(),
                ..Match::new(game, seeds)
            }
            .play(|_| beginner, &mut watcher);
            // A game that the engine fails in has still shown something.
            left = played.map_or(0, |played| left.saturating_sub(played.work));
            if left == 0 {
                break;
            }
        }
        let games = watcher.examples.lengths.len();
        let _ = RANDOM.play(game, &mut watcher);
        watcher.examples.lengths.truncate(games);
        watcher.examples
    }

    pub fn doubles_twice(&self) -> bool {
        self.moves_for_a_throw[0] <= 2 && self.moves_for_a_throw[1] == 4
    }

    /// The median, in round figures.
    pub fn usual_turns(&self, game: &Game<'_>) -> u16 {
        let mut ended = Vec::from_iter(self.lengths.iter().filter(|it| it.0).map(|it| it.1));
        ended.sort_unstable();
        let turns = ended.get(self.lengths.len() / 2).or(ended.last());
        let Some(turns) = turns.filter(|_| !game.is_match()) else {
            return Card::LONG;
        };
        let turns = turns.div_ceil(game.players());
        let step = [(40, 10), (12, 5)].into_iter().find(|it| turns >= it.0).map_or(1, |it| it.1);
        ((turns + step / 2) / step * step).min(Card::LONG.into()) as u16
    }
}

#[derive(Default)]
struct Watcher {
    examples: Examples,
    before: Vec<u32>,
    moves: Vec<Move>,
    plies: usize,
    turns: usize,
    goes_on: bool,
    moves_since_throw: usize,
}

impl Watcher {
    fn offer(&mut self, key: (Deed, Option<Piece>), action: Move, merit: isize) {
        if self.examples.best.get(&key).is_none_or(|best| best.merit < merit) {
            self.examples.best.insert(key, Example { before: self.before.clone(), action, merit });
        }
    }
}

impl Observer for Watcher {
    fn after_roll(&mut self, _: &Engine<'_>) {
        self.moves_since_throw = 0;
    }

    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        let position = engine.position();
        position.words().clone_into(&mut self.before);
        engine.moves().clone_into(&mut self.moves);
        if self.examples.positions.is_empty() || self.plies % SPACING == SPACING - 1 {
            self.examples.positions.push(self.before.clone());
        }
        let shown = position.occupied().filter(|&site| site < engine.game().board_sites());
        self.examples.pieces.extend(shown.filter_map(|site| position.piece(site)));
        self.moves_since_throw += 1;
        if let [one, other] = Vec::from_iter(position.dice())[..] {
            let most = &mut self.examples.moves_for_a_throw[usize::from(one == other)];
            *most = self.moves_since_throw.max(*most);
        }
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        let (game, after, words) = (engine.game(), engine.position(), self.before.clone());
        let went_on =
            std::mem::replace(&mut self.goes_on, after.mover() == seat && after.ending().is_none());
        (self.plies, self.turns) = (self.plies + 1, self.turns + usize::from(!self.goes_on));
        let (Ok(before), Some(to)) = (game.position(&words), action.to().or(action.from())) else {
            return;
        };
        let landing = self.examples.landings.entry(to).or_default();
        *landing = [landing[0] + 1, landing[1] + usize::from(self.goes_on)];
        let from =
            action.from().filter(|&from| from < game.board_sites() && before.count(from) > 0);
        let (piece, taken) =
            (from.and_then(|from| before.piece(from)), victims(game, [before, after], action));
        let mut changed = 0;
        (0..game.board_sites())
            .for_each(|site| changed += isize::from(before.count(site) != after.count(site)));
        let simplicity = -changed - 8 * isize::from(went_on) - 8 * isize::from(seat != Seat::FIRST);
        let options =
            self.moves.iter().filter(|other| other.from() == action.from()).count() as isize;
        let is_sown = is_sowing(game, action);
        if after.utility(seat).is_some_and(|utility| utility > 0) {
            self.offer((Deed::Win, None), action, simplicity);
        } else if !taken.is_empty() {
            let is_the_taker = !is_sown && game.kind(action) != MoveKind::Remove;
            self.offer((Deed::Capture, piece.filter(|_| is_the_taker)), action, simplicity);
        } else if is_sown {
            self.offer((Deed::Sow, None), action, -(changed - 5).abs() + simplicity + changed);
        } else if from.is_none() && to < game.board_sites() && after.count(to) > before.count(to) {
            self.offer((Deed::Place, None), action, -(self.plies as isize - 5).abs());
        } else if from.is_some_and(|from| from != to) && piece.is_some() {
            // With few pieces left, the rules often change.
            let merit = 100 * (options.min(3) - 2 * isize::from(went_on))
                + before.occupied_count() as isize;
            self.offer((Deed::Move, piece), action, merit + options.min(6));
        }
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        let position = engine.position();
        let has_winner =
            engine.game().seats().any(|seat| position.utility(seat).is_some_and(|it| it > 0));
        self.examples.endings.extend(position.ending().filter(|_| has_winner));
        self.examples.lengths.push((position.ending().is_some(), self.turns));
        (self.plies, self.turns, self.goes_on) = Default::default();
    }
}

pub fn is_sowing(game: &Game<'_>, action: Move) -> bool {
    game.concepts().contains(Concept::Sow) && game.kind(action) == MoveKind::Select
}

/// The sites of the board where a move took something.
///
/// In a sowing game those are pits that were emptied while seeds left play, or came into a store in a heap.
pub fn victims(game: &Game<'_>, [before, after]: [Position<'_>; 2], action: Move) -> Vec<usize> {
    let board = 0..game.board_sites();
    if is_sowing(game, action) {
        let gain = |site: usize| after.count(site) as isize - before.count(site) as isize;
        let is_a_capture =
            board.clone().map(gain).sum::<isize>() < 0 || board.clone().any(|site| gain(site) > 1);
        let is_emptied =
            |&site: &usize| gain(site) < 0 && after.count(site) == 0 && Some(site) != action.from();
        return board.filter(|_| is_a_capture).filter(is_emptied).collect();
    }
    let foreign = |position: Position<'_>, site: usize| {
        let is_foreign = |piece| game.owner(piece) != Some(before.mover());
        let others = position.contents(site).filter(|placed| placed.piece.is_some_and(is_foreign));
        others.map(|placed| usize::from(placed.count.max(1))).sum::<usize>()
    };
    let is_lifted = |site| action.from() == Some(site) && action.to() != Some(site);
    board.filter(|&site| foreign(after, site) < foreign(before, site) && !is_lifted(site)).collect()
}
