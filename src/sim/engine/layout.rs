//! A city laid out in flat arrays for the hour.
//!
//! Every variable has a *slot*, and so has each multiplier of each event. Slots that are alike stand
//! together, and are taken in *blocks* of four. A block's first *row*
//! holds the first link of each of its slots, its second row their second, and so on, so that each
//! slot still adds its own links in order of name. Where a slot has too few, its place in the row
//! has no gain.
//!
//! A variable with an equation has a slot that nothing pushes. All links into such variables share
//! one position, in a row that no block has.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Vectors;
use super::blocks::{Block, Make, Series, Stretch, series, stretches};
use super::cells::{BLOCK, LANES, cells, zeros};
use super::lane::Lane;
use super::orders::{Order, cuts_of, held_equations};
use super::program::{Cuts, Delay, Program};
use super::setup::Setup;
use super::signals::Signals;
use super::slots::{Need, Slot, Target, has_a_rule, limits, settles, slots};
use super::values::Values;
use super::watch::{self, Watch};
use crate::model::equation::Node;
use crate::model::{Checked, City, Event, Hour, Kind, LinkId, OwnTime, Sets, VariableId};

#[derive(Debug)]
pub struct Layout {
    /// By variable: its slot.
    slot_of: Vec<usize>,
    /// By link: its position in `source`, `gain` and the pushes.
    position_of: Vec<usize>,
    pub start: Vec<f64>,
    pub floor: Vec<f64>,
    pub ceiling: Vec<f64>,
    /// 1 where a slot keeps last hour's value, 0 where it settles afresh.
    pub keeps: Vec<f64>,
    /// What a push of 1 adds in an hour.
    pub rate: Vec<f64>,
    /// In the run-in, and from day 1. Both limits of a stressed pile are its start until then,
    /// which is how it is held.
    pub blocks: [Vec<Block>; 2],
    pub makes: Vec<Make>,
    /// By slot: where a settling one rests until it is decided, and 0 for the rest.
    pub rest: Vec<f64>,
    /// In the same two eras.
    pub stretches: [Vec<Stretch>; 2],
    pub series: [Vec<Series>; 2],
    pushed_slots: usize,
    moving_slots: usize,
    /// The widest vector instructions that this machine has.
    pub vectors: Vectors,
    /// By position: the signal that the link reads.
    pub source: Vec<u32>,
    /// The same times the lanes of a batch, which saves it a shift for each link.
    pub lane_source: Vec<u32>,
    /// By position: strength, sign and share.
    pub gain: Vec<f64>,
    /// By position: whether `when` can hold the link back.
    is_one_sided: Vec<bool>,
    pub signals: Signals,
    pub events: Vec<EventSlots>,
    /// Slots, in order, by how often they are checked.
    pub checks: Vec<(i32, Vec<usize>)>,
    /// The hours after being heard of at which an unmended failure may be blamed on something
    /// worse.
    pub overdue_after: Vec<i32>,
    pub headlines: Vec<Watch>,
    pub endings: Vec<Watch>,
    pub clock: OwnTime,
    /// With nothing cut.
    pub program: Arc<Program>,
    /// By node. A variable's is its slot, and the rest follow the slots.
    registers: Vec<usize>,
    /// By node: its first value, for those that have no slot.
    hidden_starts: Vec<f64>,
    /// By variable: how many flows the variables before it have.
    first_flows: Vec<usize>,
}

