//! From a layout to the bytes of a scene.

use pocketlud_formats::scene::{
    Figure, Form, Line, MAX_ZOOM, Paint, Panel, Scene, Site, Spot, Tile, TrackStep,
    UNITS_PER_PIXEL, VERSION,
};

use super::layout::{Area, Layout, Pad, Xy, xy};
use super::looks::Cast;
use super::{Subject, loops};

/// The least radius of a piece that can be read, in pixels: a plain one, and one with a picture.
const LEGIBLE: [f64; 2] = [4.2, 6.4];
const MAX_TILES: usize = 256;
const MAX_CORNERS: usize = 24;
const MAX_TRACK_STEPS: usize = 400;

/// `radius` is that of a usual piece on the board.
pub fn encode(subject: &Subject<'_>, layout: &Layout, cast: &Cast, radius: f64) -> Vec<u8> {
    let panel = |&(room, colour): &(Area, _)| Panel {
        centre: spot(room.centre),
        half: spot(room.half),
        paint: Paint::new(colour),
    };
    let lines = layout.strokes.iter().map(|stroke| Line {
        ends: stroke.ends.map(spot),
        paint: Paint::new(stroke.colour),
        width: (stroke.width * f64::from(UNITS_PER_PIXEL)) as u8,
    });
    let tiling = Tiling::of(layout.pads.iter().cloned())
        .or_else(|| Tiling::of(layout.pads.iter().map(|pad| plain(pad, radius))));
    let Tiling { sites, tiles, corners } = tiling.unwrap_or_default();
    let seats = 1..=subject.equipment.players;
    let scene = Scene {
        version: VERSION,
        zoom: zoom(subject, radius, cast),
        turned_for: seats
            .filter(|&seat| subject.sits_at_top(seat))
            .map(|seat| 1 << (seat - 1))
            .sum(),
        shows_states: cast.shows_states,
        // Where pieces turn, a value holds the rotation too.
        shows_values: subject.style.shows("Value")
            && subject.equipment.pieces.iter().all(|kind| kind.headings.is_empty()),
        panels: &Vec::from_iter(layout.panels.iter().map(panel)),
        lines: &Vec::from_iter(lines),
        sites: &sites,
        tiles: &tiles,
        corners: &corners,
        tracks: &tracks(subject),
        sides: &cast.sides,
        looks: &cast.looks,
        names: &cast.names.join("\n"),
        pointers: &[],
        is_round: false,
    };
    postcard::to_allocvec(&scene).expect("numbers, bytes and text always encode")
}

fn spot(point: Xy) -> Spot {
    let units = |pixels: f64| (pixels * f64::from(UNITS_PER_PIXEL)).round() as i16;
    Spot::new(units(point.x), units(point.y))
}

fn zoom(subject: &Subject<'_>, radius: f64, cast: &Cast) -> u8 {
    let has_detail = subject.survey.tallest_on_board > 1
        || cast.looks.iter().any(|look| look.figure != Figure::Token || look.letters[0] != 0);
    let shortfall = LEGIBLE[usize::from(has_detail)] / radius;
    // On a bare table the tiles stay close together, so the rest need not be in view.
    let shortfall = shortfall
        * if shortfall > 1.0 && subject.equipment.board.is_boardless() { 2.0 } else { 1.0 };
    if shortfall <= 1.0 { 1 } else { (shortfall.ceil() as u8).min(MAX_ZOOM) }
}

/// The tracks that pieces and seeds follow, with a seat's own before those of everybody.
fn tracks(subject: &Subject<'_>) -> Vec<TrackStep> {
    let all = subject.equipment.board.tracks();
    let mut tracks: Vec<_> = all.iter().filter(|track| track.owner != 0).collect();
    tracks.extend(all.iter().filter(|track| track.owner == 0));
    // Arcs show the way already, and such tracks are followed in both directions.
    tracks.retain(|track| subject.tracks_stay && !loops::has_arcs(subject, track));
    let mut steps = Vec::new();
    for track in tracks {
        if steps.len() + track.steps.len() <= MAX_TRACK_STEPS {
            let sites = track.steps.iter().chain(track.steps.first().filter(|_| track.looped));
            steps
                .extend(sites.filter_map(|step| Some(TrackStep::onto(step.site.try_into().ok()?))));
            steps.push(TrackStep::end(if track.owner <= subject.equipment.players {
                track.owner as u8
            } else {
                0
            }));
        }
    }
    steps
}

/// A round site of a usual size, for a board with too many shapes to keep.
fn plain(pad: &Pad, radius: f64) -> Pad {
    match pad.form {
        Form::Hidden | Form::Hand | Form::Numeral => pad.clone(),
        _ => Pad::new(
            Form::Pit,
            Area { centre: pad.centre, half: xy(radius, radius) },
            super::colours::WOOD,
        ),
    }
}

/// Sites, with one tile for all those that look alike.
#[derive(Default)]
struct Tiling {
    sites: Vec<Site>,
    tiles: Vec<Tile>,
    corners: Vec<Spot>,
}

impl Tiling {
    fn of(pads: impl Iterator<Item = Pad>) -> Option<Self> {
        let mut tiling = Self::default();
        // Sizes are rounded, so that noise in the geometry does not make alike sites differ.
        let coarse = |point: Xy| {
            spot(xy((point.x * 8.0 + 0.01).round(), (point.y * 8.0 + 0.01).round()) * 0.125)
        };
        for pad in pads {
            let stride = pad.corners.len().div_ceil(MAX_CORNERS).max(1);
            let corners: Vec<_> =
                pad.corners.iter().step_by(stride).map(|&corner| coarse(corner)).collect();
            let tile = Tile {
                form: pad.form,
                paint: Paint::new(pad.colour),
                half: coarse(pad.half),
                radius: (pad.radius * 4.0 + 0.01).round() as u8,
                symbol: pad.symbol,
                first_corner: match pad.form {
                    Form::Numeral => pad.number,
                    _ => u16::try_from(tiling.outline(&corners)).ok()?,
                }
                .to_le_bytes(),
                corners: corners.len() as u8,
            };
            let index = tiling.tiles.iter().position(|&known| known == tile).unwrap_or_else(|| {
                tiling.tiles.push(tile);
                tiling.tiles.len() - 1
            });
            tiling.sites.push(Site { centre: spot(pad.centre), tile: index as u8 });
            if tiling.tiles.len() > MAX_TILES {
                return None;
            }
        }
        Some(tiling)
    }

    /// Where `corners` start in the table, in any rotation. Adds them if they are new.
    fn outline(&mut self, corners: &[Spot]) -> usize {
        let is_same = |known: &[Spot]| corners.iter().all(|corner| known.contains(corner));
        let starts = self.tiles.iter().filter(|tile| usize::from(tile.corners) == corners.len());
        let starts = starts.filter(|tile| tile.form != Form::Numeral);
        let mut starts = starts.map(|tile| usize::from(u16::from_le_bytes(tile.first_corner)));
        starts.find(|&start| is_same(&self.corners[start..][..corners.len()])).unwrap_or_else(
            || {
                self.corners.extend(corners);
                self.corners.len() - corners.len()
            },
        )
    }
}
