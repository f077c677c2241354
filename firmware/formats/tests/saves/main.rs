//! Saves on a simulated NOR flash.

mod chip;
mod format;
mod keeping;
mod power_cuts;
mod progress;

use embedded_storage::nor_flash::NorFlash;
use pocketlud_formats::pack::GameKey;
use pocketlud_formats::saves::{Event, SaveError, Saves, Setup};

fn setup(name: &str) -> Setup {
    Setup::new(name, 0x0123_4567_89AB_CDEF, 0b01, 3, 42)
}

/// A different event for each `number`, of varying size.
fn event(number: u32) -> Event {
    let [from, to, tag] = [7, 131, 40_503].map(|factor| number.wrapping_mul(factor) as u16);
    match number % 5 {
        4 => Event::Roll { outcome: number },
        kind => Event::Move { from: from % 64, to: to % 400, kind: kind as u8, tag },
    }
}

fn first_events(count: u32) -> Vec<Event> {
    (0..count).map(event).collect()
}

/// Powers on, starts a game and plays `count` events.
fn play(flash: &mut impl NorFlash, name: &str, count: u32) -> Saves {
    let mut saves = Saves::open(flash).unwrap();
    saves.start(flash, &setup(name)).unwrap();
    (0..count).for_each(|number| saves.append(flash, event(number)).unwrap());
    saves
}

/// Powers on and reads a game.
fn load(flash: &mut impl NorFlash, name: &str) -> Result<Vec<Event>, SaveError> {
    let mut saves = Saves::open(flash)?;
    assert_eq!(saves.resume(flash, GameKey::of(name))?, setup(name));
    let events: Vec<_> = saves.events(flash)?.collect::<Result<_, _>>()?;
    assert_eq!(saves.event_count() as usize, events.len());
    Ok(events)
}
