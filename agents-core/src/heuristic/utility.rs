//! From a lead to the utility that it promises.

use pocketlud_engine::WIN;

/// The lead whose hyperbolic tangent is taken for a utility, in hundredths of a pawn.
pub(super) const SCALE: i32 = 400;

/// The steps of the table for each [`SCALE`].
const STEPS: i32 = 16;

/// The hyperbolic tangent of each step, in 65,536ths.
static TANGENTS: [u16; 81] = {
    const FIRST: f64 = 0.062_418_746_747_512_5;
    let (mut table, mut tangent, mut step) = ([0; 81], 0.0, 1);
    while step < table.len() {
        tangent = (tangent + FIRST) / (1.0 + tangent * FIRST);
        table[step] = (tangent * 65_536.0) as u16;
        step += 1;
    }
    table
};

/// The hyperbolic tangent of `value / UNIT`, times `most`.
#[inline]
pub(super) fn squash<const UNIT: i32>(value: i32, most: i32) -> i32 {
    // The place in the table, in 256ths of a step. A constant factor spares a division.
    let size = value.unsigned_abs().min(5 * UNIT as u32 - 1);
    let place = (size * ((STEPS << 20) / UNIT) as u32) as usize >> 12;
    let [low, high] = [0, 1].map(|next| i32::from(TANGENTS[place / 256 + next]));
    let tangent = low + (high - low) * (place % 256) as i32 / 256;
    value.signum() * ((tangent * most) >> 16)
}

/// The utility that `lead` promises.
pub(super) fn of_lead(lead: i32) -> i32 {
    squash::<SCALE>(lead, WIN)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_table_follows_the_hyperbolic_tangent() {
        for lead in (-3_000..=3_000).step_by(7).chain([i32::MIN, i32::MAX]) {
            let exact = (f64::from(lead) / f64::from(SCALE)).tanh() * f64::from(WIN);
            assert!((f64::from(of_lead(lead)) - exact).abs() < 7.0, "{lead}");
        }
    }
}
