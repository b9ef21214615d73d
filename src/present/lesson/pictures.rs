//! A step's pictures, which the window and the page both show.

use std::sync::Arc;

use super::step::{Bands, Beat, Step};
use super::{Lesson, Scene};
use crate::analysis::{Question, effects};
use crate::model::{Error, Hour, Span, VariableId};
use crate::present::chart::{
    Accounts, Board, ChartInputs, Decoration, LoopBands, Pairs, Scale, ShareChart, Sketch,
    overlaid, share_scales,
};
use crate::present::diagram::{
    Behaviour, Diagram, Emphasis, Graph, Plan, close_up, on_the_day, without_levels,
};
use crate::present::figure::{LIGHT, Palette};
use crate::present::share_list::ShareLists;

/// A scene, with whatever its pictures need that is slow to work out.
pub struct Slide {
    pub scene: Scene,
    pub shares: Option<ShareChart>,
    plan: Option<Arc<Plan>>,
    /// Of the last term, which the diagram shows.
    behaviour: Behaviour,
    leaders: Option<LoopBands>,
    /// By chart: its lowest and highest level at any position, so that a slider moves only the line.
    levels: Vec<[f64; 2]>,
}

impl Lesson {
    /// One for each position of the step's slider, or just one.
    pub fn slides(&self, at: usize) -> Result<Vec<Slide>, Error> {
        let (city, step) = (&self.steps[at].city, &self.steps[at]);
        let count = step.slider.as_ref().map_or(1, |it| it.positions.len());
        let scenes = (0..count).map(|position| self.stage_at(at, position));
        let scenes = scenes.collect::<Result<Vec<_>, _>>()?;
        let plan = step.plan.get_or_init(|| {
            let boxes: Vec<_> = step.variables.iter().map(|&each| city[each].of).collect();
            let drawn = step.drawn.map(|drawn| Graph::new(city, drawn));
            let graph = drawn.or_else(|| step.joins.then(|| Graph::among(city, &boxes)));
            graph.map(|graph| Arc::new(close_up(graph)))
        });
        let widest = |&variable: &VariableId| {
            let inputs = scenes.iter().map(|it| inputs(step, it, variable, &LIGHT));
            let scales = inputs.map(|it| overlaid(&it, ["", ""], Decoration::Bare).scale);
            scales.fold([f64::MAX, f64::MIN], |[low, high], scale| {
                [low.min(scale.low), high.max(scale.high)]
            })
        };
        let levels: Vec<[f64; 2]> = step.variables.iter().map(widest).collect();
        let slide = |scene: Scene| Slide {
            shares: share_chart(step, &scene),
            behaviour: Behaviour::of(&scene.terms[scene.terms.len() - 1]),
            leaders: loop_bands(step, &scene),
            plan: plan.clone(),
            levels: levels.clone(),
            scene,
        };
        Ok(scenes.into_iter().map(slide).collect())
    }
}

impl Slide {
    /// One for each of the step's variables.
    pub fn boards(
        &self,
        step: &Step,
        beat: Beat,
        sketch: &Sketch,
        palette: &'static Palette,
    ) -> Vec<Board> {
        let board = |at| board(step, self, at, sketch, beat == Beat::Whole, palette);
        let mut boards: Vec<Board> = (0..step.variables.len()).map(board).collect();
        let charts = boards.iter_mut().map(|board| &mut board.chart);
        let city = self.scene.terms[0].city();
        share_scales(city, step.variables.iter().copied().zip(charts));
        boards
    }

    /// With a cursor, it has the figures of that moment. `phase` is as in a `Diagram`.
    pub fn diagram(
        &self,
        step: &Step,
        beat: Beat,
        cursor: Option<Hour>,
        phase: Option<f32>,
        palette: &'static Palette,
    ) -> Option<Diagram> {
        let (plan, term) = (self.plan.as_ref()?, self.scene.terms.last()?);
        let city = term.city();
        let leader = self.leaders.as_ref().zip(cursor).and_then(|(bands, hour)| {
            let lead = bands.dominance.lead_at(bands.part, hour - 1)?;
            bands.dominance.loops[lead.of].id
        });
        let emphasis = Emphasis {
            district: step.variables.iter().find_map(|&it| city.district_of(it)),
            chosen: leader,
            phase,
            ..Emphasis::none(palette)
        };
        let mut diagram = match cursor {
            Some(hour) => {
                let hour = (hour.min(term.hour()) - 1).max(term.lived().start);
                on_the_day(plan, term, &self.behaviour, hour, emphasis)
            }
            None => without_levels(plan, city, emphasis).as_run(city, &self.behaviour, emphasis),
        };
        if let Beat::Arrows(count) = beat {
            let Graph { nodes, edges, .. } = &plan.graph;
            let is_unseen = |&edge: &usize| {
                let ends = [edges[edge].from, edges[edge].to].map(|node| nodes[node].id);
                step.reveal[..count].iter().all(|arrow| arrow.ends != ends)
            };
            diagram.unseen = (0..edges.len()).filter(is_unseen).collect();
        }
        diagram.view = Some(plan.extent());
        Some(diagram)
    }

