//! One generation: choosing parents, changing them, and the first tests of their children.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{guard, parallel};
use pocketlud_catalog::{Source, Variant};
use pocketlud_compiler::{Settings, compile};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::behaviour::{Behaviour, Outing};
use super::genome::Genome;
use super::mutation::weighted;
use super::{Breeder, Clock, Founder, Herd, Late, Offspring, Pedigree};

/// The children of a generation.
const LITTER: usize = 24;
/// The changes that are tried for one new game, and the most that are kept.
const ATTEMPTS: usize = 24;
const MAX_CHANGES: usize = 4;
/// A change that adds less novelty than this may have only shuffled the random games.
const MIN_GAIN: f32 = 0.08;
/// A new game's random playouts have so many plies, as the compiler counts them.
const PLIES: RangeInclusive<usize> = 10..=250;
/// A new game with this much strain is not bred from.
const BARREN: f32 = 2.6;
/// In tuning, a child is the smallest of so many changes.
const PROPOSALS: usize = 40;

/// A parent, a child, or a game that lends a rule.
#[derive(Clone)]
struct Stock<'a> {
    genome: Cow<'a, Genome>,
    pedigree: Cow<'a, Pedigree>,
}

impl Founder {
    fn stock(&self) -> Stock<'_> {
        Stock { genome: Cow::Borrowed(&self.genome), pedigree: Cow::Borrowed(&self.pedigree) }
    }
}

impl Breeder<'_> {
    pub(super) fn breed(&self, herd: &mut Herd, is_late: Clock<'_>) -> Result<(), Late> {
        let first = herd.generations * LITTER;
        let stream = |serial| seed::stream(self.plan.effort.seed, serial);
        let children: Vec<_> = if self.is_tuning() {
            let mends = self.smallest_changes(herd, &mut stream(first));
            herd.tried.extend(mends.iter().map(|mend| mend.genome.hash()));
            let born = |(index, mend)| self.mend(herd, &mend, first + index, is_late);
            parallel::try_map(mends.into_iter().enumerate(), born)?
        } else {
            let born = |serial| self.invent(herd, serial, &mut stream(serial), is_late);
            parallel::try_map(first..first + LITTER, born)?
        };
        for child in children.into_iter().flatten() {
            herd.screened += 1;
            herd.members.push(child);
        }
        herd.generations += 1;
        herd.cull();
        Ok(())
    }

    /// Changes a parent until it plays like no known game. A change is kept if it takes
    /// random games further from those, and leaves them lively.
    fn invent(
        &self,
        herd: &Herd,
        serial: usize,
        random: &mut Random,
        is_late: Clock<'_>,
    ) -> Result<Option<Offspring>, Late> {
        let name = coin_name(serial, random);
        let Some(mut parent) = self.parent(herd, random) else { return Ok(None) };

        let rivals = Vec::from_iter(self.founders.iter().map(|founder| &founder.rival));
        let (mut changes, mut novelty) = (0, MIN_GAIN);
        for _ in 0..ATTEMPTS {
            Late::check(is_late)?;
            let Some(child) = self.child(&parent, herd, random) else { continue };
            let Some((mut game, outing)) = self.trial(&child, &name) else { continue };
            if !outing.is_lively() || herd.members.iter().any(|it| it.plays_as(&game)) {
                continue;
            }

            self.compare(&mut game, &rivals, is_late)?;
            if herd.is_worth_screening(&game) {
                self.screen(&mut game, herd, is_late)?;
                return Ok(Some(game));
            }
            if game.novelty >= novelty + MIN_GAIN {
                (parent, novelty, changes) = (child, game.novelty, changes + 1);
            }
            if changes == MAX_CHANGES {
                break;
            }
        }
        Ok(None)
    }

    /// Untried changes: half to the game itself, and half to the best of its children.
    fn smallest_changes(&self, herd: &Herd, random: &mut Random) -> Vec<Stock<'_>> {
        let mut chosen: Vec<(u64, Stock<'_>)> = Vec::new();
        for index in 0..LITTER {
            let member = (index % 2 == 1).then(|| self.member(herd, random)).flatten();
            let parent = member.unwrap_or_else(|| self.founders[0].stock());
            let children = (0..PROPOSALS).filter_map(|_| self.child(&parent, herd, random));
            let mut children = Vec::from_iter(children);
            children.sort_by_key(|child| child.pedigree.change_size);
            let is_new = |(hash, _): &(u64, Stock<'_>)| {
                !herd.tried.contains(hash) && chosen.iter().all(|(other, _)| other != hash)
            };
            let child = children.into_iter().map(|it| (it.genome.hash(), it)).find(is_new);
            chosen.extend(child);
        }
        chosen.into_iter().map(|(_, child)| child).collect()
    }

    fn mend(
        &self,
        herd: &Herd,
        child: &Stock<'_>,
        serial: usize,
        is_late: Clock<'_>,
    ) -> Result<Option<Offspring>, Late> {
        Late::check(is_late)?;
        let parent = &self.founders[0];
        let words = parent.pedigree.parents[0].split(|letter: char| !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).map(str::to_lowercase);
        let name = Vec::from_iter(words.chain([(serial + 1).to_string()])).join("-");
        let Some((mut game, _)) = self.trial(child, &name) else { return Ok(None) };
        self.compare(&mut game, &[&parent.rival], is_late)?;
        self.screen(&mut game, herd, is_late)?;
        Ok(Some(game))
    }

    /// Writes a game, compiles it and plays it at random.
    fn trial(&self, stock: &Stock<'_>, name: &str) -> Option<(Offspring, Outing)> {
        let source = stock.genome.write(name, &stock.pedigree)?;
        let play = || {
            let compiled = compile(&source, self.catalog.library(), &Settings::default()).ok()?;
            let game = compiled.warnings().is_empty().then(|| compiled.game())?;
            (self.is_tuning() || PLIES.contains(&game.typical_plies())).then_some(())?;
            Outing::of(game).map(|outing| (outing.behaviour(&game), outing))
        };
        let (behaviour, outing) = guard(play).ok()??;
        Some((newborn(stock, &source, behaviour), outing))
    }

    /// One change away from `parent`. It is crossed with another parent, or mutated with the
    /// ludemes and keywords of any bundled game.
    fn child(
        &self,
        parent: &Stock<'_>,
        herd: &Herd,
        random: &mut Random,
    ) -> Option<Stock<'static>> {
        let mate =
            (!self.is_tuning() && random.random_bool(0.7)).then(|| self.parent(herd, random));
        let suits = |other: &Genome| other.is_boardgame() || !parent.genome.is_boardgame();
        let other = match mate.flatten().filter(|mate| suits(&mate.genome)) {
            Some(mate) => mate,
            None => weighted(&self.founders, random, |it| suits(&it.genome).into())?.stock(),
        };
        let (genome, change) = parent.genome.child(&other.genome, self.is_tuning(), random)?;
        let pedigree = parent.pedigree.after(change, &other.pedigree);
        Some(Stock { genome: Cow::Owned(genome), pedigree: Cow::Owned(pedigree) })
    }

    /// A member of the herd, or a founder. One with short rules is likelier, as its children can
    /// be read, and survive a change more often.
    fn parent(&self, herd: &Herd, random: &mut Random) -> Option<Stock<'_>> {
        let named = self.plan.parents.len();
        let founders = if named == 0 { &self.founders[..] } else { &self.founders[..named] };
        let odds =
            |it: &Founder| if named == 0 { 1000 / it.genome.size().max(60) as u32 } else { 1 };
        let member = random.random_bool(0.4).then(|| self.member(herd, random)).flatten();
        member.or_else(|| weighted(founders, random, |it| odds(it).pow(2)).map(Founder::stock))
    }

    /// The best of three. A confirmed mend needs no further change.
    fn member(&self, herd: &Herd, random: &mut Random) -> Option<Stock<'static>> {
        let drawn = (0..3).filter_map(|_| herd.members.choose(random));
        let is_done = |it: &Offspring| match self.is_tuning() {
            true => it.is_confirmed() && it.cost().0 == 0,
            false => it.screening.strain >= BARREN,
        };
        let best = drawn.filter(|it| !is_done(it)).min_by(|one, other| herd.order(one, other))?;
        let genome = Genome::read(&best.source(), self.catalog, &Variant::default()).ok()?;
        Some(Stock { genome: Cow::Owned(genome), pedigree: Cow::Owned(best.pedigree.clone()) })
    }
}

