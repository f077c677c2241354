//! One game in play.

use pocketlud_arena::seed::Random;
use pocketlud_arena::{Snapshot, utilities};
use pocketlud_engine::{Capacity, Engine, Game, Position, Room, Seat, Turn, Viewers};
use rand::{Rng, RngExt};

use super::Error;
use super::actions::Listing;
use super::rules::{Bench, Rules};

/// Dice that have more outcomes than this are rolled a few at a time.
const MAX_ROLLS: usize = 4096;

/// What happens next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Due {
    /// The player with this index chooses an action.
    Choice(usize),
    /// Somebody does, but the moves have not been listed.
    #[default]
    Unlisted,
    /// One of so many equally likely outcomes.
    Draw(usize),
    /// The same for the dice.
    Roll(usize),
    Over,
    /// The game has reached its limit of plies.
    Stopped,
}

/// How far play has come, beside the position.
#[derive(Clone, Default)]
pub struct Progress {
    pub plies: usize,
    /// The page of spare actions.
    pub page: usize,
    /// The faces of a roll that is under way.
    pub faces: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct State {
    pub snapshot: Snapshot,
    pub progress: Progress,
    pub room: Room,
    pub due: Due,
    pub listing: Listing,
}

impl State {
    pub fn start(rules: &Rules) -> Result<Self, Error> {
        rules.on_bench(Room::default(), |bench| {
            bench.engine.reset()?;
            let mut state = Self { snapshot: Snapshot::of(&bench.engine), ..Self::default() };
            state.list(bench).map(|()| state)
        })
    }

    /// Makes a state again from its parts.
    pub fn restore(rules: &Rules, snapshot: Snapshot, progress: Progress) -> Result<Self, Error> {
        rules.on_bench(Room::default(), |bench| {
            bench.engine.reset()?;
            while bench.engine.game().position_words() < snapshot.words.len()
                && bench.engine.grow(Capacity::Stacks)?
            {}
            let mut state = Self { snapshot, progress, ..Self::default() };
            state.list(bench).map(|()| state)
        })
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        matches!(self.due, Due::Over | Due::Stopped)
    }

    /// The number of outcomes, if chance is due.
    #[inline]
    pub fn outcomes(&self) -> Option<usize> {
        if let Due::Draw(count) | Due::Roll(count) = self.due { Some(count) } else { None }
    }

    /// The place of `action` in the listing, or among the outcomes.
    #[inline]
    pub fn find(&self, action: i64) -> Result<usize, Error> {
        let wanted = u32::try_from(action).unwrap_or(u32::MAX);
        let index = match self.outcomes() {
            _ if self.is_over() => return Err(Error::Over),
            Some(outcomes) => Some(wanted as usize).filter(|&index| index < outcomes),
            None => self.listing.actions.iter().position(|&legal| legal == wanted),
        };
        index.ok_or(Error::Illegal(action))
    }

    /// Takes the action that [`find`](Self::find) gave this `index`. A failure changes nothing.
    #[inline]
    pub fn step(&mut self, bench: &mut Bench<'_>, index: usize) -> Result<(), Error> {
        let Progress { plies, page, .. } = self.progress;
        match (self.due, self.listing.moves.get(index)) {
            (Due::Draw(_), _) => self.change(bench, plies, 0, |engine| engine.draw(index)),
            (Due::Roll(_), _) => self.roll(bench, index),
            // Only a move of a real game goes into the journal, but it lists the moves again.
            (_, Some(&choice)) if bench.rules.game().has_secrets() => {
                self.change(bench, plies + 1, 0, |engine| engine.play(choice))
            }
            (_, Some(&choice)) => self.change(bench, plies + 1, 0, |it| it.explore(choice)),
            (_, None) => self.change(bench, plies + 1, page + 1, |_| Ok(())),
        }
    }

    /// Takes any legal action. Where it can, it lists no moves, neither before nor after.
    #[inline]
    pub fn step_at_random(
        &mut self,
        bench: &mut Bench<'_>,
        random: &mut Random,
    ) -> Result<(), Error> {
        if !bench.rules.game().is_deterministic() {
            return self.step(bench, random.random_range(..self.listing.actions.len()));
        }
        bench.engine.retry(|engine| {
            self.snapshot.resume(engine)?;
            // `play_at_random` would generate the next ply's moves too, which are not kept.
            engine.play_favoured(random, |moves, random| moves.draw(random.next_u32()))
        })?;
        (self.progress.plies, self.progress.page) = (self.progress.plies + 1, 0);
        self.keep(bench, Due::Unlisted);
        Ok(())
    }

    /// Lets chance decide for as long as it is due.
    #[inline]
    pub fn settle(&mut self, bench: &mut Bench<'_>, random: &mut Random) -> Result<(), Error> {
        while let Some(outcomes) = self.outcomes() {
            self.step(bench, random.random_range(..outcomes))?;
        }
        Ok(())
    }

    /// Finds what is due, unless that is known.
    #[inline]
    pub fn list(&mut self, bench: &mut Bench<'_>) -> Result<(), Error> {
        if self.due != Due::Unlisted {
            return Ok(());
        }
        self.change(bench, self.progress.plies, self.progress.page, |_| Ok(()))
    }

