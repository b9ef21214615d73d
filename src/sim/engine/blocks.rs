//! Slots are written in blocks of four. Most blocks are like others, and share what they can, so
//! that less of the hour is spent waiting for memory.

use std::ops::Range;

use super::cells::BLOCK;
use super::slots::Need;

/// Of a `Shape`.
const MOST_ROWS: usize = 4;
const FEWEST_BLOCKS: usize = 3;

#[derive(Debug, Clone, Copy)]
pub struct Block {
    /// The row after its last.
    pub end: u32,
    pub make: u32,
}

/// What a block's slots are like.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Make {
    pub keeps: [f64; BLOCK],
    pub rate: [f64; BLOCK],
    pub floor: [f64; BLOCK],
    pub ceiling: [f64; BLOCK],
}

impl Make {
    /// Whether its slots are of one kind, and have the same limits.
    fn is_alike(&self) -> bool {
        let is_shared = |figures: &[f64; BLOCK]| *figures == [figures[0]; BLOCK];
        [self.keeps, self.floor, self.ceiling].iter().all(is_shared)
    }
}

/// Blocks in a row that a batch writes by one loop.
#[derive(Debug)]
pub struct Stretch {
    pub blocks: Range<usize>,
    pub first_row: usize,
    pub work: Work,
    /// The floor and the ceiling of every slot, unless the work is `Mixed` or `Value`.
    pub limits: [f64; 2],
}

/// What a batch works out and writes for a block in each hour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Work {
    Nothing,
    /// All settle, and only their gaps are written.
    Gap,
    Settling,
    Pile,
    /// They differ in kind or in limits.
    Mixed,
    /// Only their values are written, and a resting level may differ from lane to lane.
    Value,
}

/// `needs` is by block.
pub fn stretches(blocks: &[Block], makes: &[Make], needs: &[Need]) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut first_row = 0;
    for (at, (block, &need)) in blocks.iter().zip(needs).enumerate() {
        let make = &makes[block.make as usize];
        let work = work(make, need);
        let limits = match work {
            Work::Mixed | Work::Value => [0.0; 2],
            _ => [make.floor[0], make.ceiling[0]],
        };
        match stretches.last_mut() {
            Some(last) if (last.work, last.limits) == (work, limits) => last.blocks.end += 1,
            _ => stretches.push(Stretch {
                blocks: at..at + 1,
                first_row,
                work,
                limits,
            }),
        }
        first_row = block.end as usize;
    }
    stretches
}

fn work(make: &Make, need: Need) -> Work {
    match need {
        Need::Value => Work::Value,
        _ if !make.is_alike() => Work::Mixed,
        Need::Nothing => Work::Nothing,
        Need::Gap => Work::Gap,
        Need::GapAndValue if make.keeps[0] == 0.0 => Work::Settling,
        Need::GapAndValue => Work::Pile,
    }
}

/// Blocks in a row that a single term writes by one loop.
#[derive(Debug)]
pub struct Series {
    pub blocks: Range<usize>,
    pub first_row: usize,
    /// None if they differ, or are too few to be worth a loop of their own.
    pub shape: Option<Shape>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    pub is_pile: bool,
    /// Of each block.
    pub rows: usize,
    /// The floor and the ceiling of every slot.
    pub limits: [f64; 2],
}

pub fn series(blocks: &[Block], makes: &[Make]) -> Vec<Series> {
    let first_row = |at: usize| at.checked_sub(1).map_or(0, |it| blocks[it].end as usize);
    let shape = |at: usize| {
        let (make, rows) = (
            &makes[blocks[at].make as usize],
            first_row(at + 1) - first_row(at),
        );
        (make.is_alike() && (1..=MOST_ROWS).contains(&rows)).then(|| Shape {
            is_pile: make.keeps[0] != 0.0,
            rows,
            limits: [make.floor[0], make.ceiling[0]],
        })
    };
    let (mut all, mut start): (Vec<Series>, _) = (Vec::new(), 0);
    for alike in Vec::from_iter((0..blocks.len()).map(shape)).chunk_by(PartialEq::eq) {
        let (shape, end) = (
            alike[0].filter(|_| alike.len() >= FEWEST_BLOCKS),
            start + alike.len(),
        );
        match all.last_mut() {
            Some(last) if last.shape == shape => last.blocks.end = end,
            _ => all.push(Series {
                blocks: start..end,
                first_row: first_row(start),
                shape,
            }),
        }
        start = end;
    }
    all
}
