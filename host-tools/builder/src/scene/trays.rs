//! Hands, in two trays beside the board or above and below it.

use pocketlud_engine::{Engine, Seat, Viewers};
use pocketlud_formats::scene::{Form, WINDOW};

use super::Subject;
use super::colours::{TRAY, mix};
use super::layout::{Area, Layout, Pad, xy};
use super::looks::Cast;

const SLOT: f64 = 26.0;
const SMALL_SLOT: f64 = 18.0;
/// For cards and dominoes, and for the last one of their stock.
const LARGE_SLOT: f64 = 44.0;
const MAX_LANES: f64 = 3.0;

/// The sites of a tray, each with its owner.
type Tray = Vec<(usize, usize)>;

/// Lays out the board and its hands, in whichever way leaves the pieces larger.
pub fn around(subject: &Subject<'_>, cast: &Cast, board: impl Fn(Area) -> Layout) -> Layout {
    let half = xy(WINDOW.size.width.into(), WINDOW.size.height.into()) * 0.5;
    let window =
        Area { centre: xy(WINDOW.top_left.x.into(), WINDOW.top_left.y.into()) + half, half };
    let (trays, stock) = (fill(subject), subject.equipment.stock.as_ref());
    let (largest, share) = if stock.is_some() { (LARGE_SLOT, 0.48) } else { (SLOT, 0.4) };
    // Only the site that is dealt last stands for a stock, and only if that lies face up.
    let last_dealt =
        stock.map(|stock| stock.sites.start).filter(|&site| subject.is_seen_at_start(site));
    let most = trays.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let arrange = |is_beside: bool| {
        // `x` runs along a tray and `y` away from the board, until `turn` is applied.
        let turn = |x: f64, y: f64| if is_beside { xy(-y, -x) } else { xy(x, y) };
        let length = 2.0 * if is_beside { half.y } else { half.x };
        let lanes = (most * SMALL_SLOT / length).ceil().min(MAX_LANES);
        let per_lane = (most / lanes.max(1.0)).ceil().max(1.0);
        let slot = (length / per_lane).floor().clamp(2.0, largest);
        let depth = lanes * slot;
        let room =
            Area { half: half - if is_beside { xy(depth, 0.0) } else { xy(0.0, depth) }, ..window };
        let aside = if last_dealt.is_some() { xy(LARGE_SLOT, 0.0) } else { xy(0.0, 0.0) };
        let mut layout = board(Area { half: room.half - aside, ..room });
        let extent = layout.extent().half;
        let edge = if is_beside {
            (extent.x + 2.0).min(room.half.x)
        } else {
            (extent.y + 4.0).min(room.half.y)
        };
        layout.pads.resize(subject.game.sites(), Pad::new(Form::Hidden, Area::default(), TRAY));
        if let Some(site) = last_dealt {
            let centre = room.centre - xy(room.half.x - LARGE_SLOT * 0.6, 0.0);
            let place = Area { centre, half: xy(LARGE_SLOT, LARGE_SLOT) * 0.5 };
            layout.pads[site] =
                Pad { radius: LARGE_SLOT * share, ..Pad::new(Form::Hand, place, TRAY) };
        }
        for (tray, side) in trays.iter().zip([1.0, -1.0]) {
            let columns = per_lane.min(tray.len() as f64);
            for (&(site, owner), index) in tray.iter().zip(0..) {
                let (lane, column) =
                    ((f64::from(index) / columns).floor(), f64::from(index) % columns);
                let offset =
                    turn((column + 0.5 - columns / 2.0) * slot, edge.round() + (lane + 0.5) * slot);
                let room =
                    Area { centre: window.centre + offset * side, half: xy(slot, slot) * 0.5 };
                let colour = cast
                    .colours
                    .get(owner.wrapping_sub(1))
                    .map_or(TRAY, |&own| mix(TRAY, own, 0.12));
                layout.pads[site] =
                    Pad { radius: slot * share, ..Pad::new(Form::Hand, room, colour) };
            }
        }
        layout
    };
    let above = arrange(false);
    let beside = (most > 0.0 && stock.is_none()).then(|| arrange(true));
    beside.filter(|beside| beside.radius() > above.radius()).unwrap_or(above)
}

/// The near tray and the far one.
fn fill(subject: &Subject<'_>) -> [Tray; 2] {
    let mut trays = [Tray::new(), Tray::new()];
    let first_is_far = subject.sits_at_top(1);
    let is_stock = |site| subject.equipment.stock.iter().any(|stock| stock.sites.contains(&site));
    for hand in subject.equipment.hands.iter().filter(|hand| !hand.holds_dice) {
        let is_far = if (1..=subject.equipment.players).contains(&hand.owner) {
            (hand.owner % 2 == 0) != first_is_far
        } else {
            trays[1].len() < trays[0].len()
        };
        let sites = (hand.first_site..hand.first_site + hand.size)
            .filter(|&site| site < subject.game.sites() && !is_stock(site));
        trays[usize::from(is_far)].extend(sites.map(|site| (site, hand.owner)));
    }
    trays
}

impl Subject<'_> {
    /// Whether the first seat sees what lies on `site` as a game starts.
    fn is_seen_at_start(&self, site: usize) -> bool {
        let mut memory = vec![0; 2 * self.game.engine_words()];
        Engine::new(self.game, &mut memory).is_ok_and(|mut engine| {
            while engine.outcomes().is_some() && engine.draw(0).is_ok() {}
            engine.position().hidden(site, 0, Viewers::only(Seat::FIRST)) == 0
        })
    }
}
