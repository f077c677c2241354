//! Imagining a world, by playing a game beside the real one that looks the same to one seat.
//!
//! The seat's own moves are played again. For another seat's, it tries the moves that touch the
//! sites where the view changed, or any if it did not. Where none gives the right view, the world
//! is [fitted](super::fit) to it.

use pocketlud_engine::format::hidden;
use pocketlud_engine::{Engine, Error, Game, Move, Placed, Seat, Turn, Viewers};
use rand_core::{Rng, SeedableRng};

use super::fit::{Fit, looks_alike};
use crate::arena::{Arena, words_for};
use crate::random::{Random, below, scramble};

/// The most moves that are tried for one ply, and how often.
const TRIES: usize = 4;
const ROUNDS: usize = 6;

/// The work of making a view, and of fitting a world, for each site.
const VIEW_WORK: u64 = 3;
const FIT_WORK: u64 = 8;

/// The most moves that are remembered to have done nothing in this turn.
const FUTILE: usize = 96;

/// The positions that it keeps.
const POSITIONS: usize = 9;

/// Makes worlds for the seat to move. It may change in any release.
#[derive(Clone)]
pub struct Imagination {
    seat: Seat,
    /// The length of the real game's history.
    journal: u32,
    random: Random,
    /// The work of making a start, once one is kept.
    start_work: Option<u64>,
    /// How many moves of this turn are known to do nothing.
    futile: usize,
    /// The work that it has done. It does not depend on what is hidden.
    pub work: u64,
}

struct Memory<'a> {
    /// The real position.
    root: &'a mut [u32],
    real_start: &'a mut [u32],
    imagined_start: &'a mut [u32],
    /// How far the real game has been gone through, and the world beside it.
    real: &'a mut [u32],
    world: &'a mut [u32],
    /// The world after the best of the moves that were tried.
    best: &'a mut [u32],
    /// The views of the real game now and a ply earlier, and of a world.
    seen: &'a mut [u32],
    seen_before: &'a mut [u32],
    own_view: &'a mut [u32],
    futile: &'a mut [Move],
    for_fitting: &'a mut [u32],
}

impl<'a> Memory<'a> {
    #[inline(never)]
    fn cut(game: &Game<'_>, words: &'a mut [u32]) -> Self {
        let mut arena = Arena(words);
        let mut position = || arena.take(game.position_words());
        Self {
            root: position(),
            real_start: position(),
            imagined_start: position(),
            real: position(),
            world: position(),
            best: position(),
            seen: position(),
            seen_before: position(),
            own_view: position(),
            futile: arena.take(FUTILE),
            for_fitting: arena.take(Fit::words(game)),
        }
    }
}

impl Imagination {
    /// The words of memory that it needs.
    pub fn words(game: &Game<'_>) -> usize {
        POSITIONS * game.position_words() + words_for::<Move>(FUTILE) + Fit::words(game)
    }

    /// For the real position where `engine` stands. Each later call takes the same `memory`.
    pub fn new(engine: &Engine<'_>, memory: &mut [u32], seed: u64) -> Self {
        keep(engine, Memory::cut(engine.game(), memory).root);
        Self {
            seat: engine.position().mover(),
            journal: engine.history().count() as u32,
            random: Random::seed_from_u64(seed),
            start_work: None,
            futile: 0,
            work: 0,
        }
    }

    /// Puts the engine back at the real position.
    pub fn return_to_root(engine: &mut Engine<'_>, memory: &mut [u32]) -> Result<(), Error> {
        engine.restore(Memory::cut(engine.game(), memory).root)
    }

    /// Puts the engine back at the world.
    pub fn return_to_world(engine: &mut Engine<'_>, memory: &mut [u32]) -> Result<(), Error> {
        engine.restore(Memory::cut(engine.game(), memory).world)
    }

