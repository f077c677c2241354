//! Boards whose sites hold many pieces: pits, the spikes of a tables board, and columns.

use pocketlud_formats::scene::Form;

use super::Subject;
use super::colours::{BLUE, DARK_WOOD, Rgb, WALNUT, WOOD, hex, mix};
use super::layout::{Area, Frame, Layout, Pad, Xy, positions, spacings, xy};
use super::looks::Cast;

/// How much taller than wide a pit may be, to fill the screen.
const MAX_STRETCH: f64 = 1.7;
const HOLLOW: Rgb = hex(0x58_38_20);
const HOLE: Rgb = hex(0x18_30_68);
const FELT: Rgb = hex(0x48_78_60);

pub fn pits(subject: &Subject<'_>, cast: &Cast, room: Area) -> Layout {
    let mut centres = positions(subject.equipment.geometry());
    let stores = stores(subject, &mut centres);
    let (_, usual) = spacings(&centres);
    let bounds = Area::around(centres.iter().copied());
    let frame =
        Frame::fit(bounds.grown(usual / 2.0), room.grown(-3.0), usual, bounds.centre, false);
    let (pitch, middle) = (usual * frame.scale, frame.place(bounds.centre));
    let is_in_rows = subject.equipment.geometry().rows().len() <= 7;
    let spare = (room.half.y - 6.0) / (bounds.half.y * frame.scale + pitch / 2.0);
    let stretch = if is_in_rows { spare.clamp(1.0, MAX_STRETCH) } else { 1.0 };
    let pad = |(site, &centre): (usize, &Xy)| {
        let offset = frame.place(centre) - middle;
        let centre = middle + xy(offset.x, offset.y * stretch);
        let height = if stores.contains(&site) { bounds.half.y * frame.scale * 0.8 } else { 0.0 };
        let half = xy(pitch / 2.0, (pitch * 0.46 + height) * stretch);
        Pad::new(
            Form::Pit,
            Area { centre, half },
            if cast.is_all_seeds { HOLLOW } else { DARK_WOOD },
        )
    };
    let mut layout =
        Layout { pads: centres.iter().enumerate().map(pad).collect(), ..Layout::default() };
    layout
        .panels
        .push((layout.extent().grown(4.0), if cast.is_all_seeds { hex(0xC0_90_58) } else { WOOD }));
    if cast.is_all_seeds {
        for seat in 1..=subject.equipment.players {
            let maps = subject.equipment.maps.iter().take(1).flat_map(|map| &map.pairs);
            let store = maps.filter(|pair| pair.0 == seat as i32).map(|pair| pair.1 as usize);
            for site in subject
                .owned_sites(seat)
                .into_iter()
                .chain(store.filter(|site| stores.contains(site)))
            {
                layout.pads[site].colour = mix(HOLLOW, cast.colours[seat - 1], 0.16);
            }
        }
    }
    layout
}

/// A rack with a hole for each site.
pub fn rack(subject: &Subject<'_>, room: Area) -> Layout {
    let centres = positions(subject.equipment.geometry());
    let (bounds, (_, usual)) = (Area::around(centres.iter().copied()), spacings(&centres));
    let frame =
        Frame::fit(bounds.grown(usual / 2.0), room.grown(-4.0), usual, bounds.centre, false);
    let half = xy(0.5, 0.5) * (usual * frame.scale);
    let hole = |&centre: &Xy| Pad::new(Form::Pit, Area { centre: frame.place(centre), half }, HOLE);
    let mut layout = Layout { pads: centres.iter().map(hole).collect(), ..Layout::default() };
    layout.pads.iter_mut().for_each(|pad| pad.radius *= 0.9);
    layout.panels.push((layout.extent().grown(3.0), BLUE));
    layout
}

/// Finds the stores of a mancala board, and moves them clear of the rows.
fn stores(subject: &Subject<'_>, centres: &mut [Xy]) -> Vec<usize> {
    let [first, rows @ .., last] = centres else { return Vec::new() };
    let [low, high] = Area::around(rows.iter().copied()).corners();
    if !subject.equipment.board.is_mancala() || first.x > low.x - 0.5 || last.x < high.x + 0.5 {
        return Vec::new();
    }
    (first.x, last.x) = (low.x - 1.0, high.x + 1.0);
    vec![0, centres.len() - 1]
}

pub fn spikes(subject: &Subject<'_>, room: Area) -> Layout {
    let sites = subject.equipment.geometry();
    let columns = sites.columns().len();
    let pitch = (2.0 * room.half.x / columns as f64).floor().clamp(1.0, 24.0);
    let slab = Area { half: xy(pitch * columns as f64 / 2.0, room.half.y - 1.0), ..room };
    let half = xy(pitch / 2.0, (slab.half.y - 4.0) / 2.0);
    let bar = (columns % 2 == 1).then_some(columns / 2);
    let pad = |site: usize| {
        let (row, column) = (sites.row(site), sites.column(site));
        let down = (slab.half.y - 2.0 - half.y) * if row == 0 { 1.0 } else { -1.0 };
        let centre = slab.centre + xy(pitch * (column as f64 + 0.5) - slab.half.x, down);
        let counted = column - usize::from(bar.is_some_and(|bar| column > bar));
        let colour =
            if bar == Some(column) { WALNUT } else { [WOOD, hex(0xB0_60_40)][(row + counted) % 2] };
        Pad { radius: half.x, ..Pad::new(Form::Spike, Area { centre, half }, colour) }
    };
    let mut panels = vec![(slab.grown(3.0), WALNUT), (slab, FELT)];
    panels.extend(bar.map(|_| (Area { half: xy(half.x, slab.half.y + 3.0), ..slab }, WALNUT)));
    Layout { panels, pads: (0..sites.len()).map(pad).collect(), ..Layout::default() }
}

pub fn columns(subject: &Subject<'_>, room: Area) -> Layout {
    let sites = subject.equipment.geometry();
    // Random games may never fill a column.
    let rows = subject.survey.tallest_on_board.max(sites.len() - 1).max(1);
    let size = xy(sites.len() as f64, rows as f64);
    let radius = ((room.half.x - 3.0) / size.x).min((room.half.y - 3.0) / size.y).min(20.0);
    let pad = |site: usize| {
        let centre = room.centre + xy(2.0 * sites.column(site) as f64 + 1.0 - size.x, 0.0) * radius;
        let half = xy(1.0, size.y) * radius;
        Pad { radius, ..Pad::new(Form::Column, Area { centre, half }, HOLE) }
    };
    let slab = Area { half: size * radius, ..room }.grown(3.0);
    Layout {
        panels: vec![(slab, BLUE)],
        pads: (0..sites.len()).map(pad).collect(),
        ..Layout::default()
    }
}
