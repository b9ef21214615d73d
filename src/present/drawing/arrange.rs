//! Where to put boxes that nobody has placed.

use std::f32::consts::TAU;

use crate::present::diagram::geometry::{middle_of, polar};
use crate::present::figure::{Point, Size, Vector};

/// Two cards whose centres are this far apart, either way, leave room for an arrow.
pub const APART: Size = Size::new(180.0, 116.0);
/// Nearer than this they overlap.
const TOUCHING: Size = Size::new(128.0, 70.0);
const ROUNDS: usize = 120;

fn are_within(reach: Size, one: Point, other: Point) -> bool {
    (one.x - other.x).abs() < reach.width && (one.y - other.y).abs() < reach.height
}

/// The nearest to `wanted` that is clear of all the others.
pub fn free_spot(taken: &[Point], wanted: Point) -> Point {
    let rings = (0..).flat_map(|ring| (0..(8 * ring).max(1)).map(move |step| (ring, step)));
    let mut spots = rings.map(|(ring, step)| {
        let way = polar(
            ring as f32 / 4.0,
            TAU * step as f32 / (8 * ring).max(1) as f32,
        );
        wanted + way.component_mul(APART.to_vector())
    });
    let is_free = |&spot: &Point| !taken.iter().any(|&it| are_within(APART * 0.95, it, spot));
    spots.find(is_free).unwrap_or(wanted).round()
}

/// By how much to enlarge somebody else's positions, so that few cards overlap.
pub fn spreading(given: &[Point]) -> f32 {
    let room = |(at, one): (usize, &Point)| {
        let others = given.iter().enumerate().filter(|other| other.0 != at);
        let gap = |(_, other): (usize, &Point)| (*one - *other).abs();
        let gaps = others
            .map(gap)
            .map(|it| (it.x / TOUCHING.width).max(it.y / TOUCHING.height));
        gaps.fold(f32::MAX, f32::min)
    };
    let mut rooms = Vec::from_iter(given.iter().enumerate().map(room).filter(|&it| it > 0.0));
    rooms.sort_by(f32::total_cmp);
    match rooms.get(rooms.len() / 6).filter(|_| rooms.len() > 4) {
        Some(&room) if room < 1.0 => (1.15 / room).min(1e4),
        _ => 1.0,
    }
}

/// Those with a place keep it. The rest begin on a circle, in the order in which the arrows reach
/// them, and are then pulled by their arrows and pushed by their neighbours.
pub fn arranged(given: &[Option<Point>], arrows: &[[usize; 2]]) -> Vec<Point> {
    let mut free = in_turning_order(given.len(), arrows);
    free.retain(|&at| given[at].is_none());
    let mut taken = Vec::from_iter(given.iter().flatten().copied());
    let (middle, stretch) = (middle_of(taken.iter().copied()), APART.to_vector() * 1.35);
    // Distances are measured in cards, which are wider than they are tall.
    let in_cards = |at: Point| (at - middle).component_div(stretch);
    let mut places = Vec::from_iter(given.iter().map(|at| at.map_or(Vector::zero(), in_cards)));
    for (turn, &at) in free.iter().enumerate() {
        let share = turn as f32 / free.len() as f32;
        places[at] = polar(0.4 + free.len() as f32 / TAU, (share - 0.25) * TAU);
    }
    for round in (0..ROUNDS).filter(|_| !free.is_empty()) {
        let mut forces = vec![Vector::zero(); places.len()];
        for &[cause, effect] in arrows {
            let gap = places[effect] - places[cause];
            forces[cause] += gap * gap.length();
            forces[effect] -= gap * gap.length();
        }
        for &at in &free {
            let gaps = places.iter().map(|&other| places[at] - other);
            let near = gaps.filter(|gap| gap.square_length() < 6.0);
            let pushed: Vector = near.map(|gap| gap / gap.square_length().max(0.01)).sum();
            let force = forces[at] + pushed - places[at] * 0.1;
            places[at] += (force * 0.1).with_max_length(0.3 * (1.0 - round as f32 / ROUNDS as f32));
        }
    }
    let mut centres = Vec::from_iter(given.iter().map(|at| at.unwrap_or_default()));
    for at in free {
        centres[at] = free_spot(&taken, middle + places[at].component_mul(stretch));
        taken.push(centres[at]);
    }
    centres
}

fn in_turning_order(count: usize, arrows: &[[usize; 2]]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; count]);
    let mut unvisited = Vec::from_iter((0..count).rev());
    while let Some(at) = unvisited.pop() {
        if !std::mem::replace(&mut is_seen[at], true) {
            order.push(at);
            unvisited.extend(arrows.iter().rev().filter(|it| it[0] == at).map(|it| it[1]));
        }
    }
    order
}