    /// Finds the moves that the seat has tried in this turn and that changed nothing in its view, as
    /// when a referee refuses them. It leaves the engine anywhere.
    pub fn recall_turn(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut [u32],
    ) -> Result<(), Error> {
        if !engine.position().turn_goes_on() || engine.game().is_logic() {
            return Ok(());
        }
        // What a real ply takes may depend on a secret, so an imagined one sets the price.
        self.begin(engine, memory, 0)?;
        engine.turn()?;
        let (game, before) = (*engine.game(), engine.work());
        engine.moves().first().copied().map_or(Ok(()), |action| engine.explore(action))?;
        let (memory, price) = (&mut Memory::cut(&game, memory), engine.work() - before);
        engine.restore(memory.real_start)?;
        loop {
            let is_own = engine.position().mover() == self.seat;
            keep(engine, memory.real);
            let Some(action) = engine.redo(self.journal)? else { return Ok(()) };
            self.work += price;
            let mut is_futile = is_own && engine.position().mover() == self.seat;
            if is_futile {
                self.look(&game, memory.real, memory.seen_before)?;
                self.look(&game, engine.position().words(), memory.seen)?;
                is_futile = shows_no_change(&game, memory)?;
            }
            memory.futile[self.futile.min(FUTILE - 1)] = action;
            self.futile = if is_futile { FUTILE.min(self.futile + 1) } else { 0 };
        }
    }

    /// Whether a move with the ends of `action` was [recalled](Self::recall_turn) to do nothing.
    pub fn is_futile(&self, game: &Game<'_>, memory: &mut [u32], action: Move) -> bool {
        let mut tried = Memory::cut(game, memory).futile[..self.futile].iter();
        action.to().is_some()
            && tried.any(|it| (it.from(), it.to()) == (action.from(), action.to()))
    }

    /// Starts a world. A start that took more than `spare` work is not made again, but shuffled.
    pub fn begin(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut [u32],
        spare: u64,
    ) -> Result<(), Error> {
        let memory = &mut Memory::cut(engine.game(), memory);
        if self.start_work.is_none() {
            engine.rewind(self.journal)?;
            keep(engine, memory.real_start);
        }
        let is_fresh = self.start_work.is_none_or(|work| work <= spare);
        if is_fresh {
            let before = engine.work();
            engine.start_imagining(self.journal)?;
            engine.draw_at_random(&mut self.random)?;
            keep(engine, memory.imagined_start);
            let work = engine.work() - before;
            self.work += if self.start_work.replace(work).is_none() { 2 * work } else { work };
        }
        memory.real.copy_from_slice(memory.real_start);
        self.look(engine.game(), memory.real, memory.seen)?;
        engine.restore(memory.imagined_start)?;
        self.fit(engine, memory, !is_fresh)
    }

    /// Takes the world through the next ply of the real game, and says whether there was one.
    pub fn follow(&mut self, engine: &mut Engine<'_>, memory: &mut [u32]) -> Result<bool, Error> {
        let (game, memory) = (*engine.game(), &mut Memory::cut(engine.game(), memory));
        // All that earlier joint moves did is in view.
        if game.is_logic() {
            return Ok(false);
        }
        engine.restore(memory.real)?;
        let is_own = engine.position().mover() == self.seat;
        let Some(played) = engine.redo(self.journal)? else { return Ok(false) };
        keep(engine, memory.real);
        memory.seen_before.copy_from_slice(memory.seen);
        self.look(&game, memory.real, memory.seen)?;

        let (before, mut least) = (engine.work(), usize::MAX);
        memory.best.copy_from_slice(memory.world);
        let mut tried = heapless::Vec::<Move, TRIES>::new();
        for round in 0..ROUNDS {
            engine.restore(memory.world)?;
            // What a seat was seen to move is put right first. Only then are its options suspect.
            let untaken = if is_own { &[][..] } else { &tried };
            if round > 0
                && !(round == 1 && self.exchange(engine, memory, None)?)
                && !self.exchange(engine, memory, Some(untaken))?
            {
                break;
            }
            tried = self.likely_moves(engine, memory, is_own.then_some(played))?.collect();
            for &action in &tried {
                let misfit = self.try_move(engine, memory, action).unwrap_or(usize::MAX);
                if misfit < least {
                    least = misfit;
                    keep(engine, memory.best);
                }
                if least == 0 {
                    break;
                }
            }
            if least == 0 {
                break;
            }
        }
        // The real ply lists no moves, so it takes about half as much.
        self.work += (engine.work() - before) * 3 / 2;
        let was_refused = is_own && least != 0 && shows_no_change(&game, memory)?;
        engine.restore(if was_refused { memory.world } else { memory.best })?;
        if was_refused {
            self.obstruct(engine, played)?;
        }
        self.fit(engine, memory, false).map(|()| true)
    }

