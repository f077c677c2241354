//! All that the screen shows for a while, as an animated PNG.

use std::io::{self, Write};

use crate::display::encoder;
use crate::{Picture, Simulator};

/// A picture that is shown for less gives way to the next.
const SHORTEST_MS: u64 = 60;
/// How long a person takes over a step of a script.
const STEP_MS: u64 = 450;
const LAST_MS: u64 = 2_000;
/// Each takes 115 KB.
const MAX_FRAMES: usize = 3_000;

/// Each picture, with the time at which it came.
pub struct Film(Vec<(Picture, u64)>);

impl Film {
    pub fn expose(&mut self, picture: Picture, now_ms: u64) {
        let is_full = self.0.len() == MAX_FRAMES;
        match self.0.last_mut() {
            Some((last, _)) if *last == picture => {}
            Some((last, since)) if now_ms - *since < SHORTEST_MS || is_full => *last = picture,
            _ => self.0.push((picture, now_ms)),
        }
    }
}

impl Simulator {
    /// Keeps the pictures from now on, and has scripts take their steps at a person's pace.
    pub fn start_filming(&mut self) {
        self.film = Some(Film(vec![(self.picture(), self.now_ms())]));
        self.linger();
    }

    pub(crate) fn linger(&mut self) {
        if self.film.is_some() {
            self.wait(STEP_MS);
        }
    }

    /// Writes those pictures as a PNG file that repeats.
    pub fn write_film(&mut self, file: impl Write) -> io::Result<()> {
        let Film(frames) = self.film.take().unwrap_or_else(|| Film(vec![(self.picture(), 0)]));
        let mut encoder = encoder(file);
        encoder.set_animated(frames.len() as u32, 0)?;
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        for (index, (picture, since)) in frames.iter().enumerate() {
            let ms = frames.get(index + 1).map_or(LAST_MS, |next| next.1 - since);
            writer.set_frame_delay(ms.try_into().unwrap_or(u16::MAX), 1000)?;
            writer.write_image_data(&picture.bytes())?;
        }
        Ok(writer.finish()?)
    }
}