    /// With its title. None for a step that has no replays with fresh luck.
    pub fn pairs(&self, step: &Step, palette: &'static Palette) -> Option<(String, Pairs)> {
        pairs(step, &self.scene, palette)
    }
}

fn inputs(
    step: &Step,
    scene: &Scene,
    variable: VariableId,
    palette: &'static Palette,
) -> ChartInputs {
    let terms = [0, scene.terms.len() - 1].map(|at| &scene.terms[at]);
    ChartInputs::of(terms, step.accounts, variable, scene.span, palette)
}

/// `is_revealed` once the curve that the class sketches may be shown.
fn board(
    step: &Step,
    slide: &Slide,
    at: usize,
    sketch: &Sketch,
    is_revealed: bool,
    palette: &'static Palette,
) -> Board {
    let (scene, is_last) = (&slide.scene, at + 1 == step.variables.len());
    let inputs = inputs(step, scene, step.variables[at], palette);
    let decoration = match is_last {
        true if inputs.is_comparing() || step.accounts == Accounts::Both => Decoration::Full,
        true => Decoration::Dated,
        false => Decoration::Bare,
    };
    let mut chart = overlaid(&inputs, [&scene.names[0], &scene.names[1]], decoration);
    [chart.scale.low, chart.scale.high] = slide.levels[at];
    // From the back of a room, marks with no legend and spikes within a day are only clutter.
    chart.ticks.retain(|_| decoration == Decoration::Full);
    chart
        .series
        .iter_mut()
        .flat_map(|series| &mut series.dots)
        .for_each(|dot| dot.range = [dot.actual; 2]);
    let sketched_from = step.sketch.filter(|_| is_last);
    if sketched_from.is_some() {
        // As much room on the wrong side as on the right one.
        let Scale {
            low,
            high,
            baseline,
            ..
        } = chart.scale;
        let spare = (high - low) * 0.15;
        let extent = (high - baseline).max(baseline - low);
        (chart.scale.low, chart.scale.high) = match inputs.is_comparing() {
            true => ((low - spare).max(low.min(0.0)), high + spare),
            false => (
                (baseline - extent - spare).max(low.min(0.0)),
                baseline + extent + spare,
            ),
        };
    }
    let hidden_from = sketched_from.filter(|_| !is_revealed);
    if let Some((from, series)) = hidden_from.zip(chart.series.last_mut()) {
        series.dots.retain(|dot| dot.hour <= from);
        chart.ticks.clear();
    }
    Board {
        chart,
        sketch: if is_last {
            sketch.clone()
        } else {
            Sketch::default()
        },
        hidden_from,
    }
}

fn pairs(step: &Step, scene: &Scene, palette: &'static Palette) -> Option<(String, Pairs)> {
    let (&variable, [without, with]) = (
        step.variables.last().filter(|_| !scene.trials.is_empty())?,
        scene.without_and_with(),
    );
    let (city, fork) = (without.city(), without.fork_hour(with)?);
    let yardstick = city.yardstick(variable);
    let gaps = scene
        .trials
        .iter()
        .map(|trial| trial.gap(variable))
        .collect();
    let real = effects(
        without,
        with,
        &[yardstick],
        Span::new(fork, without.hour().max(fork)),
    )
    .first()?
    .gap();
    let picture = Pairs {
        gaps,
        real,
        places: city.manner().places(),
        is_higher_better: yardstick.is_higher_better,
        palette,
    };
    let title = format!(
        "{}: what the {} did to its average, a dot for each replay",
        city.label(variable),
        city.manner().decision()
    );
    Some((title, picture))
}

/// Of the step's last variable. With a branch, shares are those of the difference that it made,
/// and leads are the branch's own.
fn share_chart(step: &Step, scene: &Scene) -> Option<ShareChart> {
    let Bands::Shares(parting) = step.why? else {
        let city = scene.terms[0].city();
        return Some(ShareChart {
            shows_key: true,
            ..loop_bands(step, scene)?.chart(city, scene.span, &LIGHT)
        });
    };
    let alone = Question::new(scene.terms.last()?, *step.variables.last()?);
    let question = if scene.terms.len() > 1 {
        alone.against(&scene.terms[0])
    } else {
        alone
    };
    let lists = ShareLists::new(&question, question.shares(scene.span).ok()?);
    Some(ShareChart::of_lines(
        &question,
        lists.lines(parting),
        scene.span,
        &LIGHT,
    ))
}

/// None unless the step shows which loop leads.
fn loop_bands(step: &Step, scene: &Scene) -> Option<LoopBands> {
    let (dominance, city) = (scene.dominance.clone()?, scene.terms[0].city());
    let part = dominance.part_behind(city, city[*step.variables.last()?].of)?;
    Some(LoopBands::new(dominance, part))
}