fn newborn(stock: &Stock<'_>, source: &Source, behaviour: Behaviour) -> Offspring {
    Offspring {
        file: source.name().to_owned(),
        text: source.text().to_owned(),
        pedigree: stock.pedigree.clone().into_owned(),
        screening: Default::default(),
        nearest: String::new(),
        novelty: f32::MAX,
        behaviour,
        size: stock.genome.size(),
        passed: 0,
        has_failed: false,
    }
}

/// A name that can be said, and that no other child of the run has.
fn coin_name(serial: usize, random: &mut Random) -> String {
    let letters = [&b"bdgklmnprstvz"[..], b"aeiou"].repeat(3);
    let word = letters.iter().filter_map(|among| among.choose(random).copied().map(char::from));
    format!("{}-{}", String::from_iter(word), serial + 1)
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::Catalog;

    use super::*;
    use crate::{Effort, Plan};

    #[test]
    fn a_new_puzzle_that_is_soon_solved_fails_its_screening() {
        let catalog = Catalog::default();
        let effort = Effort { games: 8, ..Effort::default() };
        let plan =
            Plan { parents: Vec::new(), variant: Variant::default(), effort, generations: 1 };
        let breeder =
            Breeder { catalog: &catalog, plan, founders: Vec::new(), library: Default::default() };
        let passes = |moves: usize| {
            let text = format!(
                r#"(game "Evens" (players 1) (equipment {{(board (rectangle 2 {moves})) (piece "Disc" P1)}})
                (rules (play (move Add (to (sites Empty))))
                    (end {{(if (is Odd (last To)) (result Mover Loss))
                        (if (= (count Sites in:(sites Empty)) {moves}) (result Mover Win))}})))"#
            );
            let source = Source::new("evens.lud", text);
            let genome = Genome::read(&source, &catalog, &Variant::default()).unwrap();
            let stock = Stock { genome: Cow::Owned(genome), pedigree: Cow::default() };
            let mut game = newborn(&stock, &source, Behaviour::default());
            assert!(breeder.screen(&mut game, &Herd::default(), &|| false).is_ok());
            !game.has_failed
        };
        assert_eq!([11, 12].map(passes), [false, true]);
    }
}
