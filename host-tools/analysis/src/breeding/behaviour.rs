//! What random play of a game is like, whatever its wording and the size of its board.

use pocketlud_arena::{Observer, Playouts, seed, utilities};
use pocketlud_engine::{Ending, Engine, Game, Move, MoveKind, Seat};
use rand::RngExt;
use serde::{Deserialize, Serialize};

const GAMES: u64 = 32;
/// No further game is begun after this much work.
const WORK: u64 = 4_000_000;
/// Each game has a seed of its own, so that it is the same game under rules that differ only later.
const PLAYOUT: Playouts =
    Playouts { games: 1, plies: 400, work: WORK, seed: 0, picker: Some(pick) };
/// Two games are twins if this share of their playouts have the same first plies and the same winner.
const TWINS: f32 = 0.85;
const FIRST_PLIES: usize = 8;
/// A new game lasts at least so many plies on average.
pub(super) const MIN_PLIES: f32 = 12.0;
/// Games that are at least this far apart play differently. A bundled game is nearer than this to
/// itself on a board of another size.
pub(super) const DIFFERENT: f32 = 0.5;

const ENDINGS: [Ending; 8] = [
    Ending::Line,
    Ending::Connection,
    Ending::Checkmate,
    Ending::Blocked,
    Ending::Material,
    Ending::Reach,
    Ending::Score,
    Ending::Rule,
];

/// A point in a space in which games that play alike are near.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Behaviour {
    measures: Vec<f32>,
    /// For each playout, a hash of its first plies and its result.
    stories: Vec<u16>,
}

impl Behaviour {
    /// It is 0 between twins, which end in other words or a ply apart, but are won alike.
    pub fn distance(&self, other: &Self) -> f32 {
        let stories = self.stories.iter().zip(&other.stories);
        if stories.clone().filter(|(ours, theirs)| ours == theirs).count() as f32
            > TWINS * stories.len() as f32
        {
            return 0.0;
        }
        let measures = self.measures.iter().zip(&other.measures);
        measures.map(|(ours, theirs)| (ours - theirs).powi(2)).sum::<f32>().sqrt()
    }
}

/// What was seen in a few seeded random games.
#[derive(Default)]
pub(super) struct Outing {
    games: f32,
    plies: f32,
    legal_moves: f32,
    /// The plies that add a piece, move one, take one, take several, turn some, cost the mover one,
    /// and keep the turn.
    deeds: [f32; 7],
    /// The passes that were chosen, and whether the mover has but one move.
    passes: f32,
    is_forced: bool,
    /// The share of the board that is occupied: at all plies together, and at the ends.
    fill: [f32; 2],
    endings: [f32; ENDINGS.len()],
    undecided: f32,
    /// The games that the last mover won, and lost.
    last_word: [f32; 2],
    /// The sites of the mover and of the others, before the move.
    before: [usize; 2],
    last_mover: Option<Seat>,
    /// The first player's utility, over all games.
    advantage: f32,
    /// Whether the turn came to a seat that nobody has.
    is_broken: bool,
    /// The first plies of the game in progress.
    opening: Vec<Move>,
    stories: Vec<u16>,
}

impl Outing {
    /// Nothing if the rules fail.
    pub fn of(game: Game<'_>) -> Option<Self> {
        let (mut outing, mut work) = (Self::default(), 0);
        for seed in 0..GAMES {
            work += Playouts { seed, ..PLAYOUT }.play(game, &mut outing).ok()?;
            if work > WORK {
                break;
            }
        }
        (!outing.is_broken).then_some(outing)
    }

    /// Whether it is worth a search: its games last, offer choices, and are often won, by either side.
    pub fn is_lively(&self) -> bool {
        self.games >= 4.0
            && self.plies >= MIN_PLIES * self.games
            && self.legal_moves >= 3.0 * self.plies
            && self.undecided <= 0.5 * self.games
            && self.advantage.abs() <= 0.5 * self.games
    }

    pub fn behaviour(&self, game: &Game<'_>) -> Behaviour {
        let (games, plies) = (self.games.max(1.0), self.plies.max(1.0));
        let per_site = |amount: f32| 0.15 * (amount.max(1.0) / game.board_sites() as f32).ln();
        // By the root, a capture in one ply of ten is far from none at all.
        let mut measures = self.deeds.map(|count| (count / plies).sqrt()).to_vec();
        measures.push(self.passes / plies);
        measures.extend([per_site(plies / games), per_site(self.legal_moves / plies)]);
        measures.extend([0.5 * self.fill[0] / plies, 0.5 * self.fill[1] / games]);
        let ends = self.endings.iter().chain(&self.last_word).chain([&self.undecided]);
        measures.extend(ends.map(|count| 0.4 * count / games));
        measures.push(0.5 * f32::from(game.has_chance()));
        Behaviour { measures, stories: self.stories.clone() }
    }
}