    /// The name of the action that [`find`](Self::find) gave this `index`. No other has it.
    pub fn action_name(&self, rules: &Rules, index: usize) -> String {
        let (game, moves) = (rules.game(), &self.listing.moves);
        let name = |&choice| match game.label(choice) {
            Some(label) if !game.is_logic() => label.to_owned(),
            _ => rules.equipment().move_key(game, choice),
        };
        match (self.due, moves.get(index)) {
            (Due::Draw(_), _) => format!("outcome {index}"),
            (Due::Roll(_), _) => {
                let dice = game.dice().skip(self.progress.faces.len()).zip(self.faces(game, index));
                let values = Vec::from_iter(dice.map(|(die, face)| die[usize::from(face)]));
                format!("outcome {index}: {values:?}")
            }
            (_, Some(choice)) => {
                let own = name(choice);
                match moves[..index].iter().filter(|earlier| name(earlier) == own).count() {
                    0 => own,
                    twins => format!("{own} #{}", twins + 1),
                }
            }
            (_, None) => "more".into(),
        }
    }

    /// The faces that outcome `index` gives to the dice that are rolled next.
    fn faces(&self, game: &Game<'_>, mut index: usize) -> impl Iterator<Item = u8> {
        next_dice(game, self.progress.faces.len()).map(move |faces| {
            let face = index % faces;
            index /= faces;
            face as u8
        })
    }

    fn roll(&mut self, bench: &mut Bench<'_>, index: usize) -> Result<(), Error> {
        let (game, mut faces) = (bench.rules.game(), self.progress.faces.clone());
        faces.extend(self.faces(game, index));
        if faces.len() < game.dice().count() {
            self.due = Due::Roll(next_dice(game, faces.len()).product());
            self.progress.faces = faces;
            return Ok(());
        }
        self.change(bench, self.progress.plies, 0, |engine| {
            engine.explore_roll(|die, _| faces[die].into());
            Ok(())
        })?;
        self.progress.faces.clear();
        Ok(())
    }

    #[inline]
    fn change(
        &mut self,
        bench: &mut Bench<'_>,
        plies: usize,
        page: usize,
        change: impl Fn(&mut Engine<'_>) -> Result<(), pocketlud_engine::Error>,
    ) -> Result<(), Error> {
        let Bench { rules, engine, taken } = bench;
        let turn = engine.retry(|engine| {
            self.snapshot.resume(engine)?;
            change(engine)?;
            engine.turn()
        })?;
        (self.progress.plies, self.progress.page) = (plies, page);
        rules.actions.list(engine.game(), engine.moves(), page, taken, &mut self.listing);
        let due = match turn {
            Turn::Seat(seat) => Due::Choice(engine.position().agent(seat).index()),
            Turn::Chance => engine.outcomes().map_or_else(
                || Due::Roll(next_dice(engine.game(), self.progress.faces.len()).product()),
                Due::Draw,
            ),
            Turn::Over => Due::Over,
        };
        self.keep(bench, due);
        Ok(())
    }

    #[inline]
    fn keep(&mut self, Bench { rules, engine, .. }: &Bench<'_>, due: Due) {
        self.snapshot.update(engine);
        self.room = engine.room();
        self.due = match due {
            _ if engine.position().ending().is_some() => Due::Over,
            // The last move has not been made until its draws are.
            Due::Draw(_) => due,
            _ if self.progress.plies >= rules.max_plies => Due::Stopped,
            _ => due,
        };
        if self.is_over() {
            self.listing.actions.clear();
        }
    }

    /// Reads the position.
    #[inline]
    pub fn read<T>(&self, rules: &Rules, read: impl FnOnce(&Game<'_>, Position<'_>) -> T) -> T {
        let (game, words) = (rules.game(), &self.snapshot.words);
        let grown = (words.len() != game.position_words()).then(|| game.with_room(self.room));
        let game = grown.as_ref().unwrap_or(game);
        read(game, game.position(words).expect("the room is kept with the words"))
    }

    /// Reads only what `player` sees of it, from the seat that is given too.
    #[inline]
    pub fn view<T>(
        &self,
        rules: &Rules,
        player: usize,
        read: impl FnOnce(&Game<'_>, Position<'_>, Seat) -> T,
    ) -> T {
        self.read(rules, |game, position| {
            let seat = game.seats().find(|&seat| position.agent(seat).index() == player);
            let seat = seat.unwrap_or(Seat::FIRST);
            if !game.has_secrets() {
                return read(game, position, seat);
            }
            let mut words = vec![0; game.position_words()];
            position.veil(Viewers::only(seat), &mut words);
            read(game, game.position(&words).expect("a view is a position"), seat)
        })
    }

    /// Fills `planes`, which are all 0.
    pub fn observe(&self, rules: &Rules, player: usize, planes: &mut [f32]) {
        self.view(rules, player, |game, view, seat| {
            rules.true_facts(view).for_each(|fact| planes[fact] = 1.0);
            rules.planes.write(game, view, seat, planes);
        });
    }

    /// Each player's utility, which is 0 until the game is over.
    pub fn returns(&self, rules: &Rules) -> Vec<f64> {
        if self.is_over() { self.read(rules, utilities) } else { vec![0.0; rules.game().players()] }
    }
}

/// No turn of chance has more outcomes.
pub fn max_outcomes(game: &Game<'_>) -> usize {
    let rolls = (0..game.dice().count()).map(|rolled| next_dice(game, rolled).product());
    rolls.chain(game.has_draws().then_some(u16::MAX.into())).max().unwrap_or(0)
}

/// The numbers of faces of the dice that are rolled together, after the first `rolled`.
fn next_dice(game: &Game<'_>, rolled: usize) -> impl Iterator<Item = usize> {
    game.dice().skip(rolled).map(<[_]>::len).scan(1, |outcomes, faces| {
        *outcomes *= faces;
        (*outcomes <= MAX_ROLLS).then_some(faces)
    })
}