/// One event at one place.
#[derive(Debug)]
pub struct EventSlots {
    pub variable: VariableId,
    pub event: Event,
    pub slot: usize,
    /// In the order of `Sets`.
    pub multipliers: [usize; 3],
    /// The checked variables that it pushes directly: each link's position, and its effect's slot.
    pub hides: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(city: &City, setup: &Setup) -> Layout {
        let targets = slots(city);
        let slots: BTreeMap<Target, usize> = targets
            .iter()
            .enumerate()
            .map(|(slot, each)| (each.target, slot))
            .collect();
        let slot_of: Vec<usize> = city
            .variables()
            .map(|variable| slots[&(variable, None)])
            .collect();
        let (mut ends, mut position_of) = (Vec::new(), vec![0; city.link_ids().len()]);
        let mut rows = 0;
        for block in targets.chunks(BLOCK) {
            for (column, slot) in block.iter().enumerate() {
                (rows..)
                    .zip(&slot.links)
                    .for_each(|(row, link)| position_of[link.index()] = row * BLOCK + column);
            }
            rows += rows_of(block);
            ends.push(rows as u32);
        }
        let is_read = |&link: &LinkId| city.arrow_of(link).in_equation;
        let (read, links): (Vec<_>, Vec<_>) = city.link_ids().partition(is_read);
        let slot_count = targets.len().next_multiple_of(BLOCK);
        let spare = rows * BLOCK;
        read.iter()
            .for_each(|link| position_of[link.index()] = spare);
        rows += usize::from(!read.is_empty());
        let needs = Vec::from_iter(targets.chunks(BLOCK).map(need_of));
        let doubled = needs.partition_point(|&it| it < Need::Value) * BLOCK;
        let (signals, sources) = Signals::plan(city, &links, &slot_of, slot_count, doubled);
        let gain = |&link: &LinkId| {
            let arrow = city.arrow_of(link);
            let share = if let [(_, share)] = city[link].causes[..] {
                share
            } else {
                1.0
            };
            // What is added all at once is the push of one hour that would otherwise take the
            // pile's whole pace.
            arrow.gain()
                * share
                * if arrow.on.is_some() {
                    city[arrow.effect].pace
                } else {
                    1.0
                }
        };
        let [headlines, endings] = watch::plan(city, &slot_of);
        let stressed_piles = setup
            .starts
            .keys()
            .filter(|&&variable| city.box_of(variable).kind == Kind::Pile);
        // The slots that only fill out the last block stand at 1 for ever.
        let per_slot = |of: &dyn Fn(Target) -> f64| -> Vec<f64> {
            (0..slot_count)
                .map(|slot| targets.get(slot).map_or(1.0, |each| of(each.target)))
                .collect()
        };
        let (mut source, mut gains) = (vec![0; rows * BLOCK], vec![0.0; rows * BLOCK]);
        let mut is_one_sided = vec![false; rows * BLOCK];
        // It has a gain, so that a failure which an equation reads is hidden like any other.
        gains[spare..].fill(1.0);
        for (link, signal) in links.iter().zip(sources) {
            let position = position_of[link.index()];
            (source[position], gains[position]) = (signal, gain(link));
            is_one_sided[position] = city.arrow_of(*link).when.is_some();
        }
        let overdue = city
            .rules()
            .assumptions
            .iter()
            .map(|each| each.unmended_after);
        let system = city.system();
        let hidden = system.nodes.get(system.time()..).unwrap_or_default();
        let nodes = slot_of.iter().copied().chain(slot_count..);
        let registers: Vec<usize> = nodes.take(system.nodes.len()).collect();
        let program = Program::new(
            city,
            &registers,
            slot_count + hidden.len(),
            &Cuts::new(),
            &[],
        );
        let start = |(variable, _): Target| {
            let stressed = setup.starts.get(&variable);
            stressed.map_or(city[variable].start, |each| each.value)
        };
        let keeps = |target| if settles(city, target) { 0.0 } else { 1.0 };
        let mut layout = Layout {
            clock: city.clock(),
            program: Arc::new(program),
            registers,
            hidden_starts: hidden.iter().map(|node| node.start).collect(),
            first_flows: first_flows(city),
            moving_slots: targets
                .partition_point(|it| !it.links.is_empty() || has_a_rule(city, it.target))
                .next_multiple_of(BLOCK),
            start: per_slot(&start),
            rest: per_slot(&|target| start(target) * (1.0 - keeps(target))),
            stretches: Default::default(),
            series: Default::default(),
            overdue_after: overdue.filter(|&hours| hours > 0).collect(),
            headlines,
            endings,
            floor: per_slot(&|target| limits(city, target).0),
            ceiling: per_slot(&|target| limits(city, target).1),
            keeps: per_slot(&keeps),
            rate: per_slot(&|(variable, _)| 1.0 / city.box_of(variable).pace),
            gain: gains,
            is_one_sided,
            pushed_slots: targets
                .partition_point(|it| !it.links.is_empty())
                .next_multiple_of(BLOCK),
            vectors: Vectors::widest(),
            checks: checks(city, &slot_of),
            events: Vec::new(),
            slot_of,
            position_of,
            blocks: Default::default(),
            makes: Vec::new(),
            lane_source: source.iter().map(|it| it * LANES as u32).collect(),
            source,
            signals,
        };
        layout.rest[targets.len()..].fill(0.0);
        let held: Vec<usize> = stressed_piles
            .map(|&variable| layout.slot(variable))
            .collect();
        layout.sort_blocks(&ends, &held);
        layout.stretches =
            (layout.blocks.each_ref()).map(|it| stretches(it, &layout.makes, &needs));
        layout.series = (layout.blocks.each_ref()).map(|it| series(it, &layout.makes));
        let mut outgoing = vec![Vec::new(); city.variables().len()];
        links
            .iter()
            .for_each(|&link| outgoing[city[link].causes[0].0.index()].push(link));
        let event = |(variable, outgoing): (VariableId, &Vec<LinkId>)| {
            layout.event(city, setup, variable, outgoing, &slots)
        };
        layout.events = city.variables().zip(&outgoing).filter_map(event).collect();
        layout
    }

