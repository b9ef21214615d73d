//! The pictures of one step: its diagram on the left, and its charts or its replays on the right.

use std::sync::Arc;

use iced::widget::{column, container, row, slider};
use iced::{Center, Element, Fill, FillPortion, mouse};
use oblong::model::{Error, Hour};
use oblong::present::chart::{Board, Decoration, Enlarged, Marks, Pairs, ShareChart, Sketch};
use oblong::present::diagram::{Diagram, Drawn};
use oblong::present::figure::Palette;
use oblong::present::lesson::{Beat, Lesson, Slide, Slider, Step};

use super::Message;
use crate::window::diagrams::SECONDS_A_TURN;
use crate::window::jobs::{OnProgress, Query};
use crate::window::widget::{Input, Painted, bold, muted, plain};

const ENLARGED: f32 = 1.5;
/// Any less, and a line one pixel wide may not be drawn at all.
const LEAST_FACTOR: f32 = 1.0;

#[derive(Clone)]
pub struct SceneQuery(pub Arc<Lesson>, pub usize);

impl PartialEq for SceneQuery {
    fn eq(&self, other: &SceneQuery) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Query for SceneQuery {
    /// One for each position of its slider.
    type Answer = Result<Vec<Slide>, Error>;
    /// Each edit makes a new lesson, whose slides are all that is wanted.
    const MOST_KEPT: usize = 4;

    fn answer(&self, _: OnProgress) -> Option<Self::Answer> {
        Some(self.0.slides(self.1))
    }
}

/// All that the pictures depend on, but for the cursor.
#[derive(PartialEq)]
pub struct Setting {
    pub step: usize,
    pub beat: Beat,
    pub position: usize,
    pub sketch: Sketch,
    pub palette: &'static Palette,
    pub scale: f32,
}

pub struct Stage {
    pub setting: Setting,
    charts: Vec<Painted<Enlarged<Board>>>,
    pairs: Option<(String, Painted<Enlarged<Pairs>>)>,
    shares: Option<Painted<Enlarged<ShareChart>>>,
    diagram: Option<Painted<Enlarged<Diagram>>>,
    /// The cursor, and the seconds played, that the diagram was painted for.
    moment: Option<(Option<Hour>, Option<f32>)>,
}

impl Stage {
    pub fn new(step: &Step, slide: &Slide, setting: Setting) -> Stage {
        let is_whole = setting.beat == Beat::Whole;
        let factor = (ENLARGED * setting.scale).max(LEAST_FACTOR);
        let pairs = is_whole
            .then(|| slide.pairs(step, setting.palette))
            .flatten();
        let pairs =
            pairs.map(|(title, picture)| (title, Painted::new(Enlarged { picture, factor })));
        let boards = match pairs {
            Some(_) => Vec::new(),
            None => slide.boards(step, setting.beat, &setting.sketch, setting.palette),
        };
        let shares = slide
            .shares
            .as_ref()
            .filter(|_| is_whole)
            .map(|chart| chart.in_palette(setting.palette));
        let shares = shares.map(|picture| Painted::new(Enlarged { picture, factor }));
        let enlarged = |picture| Painted::new(Enlarged { picture, factor });
        Stage {
            charts: boards.into_iter().map(enlarged).collect(),
            pairs,
            shares,
            diagram: None,
            moment: None,
            setting,
        }
    }

    pub fn turn_to(
        &mut self,
        step: &Step,
        slide: &Slide,
        cursor: Option<Hour>,
        seconds: Option<f32>,
    ) {
        let has_moved = self.moment.replace((cursor, seconds)) != Some((cursor, seconds));
        if has_moved {
            let Setting {
                beat,
                palette,
                scale,
                ..
            } = self.setting;
            let phase = seconds.map(|seconds| (seconds / SECONDS_A_TURN).fract());
            let diagram = slide.diagram(step, beat, cursor, phase, palette);
            let factor = scale.max(LEAST_FACTOR);
            self.diagram = diagram.map(|picture| Painted::new(Enlarged { picture, factor }));
        }
    }