/// The order in which the rules list their moves is part of their wording, so it is not used.
fn pick(moves: &[Move], random: &mut seed::Random) -> Move {
    // A forced move draws nothing, so that it does not alter the rest of the game.
    let rank = if moves.len() > 1 { random.random_range(..moves.len()) } else { 0 };
    *moves.to_vec().select_nth_unstable_by_key(rank, |action| (action.from(), action.to())).1
}

/// The sites of the board that `seat` holds, and that others do.
fn holdings(engine: &Engine<'_>, seat: Seat) -> [usize; 2] {
    let (game, position, mut held) = (engine.game(), engine.position(), [0; 2]);
    for site in position.occupied().filter(|&site| site < game.board_sites()) {
        let owner = position.piece(site).and_then(|piece| game.owner(piece));
        held[usize::from(owner != Some(seat))] += 1;
    }
    held
}

fn fill(engine: &Engine<'_>, [own, others]: [usize; 2]) -> f32 {
    (own + others) as f32 / engine.game().board_sites() as f32
}

impl Observer for Outing {
    fn before_move(&mut self, engine: &Engine<'_>, seat: Seat) {
        self.is_broken |= seat.index() >= engine.game().players();
        self.is_forced = engine.moves().len() == 1;
        if self.is_forced && engine.game().kind(engine.moves()[0]) == MoveKind::Pass {
            return;
        }
        self.before = holdings(engine, seat);
        self.plies += 1.0;
        self.legal_moves += engine.moves().len() as f32;
        self.fill[0] += fill(engine, self.before);
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, action: Move) {
        // A game with more forced passes than another is not a new one.
        if engine.game().kind(action) == MoveKind::Pass {
            self.passes += f32::from(!self.is_forced);
            return;
        }
        if self.opening.len() < FIRST_PLIES {
            self.opening.push(action);
        }
        let ([own, others], [own_before, others_before]) = (holdings(engine, seat), self.before);
        let is_on_board = action.from().is_some_and(|from| from < engine.game().board_sites());
        let deeds = [
            own + others > own_before + others_before,
            is_on_board && action.to().is_some() && action.from() != action.to(),
            others < others_before,
            others + 1 < others_before,
            others < others_before && own > own_before,
            own < own_before,
            self.last_mover == Some(seat),
        ];

        self.deeds.iter_mut().zip(deeds).for_each(|(count, deed)| *count += f32::from(deed));
        self.last_mover = Some(seat);
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        let (position, Some(seat)) = (engine.position(), self.last_mover.take()) else { return };
        if self.is_broken {
            return;
        }
        let utilities = utilities(engine.game(), position);
        let utility = utilities[position.agent(seat).index()];
        let ends = self.opening.drain(..).flat_map(|action| [action.from(), action.to()]).flatten();
        let story =
            ends.fold(utilities[0].to_bits(), |hash, site| seed::of_part(hash, site as u64));
        self.stories.push(story as u16);
        self.games += 1.0;
        self.advantage += utilities[0] as f32;
        self.fill[1] += fill(engine, holdings(engine, seat));
        if position.ending().is_none() || utilities.iter().all(|&utility| utility == 0.0) {
            self.undecided += 1.0;
        } else {
            self.last_word[usize::from(utility <= 0.0)] += 1.0;
            let ending = ENDINGS.iter().position(|&ending| position.ending() == Some(ending));
            self.endings[ending.unwrap_or(ENDINGS.len() - 1)] += 1.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Source, Variant};

    use super::*;

    fn behaviour(game: &str, options: &[&str]) -> Behaviour {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        let entry = Catalog::default().load(game, &Variant { options, ruleset: None }).unwrap();
        let game = entry.compiled.game();
        Outing::of(game).unwrap().behaviour(&game)
    }

    #[test]
    fn a_later_win_or_a_forced_pass_makes_no_new_game() {
        let catalog = Catalog::default();
        let edits = [
            ("dodgem", "(no Pieces Mover)", "False"),
            ("konane", r#"(if (can Move ("jump-straight-on")) (moveAgain))"#, "(moveAgain)"),
        ];
        for (name, old, new) in edits {
            let source = catalog.find(name).unwrap();
            assert!(source.text().contains(old));
            let edited = Source::new("edited.lud", source.text().replace(old, new));
            let edited = catalog.build(edited, &Default::default()).unwrap();
            let game = edited.compiled.game();
            let ours = Outing::of(game).unwrap().behaviour(&game);
            assert_eq!(ours.distance(&behaviour(name, &[])), 0.0, "{name}");
        }
    }

    #[test]
    fn another_board_size_is_no_new_game_but_another_goal_is() {
        let sizes = [("hex", "5x5"), ("breakthrough", "6x6"), ("reversi", "6x6"), ("y", "Side 7")];
        for (game, size) in sizes {
            let resized = behaviour(game, &[&format!("Board Size/{size}")]);
            let distance = behaviour(game, &[]).distance(&resized);
            assert!(distance < DIFFERENT, "{game}: {distance}");
        }
        assert!(behaviour("hex", &[]).distance(&behaviour("gomoku", &[])) > DIFFERENT);
    }
}
