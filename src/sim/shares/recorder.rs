//! Replaying a stretch of a term, and writing down on a tape what each hour did.

use super::entries::{Cause, Entries, Entry};
use super::equations::Equations;
use super::holds::hold;
use super::network::{Layer, Network, Node, Quantity};
use super::tape::{Op, Tape};
use crate::model::{Checked, Hour, Kind, Sets, Span, VariableId};
use crate::sim::Term;
use crate::sim::engine::{Act, Engine, shrinking};

/// One copy of an occurrence that came by luck.
#[derive(Debug, Clone, Copy)]
struct Going {
    occurrence: usize,
    value: Node,
    odds: Node,
    /// The multipliers of the time to notice and to mend, and their slots.
    stages: [(Node, usize); 2],
    /// The index of its own cause, which only the real copy has.
    luck: Option<u32>,
    parting: Parting,
}

/// How an occurrence is parted between its own cause and what lay behind it.
#[derive(Debug, Clone, Copy)]
struct Parting {
    /// Its luck, or an intervention.
    cause: Cause,
    /// The multiplier of the odds when it began. None if the odds had no part in it.
    likelier: Option<f64>,
    /// Whether what is making it last has a part.
    owes_to_delay: bool,
}

/// One copy of a variable's reported value.
#[derive(Debug, Clone, Copy)]
struct Report {
    variable: VariableId,
    layer: Layer,
    slot: usize,
    reported: Node,
    value: Node,
    /// The hours between routine checks, if it has any.
    period: Option<i32>,
}

impl Report {
    fn is_among(&self, hidden: &[(usize, usize)]) -> bool {
        hidden.iter().any(|&(_, slot)| slot == self.slot)
    }

    fn read(&self, from: Node) -> Op {
        Op::Set {
            to: self.reported,
            from,
            gain: 1.0,
        }
    }
}

struct Recorder<'a> {
    term: &'a Term,
    network: &'a Network,
    entries: &'a Entries,
    tape: &'a mut Tape,
    engine: Engine,
    equations: Option<Equations<'a>>,
    going: Vec<Going>,
    /// By gate: its slot and its normal, if it is a variable's actual value.
    gates: Vec<Option<(usize, f64)>>,
    /// In order of period.
    reports: Vec<Report>,
    /// The position of each link that `when` can hold back, with its signal and whether it pushed
    /// in the last hour.
    one_sided: Vec<(usize, u32, bool)>,
    /// The links that a limit shrank in the last hour.
    shrunk: Vec<usize>,
    /// Each link by which an unnoticed failure is pushing a checked slot: its position, and that
    /// slot.
    hidden: Vec<(usize, usize)>,
}

impl Tape {
    pub fn record(&mut self, term: &Term, network: &Network, entries: &Entries, span: Span) {
        self.start = span.start;
        self.ops.clear();
        self.gaps.clear();
        self.asked.clear();
        self.gains = network.pushes.iter().map(|edge| edge.gain).collect();
        self.loops = network
            .departures
            .iter()
            .map(|each| entries.index(Cause::Loop(each.of)))
            .collect();
        let (city, layout) = (term.city(), term.engine.layout());
        let one_sided = city
            .link_ids()
            .filter(|&link| city.arrow_of(link).when.is_some());
        let one_sided = one_sided
            .map(|link| layout.position(link))
            .filter(|&at| !network.wires[at].is_empty());
        let gate = |gate: &Quantity| match *gate {
            Quantity::Value(it) => Some((layout.slot(it), city.normal(it))),
            _ => None,
        };
        let state = term.keyframe(span.start).bare_state();
        let mut engine = term.engine.resumed(state, term.engine.orders().clone());
        while engine.state().hour < span.start.min(term.hour()) {
            engine.live_an_hour();
        }
        let mut recorder = Recorder {
            term,
            network,
            entries,
            tape: self,
            engine,
            equations: (!network.equations.is_empty())
                .then(|| Equations::new(term, network, entries)),
            going: Vec::new(),
            gates: network.gates.iter().map(gate).collect(),
            reports: reports(term, network),
            one_sided: one_sided
                .map(|position| (position, layout.source[position], false))
                .collect(),
            shrunk: Vec::new(),
            hidden: Vec::new(),
        };
        recorder.record(span);
    }
}

