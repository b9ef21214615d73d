//! What the mouse means on the sheet.

use oblong::present::drawing::{Camera, Hit, Layout};
use oblong::present::figure::{Point, Rectangle, Vector};

use super::selection::Selection;
use crate::window::widget::Input;

/// A drag that is under way. Points are on the sheet.
#[derive(Debug, Clone, PartialEq)]
pub enum Drag {
    /// From the camera as it was.
    Panning(Camera),
    Selecting([Point; 2]),
    /// The box that was taken hold of comes first.
    Moving {
        boxes: Vec<usize>,
        by: Vector,
        to: Point,
    },
    Linking {
        from: usize,
        to: Point,
    },
}

/// What a finished drag asks for.
pub enum Dropped {
    Select(Vec<usize>),
    Move(Vec<usize>, Vector),
    Link([usize; 2]),
    /// From a box to a new one.
    LinkToNew(usize, Point),
}

impl Drag {
    /// A box's name moves it, and the rest of it draws an arrow.
    pub fn begin(
        at: Point,
        layout: &Layout,
        selection: &Selection,
        camera: Camera,
        is_shifted: bool,
    ) -> Drag {
        let (to, selected) = (camera.on_sheet(at), selection.boxes(&layout.page));
        let moving = |held: usize| {
            let others = selected
                .iter()
                .filter(|&&it| it != held && selected.contains(&held));
            Drag::Moving {
                boxes: [held].into_iter().chain(others.copied()).collect(),
                by: Vector::zero(),
                to,
            }
        };
        match layout.hit(to) {
            Some(Hit::Name(held)) => moving(held),
            Some(Hit::Body(held)) if selected.len() > 1 && selected.contains(&held) => moving(held),
            Some(Hit::Body(from) | Hit::Nudge(from, _)) => Drag::Linking { from, to },
            _ if is_shifted => Drag::Selecting([to; 2]),
            _ => Drag::Panning(camera),
        }
    }

    pub fn follow(&mut self, input: Input, camera: &mut Camera) {
        let Input::Drag { from, to: now } = input else {
            return;
        };
        match self {
            Drag::Panning(first) => *camera = first.panned((now - from).round()),
            Drag::Selecting([_, to]) | Drag::Linking { to, .. } => *to = camera.on_sheet(now),
            Drag::Moving { by, to, .. } => {
                (*by, *to) = (((now - from) / camera.scale).round(), camera.on_sheet(now))
            }
        }
    }

    /// Nobody wants one box on top of another, so a box that is let go there was meant as an arrow.
    pub fn target(&self, layout: &Layout) -> Option<usize> {
        let (from, to) = match *self {
            Drag::Moving { ref boxes, to, .. } if boxes.len() == 1 => (boxes[0], to),
            Drag::Linking { from, to } => (from, to),
            _ => return None,
        };
        let mut cards = layout.cards.iter().enumerate();
        cards
            .rfind(|(at, card)| *at != from && card.area.contains(to))
            .map(|it| it.0)
    }

    pub fn dropped(self, layout: &Layout) -> Option<Dropped> {
        const LEAST_REACH: f32 = 30.0;
        Some(match (self.target(layout), self) {
            (Some(to), Drag::Linking { from, .. }) => Dropped::Link([from, to]),
            (Some(to), Drag::Moving { boxes, .. }) => Dropped::Link([boxes[0], to]),
            (None, Drag::Moving { boxes, by, .. }) => Dropped::Move(boxes, by),
            (None, Drag::Linking { from, to }) => {
                let near = layout.cards[from].area.inflate(LEAST_REACH, LEAST_REACH);
                (!near.contains(to)).then_some(Dropped::LinkToNew(from, to))?
            }
            (_, Drag::Selecting(corners)) => {
                let (area, cards) = (Rectangle::from_points(corners), &layout.cards);
                Dropped::Select(
                    (0..cards.len())
                        .filter(|&at| area.intersects(&cards[at].area))
                        .collect(),
                )
            }
            (_, Drag::Panning(_)) => return None,
        })
    }
}
