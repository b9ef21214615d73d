//! A nudge, as marks that travel along the arrows. They show its way and its sign, and not its size.

use std::collections::VecDeque;

use super::camera::Camera;
use super::layout::Layout;
use crate::model::draft::DraftPage;
use crate::present::diagram::geometry::along;
use crate::present::figure::{Anchor, Figure, Font, Palette, Pen};

const SECONDS_AN_ARROW: f32 = 0.6;
/// An arrow with a wait takes so many times as long.
const SLOWER: f32 = 2.5;
/// So that a loop is seen to come back to where it began, and to go on.
const LAPS: u8 = 2;
const MOST_SECONDS: f32 = 10.0;

#[derive(Debug, Clone, Default)]
pub struct Pulses(Vec<Pulse>);

#[derive(Debug, Clone, Copy)]
struct Pulse {
    arrow: usize,
    /// In seconds.
    during: [f32; 2],
    /// As it leaves its cause, and as it reaches its effect.
    is_up: [bool; 2],
    lap: u8,
}

impl Pulses {
    pub fn from(page: &DraftPage, nudged: usize, is_up: bool) -> Pulses {
        let (mut pulses, mut laps) = (Vec::new(), vec![0; page.arrows.len()]);
        let mut reached = VecDeque::from([(nudged, is_up, 0.0)]);
        while let Some((cause, is_up, start)) = reached.pop_front() {
            for (at, arrow) in page.arrows.iter().enumerate() {
                let is_slow = !arrow.text("wait").is_empty();
                let end = start + SECONDS_AN_ARROW * if is_slow { SLOWER } else { 1.0 };
                if arrow.cause == cause && laps[at] < LAPS && end < MOST_SECONDS {
                    let arrives_up = is_up ^ (arrow.is_opposite == Some(true));
                    pulses.push(Pulse {
                        arrow: at,
                        during: [start, end],
                        is_up: [is_up, arrives_up],
                        lap: laps[at],
                    });
                    laps[at] += 1;
                    reached.push_back((arrow.effect, arrives_up, end));
                }
            }
        }
        Pulses(pulses)
    }

    pub fn are_over_at(&self, seconds: f32) -> bool {
        self.0.iter().all(|it| it.during[1] < seconds)
    }

    /// It has only blocks and labels, so that it can lie over a cached picture.
    pub fn at(&self, seconds: f32, layout: &Layout, camera: Camera, palette: &Palette) -> Figure {
        let mut figure = Figure::default();
        for pulse in &self.0 {
            let [start, end] = pulse.during;
            let share = (seconds - start) / (end - start);
            let Some(curve) = layout.curves.get(pulse.arrow) else {
                continue;
            };
            let arrow = &layout.page.arrows[pulse.arrow];
            let runs_back = arrow.is_pipe && arrow.is_opposite == Some(true);
            if (0.0..1.0).contains(&share) {
                let (at, _) = along(curve, if runs_back { 1.0 - share } else { share });
                let is_up = pulse.is_up[usize::from(share > 0.5)];
                let pen = Pen {
                    font: Font::Bold,
                    size: if pulse.lap == 0 { 22.0 } else { 16.0 },
                    color: palette.terms[usize::from(!is_up)],
                };
                let mark = if is_up { "▲" } else { "▼" };
                figure.label(mark, camera.on_screen(at), Anchor::Middle, pen);
            }
        }
        figure
    }
}
