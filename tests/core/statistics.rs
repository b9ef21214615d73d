//! Estimates and their intervals, against figures from textbooks.

use oblong::{Dice, Distribution, Estimate};

use crate::tiny::assert_near;

fn of(figures: impl IntoIterator<Item = f64>) -> Distribution {
    let mut distribution = Distribution::default();
    distribution.extend(figures);
    distribution
}

#[track_caller]
fn assert_estimate(found: Estimate, expected: [f64; 3], within: f64) {
    [found.value, found.low, found.high]
        .into_iter()
        .zip(expected)
        .for_each(|(a, b)| assert_near(a, b, within));
}

#[test]
fn a_share_has_wilsons_interval() {
    // Newcombe (1998), table I.
    assert_estimate(Estimate::share(81, 263), [0.3080, 0.2553, 0.3662], 5e-5);
    assert_estimate(of([0.0; 20]).share(), [0.0, 0.0, 0.1611], 5e-5);
}

#[test]
fn a_mean_has_students_interval() {
    // The standard error of 1 to n is √((n + 1) / 12), and t is 2.776 and 2.262.
    assert_estimate(
        of((1..=5).map(f64::from)).mean(),
        [3.0, 3.0 - 1.963, 3.0 + 1.963],
        1e-3,
    );
    assert_estimate(
        of((1..=10).map(f64::from)).mean(),
        [5.5, 5.5 - 2.166, 5.5 + 2.166],
        1e-3,
    );
    assert_eq!(of([4.0]).mean().high, f64::INFINITY);
}

#[test]
fn a_median_of_a_hundred_lies_between_the_ranks_that_the_binomial_gives() {
    let median = of((1..=100).map(f64::from)).quantile(0.5);
    assert!(
        median.value == 50.0 && (40.0..=41.0).contains(&median.low) && median.high == 61.0,
        "{median:?}"
    );
    assert_near(of([-1234.56, -0.3, 9e8]).quantile(0.0).value, -1234.56, 0.5);
    assert_near(of([-1234.56, -0.3, 9e8]).quantile(0.5).value, -0.3, 0.0005);
}

#[test]
fn intervals_hold_the_truth_nineteen_times_in_twenty() {
    let mut rolls = Dice::new(1, "coverage", "").rolls();
    let samples: Vec<Distribution> = (0..2000)
        .map(|_| of(rolls.by_ref().take(60).map(|roll| roll - 0.7)))
        .collect();
    let statistics: [fn(&Distribution) -> Estimate; 3] =
        [Distribution::mean, Distribution::share, |each| {
            each.quantile(0.25)
        }];
    for (estimate, truth) in statistics.into_iter().zip([-0.2, 0.3, -0.45]) {
        let held = samples
            .iter()
            .map(estimate)
            .filter(|each| (each.low..=each.high).contains(&truth))
            .count();
        assert!((1860..=1950).contains(&held), "{held} of 2000 for {truth}");
    }
}

#[test]
fn the_order_of_adding_and_merging_never_shows() {
    let figures: Vec<f64> = Dice::new(2, "order", "")
        .rolls()
        .take(500)
        .map(|roll| 1e6 * roll * roll * roll)
        .collect();
    let mut merged = of(figures[300..].iter().rev().copied());
    merged.merge(&of(figures[..300].iter().copied()));
    assert_eq!(merged, of(figures));
}
