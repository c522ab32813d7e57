//! Ratings on the Elo scale, from one Bradley-Terry fit over all games of a league.
//!
//! Each two entries at a table make one comparison. The fit is the most probable set of strengths,
//! and the intervals come from the curvature there.

use std::f64::consts::LN_10;

use crate::statistics::{Estimate, Z};

/// The rating of the anchor, or else of the average entry.
pub(crate) const BASE_RATING: f64 = 1500.0;
/// Before any game, each rating is taken to be normal round the average, with this standard deviation.
pub(crate) const PRIOR_DEVIATION: f64 = 800.0;
/// The fit counts in log odds. A lead of 400 rating points means odds of ten to one.
const POINTS: f64 = 400.0 / LN_10;
/// Far more than any fit needs.
const MOST_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// `half_points[one][other]` has 2 for each win of one over the other, and 1 for each tie.
pub(crate) fn ratings(half_points: &[&[u32]], table_size: usize, anchor: Option<usize>) -> Vec<Estimate> {
    // One good game beats everybody at the table, so a table's comparisons are not independent. Among
    // equals, an entry's wins vary (size + 1) / 3 times as much as if they were.
    let weight = 3.0 / (table_size + 1) as f64;
    let wins: Matrix = half_points
        .iter()
        .map(|row| row.iter().map(|&half| weight * f64::from(half) / 2.0).collect())
        .collect();
    let (strengths, covariance) = fit(&wins);

    let count = wins.len();
    let base = |other| anchor.map_or(1.0 / count as f64, |anchor| f64::from(other == anchor));
    let rating = |entry| {
        let lead: Vec<f64> = (0..count).map(|other| f64::from(other == entry) - base(other)).collect();
        let value = BASE_RATING + POINTS * dot(&lead, &strengths);
        let margin = Z * POINTS * dot(&lead, &product(&covariance, &lead)).max(0.0).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    };
    (0..count).map(rating).collect()
}

/// The strengths and their covariance, by Newton's method.
fn fit(wins: &Matrix) -> (Vec<f64>, Matrix) {
    let mut strengths = vec![0.0; wins.len()];
    for _ in 0..MOST_STEPS {
        let (slope, curvature) = derivatives(wins, &strengths);
        let step = product(&inverse(curvature), &slope);
        let length = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        if length < 1e-7 {
            break;
        }
        // A long step can overshoot into odds so steep that nothing leads back.
        strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += part / length.max(1.0));
    }
    let covariance = inverse(derivatives(wins, &strengths).1);
    (strengths, covariance)
}

/// Of the log of the posterior: its gradient, and its Hessian negated.
fn derivatives(wins: &Matrix, strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let (count, precision) = (wins.len(), (POINTS / PRIOR_DEVIATION).powi(2));
    let mut slope: Vec<f64> = strengths.iter().map(|strength| -precision * strength).collect();
    let mut curvature = vec![vec![0.0; count]; count];
    for one in 0..count {
        curvature[one][one] = precision;
        for other in (0..count).filter(|&other| other != one) {
            let games = wins[one][other] + wins[other][one];
            let chance = (1.0 + (strengths[other] - strengths[one]).exp()).recip();
            slope[one] += wins[one][other] - games * chance;
            curvature[one][other] = -games * chance * (1.0 - chance);
            curvature[one][one] -= curvature[one][other];
        }
    }
    (slope, curvature)
}

/// By Gauss-Jordan elimination in place. A positive definite matrix needs no search for pivots.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, pivot_cell)| *cell -= factor * pivot_cell);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

fn product(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::schedule::{Meetings, Schedule};

    #[test]
    fn three_wins_in_four_are_a_lead_of_191_points() {
        // 400 log10(3) is 190.8, and the error of the log odds is 1 / sqrt(4000 x 3/4 x 1/4), or 6.3 points.
        let rated = ratings(&[&[0, 6000], &[2000, 0]], 2, Some(1));
        assert_eq!([rated[0].low, rated[0].value, rated[0].high].map(f64::round), [1678.0, 1691.0, 1703.0]);
        assert_eq!(rated[1], Estimate { value: 1500.0, low: 1500.0, high: 1500.0 });
    }

    #[test]
    fn a_ladder_of_unbeaten_entries_has_finite_ratings_in_its_order() {
        let rows: Vec<Vec<u32>> =
            (0..20).map(|one| (0..20).map(|other| 20_000_000 * u32::from(one > other)).collect()).collect();
        let rated = ratings(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), 2, None);
        assert!(rated.is_sorted_by(|one, other| one.value < other.value), "{rated:?}");
        assert!(rated.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high));
        assert!((rated[0].value + rated[19].value - 3000.0).abs() < 0.01);
    }

    /// The share of intervals that hold the true rating, over 300 leagues of entries rated 1100 to 1900.
    ///
    /// An entry's showing in a game is its strength plus Gumbel noise, which gives each pair Elo's odds.
    fn coverage(entries: usize, table_size: usize, games: u32) -> f64 {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let fixtures: Vec<_> =
            Schedule { meetings: Meetings::League(table_size), entries, games }.fixtures().collect();
        let mut covered = 0;
        for _ in 0..300 {
            let mut truth: Vec<f64> = (0..entries).map(|_| rng.random_range(1100.0..1900.0)).collect();
            truth[0] = BASE_RATING;
            let mut half_points = vec![vec![0; entries]; entries];
            for fixture in &fixtures {
                let showing =
                    |&entry: &usize| (entry, truth[entry] / POINTS - (-rng.random::<f64>().ln()).ln());
                let showings: Vec<_> = fixture.seats.iter().map(showing).collect();
                for (one, own) in &showings {
                    showings
                        .iter()
                        .for_each(|(other, theirs)| half_points[*one][*other] += 2 * u32::from(own > theirs));
                }
            }
            let rated =
                ratings(&half_points.iter().map(Vec::as_slice).collect::<Vec<_>>(), table_size, Some(0));
            covered += (1..entries)
                .filter(|&entry| (rated[entry].low..rated[entry].high).contains(&truth[entry]))
                .count();
        }
        covered as f64 / (300 * (entries - 1)) as f64
    }

    #[test]
    fn the_intervals_cover_known_strengths_about_95_times_in_100() {
        for (entries, table_size, games) in [(3, 2, 100), (12, 2, 4), (12, 2, 20), (12, 4, 20), (12, 10, 40)]
        {
            let coverage = coverage(entries, table_size, games);
            println!("{entries} entries at tables of {table_size}, {games} games a pair: {coverage:.3}");
            assert!((0.93..0.98).contains(&coverage), "{coverage}");
        }
    }
}
