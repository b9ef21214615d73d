//! The chance of at least one six in a Year Zero roll, plain and pushed, exact beside simulated.

use std::ops::RangeInclusive;

use oblong::{Dice, Distribution, Estimate};

const THROWS: usize = 100_000;
/// Each way, with the faces that are rolled once more. No die has a face of 0.
const WAYS: [(&str, RangeInclusive<u32>); 3] = [
    ("plain", 0..=0),
    ("rerolling 2–5", 2..=5),
    ("rerolling 1–5", 1..=5),
];

fn exact(dice: i32, rerolled: &RangeInclusive<u32>) -> f64 {
    let again = (1..=6).filter(|face| rerolled.contains(face)).count() as f64 / 6.0;
    1.0 - (1.0 - (1.0 + again) / 6.0).powi(dice)
}

fn simulated(dice: i32, (way, rerolled): &(&str, RangeInclusive<u32>)) -> Estimate {
    let mut faces = Dice::new(dice as u64, "year zero", way)
        .rolls()
        .map(|roll| 1 + (roll * 6.0) as u32);
    let mut is_six = |_: &i32| {
        faces.next().and_then(|face| {
            if rerolled.contains(&face) {
                faces.next()
            } else {
                Some(face)
            }
        }) == Some(6)
    };
    let mut sixes = Distribution::default();
    sixes.extend((0..THROWS).map(|_| (0..dice).filter(&mut is_six).count() as f64));
    sixes.share()
}

fn main() {
    println!("Per cent: exact, then simulated over {THROWS} throws, with its interval.\n");
    println!(
        "dice  {}",
        WAYS.map(|way| format!("{:32}", way.0)).concat().trim_end()
    );
    for dice in 1..=10 {
        let cells = WAYS.map(|way| {
            let Estimate {
                value, low, high, ..
            } = simulated(dice, &way);
            let [exact, value, low, high] =
                [exact(dice, &way.1), value, low, high].map(|share| share * 100.0);
            format!("{exact:5.2}  {value:5.2} ({low:5.2} to {high:5.2})   ")
        });
        println!("{dice:4}  {}", cells.concat().trim_end());
    }
}

#[test]
fn five_dice_give_the_published_chances_and_the_simulation_agrees_throughout() {
    assert_eq!(
        WAYS.map(|way| format!("{:.2}", 100.0 * exact(5, &way.1))),
        ["59.81", "80.35", "83.85"]
    );
    let mut outside = 0;
    for (dice, way) in (1..=10).flat_map(|dice| WAYS.map(|way| (dice, way))) {
        let (found, exact) = (simulated(dice, &way), exact(dice, &way.1));
        // Four standard errors, at the very most.
        assert!(
            (found.value - exact).abs() < 0.0064,
            "{dice} dice, {}: {found:?}",
            way.0
        );
        outside += usize::from(!(found.low..=found.high).contains(&exact));
    }
    assert!(
        outside <= 4,
        "{outside} of 30 intervals miss, where 1.5 should"
    );
}
