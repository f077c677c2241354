//! The rolls of a game's dice, by number.
//!
//! A roll's number has a digit for each die. Where the dice are alike, the roll whose faces
//! ascend stands for all their orders, so two dice have 21 rolls to search and not 36.

use pocketlud_engine::{Engine, Game};

use crate::random::{Random, below};

const MAX_DICE: usize = 16;

type Faces = [u8; MAX_DICE];

#[derive(Clone, Copy)]
pub(crate) struct Dice {
    sides: Faces,
    count: usize,
    are_alike: bool,
    /// Whether moves may leave a draw due.
    pub(crate) has_draws: bool,
    /// How many numbers there are, unless they are too many.
    rolls: Option<u16>,
}

impl Dice {
    pub(crate) fn new(game: &Game<'_>, are_alike: bool) -> Self {
        let dice = Self::with_sides(game.dice().map(|die| die.len() as u8), are_alike);
        // A move may have any number of draws, so they are sampled.
        let has_draws = game.has_chance() && game.has_draws();
        Self { has_draws, rolls: dice.rolls.filter(|_| !has_draws), ..dice }
    }

    fn with_sides(all_sides: impl Iterator<Item = u8>, are_alike: bool) -> Self {
        let mut dice =
            Self { sides: [1; MAX_DICE], count: 0, are_alike, has_draws: false, rolls: Some(1) };
        for sides in all_sides {
            let Some(slot) = dice.sides.get_mut(dice.count) else {
                return Self { rolls: None, ..dice };
            };
            *slot = sides;
            dice.count += 1;
            dice.are_alike &= sides == dice.sides[0];
            dice.rolls = dice.rolls.and_then(|rolls| rolls.checked_mul(sides.into()));
        }
        dice
    }

    pub(crate) fn exist(&self) -> bool {
        self.count > 0 || self.has_draws
    }

    pub(crate) fn rolls(&self) -> Option<u16> {
        self.rolls
    }

    /// How many of the equally likely rolls this one stands for.
    pub(crate) fn weight(&self, roll: u16) -> u32 {
        if !self.are_alike {
            return 1;
        }
        let faces = self.faces(roll);
        let (mut orders, mut run) = (1, 1);
        for die in 1..self.count {
            if faces[die] < faces[die - 1] {
                return 0;
            }
            run = if faces[die] == faces[die - 1] { run + 1 } else { 1 };
            orders = orders * (die as u32 + 1) / run;
        }
        orders
    }

    pub(crate) fn show(&self, engine: &mut Engine<'_>, roll: u16) {
        let faces = self.faces(roll);
        engine.explore_roll(|die, _| faces[die].into());
    }

    /// Rolls, and gives the number of the roll if rolls have numbers.
    pub(crate) fn roll(&self, engine: &mut Engine<'_>, random: &mut Random) -> Option<u16> {
        if let Some(outcomes) = engine.outcomes() {
            let outcome = below(random, outcomes);
            return engine.draw(outcome).ok().map(|()| outcome as u16);
        } else if self.rolls.is_none() {
            engine.roll_at_random(random);
            return None;
        }
        let mut faces = self.sides;
        let faces = &mut faces[..self.count];
        for die in 0..faces.len() {
            faces[die] = below(random, faces[die].into()) as u8;
            if self.are_alike {
                let place = faces[..die].partition_point(|&face| face <= faces[die]);
                faces[place..=die].rotate_right(1);
            }
        }
        engine.explore_roll(|die, _| faces[die].into());
        let digits = faces.iter().zip(self.sides).rev();
        Some(digits.fold(0, |roll, (&face, sides)| roll * u16::from(sides) + u16::from(face)))
    }

    fn faces(&self, mut roll: u16) -> Faces {
        let mut faces = [0; MAX_DICE];
        for (face, &sides) in faces.iter_mut().zip(&self.sides[..self.count]) {
            *face = (roll % u16::from(sides)) as u8;
            roll /= u16::from(sides);
        }
        faces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_exact() {
        // The sides, whether the dice are alike, the rolls to search and the total of their odds.
        let cases: [(&[u8], bool, usize, u32); 5] = [
            (&[6, 6], true, 21, 36),
            (&[6, 6], false, 36, 36),
            (&[2, 2, 2, 2], true, 5, 16),
            (&[6, 6, 6], true, 56, 216),
            (&[4, 6], true, 24, 24),
        ];
        for (sides, are_alike, distinct, total) in cases {
            let dice = Dice::with_sides(sides.iter().copied(), are_alike);
            let weights = || (0..dice.rolls().unwrap()).map(|roll| dice.weight(roll));
            assert_eq!(weights().filter(|&weight| weight > 0).count(), distinct);
            assert_eq!(weights().sum::<u32>(), total);
        }
    }

    #[test]
    fn too_many_rolls_have_no_numbers() {
        assert_eq!(Dice::with_sides([6; 7].into_iter(), true).rolls(), None);
        assert_eq!(Dice::with_sides([1; 17].into_iter(), true).rolls(), None);
    }
}
