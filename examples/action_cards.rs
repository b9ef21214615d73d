//! Decks of 54 cards that stand in for exploding dice. Five cards in each say "draw again and add".

use oblong::{Dice, Distribution, Estimate};

const CARDS: usize = 54;
const AGAIN: usize = 5;
const DICE: [usize; 5] = [4, 6, 8, 10, 12];
const DRAWS: usize = 400_000;

/// A die that is rolled again, and added, whenever it shows its highest face.
fn exploding_mean(faces: usize) -> f64 {
    faces as f64 / 2.0 + faces as f64 / (faces - 1) as f64
}

/// With no card put back, each of the five comes before the first plain card once in 50 times.
fn exact_mean(deck: &[usize]) -> f64 {
    let (plain, again) = deck.split_at(CARDS - AGAIN);
    plain.iter().sum::<usize>() as f64 / plain.len() as f64
        + again.iter().sum::<usize>() as f64 / (plain.len() + 1) as f64
}

/// In order, so that the last five, which bear the highest face, are those that draw again. It
/// starts as even as it can be, and cards are then moved a pip at a time, each from the commonest
/// face that can spare one, to meet the mean.
fn deck(faces: usize) -> Vec<usize> {
    let mut deck: Vec<usize> = (0..CARDS - AGAIN)
        .map(|card| 1 + card * faces / (CARDS - AGAIN))
        .chain([faces; AGAIN])
        .collect();
    let pips =
        ((exploding_mean(faces) - exact_mean(&deck)) * (CARDS - AGAIN) as f64).round() as isize;
    for _ in 0..pips.abs() {
        let plain = &mut deck[..CARDS - AGAIN];
        let count = |face: usize| plain.iter().filter(|&&card| card == face).count() as isize;
        let moved = |card: usize| plain[card].saturating_add_signed(pips.signum());
        let movable = (0..plain.len()).filter(|&card| (1..=faces).contains(&moved(card)));
        if let Some(card) = movable.max_by_key(|&card| count(plain[card]) - count(moved(card))) {
            plain[card] = moved(card);
        }
    }
    deck.sort_unstable();
    deck
}

/// The deck is shuffled before each draw.
fn simulated_mean(deck: &[usize]) -> Estimate {
    let (mut rolls, mut order) = (
        Dice::new(deck[CARDS - 1] as u64, "action cards", "").rolls(),
        Vec::from_iter(0..CARDS),
    );
    let mut totals = Distribution::default();
    for _ in 0..DRAWS {
        let mut total = 0;
        for (drawn, roll) in (0..CARDS).zip(&mut rolls) {
            order.swap(drawn, drawn + (roll * (CARDS - drawn) as f64) as usize);
            total += deck[order[drawn]];
            if order[drawn] < CARDS - AGAIN {
                break;
            }
        }
        totals.add(total as f64);
    }
    totals.mean()
}

fn main() {
    println!("die  its mean  the deck's  simulated               plain cards of each face, from 1");
    for faces in DICE {
        let deck = deck(faces);
        let counts: Vec<usize> = (1..=faces)
            .map(|face| {
                deck[..CARDS - AGAIN]
                    .iter()
                    .filter(|&&card| card == face)
                    .count()
            })
            .collect();
        let Estimate {
            value, low, high, ..
        } = simulated_mean(&deck);
        println!(
            "d{faces:<3} {:<9.3} {:<11.3} {value:.3} ({low:.3} to {high:.3})  {counts:?}",
            exploding_mean(faces),
            exact_mean(&deck)
        );
    }
}

#[test]
fn each_deck_has_the_mean_of_its_die_within_one_per_cent() {
    for (faces, mean) in
        DICE.into_iter()
            .zip([10.0 / 3.0, 4.2, 36.0 / 7.0, 55.0 / 9.0, 78.0 / 11.0])
    {
        let deck = deck(faces);
        assert!(
            deck.len() == 54 && (1..=faces).all(|face| deck.contains(&face)) && deck[53] == faces
        );
        let found = simulated_mean(&deck);
        assert!(
            found.low > 0.99 * mean && found.high < 1.01 * mean,
            "d{faces}: {found:?}"
        );
    }
}
