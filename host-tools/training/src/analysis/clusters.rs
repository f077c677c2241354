//! Grouping games by their concepts.

use kodama::Dendrogram;
use smartcore::cluster::kmeans::{KMeans, KMeansParameters};
use smartcore::linalg::basic::matrix::DenseMatrix;

use super::{Points, best_index, birch, squared_distance};
use crate::Error;
use pocketlud_arena::mean;

/// Dice games, chess, stepping, sowing and placing make five.
pub(super) const CLUSTERS: usize = 5;

/// K-means keeps the tightest of so many starts.
const STARTS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    KMeans,
    Agglomerative,
    Birch,
}

impl Method {
    pub(super) const ALL: [Self; 3] = [Self::KMeans, Self::Agglomerative, Self::Birch];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::KMeans => "k-means",
            Self::Agglomerative => "agglomerative",
            Self::Birch => "BIRCH",
        }
    }
}

/// The games of each cluster, which are in the order of their first games. None is empty.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Clustering(pub(crate) Vec<Vec<usize>>);

impl Clustering {
    pub(super) fn new(method: Method, points: &Points) -> Result<Self, Error> {
        Ok(match method {
            Method::KMeans => k_means(points)?,
            Method::Agglomerative => Self::from_labels(&agglomerate(points)),
            Method::Birch => {
                let centres = birch::summarise(points, 2 * CLUSTERS);
                let labels = agglomerate(&centres);
                let nearest = |point: &Vec<f64>| {
                    best_index(centres.iter().map(|centre| -squared_distance(point, centre)))
                };
                Self::from_labels(&Vec::from_iter(
                    points.iter().map(|point| labels[nearest(point)]),
                ))
            }
        })
    }

    pub(super) fn from_labels(labels: &[usize]) -> Self {
        let mut clusters = Vec::<Vec<usize>>::new();
        for (game, label) in labels.iter().enumerate() {
            match clusters.iter_mut().find(|cluster| labels[cluster[0]] == *label) {
                Some(cluster) => cluster.push(game),
                None => clusters.push(vec![game]),
            }
        }
        Self(clusters)
    }

    /// For each cluster, the columns in which it lies furthest from the others, with the gap.
    pub(crate) fn telling_columns(&self, points: &Points, count: usize) -> Vec<Vec<(usize, f64)>> {
        let centres = Vec::from_iter(self.0.iter().map(|cluster| centre(points, cluster)));
        let others = (centres.len() - 1).max(1) as f64;
        let telling = |own: &Vec<f64>| {
            let gap = |column: usize| {
                centres.iter().map(|other| own[column] - other[column]).sum::<f64>() / others
            };
            let mut gaps = Vec::from_iter((0..own.len()).map(|column| (column, gap(column))));
            gaps.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            gaps.truncate(count);
            gaps
        };
        centres.iter().map(telling).collect()
    }

    fn spread(&self, points: &Points) -> f64 {
        let spread = |cluster: &Vec<usize>| {
            let centre = centre(points, cluster);
            cluster.iter().map(|&game| squared_distance(&points[game], &centre)).sum::<f64>()
        };
        self.0.iter().map(spread).sum()
    }
}

pub(super) fn centre(points: &Points, members: &[usize]) -> Vec<f64> {
    let coordinate = |column: usize| mean(members.iter().map(|&member| points[member][column]));
    (0..points[0].len()).map(coordinate).collect()
}

fn k_means(points: &Points) -> Result<Clustering, Error> {
    let is_new = |&(index, point): &(usize, &Vec<f64>)| !points[..index].contains(point);
    let k = points.iter().enumerate().filter(is_new).take(CLUSTERS).count();
    let matrix = DenseMatrix::from_2d_vec(points)?;
    let start = |seed| {
        let parameters = KMeansParameters { k, max_iter: 100, seed: Some(seed) };
        let labels: Vec<u32> = KMeans::fit(&matrix, parameters)?.predict(&matrix)?;
        Ok(Clustering::from_labels(&Vec::from_iter(labels.iter().map(|&label| label as usize))))
    };
    let mut starts = (0..STARTS).map(start).collect::<Result<Vec<_>, Error>>()?;
    Ok(starts.swap_remove(best_index(starts.iter().map(|start| -start.spread(points)))))
}

/// Ward's hierarchy of the points.
pub(crate) fn hierarchy(points: &Points) -> Dendrogram<f64> {
    let later =
        |(index, point): (usize, _)| points[index + 1..].iter().map(move |other| (point, other));
    let pairs = points.iter().enumerate().flat_map(later);
    let mut distances = Vec::from_iter(
        pairs.map(|(one, other): (&Vec<f64>, _)| squared_distance(one, other).sqrt()),
    );
    kodama::linkage(&mut distances, points.len(), kodama::Method::Ward)
}

/// Labels the points by the branches that are left when the hierarchy's top is cut off.
fn agglomerate(points: &Points) -> Vec<usize> {
    let mut labels = Vec::from_iter(0..points.len());
    let hierarchy = hierarchy(points);
    for (index, step) in
        hierarchy.steps().iter().take(points.len().saturating_sub(CLUSTERS)).enumerate()
    {
        let merged =
            labels.iter_mut().filter(|label| [step.cluster1, step.cluster2].contains(label));
        merged.for_each(|label| *label = points.len() + index);
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Point `i` lies in blob `i % 5`. Only the last blob is raised.
    fn blobs() -> Points {
        let point = |index: usize| {
            let (blob, jitter) = (index % CLUSTERS, (index / CLUSTERS) as f64 / 40.0);
            vec![10.0 * blob as f64 + jitter, if blob == 4 { 90.0 } else { jitter }]
        };
        (0..100).map(point).collect()
    }

    #[test]
    fn every_method_finds_five_blobs() {
        let expected =
            Clustering::from_labels(&Vec::from_iter((0..100).map(|index| index % CLUSTERS)));
        for method in Method::ALL {
            assert_eq!(Clustering::new(method, &blobs()).unwrap(), expected, "{method:?}");
        }
    }

    #[test]
    fn a_cluster_is_told_by_the_column_that_sets_it_apart() {
        let telling =
            Clustering::new(Method::KMeans, &blobs()).unwrap().telling_columns(&blobs(), 1);
        assert_eq!((telling[0][0].0, telling[4][0].0), (0, 1));
        assert!(telling[0][0].1 < 0.0 && telling[4][0].1 > 0.0);
    }
}
