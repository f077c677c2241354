//! Iterative-deepening alpha-beta, on a stack of frames in the arena.
//!
//! The searching agent and its allies maximise, and everybody else minimises: with more than two
//! players this is the paranoid rule. A chance node is the mean of its rolls.

mod frame;
mod leaves;
mod lookup;
mod ordering;
mod oversight;
mod score;
mod selectivity;
mod sharing;
mod stack;
mod step;
mod transpositions;
mod victims;
mod visit;

use pocketlud_engine::{Concept, Game, VictimPlace};

use self::frame::{Flag, Frame};
use self::leaves::Leaves;
use self::ordering::Ordering;
use self::score::{MAX_PLY, Window};
pub use self::selectivity::Selectivity;
use self::stack::{Candidate, Stack};
use self::transpositions::{Entry, TranspositionTable};
use crate::Settings;
use crate::arena::{Arena, power_of_two_in, words_for};
use crate::context::Context;
use crate::random::below;
use crate::split::Split;

/// More rolls than this are sampled.
const MAX_ROLLS: u16 = 1296;
const SAMPLED_ROLLS: u16 = 24;

/// Less work than this seldom closes a node and stores it.
const WORK_PER_STORE: usize = 40;

/// One worker's search between slices.
#[derive(Clone, Copy)]
pub(crate) struct AlphaBeta {
    /// Whether to go on past the depth while a turn is unfinished or pieces are being taken.
    quiescence: bool,
    /// Whether fewer occupied sites mean a capture. In sowing they do not.
    sees_captures: bool,
    has_dice: bool,
    selectivity: Selectivity,
    oversight: u8,
    /// How many it has started, which wraps.
    searches: u8,
    /// The root's value in the last iteration.
    guess: i16,
    /// Whether the engine still stands at the top frame's position.
    is_at_top: bool,
    /// The frames in use.
    ply: usize,
    max_depth: i32,
    enough_nodes: u32,
    position_words: usize,
    leaf_words: usize,
    stack_words: usize,
    history_len: usize,
    journal_len: usize,
    rules: usize,
}

/// The search with its memory.
pub(crate) struct Searcher<'a> {
    state: &'a mut AlphaBeta,
    frames: &'a mut [Frame; MAX_PLY + 1],
    stack: Stack<'a>,
    leaves: Leaves<'a>,
    ordering: Ordering<'a>,
    table: TranspositionTable<'a>,
    victim_places: &'a mut [VictimPlace],
}

impl AlphaBeta {
    /// The words at the start of its memory that hold leaves, the root's first.
    pub(crate) fn leaf_words(settings: &Settings, game: &Game<'_>) -> usize {
        if settings.keeps_leaf { (MAX_PLY + 1) * game.position_words() } else { 0 }
    }

    /// Divides so many `words` among the workers and their table, and gives the words of the table.
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        split: Split,
        words: usize,
    ) -> (Self, usize) {
        let leaf_words = Self::leaf_words(settings, game);
        let each = words / split.workers - leaf_words;
        let history_len = power_of_two_in(each / 8).min(1 << 14);
        let journal_len = power_of_two_in(split.epoch as usize / WORK_PER_STORE);
        let rules = game.victim_places().len().min(each / 16);
        let free = each
            - words_for::<VictimPlace>(rules)
            - words_for::<Frame>(MAX_PLY + 1)
            - Ordering::words(history_len)
            - TranspositionTable::journal_words(journal_len);
        let frame_words = game.position_words() + words_for::<Candidate>(2 * game.typical_moves());
        let min_stack = (12 * frame_words).clamp(free / 6, free / 4 * 3);
        let table_len = Arena::room_for::<Entry>((free - min_stack) * split.workers);
        let table_words = words_for::<Entry>(power_of_two_in(table_len).max(2));
        let quiescence = settings.quiescence && !game.has_chance();
        let search = Self {
            quiescence,
            sees_captures: quiescence && !game.concepts().contains(Concept::Sow),
            has_dice: game.has_chance(),
            selectivity: settings.selectivity & Selectivity::fit_for(game),
            oversight: settings.oversight,
            searches: 0,
            guess: 0,
            is_at_top: false,
            ply: 0,
            max_depth: settings.max_depth.clamp(1, MAX_PLY as u8).into(),
            enough_nodes: settings.enough_nodes,
            position_words: game.position_words(),
            leaf_words,
            stack_words: free - table_words.div_ceil(split.workers),
            history_len,
            journal_len,
            rules,
        };
        (search, table_words)
    }

    pub(crate) fn attach<'a>(
        &'a mut self,
        table: &'a [u32],
        mut memory: Arena<'a>,
    ) -> Searcher<'a> {
        Searcher {
            leaves: Leaves(memory.take(self.leaf_words)),
            frames: memory.take_array(),
            ordering: Ordering::attach(self.history_len, &mut memory),
            table: TranspositionTable::attach(table, self.journal_len, &mut memory),
            stack: Stack {
                words: memory.take(self.stack_words),
                position_words: self.position_words,
            },
            victim_places: memory.take(self.rules),
            state: self,
        }
    }
}

impl Searcher<'_> {
    /// Only the first worker has the moves listed. The others take its root when they meet it.
    pub(crate) fn start(&mut self, context: &mut Context<'_, '_>) {
        self.ordering.age();
        self.state.searches = self.state.searches.wrapping_add(1);
        let places = self.victim_places.iter_mut().zip(context.engine.game().victim_places());
        places.for_each(|(known, place)| *known = place);
        self.leaves.enter(0, context.root);
        let mut root = Frame::new(0, (context.worker == 0).into(), Window::OPEN);
        root.mover = context.me.number() as u8;
        root.occupied = if self.state.sees_captures { context.occupied() } else { 0 };
        root.checked = u16::MAX;
        root.set(Flag::Rated, true);
        // A list too long for the arena loses its tail here, and makes a leaf anywhere else.
        let room = self.stack.push(0, context.root).unwrap_or_default();
        let moves = context.engine.moves().iter().take(room.len()).enumerate();
        for (index, &action) in moves.filter(|(_, action)| !context.shunned.contains(action)) {
            let place = usize::from(root.len);
            room[place] = Candidate::new(action, index);
            // Moves of equal value are told apart by the seed.
            room.swap(place, below(context.random, place + 1));
            root.len += 1;
        }
        (self.frames[0], self.state.ply, self.state.is_at_top) = (root, 1, false);
    }
}