fn reports(term: &Term, network: &Network) -> Vec<Report> {
    let report = |(&(quantity, layer), &reported): (&(Quantity, Layer), &Node)| {
        let Quantity::Reported(variable) = quantity else {
            return None;
        };
        let of = term.city().box_of(variable);
        let period = match of.checked {
            Checked::Every(hours) if of.kind != Kind::Event => Some(hours),
            _ => None,
        };
        let (slot, value) = (
            term.engine.layout().slot(variable),
            network.find(Quantity::Value(variable), layer)?,
        );
        Some(Report {
            variable,
            layer,
            slot,
            reported,
            value,
            period,
        })
    };
    let mut reports: Vec<Report> = network.nodes.iter().filter_map(report).collect();
    reports.sort_by_key(|each| each.period);
    reports
}

/// The last few of a list, which are those of the hour just lived.
fn latest<T>(all: &[T], is_of_the_hour: impl Fn(&T) -> bool) -> &[T] {
    &all[all.len()
        - all
            .iter()
            .rev()
            .take_while(|each| is_of_the_hour(each))
            .count()..]
}

impl Recorder<'_> {
    fn record(&mut self, span: Span) {
        let entries = self.entries;
        if span.start == self.term.lived().start {
            entries.starts.iter().for_each(|entry| self.enter(entry));
            let gaps = self.note_gates();
            self.tape
                .ops
                .extend([Op::Depart { gaps, gate: None }, Op::FillWaits]);
            self.reach(span.start);
        }
        for at in 0..self.engine.state().ongoing.len() {
            self.follow(self.engine.state().ongoing[at].occurrence);
        }
        let mut later = entries
            .later
            .iter()
            .skip_while(|entry| entry.hour < span.start)
            .peekable();
        let cuts = self
            .engine
            .orders()
            .iter()
            .filter(|order| matches!(order.act, Act::Cut(_)));
        let cuts: Vec<Hour> = cuts.map(|order| order.hour).collect();
        for hour in (span.start.0..span.end.0).map(Hour) {
            self.engine.begin_an_hour();
            let gaps = self.note_gates();
            if let Some(equations) = &mut self.equations {
                equations.note_the_beginning(&self.engine);
            }
            self.engine.finish_an_hour();
            while let Some(entry) = later.next_if(|entry| entry.hour == hour) {
                self.enter(entry);
            }
            self.share_occurrences(hour);
            self.share_strikes(hour);
            self.hold(true);
            self.enter_the_averted(hour, 1.0);
            self.change_gains(hour == span.start || cuts.contains(&hour));
            self.tape.ops.push(Op::Depart { gaps, gate: None });
            self.move_waits();
            self.push_and_report(hour);
            self.reach(hour + 1);
        }
    }

    fn move_waits(&mut self) {
        let ops = &mut self.tape.ops;
        let Some(equations) = &mut self.equations else {
            return ops.push(Op::MoveWaits);
        };
        equations.note_the_end(&self.engine);
        equations.rates(self.engine.state(), ops);
        ops.push(Op::MoveWaits);
        equations.delays(ops);
    }

    fn push(&mut self) {
        self.tape.ops.push(Op::Push);
        if let Some(equations) = &self.equations {
            equations.piles(&mut self.tape.ops);
        }
        self.hold(false);
        let gaps = self.equations.is_some().then(|| self.note_gates());
        if let Some((equations, gaps)) = self.equations.as_mut().zip(gaps) {
            equations.formulas(gaps, self.engine.state(), &mut self.tape.ops);
        }
    }

    /// Before the arrows read their causes, or after they have pushed.
    fn hold(&mut self, is_before: bool) {
        let state = self.engine.state();
        for (at, holding) in state.holds.iter().enumerate() {
            let (value, cause) = (
                Quantity::Value(holding.variable),
                Cause::Intervention(holding.number),
            );
            let (cause, gap) = (
                self.entries.index(cause),
                holding.value - self.term.city().normal(holding.variable),
            );
            let added = if is_before {
                holding.added_before
            } else {
                holding.added_after
            };
            // An occurrence that is kept going is wholly the hold's, whatever began it.
            let is_kept_going = is_before && holding.value == 2.0 && self.gap(value) == 1.0;
            let copies = self
                .network
                .copies(value)
                .filter(|_| !state.is_overruled(at));
            for (layer, node) in copies {
                if !holding.is_event {
                    self.tape
                        .ops
                        .push(hold(node, layer.is_none(), cause, gap, added));
                } else if is_kept_going {
                    let enter = Op::Enter {
                        node,
                        cause,
                        amount: 1.0,
                    };
                    self.tape.ops.push(Op::Clear(node));
                    self.tape.ops.extend(layer.is_none().then_some(enter));
                }
            }
        }
    }

    /// They enter for the arrows to read, and with a `sign` of −1 leave again.
    fn enter_the_averted(&mut self, hour: Hour, sign: f64) {
        let entries = self.entries;
        for &(each, owed_to) in entries
            .averted
            .iter()
            .filter(|(it, _)| it.hours.contains(hour))
        {
            // The pushes clear a node that keeps nothing.
            let amount = each.amount
                * if sign > 0.0 {
                    sign
                } else {
                    sign * self.network.keeps[each.node as usize]
                };
            for (cause, amount) in [
                (owed_to, amount),
                (Cause::Intervention(each.number), -amount),
            ] {
                self.enter(&Entry {
                    hour,
                    node: each.node,
                    cause,
                    amount,
                });
            }
        }
    }

    fn reach(&mut self, hour: Hour) {
        let asked = self.network.asked.map(|asked| (hour, self.gap(asked)));
        self.tape.asked.extend(asked);
        self.tape.ops.push(Op::Reached(hour));
    }

    fn enter(&mut self, entry: &Entry) {
        let cause = self.entries.index(entry.cause);
        self.tape.ops.push(Op::Enter {
            node: entry.node,
            cause,
            amount: entry.amount,
        });
    }

    /// Writes down the gates' gaps as they stand, and gives the index of the first.
    fn note_gates(&mut self) -> u32 {
        let (first, count) = (self.tape.gaps.len(), self.network.gates.len());
        let values = &self.engine.state().values.value;
        for (&gate, known) in self.network.gates.iter().zip(&self.gates) {
            let gap = known.map(|(slot, normal)| values[slot] - normal);
            self.tape.gaps.push(gap.unwrap_or_else(|| self.gap(gate)));
        }
        // Most hours begin as the last one ended.
        let (before, now) = self.tape.gaps.split_at(first);
        let is_same = before.ends_with(now);
        self.tape
            .gaps
            .truncate(if is_same { first } else { first + count });
        (self.tape.gaps.len() - count) as u32
    }

    /// The real distance from normal, as it stands.
    fn gap(&self, quantity: Quantity) -> f64 {
        let (city, state, layout) = (self.term.city(), self.engine.state(), self.engine.layout());
        match quantity {
            Quantity::Value(it) => state.values.value[layout.slot(it)] - city.normal(it),
            Quantity::Reported(it) => state.values.reported[layout.slot(it)] - city.normal(it),
            Quantity::Strike(variable, on) => {
                let strikes = latest(&state.strikes, |each| each.hour == state.hour).iter();
                let felt = strikes.filter(|it| (it.slot, it.on) == (layout.slot(variable), on));
                felt.map(|each| each.size).sum()
            }
            _ => 0.0,
        }
    }

    fn parting(&self, index: usize) -> Parting {
        let each = &self.term.occurrences()[index];
        let credited = self.entries.credited.get(&index).copied();
        let intervention = credited.or(each.truth.struck_by.map(Cause::Intervention));
        let was_rolled = intervention.is_none() && each.came_by_luck();
        Parting {
            cause: intervention.unwrap_or(Cause::Occurrence(index)),
            likelier: was_rolled.then(|| each.odds / self.term.normal_odds(each.variable)),
            owes_to_delay: credited.is_none(),
        }
    }

    /// Shares an occurrence out in every hour from now until it ends.
    fn follow(&mut self, occurrence: usize) {
        let (each, network, layout) = (
            self.term.occurrences()[occurrence],
            self.network,
            self.term.engine.layout(),
        );
        let slots = layout.events[layout.event_index(each.variable)].multipliers;
        let parting = self.parting(occurrence);
        let going = |(layer, value): (Layer, Node)| {
            let stage = |sets| {
                Some((
                    network.find(Quantity::Multiplier(each.variable, sets), layer)?,
                    slots[sets as usize],
                ))
            };
            Some(Going {
                occurrence,
                value,
                odds: network.find(Quantity::Odds(occurrence), layer)?,
                stages: [stage(Sets::Noticing)?, stage(Sets::Mending)?],
                luck: layer.is_none().then(|| self.entries.index(parting.cause)),
                parting,
            })
        };
        let copies = network
            .copies(Quantity::Value(each.variable))
            .filter(|_| each.came_by_luck());
        self.going
            .extend(copies.filter_map(going).collect::<Vec<_>>());
    }

    /// An occurrence's gap of 1 goes to its luck, to what lay behind its odds, and to what is
    /// making it last.
    fn share_occurrences(&mut self, hour: Hour) {
        let (network, all) = (self.network, &self.engine.state().occurrences);
        for occurrence in all.len() - latest(all, |each| each.began == hour).len()..all.len() {
            let multiplier =
                Quantity::Multiplier(self.term.occurrences()[occurrence].variable, Sets::Odds);
            for (layer, to) in network.copies(Quantity::Odds(occurrence)) {
                self.tape
                    .ops
                    .extend(network.find(multiplier, layer).map(|from| Op::Set {
                        to,
                        from,
                        gain: 1.0,
                    }));
            }
            self.follow(occurrence);
        }
        let (state, ops) = (self.engine.state(), &mut self.tape.ops);
        self.going.retain(|going| {
            let (each, to) = (&state.occurrences[going.occurrence], going.value);
            if each.mended.is_some() {
                ops.push(Op::Set {
                    to,
                    from: going.odds,
                    gain: 0.0,
                });
                return false;
            }
            let (stage, slot) = going.stages[usize::from(each.noticed.is_some())];
            let Parting {
                likelier,
                owes_to_delay,
                ..
            } = going.parting;
            let longer = 1.0
                + if owes_to_delay {
                    state.values.gaps.of(slot as u32, 0)
                } else {
                    0.0
                };
            let luck = 1.0 / (likelier.unwrap_or(1.0) * longer);
            ops.push(Op::Set {
                to,
                from: going.odds,
                gain: likelier.map_or(0.0, |_| (longer + 1.0) / 2.0 * luck),
            });
            ops.extend(owes_to_delay.then_some(Op::Add {
                to,
                from: stage,
                gain: (likelier.unwrap_or(1.0) + 1.0) / 2.0 * luck,
            }));
            ops.extend(going.luck.map(|cause| Op::Enter {
                node: to,
                cause,
                amount: luck,
            }));
            true
        });
    }

    /// A strike is as large however long its occurrence lasts, so only the odds have a part in it.
    fn share_strikes(&mut self, hour: Hour) {
        let (city, layout, network) = (self.term.city(), self.term.engine.layout(), self.network);
        for strike in latest(&self.engine.state().strikes, |each| each.hour == hour) {
            let each = &self.term.occurrences()[strike.occurrence];
            let Some(struck) = city.variables().find(|&id| layout.slot(id) == strike.slot) else {
                continue;
            };

            let Parting {
                cause, likelier, ..
            } = self.parting(strike.occurrence);
            let (amount, cause) = (
                strike.size / likelier.unwrap_or(1.0),
                self.entries.index(cause),
            );
            for (layer, to) in network.copies(Quantity::Strike(struck, strike.on)) {
                let is_shared = likelier.is_some() && (layer.is_none() || struck == each.variable);
                let odds = network
                    .find(Quantity::Odds(strike.occurrence), layer)
                    .filter(|_| is_shared);
                self.tape.ops.extend(odds.map(|from| Op::Add {
                    to,
                    from,
                    gain: amount,
                }));
                self.tape.ops.extend(layer.is_none().then_some(Op::Enter {
                    node: to,
                    cause,
                    amount,
                }));
            }
        }
    }

    /// Gives each edge the gain with which its link acted in the hour just lived.
    fn change_gains(&mut self, of_all: bool) {
        let Recorder {
            tape,
            network,
            engine,
            one_sided,
            shrunk,
            ..
        } = self;
        let (values, layout) = (&engine.state().values, engine.layout());
        let mut changed = std::mem::take(shrunk);
        for (position, signal, pushed) in one_sided.iter_mut() {
            if std::mem::replace(pushed, values.gaps.of(*signal, 0) != 0.0) != *pushed {
                changed.push(*position);
            }
        }
        for each in &values.shrunk {
            shrunk.extend(
                each.links()
                    .filter(|&position| !network.wires[position].is_empty()),
            );
        }
        changed.extend(&*shrunk);
        changed.extend((0..network.wires.len()).take_while(|_| of_all));
        for position in changed {
            let push = layout.push(values, position);
            let limit = values.shrunk.iter().find(|each| each.includes(position));
            let gain = layout.full_gain(values, position)
                * limit.map_or(1.0, |each| each.factor_for(push));
            for wire in &network.wires[position] {
                let after = gain * wire.weight;
                let before = std::mem::replace(&mut tape.gains[wire.edge as usize], after);
                tape.ops.extend((before != after).then_some(Op::Gain {
                    edge: wire.edge,
                    before,
                    after,
                }));
            }
        }
    }

    /// The pushes, and then each check and each word of a failure.
    fn push_and_report(&mut self, hour: Hour) {
        let (state, layout) = (self.engine.state(), self.engine.layout());
        self.hidden.clear();
        self.hidden.extend(self.engine.unnoticed_pushes());
        let mut refreshed = Vec::new();
        for refresh in latest(&state.refreshes, |each| each.hour == hour) {
            for report in self
                .reports
                .iter()
                .filter(|report| report.slot == refresh.slot)
            {
                let reading = self
                    .network
                    .find(Quantity::Reading(report.variable), report.layer);
                let is_held = state.holds.iter().any(|it| it.slot == report.slot);
                if is_held || !report.is_among(&self.hidden) {
                    refreshed.push(report.read(report.value));
                } else if let Some(from) = reading.filter(|_| layout.keeps[report.slot] == 0.0) {
                    let ops = self.reading_without_the_unnoticed(report, from);
                    self.tape.ops.extend(ops);
                    refreshed.push(report.read(from));
                }
            }
        }
        self.push();
        self.enter_the_averted(hour, -1.0);
        self.tape.ops.extend(refreshed);
        let is_due = |&&(period, _): &&(i32, _)| (hour + 1).is_multiple_of(period);
        for &(period, _) in self.engine.layout().checks.iter().filter(is_due) {
            let first = self.reports.partition_point(|it| it.period < Some(period));
            let due = self.reports[first..].iter();
            let due = due.take_while(|it| it.period == Some(period));
            let read = due.filter(|report| !report.is_among(&self.hidden));
            (self.tape.ops).extend(read.map(|report| report.read(report.value)));
        }
    }

    /// A settling variable's resting level and known pushes, shrunk to fit its limits as if they
    /// were all.
    fn reading_without_the_unnoticed(&self, report: &Report, to: Node) -> Vec<Op> {
        let (values, layout, network) = (
            &self.engine.state().values,
            self.engine.layout(),
            self.network,
        );
        let known = layout
            .positions_into(report.slot)
            .filter(|&at| self.hidden.iter().all(|&(each, _)| each != at));
        let push = |position: usize| layout.push(values, position);
        let rest = values.rest[report.slot];
        let free = rest + known.clone().map(push).sum::<f64>();
        let held = layout.within_limits(report.slot, free);
        let factor = if held == free {
            1.0
        } else {
            shrinking(known.clone().map(push), free > held, held - rest)
        };
        let resting = network.find(Quantity::Resting(report.variable), report.layer);
        let (from, gain) = resting.map_or((report.value, 0.0), |node| (node, 1.0));
        let mut ops = vec![Op::Set { to, from, gain }];
        for position in known {
            let is_towards = push(position) * (free - held) > 0.0;
            let gain = layout.full_gain(values, position) * if is_towards { factor } else { 1.0 };
            for wire in &network.wires[position] {
                let edge = network.pushes[wire.edge as usize];
                ops.extend((edge.to == report.value).then_some(Op::Add {
                    to,
                    from: edge.from,
                    gain: gain * wire.weight,
                }));
            }
        }
        ops
    }
}
