//! Which features are likely to be worth the same.
//!
//! Self-play has too few games to judge every piece on every site. So a weight is a sum of
//! parameters, from one that a piece has everywhere to one that it has on a single site.

use std::collections::HashMap;

use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Piece, Seat};

use super::census::Census;
use super::features::Features;
use super::rows::Class;
use super::view::{Point, View};

/// One parameter's part in one feature's weight.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub feature: u32,
    pub parameter: u32,
    pub factor: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parameter<'a> {
    /// A share more or less of all that the rules suggest for pieces and sites.
    Trust,
    /// For a camp's piece of some name, and a plane.
    Piece(usize, &'a str, usize, Area),
    /// For a camp, what a row holds, and its direction if that matters.
    Row(usize, [u8; 3], Option<Point>, i32),
    /// For one feature alone.
    Site(usize),
    Term(usize),
}

/// Where a piece is, as its owner sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Area {
    Anywhere,
    /// In a hand, perhaps its owner's.
    Hand(bool),
    /// At a distance from the centre, or in a stretch of its track.
    Ring(Point),
    Rank(i32),
    /// On a point or its mirror image.
    Pair(Point),
    Point(Point),
}

impl Parameter<'_> {
    /// How large it is expected to be: in hundredths of a pawn, or else as a share.
    fn size(self) -> f32 {
        match self {
            Self::Trust => 0.5,
            Self::Piece(.., Area::Anywhere) => 100.0,
            Self::Piece(.., Area::Hand(_)) | Self::Term(_) => 50.0,
            Self::Piece(.., Area::Ring(_) | Area::Rank(_)) => 20.0,
            Self::Row(_, _, None, _) => 15.0,
            Self::Row(..) => 7.0,
            Self::Piece(.., Area::Pair(_) | Area::Point(_)) => 7.0,
            Self::Site(_) => 3.0,
        }
    }
}

#[derive(Default)]
pub(super) struct Sharing {
    pub links: Vec<Link>,
    /// The expected size of each parameter.
    pub sizes: Vec<f32>,
}

struct Linker<'a> {
    sharing: Sharing,
    numbers: HashMap<Parameter<'a>, u32>,
}

impl<'a> Linker<'a> {
    fn link(&mut self, feature: usize, parameter: Parameter<'a>, factor: f32) {
        let Sharing { links, sizes } = &mut self.sharing;
        let number = self.numbers.entry(parameter).or_insert_with(|| {
            sizes.push(parameter.size());
            sizes.len() as u32 - 1
        });
        links.push(Link { feature: feature as u32, parameter: *number, factor });
    }
}

impl Sharing {
    /// `suggested` has the weight that the rules suggest for each feature.
    pub fn new(
        compiled: &Compiled,
        features: &Features,
        census: &Census,
        views: &[View],
        suggested: &[f32],
    ) -> Self {
        let (game, shape) = (compiled.game(), features.shape);
        let steps_left = HeuristicData::of(&game).steps_left;
        let mut linker = Linker { sharing: Self::default(), numbers: HashMap::new() };
        let owned = |piece: Piece| Some((piece.number(), game.owner(piece)?, census.name(piece)));
        let has_shared = game.pieces().any(|piece| game.owner(piece).is_none());
        let shared = game.seats().map(|seat| (shape.kinds + seat.index(), seat, ""));
        for (row, seat, name) in
            game.pieces().filter_map(owned).chain(shared.filter(|_| has_shared))
        {
            let view = &views[seat.index()];
            for site in 0..shape.sites {
                let areas = areas(compiled, steps_left, view, seat, site);
                for plane in 0..shape.planes {
                    let feature = (row * shape.planes + plane) * shape.sites + site;
                    for &area in &areas {
                        linker.link(feature, Parameter::Piece(view.camp, name, plane, area), 1.0);
                    }
                    linker.link(feature, Parameter::Site(feature), 1.0);
                    linker.link(feature, Parameter::Trust, suggested[feature]);
                }
            }
        }
        for code in 0..features.rows.codes() {
            let (table, classes) = features.rows.decode(code);
            // The codes count for the first seat, so the second's view of one counts against it.
            for ((seat, view), factor) in game.seats().zip(views).zip([1.0, -1.0]) {
                let row = features.rows.tables[table].map(|site| view.points[site]);
                for parameter in of_row(view.camp, seat, row, classes) {
                    linker.link(features.first_code() + code, parameter, factor);
                }
            }
        }
        let terms =
            (features.first_term()..features.tempo()).filter(|&term| suggested[term] != 0.0);
        for term in terms.chain([features.tempo()]) {
            linker.link(term, Parameter::Term(term), 1.0);
        }
        linker.sharing.links.retain(|link| link.factor != 0.0);
        linker.sharing
    }
}

fn areas(
    compiled: &Compiled,
    steps_left: &[u8],
    view: &View,
    seat: Seat,
    site: usize,
) -> Vec<Area> {
    let mut areas = vec![Area::Anywhere];
    match view.points.get(site) {
        None => {
            let mut hands = compiled.equipment().hands.iter();
            let hand =
                hands.find(|hand| (hand.first_site..hand.first_site + hand.size).contains(&site));
            areas.push(Area::Hand(hand.is_some_and(|hand| hand.owner == seat.number())));
        }
        Some(_) if !steps_left.is_empty() => {
            let steps = steps_left.get(seat.index() * compiled.game().sites() + site);
            let steps = steps.map_or(0, |&steps| i32::from(steps));
            areas.extend([Area::Ring([steps / 6, 0]), Area::Rank(steps)]);
        }
        Some(&[x, y]) => areas.extend([
            Area::Ring([x.abs().min(y.abs()), x.abs().max(y.abs())]),
            Area::Rank(y),
            Area::Pair([x.abs(), y]),
            Area::Point([x, y]),
        ]),
    }
    areas
}

/// The parameters of a row for one seat: in any direction of its length, and in its own.
fn of_row<'a>(camp: usize, seat: Seat, row: [Point; 3], classes: [Class; 3]) -> Vec<Parameter<'a>> {
    let forwards = classes.map(|class| match class {
        Class::Empty => 0,
        Class::Neutral => 1,
        Class::Common(owner) => 2 + u8::from(owner == seat),
        Class::Rare(owner) => 4 + u8::from(owner == seat),
    });
    let [first, middle, last] = forwards;
    let backwards = [last, middle, first];
    let [x, y] = [0, 1].map(|axis| row[2][axis] - row[0][axis]);
    let either = forwards.max(backwards);
    let upwards = [backwards, either, forwards][(y.signum() + 1) as usize];
    let length = (f64::from(x).hypot(y.into()) / 10.0).round() as i32;
    let parameters = [(either, None), (upwards, Some([x.abs(), y.abs()]))];
    // What a lone piece is worth is its site's to say.
    let pieces = classes.iter().filter(|&&class| class != Class::Empty).count();
    let parameters = parameters.into_iter().filter(|_| pieces > 1);
    parameters.map(|(cells, direction)| Parameter::Row(camp, cells, direction, length)).collect()
}
