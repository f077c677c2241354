//! Any change to an image, with its checksum repaired, is played or refused.
//!
//! The first byte picks a bundled game. Each three that follow are an offset and a byte to put there.

#![no_main]

#[allow(dead_code, reason = "each target uses its own part")]
#[path = "../../host-tools/compiler/tests/robustness/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&game, changes)) = input.split_first() else { return };
    let mut image = exercise::IMAGES[usize::from(game) % exercise::IMAGES.len()].clone();
    for &[low, high, byte] in changes.as_chunks().0 {
        let offset = usize::from(u16::from_le_bytes([low, high])) % image.len();
        image[offset] = byte;
    }
    exercise::image(&image);
});
