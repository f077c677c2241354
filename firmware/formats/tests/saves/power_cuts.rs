//! No power cut loses what was acknowledged.

use pocketlud_formats::pack::GameKey;
use pocketlud_formats::saves::{Event, Notes, Progress, SaveError, Saves, Settings, Slip, Style};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::chip::{Chip, Cut, Tear};
use crate::{event, first_events, load, play, setup};

const NAMES: [&str; 3] = ["chess", "oware", "backgammon"];

/// What the flash should hold.
#[derive(Clone, Debug, Default, PartialEq)]
struct Contents {
    games: [Option<Vec<Event>>; 3],
    notes: [Notes; 3],
    settings: Settings,
    style: Style,
    progress: [Progress; 3],
}

impl Contents {
    /// Works on a copy, so that the next session meets the flash as the cut left it.
    fn read(chip: &Chip) -> Self {
        let chip = &mut chip.clone();
        chip.power_on(None);
        let mut saves = Saves::open(chip).unwrap();
        let (settings, style) = (saves.settings(), saves.style());
        let progress = NAMES.map(|name| saves.progress(chip, GameKey::of(name)).unwrap());
        let notes = NAMES.map(|name| {
            saves.resume(chip, GameKey::of(name)).map(|_| saves.notes()).unwrap_or_default()
        });
        let games = NAMES.map(|name| match load(chip, name) {
            Err(SaveError::NoGame) => None,
            other => Some(other.unwrap()),
        });
        Self { games, notes, settings, style, progress }
    }
}

/// Someone who plays until the power fails.
struct Player {
    random: Xoshiro256PlusPlus,
    acknowledged: Contents,
    /// What the flash holds if the operation under way took effect.
    attempted: Contents,
}

impl Player {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn cut(&mut self) -> Cut {
        let tear = Tear::ALL[self.below(Tear::ALL.len())];
        // In an erase or just after, in the first save of the session, or anywhere.
        let (from_erase, limit) =
            [(true, 8), (true, 80), (false, 24), (false, 3000)][self.below(4)];
        Cut { steps: self.below(limit), from_erase, tear }
    }

    fn session(&mut self, chip: &mut Chip) -> Result<(), SaveError> {
        let mut saves = Saves::open(chip)?;
        loop {
            let game = self.below(NAMES.len());
            if self.acknowledged.games[game].is_some() && self.below(4) > 0 {
                saves.resume(chip, GameKey::of(NAMES[game]))?;
            } else {
                (self.attempted.games[game], self.attempted.notes[game]) =
                    (Some(Vec::new()), Notes::default());
                saves.start(chip, &setup(NAMES[game]))?;
            }
            self.acknowledged.clone_from(&self.attempted);
            while self.attempted.games[game].is_some() && self.below(150) > 0 {
                self.act(&mut saves, chip, game)?;
                self.acknowledged.clone_from(&self.attempted);
            }
        }
    }

    fn act(&mut self, saves: &mut Saves, chip: &mut Chip, game: usize) -> Result<(), SaveError> {
        let (choice, number) = (self.below(500), self.random.next_u32());
        let events = self.attempted.games[game].as_mut().unwrap();
        let notes = &mut self.attempted.notes[game];
        match choice {
            0 => {
                (self.attempted.games[game], *notes) = (None, Notes::default());
                saves.remove(chip, GameKey::of(NAMES[game]))
            }
            1..40 => {
                if !events.is_empty() && !number.is_multiple_of(6) {
                    *notes = notes.lasting();
                }
                events.truncate(events.len().saturating_sub(number as usize % 6));
                saves.truncate(chip, events.len() as u32)
            }
            40..80 => {
                self.attempted.settings.brightness = number as u8;
                saves.set_settings(chip, self.attempted.settings)
            }
            80..90 => {
                self.attempted.style.is_muted ^= true;
                saves.set_style(chip, self.attempted.style)
            }
            90..110 => {
                notes.slip = Some(Slip { events: number, better: event(number) });
                notes.is_turned ^= true;
                saves.set_notes(chip, *notes)
            }
            110..170 => {
                self.attempted.progress[game].count(number, 1 + number as u8 % 7, number as i32);
                saves.set_progress(chip, GameKey::of(NAMES[game]), &self.attempted.progress[game])
            }
            _ => {
                *notes = notes.lasting();
                events.push(event(number));
                saves.append(chip, event(number))
            }
        }
    }
}

#[test]
fn ten_thousand_cuts_lose_nothing() {
    let mut torn_erases = 0;
    for seed in 0..20 {
        let chip = &mut Chip::blank(32);
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut player =
            Player { random, acknowledged: Contents::default(), attempted: Contents::default() };
        for number in 0..500 {
            chip.power_on(Some(player.cut()));
            assert_eq!(player.session(chip), Err(SaveError::Flash));
            assert!(chip.is_off);
            let found = Contents::read(chip);
            assert!(
                found == player.acknowledged || found == player.attempted,
                "seed {seed}, cut {number}"
            );
            (player.acknowledged, player.attempted) = (found.clone(), found);
        }
        torn_erases += chip.torn_erases;
    }
    assert!(torn_erases > 2000, "only {torn_erases} cuts fell in an erase");
}

/// Powers on and appends one event. Returns whether that was acknowledged.
fn append(chip: &mut Chip, event: Event, cut: Option<Cut>) -> bool {
    chip.power_on(cut);
    let mut saves = Saves::open(chip).unwrap();
    saves.resume(chip, GameKey::of("chess")).unwrap();
    saves.append(chip, event).is_ok()
}

/// The chip after each cut that `event`'s save can meet, a byte at a time.
fn after_every_cut(chip: &Chip, event: Event, tear: Tear) -> impl Iterator<Item = Chip> {
    (0..).map_while(move |steps| {
        let mut chip = chip.clone();
        (!append(&mut chip, event, Some(Cut { steps, from_erase: false, tear }))).then_some(chip)
    })
}

#[test]
fn a_save_after_any_two_torn_saves_is_there() {
    let erases_after = |count| {
        let mut chip = Chip::blank(4);
        play(&mut chip, "chess", count);
        chip.erases.iter().sum::<u32>()
    };
    let sector_full = (0..).find(|&count| erases_after(count + 1) > erases_after(0)).unwrap();
    let torn = [event(9000), event(9001)];
    for (count, tear) in [(3, Tear::Start), (3, Tear::End), (sector_full, Tear::Start)] {
        let mut chip = Chip::blank(4);
        play(&mut chip, "chess", count);
        let mut pairs = 0;
        for once in after_every_cut(&chip, torn[0], tear) {
            for mut twice in after_every_cut(&once, torn[1], tear) {
                assert!(append(&mut twice, event(count), None));
                let mut found = load(&mut twice, "chess").unwrap();
                found.retain(|event| !torn.contains(event));
                assert_eq!(found, first_events(count + 1));
                pairs += 1;
            }
        }
        assert!(pairs >= 12 * 12);
    }
}