    /// Leaves the engine at the world, fitted to the present view however far it has followed.
    /// With `shuffles`, what lies face down is dealt again, which makes another world of it.
    pub fn finish(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut [u32],
        shuffles: bool,
    ) -> Result<(), Error> {
        let memory = &mut Memory::cut(engine.game(), memory);
        self.look(engine.game(), memory.root, memory.seen)?;
        engine.restore(memory.world)?;
        for &refused in &memory.futile[..self.futile] {
            self.obstruct(engine, refused)?;
        }
        self.fit(engine, memory, shuffles)?;
        if engine.game().is_logic() {
            engine.set_mover(Seat::FIRST)?;
            // The only secret is what the seats before this one have chosen.
            for _ in 0..self.seat.index() {
                if engine.position().mover() != self.seat {
                    engine.turn()?;
                    let index = below(&mut self.random, engine.moves().len());
                    engine.explore(engine.moves()[index])?;
                }
            }
            keep(engine, memory.world);
        }
        Ok(())
    }

    /// Explains why a move did nothing: one of the unseen pieces stands where it would have ended.
    fn obstruct(&mut self, engine: &mut Engine<'_>, refused: Move) -> Result<(), Error> {
        let (world, board) = (engine.position(), engine.game().board_sites());
        let Some(to) = refused.to().filter(|&to| to < board && world.count(to) == 0) else {
            return Ok(());
        };
        let is_unseen = |&site: &usize| world.seen(site, Viewers::only(self.seat)).next().is_none();
        let unseen = world.occupied().filter(|&site| site < board).filter(is_unseen);
        let Some(from) = unseen.max_by_key(|_| self.random.next_u32()) else { return Ok(()) };
        self.work += VIEW_WORK * board as u64;
        let placed = world.contents(from).last();
        engine.set_contents(from, &[])?;
        engine.set_contents(to, placed.as_slice())?;
        engine.hide(to, 0, self.seat, hidden::PIECE)
    }

    /// The one way in which anything of the real game is read.
    fn look(&mut self, game: &Game<'_>, words: &[u32], view: &mut [u32]) -> Result<(), Error> {
        self.work += VIEW_WORK * game.sites() as u64;
        game.position(words).map(|position| position.veil(Viewers::only(self.seat), view))
    }

    /// Makes the position where `engine` stands the world, and fits it to what is seen.
    fn fit(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut Memory<'_>,
        shuffles: bool,
    ) -> Result<(), Error> {
        let game = *engine.game();
        self.look(&game, engine.position().words(), memory.own_view)?;
        if shuffles || memory.own_view != memory.seen {
            self.work += FIT_WORK * game.sites() as u64;
            let (seen, own) = (game.position(memory.seen)?, game.position(memory.own_view)?);
            let mut fit = Fit::new(game, (seen, self.seat), &mut self.random, memory.for_fitting);
            fit.apply(engine, own, shuffles)?;
        }
        engine.forget_imagined(self.journal);
        keep(engine, memory.world);
        Ok(())
    }

