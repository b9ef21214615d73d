//! How many years pass between the years of a game of Twilight Song, under its two rules for that.
//!
//! Each season has its own suit, numbered 1 to 13. After a draw, play stays in that season with
//! chance p, or else moves on to the next that has a card left. The year turns when it moves past
//! winter.

use oblong::{Dice, Distribution};

const GAMES: u64 = 10_000;
const YEARS: [f64; 4] = [1.0, 3.0, 10.0, 30.0];

/// The last card drawn in each season of one year, from spring.
type Year = [Option<usize>; 4];
/// Which of `YEARS` follows a year.
type Rule = fn(&Year) -> usize;

const RULES: [(&str, Rule); 2] = [("Low Card", low_card), ("High Season", high_season)];

#[derive(Default)]
struct Tallies {
    /// Whether each interval was of each length.
    lengths: [Distribution; 4],
    generations: Distribution,
    years_between: Distribution,
}

fn low_card(year: &Year) -> usize {
    let lowest = year.iter().flatten().min().copied().unwrap_or_default();
    [2, 4, 7].iter().filter(|&&least| lowest >= least).count()
}

fn high_season(year: &Year) -> usize {
    year.iter()
        .position(|card| Some(card) == year.iter().max())
        .unwrap_or_default()
}

fn play(seed: u64, stay: f64) -> Vec<Year> {
    let mut rolls = Dice::new(seed, "twilight song", "").rolls();
    let mut roll = || rolls.next().unwrap_or_default();
    let mut suits: [Vec<usize>; 4] = std::array::from_fn(|_| (1..=13).collect());
    let (mut years, mut season) = (vec![[None; 4]], 0);
    loop {
        let (suit, year) = (&mut suits[season], years.len() - 1);
        years[year][season] = Some(suit.swap_remove((roll() * suit.len() as f64) as usize));
        let from = season + usize::from(roll() >= stay);
        let Some(next) = (from..from + 4).find(|next| !suits[next % 4].is_empty()) else {
            return years;
        };
        years.extend((next >= 4).then_some([None; 4]));
        season = next % 4;
    }
}

fn study(stay: f64, rule: Rule) -> Tallies {
    let mut tallies = Tallies::default();
    for seed in 1..=GAMES {
        let years = play(seed, stay);
        let intervals: Vec<usize> = years[..years.len() - 1].iter().map(rule).collect();
        for (length, tally) in tallies.lengths.iter_mut().enumerate() {
            tally.add_trial(intervals.iter().map(|&each| f64::from(each == length)));
        }
        tallies
            .generations
            .add(intervals.iter().filter(|&&each| each == 3).count() as f64);
        tallies
            .years_between
            .add(intervals.iter().map(|&each| YEARS[each]).sum());
    }
    tallies
}

fn main() {
    println!("{GAMES} games a row. The shares are of intervals of 1, 3, 10 and 30 years.\n");
    println!("p     rule         shares                 a generation or more   years between");
    for stay in [0.25, 0.5, 0.75] {
        for (name, rule) in RULES {
            let Tallies {
                lengths,
                generations,
                years_between,
            } = study(stay, rule);
            let shares = lengths
                .map(|tally| format!("{:.2}", tally.share().value))
                .join(" ");
            let (any, years) = (generations.share(), years_between.mean());
            let any = format!(
                "{:.1}% ({:.1} to {:.1})",
                any.value * 100.0,
                any.low * 100.0,
                any.high * 100.0
            );
            println!(
                "{stay:<5} {name:12} {shares:22} {any:22} {:.1} ({:.1} to {:.1})",
                years.value, years.low, years.high
            );
        }
    }
}

/// The figures are from an independent calculation of as many games, and so have chance in them
/// too.
#[test]
fn it_agrees_with_an_independent_calculation() {
    let expected = [
        ([0.24, 0.34, 0.27, 0.15], 0.72, 66.0),
        ([0.28, 0.26, 0.24, 0.22], 0.86, 78.0),
    ];
    for ((name, rule), (shares, any, years)) in RULES.into_iter().zip(expected) {
        let found = study(0.5, rule);
        for (tally, share) in found.lengths.iter().zip(shares) {
            assert!(
                (tally.share().value - share).abs() < 0.012,
                "{name}: {:?}",
                tally.share()
            );
        }
        assert!(
            (found.generations.share().value - any).abs() < 0.02,
            "{name}: {:?}",
            found.generations.share()
        );
        assert!(
            (found.years_between.mean().value - years).abs() < 1.5,
            "{name}: {:?}",
            found.years_between.mean()
        );
    }
}
