//! The small picture of a board in the library: the handheld's own, shrunk, in sixteen colours.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::{IntoStorage, RgbColor};
use pocketlud_formats::guide::Picture;
use pocketlud_formats::scene::WINDOW;

use super::Pupil;

const WIDTH: usize = WINDOW.size.width as usize;
const HEIGHT: usize = WINDOW.size.height as usize;
const COLOURS: usize = 16;

type Rgb = [i32; 3];

#[derive(Default)]
pub struct Thumbnail {
    size: [usize; 2],
    palette: Vec<u8>,
    pixels: Vec<u8>,
}

impl Thumbnail {
    pub fn borrowed(&self) -> Picture<'_> {
        let [width, height] = self.size.map(|side| side as u8);
        Picture { width, height, palette: &self.palette, pixels: &self.pixels }
    }
}

impl Pupil<'_> {
    /// It shows the start, or some play if the board starts empty.
    pub(super) fn picture(&self) -> Thumbnail {
        let pieces = |it: &pocketlud_engine::Position<'_>| {
            it.occupied().filter(|&site| site < self.game.board_sites()).count()
        };
        let enough =
            |it: &pocketlud_engine::Position<'_>| 5 * pieces(it) >= self.game.board_sites();
        let Some(position) =
            self.positions().take(8).find(enough).or(self.positions().take(4).max_by_key(pieces))
        else {
            return Thumbnail::default();
        };
        let mut pixels = vec![Rgb565::BLACK; WIDTH * HEIGHT];
        let memory = &mut vec![0; self.game.sites() + 2 * self.game.position_words()];
        let table = pocketlud_firmware::portrait(self.game, position.words(), memory, &mut pixels);
        table.and_then(|table| shrink(&pixels, table)).unwrap_or_default()
    }
}

/// Crops the `table` away, and averages the rest.
fn shrink(pixels: &[Rgb565], table: Rgb565) -> Option<Thumbnail> {
    let drawn = || (0..pixels.len()).filter(|&index| pixels[index] != table);
    let (left, top) = (drawn().map(|it| it % WIDTH).min()?, drawn().next()? / WIDTH);
    let (width, height) =
        (drawn().map(|it| it % WIDTH).max()? + 1 - left, drawn().next_back()? / WIDTH + 1 - top);
    let [most_x, most_y] = [Picture::MOST.width, Picture::MOST.height].map(|side| side as usize);
    let size =
        [(width * most_y / height).clamp(1, most_x), (height * most_x / width).clamp(1, most_y)];
    let mean = |index: usize| {
        let span = |at: usize, whole: usize, parts: usize| {
            at * whole / parts..((at + 1) * whole).div_ceil(parts)
        };
        let rows = span(index / size[0], height, size[1]);
        let block = rows.flat_map(|y| {
            span(index % size[0], width, size[0]).map(move |x| (top + y) * WIDTH + left + x)
        });
        let colours = Vec::from_iter(block.map(|it| Rgb888::from(pixels[it])));
        [Rgb888::r, Rgb888::g, Rgb888::b].map(|part| {
            colours.iter().map(|it| i32::from(part(it))).sum::<i32>() / colours.len() as i32
        })
    };
    let means = Vec::from_iter((0..size[0] * size[1]).map(mean));
    let palette = palette(&means);
    let nearest = |&colour: &Rgb| {
        (0..palette.len()).min_by_key(|&it| distance(palette[it], colour)).unwrap_or(0) as u8
    };
    let pair = |pair: &[Rgb]| nearest(&pair[0]) | pair.get(1).map_or(0, nearest) << 4;
    let stored = |&[r, g, b]: &Rgb| {
        Rgb565::from(Rgb888::new(r as u8, g as u8, b as u8)).into_storage().to_le_bytes()
    };
    Some(Thumbnail {
        size,
        palette: palette.iter().flat_map(stored).collect(),
        pixels: means.chunks(2).map(pair).collect(),
    })
}

/// Each colour is the one furthest from those before it, so that a few small pieces keep theirs.
fn palette(colours: &[Rgb]) -> Vec<Rgb> {
    let mut palette = vec![colours[colours.len() / 2]];
    while palette.len() < COLOURS {
        let gap = |colour: &&Rgb| palette.iter().map(|&known| distance(known, **colour)).min();
        palette.extend(colours.iter().max_by_key(gap).copied());
    }
    palette
}

fn distance(one: Rgb, other: Rgb) -> i32 {
    (0..3).map(|part| (one[part] - other[part]).pow(2)).sum()
}
