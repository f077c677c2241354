//! What the device's heuristic counts in a position, as one numbered list.
//!
//! The layers come first, site by site, then the codes of the triples, the terms, and the tempo.

use pocketlud_agents::learnt::weights::{Shape, Weights};
use pocketlud_engine::{Game, MAX_PLAYERS, Position, Seat};

use super::rows::Rows;

/// Features with their amounts, which are negative where they count for an opponent.
pub(super) type Amounts = Vec<(u32, f32)>;

pub(super) struct Features {
    pub shape: Shape,
    pub rows: Rows,
}

impl Features {
    pub fn first_code(&self) -> usize {
        self.shape.layers() * self.shape.sites
    }

    pub fn first_term(&self) -> usize {
        self.first_code() + self.rows.codes()
    }

    pub fn tempo(&self) -> usize {
        self.first_term() + Weights::TERMS.len()
    }

    pub fn len(&self) -> usize {
        self.tempo() + 1
    }

    /// All but the terms, as they count for `seat`.
    pub fn count(&self, game: &Game<'_>, position: &Position<'_>, seat: Seat) -> Amounts {
        let shares = Vec::from_iter(game.seats().map(|other| {
            let is_ally = position.are_allied(seat, other);
            let side = game.seats().filter(|&third| position.are_allied(seat, third) == is_ally);
            f32::from(if is_ally { 1_i8 } else { -1 }) / side.count() as f32
        }));
        let mut amounts = vec![(self.tempo() as u32, shares[position.mover().index()])];
        for site in position.occupied() {
            self.shape.features(game, position, site, |owner, layer, amount| {
                let feature = layer * self.shape.sites + site;
                amounts.push((feature as u32, amount as f32 * shares[owner.index()]));
            });
        }
        let mut counts = vec![0_u16; self.rows.codes()];
        self.rows.codes_in(position).for_each(|code| counts[code] += 1);
        let counts = counts.into_iter().zip(self.first_code() as u32..).filter(|it| it.0 > 0);
        amounts.extend(counts.map(|(count, feature)| (feature, f32::from(count) * shares[0])));
        amounts
    }

    /// The part that [`Weights`] reads, from a weight for each feature and a bias for each seat.
    pub fn quantise(&self, weights: &[f32], biases: &[f32]) -> Vec<u8> {
        let mut layers = Vec::new();
        for layer in weights[..self.first_code()].chunks(self.shape.sites) {
            let (least, most) =
                layer.iter().fold((f32::MAX, f32::MIN), |(a, b), &x| (a.min(x), b.max(x)));
            let middle = least.midpoint(most).round() as i16;
            let (shift, bytes) = to_bytes(layer, middle.into());
            layers.extend([&[shift], &middle.to_le_bytes()[..], &bytes].concat());
        }
        let (shift, values) = to_bytes(&weights[self.first_code()..self.first_term()], 0.0);
        let half =
            |values: &[f32], index: usize| values.get(index).map_or(0, |it| it.round() as i16);
        let weights = Weights {
            shape: self.shape,
            biases: std::array::from_fn::<_, MAX_PLAYERS, _>(|seat| half(biases, seat)),
            terms: std::array::from_fn(|term| half(weights, self.first_term() + term)),
            tempo: half(weights, self.tempo()),
            layers: &layers,
            triples: self.rows.with_values(shift, &values),
        };
        // Writing plain numbers to a vector cannot fail.
        postcard::to_extend(&weights, Vec::new()).unwrap_or_default()
    }
}

/// The least shift at which each weight less `middle` fits an `i8`, and those.
fn to_bytes(weights: &[f32], middle: f32) -> (u8, Vec<u8>) {
    let most = weights.iter().map(|weight| (weight - middle).abs()).fold(0.0, f32::max);
    let shift = (0..7).find(|shift| most <= f32::from(127_u16 << shift)).unwrap_or(7);
    let byte = |weight: &f32| ((weight - middle) / f32::from(1_u8 << shift)).round() as i8 as u8;
    (shift, weights.iter().map(byte).collect())
}
