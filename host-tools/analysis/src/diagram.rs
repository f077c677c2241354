//! Pictures of a board: the handheld's own, with notes drawn over it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::RgbColor;
use maud::{Markup, html};
use pocketlud_arena::{EngineMemory, GrowingEngine, seed};
use pocketlud_compiler::Compiled;
use pocketlud_engine::Engine;
use pocketlud_firmware::scene::{Scene, UNITS_PER_PIXEL, WINDOW};

/// A position as the handheld draws it.
pub struct Diagram<'a> {
    compiled: &'a Compiled,
    png: Vec<u8>,
}

/// A site that is shown, in pixels.
struct Place {
    site: usize,
    x: f32,
    y: f32,
    radius: f32,
}

impl<'a> Diagram<'a> {
    /// The start of a game, or one of its random starts, if that can be set up.
    pub fn of_start(compiled: &'a Compiled) -> Option<Self> {
        let mut memory = EngineMemory::default();
        let mut engine = GrowingEngine::new(compiled.game(), &mut memory).ok()?;
        engine.retry(|engine| engine.draw_at_random(&mut seed::stream(0, 0))).ok()?;
        Self::of(compiled, &engine)
    }

    /// The position in which `engine` stands.
    pub(crate) fn of(compiled: &'a Compiled, engine: &Engine<'_>) -> Option<Self> {
        let (game, size) = (*engine.game(), WINDOW.size);
        let mut pixels = vec![Rgb565::BLACK; (size.width * size.height) as usize];
        let memory = &mut vec![0; game.sites() + 2 * game.position_words()];
        pocketlud_firmware::portrait(game, engine.position().words(), memory, &mut pixels)?;
        let colours = pixels.into_iter().map(Rgb888::from);
        let bytes = Vec::from_iter(colours.flat_map(|it| [it.r(), it.g(), it.b()]));
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, size.width, size.height);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours pack better as they are.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&bytes)).ok()?;
        Some(Self { compiled, png })
    }

    /// As SVG, with each site's number and under it any label.
    pub fn numbered(&self) -> Markup {
        let equipment = self.compiled.equipment();
        let notes = html! {
            g text-anchor="middle" font-weight="bold" stroke="#fff" stroke-linejoin="round" paint-order="stroke" {
                @for Place { site, x, y, radius } in self.places() {
                    @let size = (radius * 0.8).clamp(3.5, 8.0);
                    g font-size=(size) stroke-width=(size / 4.0) {
                        text x=(x) y=(y - size * 0.15) fill="#000" { (equipment.site_name(site)) }
                        text x=(x) y=(y + size * 0.95) fill="#0b4a9e" { (self.label(site)) }
                    }
                }
            }
        };
        self.svg("The board, with the number and the label of each site", notes)
    }

    /// As SVG, with a disc on each site whose area is its share of the greatest of `counts`.
    pub(crate) fn heat_map(&self, counts: &[usize]) -> Markup {
        let (most, all) =
            (counts.iter().copied().fold(1, usize::max), counts.iter().sum::<usize>());
        let notes = html! {
            rect y=(WINDOW.top_left.y) width="100%" height="100%" fill="#fff" opacity="0.6" {}
            @for Place { site, x, y, radius } in self.places().filter(|it| counts[it.site] > 0) {
                @let heat = counts[site] as f32 / most as f32;
                @let colour = format!("hsl({:.0} 95% {:.0}%)", 50.0 - 50.0 * heat, 55.0 - 15.0 * heat);
                circle cx=(x) cy=(y) r=(radius * 1.1 * heat.sqrt()) fill=(colour) stroke="#400" stroke-width="0.3" {
                    title { (self.name(site)) ": " (counts[site]) " of " (all) " moves" }
                }
            }
        };
        self.svg("How often moves end on each site", notes)
    }

    /// As SVG, with a ring round each of `sites`.
    pub(crate) fn marked(&self, caption: &str, sites: &[Option<usize>]) -> Markup {
        let notes = html! {
            @for Place { x, y, radius, .. } in self.places().filter(|it| sites.contains(&Some(it.site))) {
                circle cx=(x) cy=(y) r=(radius + 1.0) fill="none" stroke="#0cf" stroke-width="1.5" {}
            }
        };
        self.svg(caption, notes)
    }

    /// A site's label, or its number if it has none.
    pub(crate) fn name(&self, site: usize) -> String {
        let label = Some(self.label(site)).filter(|label| !label.is_empty());
        label.unwrap_or_else(|| self.compiled.equipment().site_name(site))
    }

    fn label(&self, site: usize) -> String {
        let equipment = self.compiled.equipment();
        let label = |(kind, index)| equipment.board.sites(kind).label(index).to_string();
        equipment.locate(site).map(label).unwrap_or_default()
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let game = self.compiled.game();
        let scene = Scene::read(game.scene()).unwrap_or_default();
        (0..game.sites()).filter_map(move |site| {
            let (centre, tile) = scene.site(site)?;
            let [x, y] =
                [centre.point().x, centre.point().y].map(|it| it as f32 / UNITS_PER_PIXEL as f32);
            Some(Place { site, x, y, radius: f32::from(tile.radius) / 4.0 })
        })
    }

    fn svg(&self, label: &str, notes: Markup) -> Markup {
        let (top, size) = (WINDOW.top_left.y, WINDOW.size);
        html! {
            svg.board xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(label)
                viewBox={ "0 " (top) " " (size.width) " " (size.height) } font-family="sans-serif" {
                image y=(top) width=(size.width) height=(size.height) style="image-rendering:pixelated"
                    href={ "data:image/png;base64," (BASE64_STANDARD.encode(&self.png)) } {}
                (notes)
            }
        }
    }
}
