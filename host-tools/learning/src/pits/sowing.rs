//! A game seen as pits and stores. The shape is found by watching, and the moves are the engine's.

use std::collections::BTreeSet;

use pocketlud_agents::endgame::{Counts, Rows};
use pocketlud_engine::{Concept, Engine, Game, Piece, Placed, Seat, Turn};

use crate::whole::result;
use crate::{Error, engine_memory};
use pocketlud_arena::seed;

/// The random games that are watched, and their most plies.
const GAMES: usize = 40;
const PLIES: usize = 300;

pub(crate) struct Sowing<'a> {
    pub game: Game<'a>,
    pub rows: Rows,
    seed: Option<Piece>,
    /// The start, without its seeds.
    bare: Vec<u32>,
}

/// What one move does. A gain is the mover's, less the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Ends { gain: i32 },
    Leads { gain: i32, to: Counts, moves_again: bool },
}

pub(crate) fn seeds(counts: &Counts) -> usize {
    counts.iter().map(|&count| usize::from(count)).sum()
}

impl<'a> Sowing<'a> {
    pub fn recognise(game: Game<'a>) -> Result<Self, Error> {
        if !game.concepts().contains(Concept::Sow) || game.has_stacks() {
            return Err(Error::NotPits("it sows no plain seeds"));
        }
        if game.players() != 2 || !game.is_deterministic() {
            return Err(Error::NotPits("it has chance, or is not for two"));
        }
        let mut memory = engine_memory(&game);
        let mut engine = Engine::new(game, &mut memory)?;
        let rows = find_rows(&mut engine)?;
        engine.reset()?;
        let seed = engine.position().occupied().find_map(|site| engine.position().piece(site));
        (0..game.sites()).try_for_each(|site| engine.set_contents(site, &[]))?;
        let mut sowing = Self { game, rows, seed, bare: engine.position().words().to_vec() };
        if sowing.check(&mut engine).is_err() {
            sowing.rows.pits[1][..rows.length.into()].reverse();
            sowing.check(&mut engine)?;
        }
        Ok(sowing)
    }

    /// Sets up these pits with empty stores, so that no store's size can end the game early.
    pub fn set_up(&self, engine: &mut Engine, counts: &Counts, mover: Seat) -> Result<(), Error> {
        engine.restore(&self.bare)?;
        engine.set_mover(mover)?;
        for (site, &count) in self.rows.sites(mover.index()).zip(counts).filter(|pit| *pit.1 > 0) {
            let heap = Placed { piece: self.seed, count: count.into(), state: 0, value: 0 };
            engine.set_contents(site, &[heap])?;
        }
        Ok(())
    }

    /// What each move of the engine's position does. The engine is left there.
    pub fn steps(&self, engine: &mut Engine) -> Result<Vec<Step>, Error> {
        let Turn::Seat(mover) = engine.turn()? else { return Ok(Vec::new()) };
        let (words, before) =
            (engine.position().words().to_vec(), self.rows.stored(&engine.position()));
        let in_play = seeds(&self.rows.counts(&engine.position())) as i32;
        let moves = engine.moves().to_vec();
        let step = |action| {
            engine.explore(action)?;
            let position = engine.position();
            let step = if let Some(result) = result(&position, mover) {
                let scores = self
                    .game
                    .seats()
                    .map(|seat| position.score(seat) * if seat == mover { 1 } else { -1 });
                let lead: i32 = scores.sum();
                let gain = lead - (before[0] - before[1]);
                if lead.signum() != i32::from(result) || gain.abs() > in_play {
                    return Err(Error::NotPits("it is not won by the score in seeds"));
                }
                Step::Ends { gain }
            } else {
                let (to, moves_again) = (self.rows.counts(&position), position.mover() == mover);
                let mut after = self.rows.stored(&position);
                after.rotate_left((!moves_again).into());
                let [own, other] = [0, 1].map(|side| after[side] - before[side]);
                if own < 0 || other < 0 || own + other + seeds(&to) as i32 != in_play {
                    return Err(Error::NotPits("seeds do not only go from the pits to the stores"));
                }
                Step::Leads { gain: own - other, to, moves_again }
            };
            engine.restore(&words)?;
            Ok(step)
        };
        moves.into_iter().map(step).collect()
    }

    /// In random games, either seat's moves must be those of the first seat in the same pits, set
    /// up afresh. Only the real game may end sooner, as it does by a full store or a repetition.
    fn check(&self, engine: &mut Engine) -> Result<(), Error> {
        let mut memory = engine_memory(&self.game);
        let mut model = Engine::new(self.game, &mut memory)?;
        watch(engine, |engine| {
            self.set_up(&mut model, &self.rows.counts(&engine.position()), Seat::FIRST)?;
            let (real, modelled) = (self.steps(engine)?, self.steps(&mut model)?);
            let agrees = |step: &Step| matches!(step, Step::Ends { .. }) || modelled.contains(step);
            if real.len() != modelled.len() || !real.iter().all(agrees) {
                return Err(Error::NotPits("its moves depend on more than the seeds in the pits"));
            }
            Ok(())
        })
    }
}

/// Shows `look` each unfinished position of some random games.
fn watch(
    engine: &mut Engine,
    mut look: impl FnMut(&mut Engine) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut random = seed::stream(1, 0);
    for _ in 0..GAMES {
        engine.reset()?;
        for _ in 0..PLIES {
            if engine.turn()? == Turn::Over {
                break;
            }
            look(engine)?;
            engine.play_at_random(&mut random)?;
        }
    }
    Ok(())
}

/// A seat's pits are where its moves start, and its store is the other site that they fill most.
fn find_rows(engine: &mut Engine) -> Result<Rows, Error> {
    let sites = engine.game().sites();
    let counts =
        |engine: &Engine| Vec::from_iter((0..sites).map(|site| engine.position().count(site)));
    let total = counts(engine).iter().sum::<usize>();
    let (mut pits, mut filled) =
        ([BTreeSet::new(), BTreeSet::new()], [vec![0; sites], vec![0; sites]]);
    let mut last: Option<(usize, Vec<usize>)> = None;
    watch(engine, |engine| {
        let (mover, now) = (engine.position().mover().index(), counts(engine));
        pits[mover].extend(engine.moves().iter().filter_map(|action| action.from()));
        if let Some((mover, before)) = &last {
            (0..sites)
                .for_each(|site| filled[*mover][site] += now[site].saturating_sub(before[site]));
        }
        last = Some((mover, now));
        Ok(())
    })?;
    let length = pits[0].len();
    if length == 0 || length != pits[1].len() || !pits[0].is_disjoint(&pits[1]) {
        return Err(Error::NotPits("the players do not each sow from a row of their own"));
    }
    if 2 * length > Rows::MAX_PITS || total.max(sites) > u8::MAX.into() {
        return Err(Error::NotPits("it has more than 16 pits or 255 seeds"));
    }
    let others = || (0..sites).filter(|site| pits.iter().all(|row| !row.contains(site)));
    let stores = match filled.map(|filled| others().max_by_key(|&site| filled[site])) {
        [Some(first), Some(second)] if first != second => [first as u8, second as u8],
        _ => return Err(Error::NotPits("the players have no stores of their own")),
    };
    let pits = pits
        .map(|row| std::array::from_fn(|pit| row.iter().nth(pit).map_or(0, |&site| site as u8)));
    Ok(Rows { length: length as u8, total: total as u8, stores, pits })
}
