//! New games from old ones, and the smallest changes that mend one.
//!
//! Most offspring are worthless, so each test is taken only by those that passed a cheaper one:
//! compiling, a few random games, and then the [screenings](offspring::STAGES).

mod behaviour;
mod boardgame;
mod gene;
mod genome;
mod herd;
mod litter;
mod mutation;
mod offspring;
mod rivals;

use std::path::Path;
use std::sync::OnceLock;

use pocketlud_arena::{guard, parallel, seed};
use pocketlud_catalog::{Catalog, Entry, Footprint, Source, Variant};
use pocketlud_compiler::Settings;

use self::behaviour::MIN_PLIES;
use self::genome::Genome;
pub use self::herd::Herd;
pub use self::offspring::{Offspring, Pedigree};
use self::offspring::{STAGES, gravity};
use self::rivals::{Library, Rival};
use crate::{Effort, Error, Screening};

/// The most offspring that take their second screening together.
const HEAT: usize = 4;

/// Says whether time is up.
type Clock<'a> = &'a (dyn Fn() -> bool + Sync);

/// Time was up before a step was done.
struct Late;

impl Late {
    fn check(is_late: Clock<'_>) -> Result<(), Self> {
        if is_late() { Err(Self) } else { Ok(()) }
    }
}

/// What to breed.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The parents. With none, all the bundled games are. A single one is tuned.
    pub parents: Vec<Source>,
    /// The variant of each that is named.
    pub variant: Variant,
    /// That of a full screening. Its seed also decides every change.
    pub effort: Effort,
    /// No more generations than this are bred.
    pub generations: usize,
}

/// A known game that is a parent, or lends rules.
struct Founder {
    genome: Genome,
    pedigree: Pedigree,
    rival: Rival,
}

/// Advances a [`Herd`], a step at a time. A step depends only on the plan and the herd, and not on
/// the number of threads, or on where an earlier run stopped.
pub struct Breeder<'a> {
    catalog: &'a Catalog,
    plan: Plan,
    /// The parents that were named, and then the bundled games.
    founders: Vec<Founder>,
    library: OnceLock<Library>,
}

impl<'a> Breeder<'a> {
    /// Reads the parents, and the bundled games, which lend rules.
    pub fn new(catalog: &'a Catalog, plan: Plan) -> Result<Self, Error> {
        let read = |source: &Source, variant: &Variant| {
            let name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
            Ok::<_, Error>(Founder {
                genome: Genome::read(source, catalog, variant)?,
                pedigree: Pedigree::of_founder(&name),
                rival: Rival::new(&name, source.clone(), variant.clone()),
            })
        };
        let named = plan.parents.iter().map(|source| read(source, &plan.variant));
        let mut founders = named.collect::<Result<Vec<_>, _>>()?;
        let lender = |name| read(&catalog.find(name).ok()?, &Variant::default()).ok();
        founders.extend(parallel::map(Catalog::bundled(), lender).into_iter().flatten());
        Ok(Self { catalog, plan, founders, library: OnceLock::new() })
    }

    fn is_tuning(&self) -> bool {
        self.plan.parents.len() == 1
    }