    fn slider<'a>(&self, of: &'a Slider) -> Element<'a, Message> {
        let (at, last) = (self.setting.position, of.positions.len() - 1);
        let size = 17.0 * self.setting.scale;
        let step = |label, to: Option<usize>| plain(label).on_press_maybe(to.map(Message::Slide));
        let bar = slider(0..=last as u8, at as u8, |to| Message::Slide(to.into()));
        let words = row![
            muted(&of.name).size(size),
            bold(&of.positions[at].words).size(size)
        ];
        let controls = row![
            step("−", at.checked_sub(1)),
            bar,
            step("+", Some(at + 1).filter(|&to| to <= last)),
        ];
        column![
            words.spacing(10).wrap(),
            controls.spacing(10).align_y(Center)
        ]
        .spacing(4)
        .padding([6, 0])
        .max_width(620.0 * self.setting.scale)
        .into()
    }

    pub fn view<'a>(&'a self, step: &'a Step, is_pointing: bool) -> Element<'a, Message> {
        let title = |words: &'a str| bold(words).size(17.0 * self.setting.scale);
        let marks = Marks {
            cursor: self.moment.and_then(|moment| moment.0),
            is_pointing,
            range: None,
        };
        let is_hidden = self
            .charts
            .iter()
            .any(|chart| chart.picture.picture.hidden_from.is_some());
        let charts = self.charts.iter().map(|painted| {
            let (board, can_draw) = (
                &painted.picture,
                painted.picture.picture.hidden_from.is_some(),
            );
            let sheet = painted
                .sheet(Fill, Fill)
                .titled(move || board.picture.chart.title.clone());
            let sheet = sheet
                .overlay(move |size, _| board.overlay(marks, size))
                .on_input(move |input, size| match input {
                    Input::Drag { to, .. } if can_draw => Some(board.reading(to, size))
                        .map(|(hour, level)| Message::Draw(hour, level)),
                    Input::Drop => Some(Message::Lift),
                    Input::Hover(at) if !is_hidden => {
                        Some(Message::Point(Some(board.reading(at, size).0)))
                    }
                    Input::Leave => Some(Message::Point(None)),
                    _ => None,
                });
            // The one that has the legend and the dates needs more.
            let share = if board.picture.chart.decoration == Decoration::Bare {
                2
            } else {
                3
            };
            column![title(&board.picture.chart.title), sheet]
                .height(FillPortion(share))
                .into()
        });
        let pairs = self.pairs.iter().map(|(words, painted)| {
            column![
                title(words),
                painted.sheet(Fill, Fill).titled(|| words.clone())
            ]
            .into()
        });
        let shares = self.shares.iter().map(|painted| {
            let words = &painted.picture.picture.title;
            column![
                title(words),
                painted.sheet(Fill, Fill).titled(|| words.clone())
            ]
            .height(FillPortion(5))
            .into()
        });
        let has_right = !self.charts.is_empty() || self.pairs.is_some();
        let diagram = self.diagram.as_ref().map(|painted| {
            let sheet = painted
                .sheet(Fill, Fill)
                .pointer(|_, _| mouse::Interaction::None);
            let is_page = matches!(step.drawn, Some(Drawn::Page(_)));
            container(sheet.titled(|| step.title.clone())).width(FillPortion(if is_page {
                6
            } else {
                5
            }))
        });
        let slider = step
            .slider
            .iter()
            .filter(|_| !step.hides_its_curve(self.setting.beat));
        let slider = slider.map(|of| container(self.slider(of)).center_x(Fill).into());
        let right = charts.chain(pairs).chain(shares).chain(slider);
        row![
            diagram,
            has_right.then(|| column(right).width(FillPortion(6)))
        ]
        .spacing(16)
        .into()
    }
}
