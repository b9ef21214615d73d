//! The numbers of one run, or of eight that are simulated at once, one in each SIMD lane.
//!
//! Each slot or signal has one cell for each *lane*, next to one another, so that a vector
//! instruction works on several terms at once. A single term is the case of one lane.

use std::ops::Range;

use super::cells::{BLOCK, Cells, cells, zeros};
use super::gaps::Gaps;
use crate::model::Hour;

#[derive(Debug, Clone)]
pub struct Values {
    pub lanes: usize,
    /// The last hour in which a decision or an event set a value, in any lane.
    pub stirred: Hour,
    /// Whether a batch has left out the values that it does not need in every hour.
    pub is_behind: bool,
    /// Whether the Palace's account is kept up. A batch can do without it if nothing reads it.
    pub has_reports: bool,
    /// By slot and lane. The registers of any equations follow.
    pub value: Cells,
    /// By slot and lane: a settling slot's resting level, and 0 for the rest.
    pub rest: Cells,
    /// By slot and lane: the Palace's account.
    pub reported: Cells,
    /// By slot and lane: the last time that word of a failure changed the Palace's account.
    pub refreshed: Vec<Hour>,
    /// What the links read in the hour just lived.
    pub gaps: Gaps,
    /// The past gaps of every delay, end to end in one ring, by lane.
    pub delayed: Cells,
    /// Where the first delay's oldest is. It moves on by one each hour.
    pub ring_start: usize,
    /// By watch and lane: for how many hours its line has been crossed.
    pub headline_hours: Cells,
    pub ending_hours: Cells,
    /// By position: the layout's gain, or 0 once cut.
    pub gain: Cells,
    /// By position: each link's pushes, after shrinking, since whoever keeps the record last
    /// cleared them. It is empty while nobody does. Only a single lane has this and the next.
    pub summed: Cells,
    /// The slots that were stopped at a limit in the hour just lived, in order.
    pub shrunk: Vec<Shrunk>,
    /// By step and lane: what is on its way through each of the equations' delays.
    pub in_transit: Cells,
    /// The flows of piles with equations, summed like the pushes.
    pub flowed: Cells,
    /// Room for a batch's operands, and for the nodes' new values.
    pub gathered: [Cells; 3],
    pub stored: Cells,
}

impl Values {
    pub fn without_sums(&self) -> Values {
        Values {
            summed: zeros(0),
            ..self.clone()
        }
    }

    /// A single lane's values, in each of `lanes`.
    pub fn widened(&self, lanes: usize) -> Values {
        if lanes == 1 {
            return self.without_sums();
        }
        let widened = |single: &Cells| cells(single.iter().copied(), lanes);
        let refreshed = self.refreshed.iter();
        let refreshed = refreshed.flat_map(|&hour| std::iter::repeat_n(hour, lanes));
        Values {
            lanes,
            stirred: self.stirred,
            is_behind: false,
            has_reports: self.has_reports,
            value: widened(&self.value),
            rest: widened(&self.rest),
            reported: widened(&self.reported),
            refreshed: refreshed.collect(),
            gaps: self.gaps.widened(lanes, &self.value),
            delayed: widened(&self.delayed),
            ring_start: self.ring_start,
            headline_hours: widened(&self.headline_hours),
            ending_hours: widened(&self.ending_hours),
            gain: self.gain.clone(),
            summed: zeros(0),
            shrunk: Vec::new(),
            in_transit: widened(&self.in_transit),
            flowed: self.flowed.clone(),
            gathered: self.gathered.each_ref().map(widened),
            stored: widened(&self.stored),
        }
    }

    /// Both must have as many lanes, and be of the same moment's futures at the same hour.
    pub fn copy_lane(&mut self, to: usize, other: &Values, from: usize) {
        fn copy<T: Copy>(ours: &mut [T], theirs: &[T], [to, from, lanes]: [usize; 3]) {
            for (ours, theirs) in ours.chunks_mut(lanes).zip(theirs.chunks(lanes)) {
                ours[to] = theirs[from];
            }
        }
        let lanes = [to, from, self.lanes];
        for (ours, theirs) in [
            (&mut self.value, &other.value),
            (&mut self.rest, &other.rest),
            (&mut self.reported, &other.reported),
            (&mut self.delayed, &other.delayed),
            (&mut self.headline_hours, &other.headline_hours),
            (&mut self.ending_hours, &other.ending_hours),
            (&mut self.in_transit, &other.in_transit),
        ] {
            copy(ours, theirs, lanes);
        }
        copy(self.gaps.cells_mut(), other.gaps.cells(), lanes);
        copy(&mut self.refreshed, &other.refreshed, lanes);
        self.stirred = self.stirred.max(other.stirred);
    }
}

/// How one slot's pushes towards a limit were shrunk.
#[derive(Debug, Clone)]
pub struct Shrunk {
    /// Its links are at every fourth of these.
    pub positions: Range<usize>,
    pub upward: bool,
    pub factor: f64,
}

impl Shrunk {
    pub fn links(&self) -> impl Iterator<Item = usize> + use<> {
        self.positions.clone().step_by(BLOCK)
    }

    pub fn includes(&self, position: usize) -> bool {
        self.positions.contains(&position)
            && (position - self.positions.start).is_multiple_of(BLOCK)
    }

    pub fn factor_for(&self, push: f64) -> f64 {
        if is_towards(push, self.upward) {
            self.factor
        } else {
            1.0
        }
    }

    pub fn applied_to(&self, push: f64) -> f64 {
        push * self.factor_for(push)
    }
}

pub fn is_towards(push: f64, upward: bool) -> bool {
    if upward { push > 0.0 } else { push < 0.0 }
}