    /// Screens the most promising offspring further, or else breeds a generation. It gives nothing
    /// if there is no more to do, or if `is_late` comes to hold first.
    pub fn step(
        &self,
        herd: &Herd,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Herd>, Error> {
        let mut herd = herd.clone();
        if self.is_tuning() && herd.parent.is_none() {
            let settings = Settings { variant: self.plan.variant.clone(), ..Settings::default() };
            let entry = self.catalog.build(self.plan.parents[0].clone(), &settings)?;
            let effort = self.plan.effort;
            herd.parent = Screening::of(&entry.name, entry.compiled.game(), &effort, is_late)?;
            return Ok(herd.parent.is_some().then_some(herd));
        }
        let due = self.due(&herd);
        let is_sound = herd.parent.as_ref().is_some_and(|parent| parent.flaws.is_empty());
        let stepped = if !due.is_empty() {
            self.promote(&mut herd, &due, is_late)
        } else if is_sound || herd.generations >= self.plan.generations {
            return Ok(None);
        } else {
            self.breed(&mut herd, is_late)
        };
        Ok(stepped.ok().map(|()| herd))
    }

    /// The members to screen next. A full screening is costly, so it is taken by one at a time.
    fn due(&self, herd: &Herd) -> Vec<usize> {
        let members = &herd.members;
        let mut due = Vec::from_iter(0..members.len());
        due.retain(|&index| herd.is_worth_screening(&members[index]));
        let furthest = due.iter().map(|&index| members[index].passed).max().unwrap_or(0);
        due.retain(|&index| members[index].passed == furthest);
        due.sort_by(|&one, &other| herd.order(&members[one], &members[other]));
        due.truncate(if furthest > 1 { 1 } else { HEAT });
        due
    }

    fn promote(&self, herd: &mut Herd, due: &[usize], is_late: Clock<'_>) -> Result<(), Late> {
        let has_library = !self.is_tuning() && !self.catalog.library().games().is_empty();
        let library = has_library.then(|| self.library.get_or_init(|| Library::read(self.catalog)));
        let promoted = |&index: &usize| {
            let mut game = herd.members[index].clone();
            if let Some(library) = library.filter(|_| game.passed == 1) {
                let relatives = library.relatives(game.source(), self.catalog);
                self.compare(&mut game, &relatives, is_late)?;
            }
            if herd.is_worth_screening(&game) {
                self.screen(&mut game, herd, is_late)?;
            }
            Ok(game)
        };
        let games = parallel::try_map(due, promoted)?;
        due.iter().zip(games).for_each(|(&index, game)| herd.members[index] = game);
        Ok(())
    }

    /// Notes the nearest of `rivals`, if that is nearer than any before.
    fn compare(
        &self,
        game: &mut Offspring,
        rivals: &[&Rival],
        is_late: Clock<'_>,
    ) -> Result<(), Late> {
        let nearest = rivals::nearest(rivals, &game.behaviour, self.catalog, is_late)?;
        if let Some((name, distance)) = nearest.filter(|it| it.1 < game.novelty) {
            (game.nearest, game.novelty) = (name.to_owned(), distance);
        }
        Ok(())
    }

    /// Nothing unless it suits the handheld.
    fn build(&self, source: Source) -> Option<Entry> {
        let entry = self.catalog.build(source, &Settings::default()).ok()?;
        let footprint = Footprint::of(&entry.compiled);
        let suits = footprint.misfit().is_none() && !footprint.is_slow();
        suits.then_some(entry)
    }

    /// Puts a game through its next screening, which has a seed of its own.
    fn screen(&self, game: &mut Offspring, herd: &Herd, is_late: Clock<'_>) -> Result<(), Late> {
        let ((share, divisor, max_strain), full) = (STAGES[game.passed], self.plan.effort);
        let seed = seed::of_part(seed::of_name(full.seed, &game.file), game.passed as u64);
        let games = full.games.div_ceil(divisor);
        let effort = Effort { scale: share * full.scale, games, seed, ..full };
        let screen = || {
            let entry = self.build(game.source())?;
            let rules = entry.compiled.game();
            let screening = Screening::of(&game.file, rules, &effort, is_late).ok()?;
            // With no opponent, a game may be long in random play only because that misses the way.
            let is_new_puzzle = rules.players() == 1 && !self.is_tuning();
            let is_short = screening.as_ref().is_some_and(|it| it.length < MIN_PLIES);
            (!(is_new_puzzle && is_short)).then_some(screening)
        };
        let Ok(Some(screening)) = guard(screen) else {
            (game.has_failed, game.screening.strain) = (true, 3.0);
            return Ok(());
        };
        let screening = screening.ok_or(Late)?;
        let passes = match (gravity(&screening), &herd.parent) {
            // A flaw that one full screening saw is not undone by another that missed it.
            (0, _) if game.passed == STAGES.len() - 1 && gravity(&game.screening) > 0 => false,
            (0, _) => screening.strain <= max_strain,
            (left, Some(parent)) => 2 * left < gravity(parent),
            (_, None) => false,
        };
        game.passed += usize::from(passes);
        (game.screening, game.has_failed) = (screening, !passes);
        Ok(())
    }
}
