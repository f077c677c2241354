//! Saves that version 1 wrote stay readable. The sample is never written again.

use pocketlud_formats::MemoryFlash;
use pocketlud_formats::pack::GameKey;
use pocketlud_formats::saves::{Event, SaveError, Saves, Settings};

use crate::{first_events, load};

#[test]
fn version_1_is_read() {
    let flash = &mut MemoryFlash(include_bytes!("../samples/saves-v1.bin").to_vec());
    let saves = Saves::open(flash).unwrap();
    assert_eq!(saves.settings(), Settings { brightness: 30, level: 5, animate: false });
    assert_eq!(saves.recent(), ["hex", "oware", "chess"].map(GameKey::of));
    // Chess spans two sectors, oware had an undo, and hex was removed.
    assert_eq!(load(flash, "chess").unwrap(), first_events(300));
    let oware = [Event::Move { from: 0, to: 0, kind: 0, tag: 0 }, Event::Roll { outcome: 9 }];
    assert_eq!(load(flash, "oware").unwrap(), oware);
    assert_eq!(load(flash, "hex"), Err(SaveError::NoGame));
}
