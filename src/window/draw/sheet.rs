//! The sheet itself: a cached picture, with whatever is being dragged on a small one above it.

use std::sync::Arc;

use iced::widget::{container, pin, space, stack};
use iced::{Element, Fill, mouse};
use oblong::present::drawing::{Drawing, Hit, Part, Pulses, nudge_buttons, rubber_band};
use oblong::present::figure::{Figure, Point, Rectangle, Size, clipped, expanded, extent_of};

use super::pointer::Drag;
use crate::window::widget::{Input, Painted};

pub struct Sheet {
    still: Painted<Drawing>,
    /// Software repaints the whole of a picture that changes, so this is no larger than it need be.
    moving: Option<(Rectangle, Painted<Figure>)>,
}

fn is_the_same(one: &Drawing, other: &Drawing) -> bool {
    Arc::ptr_eq(&one.layout, &other.layout)
        && Arc::ptr_eq(&one.timelines, &other.timelines)
        && (&one.selected, &one.faulty, &one.part) == (&other.selected, &other.faulty, &other.part)
        && (one.nudged, one.camera, one.palette) == (other.nudged, other.camera, other.palette)
}

impl Sheet {
    pub fn new(drawing: Drawing) -> Sheet {
        Sheet {
            still: Painted::new(drawing),
            moving: None,
        }
    }

    /// Returns whether the cached picture is another.
    pub fn show(&mut self, mut drawing: Drawing, drag: Option<&Drag>, size: Size) -> bool {
        let (layout, camera, palette) = (&drawing.layout, drawing.camera, drawing.palette);
        let target = drag.and_then(|it| it.target(layout));
        let band = |from: usize, to: Point| {
            let edge = |at: usize| layout.cards[at].edge(layout.cards[from].area.center());
            rubber_band(
                &layout.cards[from],
                target.map_or(to, edge),
                camera,
                palette,
            )
        };
        let figure = match drag {
            Some(&Drag::Linking { from, to }) => Some(band(from, to)),
            Some(Drag::Moving { boxes, to, .. }) if target.is_some() => Some(band(boxes[0], *to)),
            Some(Drag::Moving { boxes, by, .. }) => {
                let moved = Drawing {
                    layout: Arc::new(layout.moved(boxes, *by)),
                    part: Part::Only(boxes.clone()),
                    ..drawing.clone()
                };
                drawing.part = Part::AllBut(boxes.clone());
                Some(moved.on_screen())
            }
            Some(Drag::Selecting(corners)) => {
                let ([from, to], mut figure) =
                    (corners.map(|it| camera.on_screen(it)), Figure::default());
                figure.block(
                    [from.x, to.x],
                    [from.y, to.y],
                    palette.link.scale_alpha(0.15),
                );
                Some(figure)
            }
            Some(Drag::Panning(_)) | None => None,
        };
        self.moving = figure.and_then(|figure| {
            let figure = clipped(figure, size);
            let area = expanded(extent_of(&figure), 8.0).round_out();
            let area = area.intersection(&Rectangle::from_size(size))?;
            Some((
                area,
                Painted::new(figure.moved(1.0, -area.origin.to_vector())),
            ))
        });
        let is_new = !is_the_same(&self.still.picture, &drawing);
        if is_new {
            self.still = Painted::new(drawing);
        }
        is_new
    }

    /// `pulses` come with how many seconds they have run.
    pub fn view<'a>(
        &'a self,
        title: String,
        pulses: Option<(&'a Pulses, f32)>,
        is_dragging: bool,
    ) -> Element<'a, Input> {
        let Drawing {
            layout,
            camera,
            palette,
            ..
        } = &self.still.picture;
        let hit = |at: Point| layout.hit(camera.on_sheet(at));
        let overlay = move |_, mouse: Option<Point>| {
            let moving = pulses.map(|(it, seconds)| it.at(seconds, layout, *camera, palette));
            let mut figure = moving.unwrap_or_default();
            if let Some(at) = mouse
                .filter(|_| !is_dragging)
                .and_then(hit)
                .and_then(Hit::card)
            {
                nudge_buttons(&mut figure, &layout.cards[at], *camera, palette);
            }
            figure
        };
        let pointer = move |at, _| match hit(at) {
            Some(Hit::Name(_)) => mouse::Interaction::Grab,
            Some(Hit::Body(_)) => mouse::Interaction::Crosshair,
            Some(_) => mouse::Interaction::Pointer,
            None => mouse::Interaction::Idle,
        };
        let is_news = |input: &Input| !matches!(input, Input::Hover(_) | Input::Leave);
        let still = self
            .still
            .sheet(Fill, Fill)
            .overlay(overlay)
            .pointer(pointer);
        let still = still.titled(move || title.clone());
        let moving: Element<'_, Input> = match &self.moving {
            Some((area, painted)) => {
                let sheet = painted.sheet(area.width(), area.height());
                pin(sheet).x(area.min_x()).y(area.min_y()).into()
            }
            None => container(space()).into(),
        };
        stack![
            still.on_input(move |input, _| Some(input).filter(is_news)),
            moving
        ]
        .into()
    }
}