    pub fn slot(&self, variable: VariableId) -> usize {
        self.slot_of[variable.index()]
    }

    /// The slots that links push come first.
    pub fn pushed_slots(&self) -> usize {
        self.pushed_slots
    }

    /// Those with equations are next, and all past this many move only in an hour that is stirred.
    pub fn moving_slots(&self) -> usize {
        self.moving_slots
    }

    pub fn register(&self, node: usize) -> usize {
        self.registers[node]
    }

    /// The registers of the time and the hidden nodes.
    pub fn hidden_registers(&self) -> Range<usize> {
        self.start.len()..self.start.len() + self.hidden_starts.len()
    }

    /// Each node's value. There must be a single lane.
    pub fn nodes(&self, values: &Values) -> impl Iterator<Item = f64> {
        self.registers
            .iter()
            .map(|&register| values.value[register])
    }

    /// Where a variable's flows are in `Values::flowed`. Those of later variables follow.
    pub fn flow_places(&self, variable: VariableId) -> &[usize] {
        &self.program.flow_places[self.first_flows[variable.index()]..]
    }

    /// Runs that are simulated together share one program, so it needs the orders of them all.
    pub fn program_for<'a>(
        &self,
        city: &City,
        orders: impl Iterator<Item = &'a Order> + Clone,
    ) -> Arc<Program> {
        let (cuts, held) = (cuts_of(city, orders.clone()), held_equations(city, orders));
        if cuts.is_empty() && held.is_empty() {
            return self.program.clone();
        }
        let first_free = self.hidden_registers().end;
        Arc::new(Program::new(
            city,
            &self.registers,
            first_free,
            &cuts,
            &held,
        ))
    }

    pub fn position(&self, link: LinkId) -> usize {
        self.position_of[link.index()]
    }

    /// Where an event's variable comes in `events`.
    pub fn event_index(&self, variable: VariableId) -> usize {
        self.events
            .partition_point(|event| event.variable < variable)
    }

    /// The positions of the links into `slot`.
    pub fn positions_into(&self, slot: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let end = |block: usize| self.blocks[0][block].end;
        let rows = (slot / BLOCK).checked_sub(1).map_or(0, end)..end(slot / BLOCK);
        rows.map(move |row| row as usize * BLOCK + slot % BLOCK)
    }

    /// The limits are those of the term.
    pub fn within_limits(&self, slot: usize, value: f64) -> f64 {
        value.clamp(self.floor[slot], self.ceiling[slot])
    }

    /// Gives each block its make.
    fn sort_blocks(&mut self, ends: &[u32], held_in_run_in: &[usize]) {
        let mut known = BTreeMap::new();
        for (era, held) in [held_in_run_in, &[]].into_iter().enumerate() {
            for (first, &end) in (0..).step_by(BLOCK).zip(ends) {
                let own = |all: &[f64], held: &[usize]| {
                    std::array::from_fn(|at| if held.contains(&(first + at)) { &self.start } else { all }[first + at])
                };
                let (keeps, rate) = (own(&self.keeps, &[]), own(&self.rate, &[]));
                let (floor, ceiling) = (own(&self.floor, held), own(&self.ceiling, held));
                let bits = [keeps, rate, floor, ceiling].map(|each| each.map(f64::to_bits));
                let make = *known.entry(bits).or_insert_with(|| {
                    self.makes.push(Make {
                        keeps,
                        rate,
                        floor,
                        ceiling,
                    });
                    self.makes.len() as u32 - 1
                });
                self.blocks[era].push(Block { end, make });
            }
        }
    }

    fn event(
        &self,
        city: &City,
        setup: &Setup,
        variable: VariableId,
        outgoing: &[LinkId],
        slots: &BTreeMap<Target, usize>,
    ) -> Option<EventSlots> {
        let mut event = city.box_of(variable).event.clone()?;
        event.per_year = setup
            .per_year
            .get(&city[variable].of)
            .copied()
            .unwrap_or(event.per_year);
        let hides = outgoing.iter().copied().filter(|&link| {
            let (arrow, effect) = (city.arrow_of(link), city.box_of(city[link].effect));
            let feels_it = !arrow.reads_reported
                && arrow.on.is_none()
                && arrow.when != Some(crate::model::Side::Below);
            feels_it && effect.kind != Kind::Event && effect.checked != Checked::Never
        });
        let multipliers = Sets::ALL.map(|sets| slots[&(variable, Some(sets))]);
        let hides = hides
            .map(|link| (self.position(link), self.slot(city[link].effect)))
            .collect();
        Some(EventSlots {
            variable,
            event,
            slot: self.slot(variable),
            multipliers,
            hides,
        })
    }
}

