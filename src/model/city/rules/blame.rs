//! Frames: the cause of a failure as far as anybody knows, what each costs, and what the Times
//! assumes.

use super::{Condition, find_event};
use crate::model::city::{BoxId, City, FrameId, Reader};
use crate::model::input::{Index, Name};
use crate::model::tables::{ASSUMPTIONS, CAUSES, FRAMES};

#[derive(Debug, Clone)]
pub struct Frame {
    pub name: Name,
    pub about: String,
    /// What an arrow that acts on `blame` is multiplied by.
    pub cost: f64,
    /// The frame of a failure that nothing in particular caused, and about which nothing worse is
    /// assumed.
    pub is_default: bool,
}

/// A frame that the Times will assume. Of those that apply, it takes the costliest.
#[derive(Debug, Clone)]
pub struct Assumption {
    pub frame: FrameId,
    /// None for any failure.
    pub event: Option<BoxId>,
    pub when: Vec<Condition>,
    /// Hours since the Palace heard.
    pub unmended_after: i32,
}

pub fn read(reader: &Reader, city: &mut City) {
    for row in reader.unique_rows(FRAMES) {
        let (about, cost) = (
            row.text("about").to_owned(),
            row.number("cost").unwrap_or(0.0),
        );
        city.rules.frames.push(Frame {
            name: row.name("frame"),
            about,
            cost,
            is_default: row.flag("default"),
        });
    }
    let frames = &city.rules.frames;
    reader.check_one_default(
        FRAMES,
        "frames",
        frames.iter().map(|frame| frame.is_default),
    );
    city.frame_index = Index::new(
        "frame",
        frames
            .iter()
            .enumerate()
            .map(|(at, frame)| (&frame.name, FrameId::at(at))),
    );
    for row in reader.unique_rows(CAUSES) {
        city.rules.causes.extend(
            row.find("box", &city.box_index)
                .zip(row.find("frame", &city.frame_index)),
        );
    }
    for row in reader.rows(ASSUMPTIONS) {
        let (event, when) = (
            find_event(&row, "event", city),
            Condition::read_reported(&row, city),
        );
        let unmended_after = row.whole_hours("unmended after").unwrap_or(0);
        let frame = row.find("frame", &city.frame_index);
        city.rules.assumptions.extend(frame.map(|frame| Assumption {
            frame,
            event,
            when,
            unmended_after,
        }));
    }
}
