//! Fixed-point arithmetic for the selection formulas.

/// A win, as a value. A loss is its negative.
pub(super) const ONE: i32 = 1 << 14;

/// The extra bits of a running mean, so that late samples still move it.
const MEAN_SHIFT: u32 = 15;

/// `1 / sqrt(n)`, in units of [`ONE`]. Entry 0 is as entry 1.
static INVERSE_ROOTS: [u16; 256] = {
    let mut table = [ONE as u16; 256];
    let mut n = 1;
    while n < table.len() {
        table[n] = ((ONE * ONE) as u32 / n as u32).isqrt() as u16;
        n += 1;
    }
    table
};

/// A running mean of values.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Mean(i32);

impl Mean {
    pub(super) fn exactly(value: i32) -> Self {
        Self(value << MEAN_SHIFT)
    }

    #[inline]
    pub(super) fn value(self) -> i32 {
        self.0 >> MEAN_SHIFT
    }

    /// Takes in the sample that makes `count` of them.
    #[inline]
    pub(super) fn add(&mut self, value: i32, count: u32) {
        self.0 += ((value << MEAN_SHIFT) - self.0) / count as i32;
    }
}

/// `value / sqrt(n)`, for a value below 8.
#[inline]
pub(super) fn over_root(value: i32, mut n: u32) -> i32 {
    let mut shift = ONE.ilog2();
    while n as usize >= INVERSE_ROOTS.len() {
        (n, shift) = (n >> 2, shift + 1);
    }
    (value * i32::from(INVERSE_ROOTS[n as usize])) >> shift
}

/// `sqrt(ln n)`, in units of [`ONE`].
pub(super) fn root_of_log(n: u32) -> i32 {
    const LN_2: u32 = 710; // In 1024ths.
    let whole = n.max(1).ilog2();
    let fraction = (n.max(1) << (31 - whole) >> 21) - 1024;
    // The logarithm bulges above its chord by about a third of this product.
    let log2 = 1024 * whole + fraction + fraction * (1024 - fraction) / 3000;
    (log2 * LN_2).isqrt() as i32 * (ONE / 1024)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_exploration_term_is_within_two_percent() {
        for parent in [2, 3, 10, 777, 65_536, 9_000_000] {
            for child in [1, 2, 255, 256, 1_023, 40_000] {
                let exact = (f64::from(parent).ln() / f64::from(child)).sqrt() * f64::from(ONE);
                let fixed = f64::from(over_root(root_of_log(parent), child));
                assert!((fixed / exact - 1.0).abs() < 0.02, "{parent} {child}: {fixed} {exact}");
            }
        }
    }

    #[test]
    fn a_mean_still_moves_after_a_million_samples() {
        let mut mean = Mean::default();
        (1..=2_000_000)
            .for_each(|count| mean.add(if count <= 1_000_000 { -ONE } else { ONE }, count));
        assert!(mean.value().abs() < ONE / 200, "{}", mean.value());
    }
}
