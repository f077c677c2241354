//! Fewer dimensions: feature selection, and then principal components.

use smartcore::decomposition::pca::{PCA, PCAParameters};
use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;

use super::{Data, Points};
use crate::Error;
use pocketlud_arena::mean;

/// A concept is dropped if those before it explain this much of its variance, and the components
/// are cut off once they explain as much.
const EXPLAINED: f64 = 0.9;

pub(crate) struct Reduction {
    /// Every concept, on a log scale, with a mean of 0 and a variance of 1.
    pub(crate) standard: Points,
    /// The columns that were kept.
    pub(crate) selected: Vec<usize>,
    /// Their principal components, at least two.
    pub(crate) components: Points,
}

impl Reduction {
    pub(super) fn new(data: &Data) -> Result<Self, Error> {
        let columns: Points =
            transposed(&data.values).iter().map(|column| standardised(column)).collect();
        let selected = select(&columns);
        let kept = Vec::from_iter(selected.iter().map(|&column| columns[column].clone()));
        let components = transposed(&principal_components(&transposed(&kept))?);
        Ok(Self { standard: transposed(&columns), selected, components })
    }
}

fn transposed(rows: &Points) -> Points {
    let width = rows.first().map_or(0, Vec::len);
    (0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

fn covariance(one: &[f64], other: &[f64]) -> f64 {
    mean(one.iter().zip(other).map(|(one, other)| one * other))
}

fn standardised(column: &[f64]) -> Vec<f64> {
    let centre = mean(column.iter().map(|value| value.ln_1p()));
    let centred = Vec::from_iter(column.iter().map(|value| value.ln_1p() - centre));
    let spread = covariance(&centred, &centred).sqrt();
    centred.iter().map(|value| value / spread).collect()
}

/// The standardised columns that a linear model of those before them cannot predict.
fn select(columns: &Points) -> Vec<usize> {
    let (mut selected, mut residuals) = (Vec::new(), Points::new());
    for (index, column) in columns.iter().enumerate() {
        let mut residual = column.clone();
        for known in &residuals {
            let slope = covariance(&residual, known) / covariance(known, known);
            residual.iter_mut().zip(known).for_each(|(value, known)| *value -= slope * known);
        }
        if covariance(&residual, &residual) > 1.0 - EXPLAINED {
            selected.push(index);
            residuals.push(residual);
        }
    }
    selected
}

/// Gives the components as columns.
fn principal_components(rows: &Points) -> Result<Points, Error> {
    let (matrix, width) = (DenseMatrix::from_2d_vec(rows)?, rows[0].len());
    let scores =
        PCA::fit(&matrix, PCAParameters::default().with_n_components(width))?.transform(&matrix)?;
    let (mut components, mut variance) = (Points::new(), 0.0);
    while components.len() < width && (variance < EXPLAINED * width as f64 || components.len() < 2)
    {
        let component =
            Vec::from_iter((0..rows.len()).map(|row| *scores.get((row, components.len()))));
        variance += covariance(&component, &component);
        components.push(component);
    }
    components.resize(components.len().max(2), vec![0.0; rows.len()]);
    Ok(components)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concept_that_others_predict_is_dropped() {
        let columns = [[0., 0., 1., 1.], [1., 1., 0., 0.], [0., 1., 0., 1.], [0., 1., 0., 1.]];
        assert_eq!(select(&columns.iter().map(|column| standardised(column)).collect()), [0, 2]);
    }

    #[test]
    fn the_first_component_follows_the_greatest_spread() {
        let rows = vec![vec![-2.0, -2.0], vec![2.0, 2.0], vec![0.5, -0.5], vec![-0.5, 0.5]];
        let first = &principal_components(&rows).unwrap()[0];
        assert!((first[0].abs() - 8f64.sqrt()).abs() < 1e-9 && first[2].abs() < 1e-9, "{first:?}");
    }
}
