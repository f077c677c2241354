//! The models that predict each configuration's utility in every game, from some of the games.

use smartcore::ensemble::random_forest_regressor::{
    RandomForestRegressor, RandomForestRegressorParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;

use super::data::Utilities;
use super::{Clustering, Data};
use crate::Error;
use pocketlud_arena::mean;

const TREES: usize = 60;

/// The same for every game.
pub(super) fn overall(data: &Data, known: &[usize]) -> Vec<Utilities> {
    vec![data.mean_utilities(known); data.games.len()]
}

/// The means of the game's cluster, if any of its games is known.
pub(super) fn by_cluster(data: &Data, known: &[usize], clustering: &Clustering) -> Vec<Utilities> {
    let mut predictions = overall(data, known);
    for cluster in &clustering.0 {
        let known = Vec::from_iter(cluster.iter().copied().filter(|game| known.contains(game)));
        if !known.is_empty() {
            let utilities = data.mean_utilities(&known);
            cluster.iter().for_each(|&game| predictions[game].clone_from(&utilities));
        }
    }
    predictions
}

/// A random forest for each configuration. It predicts the lead over the mean of them all, so
/// neither a game's difficulty nor one in which they are level sways it.
pub(super) fn forest(data: &Data, known: &[usize]) -> Result<Vec<Utilities>, Error> {
    let inputs =
        DenseMatrix::from_2d_vec(&known.iter().map(|&game| data.values[game].clone()).collect())?;
    let everything = DenseMatrix::from_2d_vec(&data.values)?;
    let mut predictions = vec![Utilities::default(); data.games.len()];
    for column in 0..data.configurations.len() {
        let lead = |&game: &usize| {
            data.utilities[game][column] - mean(data.utilities[game].iter().copied())
        };
        let targets = Vec::from_iter(known.iter().map(lead));
        let parameters = RandomForestRegressorParameters::default()
            .with_n_trees(TREES)
            .with_m(data.columns.len().div_ceil(3))
            .with_min_samples_leaf(5)
            .with_max_depth(12)
            .with_seed(1);
        let predicted =
            RandomForestRegressor::fit(&inputs, &targets, parameters)?.predict(&everything)?;
        predictions
            .iter_mut()
            .zip(predicted)
            .for_each(|(utilities, utility)| utilities.push(utility));
    }
    Ok(predictions)
}