    /// The world's moves that are most like the seat's `own`, or like what it saw another seat do.
    fn likely_moves(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut Memory<'_>,
        own: Option<Move>,
    ) -> Result<impl Iterator<Item = Move> + use<>, Error> {
        let game = *engine.game();
        let (before, seen) = (game.position(memory.seen_before)?, game.position(memory.seen)?);
        if engine.pseudo_legal_turn(1) == Ok(Turn::Chance) {
            let face = |die| game.dice().zip(seen.dice()).nth(die);
            let face =
                |die| face(die).and_then(|(all, shown)| all.iter().position(|&it| it == shown));
            engine.explore_roll(|die, _| face(die).unwrap_or(0));
            let _then_no_move_is_listed = engine.pseudo_legal_turn(1);
        }
        keep(engine, memory.world);
        let has_changed =
            |site: Option<usize>| site.is_some_and(|it| !looks_alike(before, seen, it));
        let (salt, mut likely) = (self.random.next_u32(), [None::<(u32, Move)>; TRIES]);
        for (&action, index) in engine.moves().iter().zip(0..) {
            let likeness = match own {
                Some(own) if (own.from(), own.to()) != (action.from(), action.to()) => continue,
                Some(own) => u32::from(own == action),
                None => u32::from(has_changed(action.from())) + u32::from(has_changed(action.to())),
            };
            let mut entry = Some((likeness << 30 | scramble(salt ^ index) >> 2, action));
            for place in &mut likely {
                if entry.map(|entry| entry.0) > place.map(|place| place.0) {
                    core::mem::swap(place, &mut entry);
                }
            }
        }
        self.work += 2 * engine.moves().len() as u64;
        Ok(likely.into_iter().flatten().map(|(_, action)| action))
    }

    /// Plays `action` in the world, and gives the words in which that then looks wrong.
    fn try_move(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut Memory<'_>,
        action: Move,
    ) -> Option<usize> {
        engine.restore(memory.world).ok()?;
        engine.explore_pseudo_legal(action).ok().filter(|&is_legal| is_legal)?;
        engine.draw_at_random(&mut self.random).ok()?;
        if engine.position().ending().is_some() {
            return None;
        }
        self.look(engine.game(), engine.position().words(), memory.own_view).ok()?;
        Some(memory.own_view.iter().zip(&*memory.seen).filter(|(own, seen)| own != seen).count())
    }

    /// Puts other pieces under the backs that this ply changed, and if it can those that it showed;
    /// or else under those from which the `untaken` moves start. It says whether it changed any.
    fn exchange(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &Memory<'_>,
        untaken: Option<&[Move]>,
    ) -> Result<bool, Error> {
        let game = *engine.game();
        let (before, seen) = (game.position(memory.seen_before)?, game.position(memory.seen)?);
        let is_back =
            |site| before.piece(site).is_some_and(|piece| game.face_down(piece).is_some());
        let mut changed = heapless::Vec::<usize, 8>::new();
        let sites = (0..game.sites()).filter(|&site| !looks_alike(before, seen, site));
        changed.extend(sites.take(changed.capacity()));
        self.work += VIEW_WORK * game.sites() as u64;
        let is_suspect = |site| match untaken {
            Some(moves) => {
                !changed.contains(&site) && moves.iter().any(|it| it.from() == Some(site))
            }
            None => changed.contains(&site),
        };
        let mut has_exchanged = false;
        for site in
            before.occupied().filter(|&it| !game.has_stacks() && is_back(it) && is_suspect(it))
        {
            let (world, mut best) = (engine.position(), None);
            for other in
                before.occupied().filter(|&other| before.piece(other) == before.piece(site))
            {
                let is_shown = changed.iter().any(|&it| seen.piece(it) == world.piece(other));
                let merit = (is_shown == untaken.is_none(), !changed.contains(&other));
                best = best.max(Some((merit, self.random.next_u32(), other)));
            }
            self.work += VIEW_WORK * before.occupied_count() as u64;
            let Some((.., other)) = best.filter(|&(.., other)| other != site) else { continue };
            let [Some(one), Some(two)] = [site, other].map(|it| world.contents(it).next()) else {
                continue;
            };
            for (site, old, Placed { piece, value, .. }) in [(site, one, two), (other, two, one)] {
                engine.set_contents(site, &[Placed { piece, value, ..old }])?;
            }
            has_exchanged = true;
        }
        Ok(has_exchanged)
    }
}

/// Whether the latest ply left the sites, the scores and the move as they were.
fn shows_no_change(game: &Game<'_>, memory: &Memory<'_>) -> Result<bool, Error> {
    let (before, seen) = (game.position(memory.seen_before)?, game.position(memory.seen)?);
    let mover = before.mover();
    Ok((mover, before.score(mover)) == (seen.mover(), seen.score(mover))
        && (0..game.sites()).all(|site| looks_alike(before, seen, site)))
}

fn keep(engine: &Engine<'_>, words: &mut [u32]) {
    words.copy_from_slice(engine.position().words());
}