/// The greatest of its slots'. Those that only fill out the last block are written with the rest.
fn need_of(block: &[Slot]) -> Need {
    block.get(BLOCK - 1).map_or(Need::Value, |last| last.need)
}

fn rows_of(block: &[Slot]) -> usize {
    block.iter().map(|it| it.links.len()).max().unwrap_or(0)
}

fn first_flows(city: &City) -> Vec<usize> {
    let mut count = 0;
    let first = |node: &Node| {
        let first = count;
        count += node.flows().len();
        first
    };
    city.system().nodes.iter().map(first).collect()
}

fn checks(city: &City, slot_of: &[usize]) -> Vec<(i32, Vec<usize>)> {
    let mut checks: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
    for variable in city
        .variables()
        .filter(|&variable| city.box_of(variable).kind != Kind::Event)
    {
        if let Checked::Every(period) = city.box_of(variable).checked {
            checks
                .entry(period)
                .or_default()
                .push(slot_of[variable.index()]);
        }
    }
    checks.values_mut().for_each(|slots| slots.sort_unstable());
    checks.into_iter().collect()
}

impl Layout {
    /// Before the run-in.
    pub fn starting_values(&self, hour: Hour) -> Values {
        let start = || self.start.iter().copied();
        let in_transit = |delay: &Delay| {
            let first = self.hidden_starts[self.register(delay.node) - self.start.len()];
            std::iter::repeat_n(first, delay.steps as usize)
        };
        let mut values = Values {
            lanes: 1,
            stirred: hour,
            is_behind: false,
            has_reports: true,
            value: cells(start().chain(self.hidden_starts.iter().copied()), 1),
            rest: cells(self.rest.iter().copied(), 1),
            reported: cells(start(), 1),
            refreshed: vec![hour; self.start.len()],
            gaps: self.signals.gaps(),
            delayed: zeros(0),
            ring_start: 0,
            headline_hours: zeros(self.headlines.len()),
            ending_hours: zeros(self.endings.len()),
            gain: cells(self.gain.iter().copied(), 1),
            summed: zeros(0),
            shrunk: Vec::new(),
            in_transit: cells(self.program.delays.iter().flat_map(in_transit), 1),
            flowed: zeros(self.program.flow_places.len()),
            gathered: [(); 3].map(|()| zeros(0)),
            stored: zeros(0),
        };
        self.signals.prime(&self.start, &mut values);
        values
    }

    /// Adds some links' pushes in the hour just lived, after shrinking. There must be a single
    /// lane, and the positions must be in order.
    pub fn pushes(&self, values: &Values, positions: &[usize], pushes: &mut Vec<f64>) {
        let first = pushes.len();
        pushes.extend(positions.iter().map(|&at| self.push(values, at)));
        for shrunk in &values.shrunk {
            for at in shrunk
                .links()
                .filter_map(|each| positions.binary_search(&each).ok())
            {
                pushes[first + at] = shrunk.applied_to(pushes[first + at]);
            }
        }
    }

    /// A link's gain in the hour just lived, before any shrinking: 0 if it was cut or held back.
    /// There must be a single lane.
    pub fn full_gain(&self, values: &Values, position: usize) -> f64 {
        let is_held_back =
            self.is_one_sided[position] && values.gaps.of(self.source[position], 0) == 0.0;
        if is_held_back {
            0.0
        } else {
            values.gain[position]
        }
    }

    /// A link's push in one lane as the loops last turned, before any shrinking.
    pub fn full_push(&self, lane: &Lane, position: usize) -> f64 {
        lane.values.gain[position] * lane.values.gaps.of(self.source[position], lane.number)
    }

    /// The same in a single lane.
    pub fn push(&self, values: &Values, position: usize) -> f64 {
        values.gain[position] * values.gaps.of(self.source[position], 0)
    }
}
