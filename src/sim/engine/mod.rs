//! One hour: decisions, events, loops, news, the Times, endings.
//!
//! The hour looks up no name, allocates nothing and uses only `+ − × ÷` and `libm`, in an order that
//! names have fixed. The engine knows no particular city, and of the past it keeps only what happened at
//! a moment.

mod batch;
mod blame;
mod blocks;
mod cells;
mod decisions;
mod dice_set;
mod equations;
mod estimator;
mod events;
mod gaps;
mod hour;
mod interventions;
mod lane;
mod lane_loops;
mod lane_math;
mod layout;
mod lever;
mod loops;
mod news;
mod occurrence;
mod orders;
mod program;
mod remedies;
mod rolls;
mod setup;
mod signals;
mod slots;
mod state;
mod values;
mod vectors;
mod waits;
mod watch;

use std::borrow::Cow;
use std::slice::{from_mut, from_ref};
use std::sync::Arc;

pub use batch::Batch;
pub use cells::LANES;
pub use dice_set::DiceSet;
pub use estimator::Estimator;
use hour::Cursor;
use lane::Lane;
pub use layout::Layout;
pub use loops::shrinking;
pub use news::dated;
pub use occurrence::{Belief, Inquiry, Miss, Occurrence};
pub use orders::{Act, Decided, Intervened, InterventionKind, Order, cuts_of};
pub use program::Cuts;
use program::Program;
use rolls::Rolls;
pub use setup::Setup;
pub use slots::settles;
pub use state::{
    Halt, Headline, Holding, Made, Obstacle, Refresh, Refusal, RunState, State, Strike,
};
pub use values::Values;
pub use vectors::{Vectors, each};

use crate::model::{City, Hour, KEYFRAME_HOURS, Span, VariableId, YEAR};
use crate::sim::Dice;

/// In occurrences. A city that could have more by the next keyframe grows its lists as they fill.
const MOST_ROOM: usize = 10_000;

/// What no decision can change, and so what a term shares with all of its branches.
#[derive(Debug)]
struct World {
    city: Arc<City>,
    layout: Arc<Layout>,
    rolls: Rolls,
}

#[derive(Debug, Clone)]
pub struct Engine {
    cursor: Cursor,
    program: Arc<Program>,
    state: State,
    held: Vec<(usize, f64)>,
}

impl World {
    fn dice(&self, event: VariableId) -> &Dice {
        &self.rolls.dice[self.layout.event_index(event)]
    }
}

impl Engine {
    /// At the start of the run-in.
    pub fn new(city: Arc<City>, seed: u64, setup: &Setup, orders: Arc<[Order]>) -> Engine {
        let layout = Layout::new(&city, setup);
        let start = city.whole_span().start;
        let (mut run, mut values) = (RunState::at_start(start), layout.starting_values(start));
        let world = World {
            rolls: Rolls::under(&city, &layout, seed, &orders, city.whole_span()),
            layout: Arc::new(layout),
            city,
        };
        let lane = &mut Lane {
            run: &mut run,
            values: &mut values,
            number: 0,
        };
        equations::start_with_luck(&world, lane);
        Engine::assemble(Arc::new(world), orders, State { run, values })
    }

    /// The same engine, with the luck of `seed` from `hour` on. It must not have passed that hour.
    pub fn with_fresh_luck(&self, hour: Hour, seed: u64) -> Engine {
        let World {
            city,
            layout,
            rolls,
        } = &*self.cursor.world;
        let rolls = rolls.until(
            hour,
            Rolls::new(city, layout, seed, Span::new(hour, city.whole_span().end)),
        );
        let world = World {
            city: city.clone(),
            layout: layout.clone(),
            rolls,
        };
        Engine::assemble(
            Arc::new(world),
            self.cursor.orders.clone(),
            self.state.clone(),
        )
    }

    /// The same city and luck, going on from `state` under `orders`.
    pub fn resumed(&self, state: State, orders: Arc<[Order]>) -> Engine {
        Engine::assemble(self.cursor.world.clone(), orders, state)
    }

    fn assemble(world: Arc<World>, orders: Arc<[Order]>, mut state: State) -> Engine {
        let program = world.layout.program_for(&world.city, orders.iter());
        equations::load(&program, &mut state.values);
        let held = Vec::with_capacity(
            world
                .layout
                .events
                .iter()
                .map(|event| event.hides.len())
                .sum(),
        );
        let mut engine = Engine {
            cursor: Cursor::new(world, orders, state.hour),
            program,
            state,
            held,
        };
        engine.make_room();
        engine
            .state
            .values
            .shrunk
            .reserve(engine.cursor.world.layout.start.len());
        engine
    }

    /// One more for the present hour, after the decisions that it already has and before any cut.
    pub fn add_order(&mut self, order: Order) {
        let mut orders = self.cursor.orders.to_vec();
        let comes_first = |other: &Order| {
            other.hour < order.hour
                || (other.hour == order.hour && matches!(other.act, Act::Decide(_)))
        };
        orders.insert(orders.partition_point(comes_first), order);
        self.cursor.orders = orders.into();
        self.cursor.wake(self.state.hour);
        self.make_room();
    }

    /// Room for the most that could happen before the next keyframe, so that no hour allocates.
    pub fn make_room(&mut self) {
        let (
            World {
                city,
                layout,
                rolls,
            },
            state,
        ) = (&*self.cursor.world, &mut self.state.run);
        let decided = |order: &Order| {
            if let Act::Decide(decided) = &order.act {
                decided.variables.len()
            } else {
                0
            }
        };
        let until = (state.hour + KEYFRAME_HOURS).min(city.whole_span().end);
        let decisions = self.cursor.orders[self.cursor.next_order..]
            .iter()
            .take_while(|order| order.hour < until)
            .map(decided)
            .sum::<usize>()
            + state.in_hand.len();
        let most_steps = city
            .rules()
            .remedies
            .values()
            .map(|remedy| remedy.steps.len())
            .max()
            .unwrap_or(0);
        let hours = (until - state.hour).max(0);
        let scheduled =
            layout.events.len() * (decisions * most_steps + (hours / YEAR) as usize + 2);
        let intervened = self.cursor.orders.iter().filter_map(Order::intervention);
        let intervened: usize = intervened.map(|it| it.variables.len()).sum();
        let rolled = rolls.low[self.cursor.next_roll..].partition_point(|it| it.hour < until);
        let occurrences = (rolled + scheduled + intervened).min(MOST_ROOM);
        let most_hidden = layout
            .events
            .iter()
            .map(|event| event.hides.len())
            .max()
            .unwrap_or(0);
        let reprints = |watch: &watch::Watch| {
            (hours / city.rules().headlines[watch.rule].again_after) as usize + 1
        };
        state.occurrences.reserve(occurrences);
        state.lost_rolls.reserve(occurrences);
        state.near_misses.reserve(occurrences);
        state
            .strikes
            .reserve(occurrences * (2 + layout.overdue_after.len()) + 2 * decisions);
        let refreshes = occurrences * 2 * (1 + most_hidden);
        state.refreshes.reserve(refreshes.min(10 * MOST_ROOM));
        state.ongoing.reserve(layout.events.len());
        state
            .headlines
            .reserve(layout.headlines.iter().map(reprints).sum());
        state.made.reserve(2 * decisions);
        state.in_hand.reserve(decisions);
        state.finished.reserve(decisions);
        state.refused.reserve(decisions);
        state.holds.reserve(intervened);
        state.sparing.reserve(intervened);
        state.obstructed.reserve(intervened);
    }

    pub fn layout(&self) -> &Layout {
        &self.cursor.world.layout
    }

    pub fn orders(&self) -> &Arc<[Order]> {
        &self.cursor.orders
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The state as it will be once the decisions already made at this hour have taken effect.
    pub fn state_as_decided(&self) -> Cow<'_, State> {
        let mut state = Cow::Borrowed(&self.state);
        for order in self.cursor.orders[self.cursor.next_order..]
            .iter()
            .take_while(|order| order.hour == self.state.hour)
            // The Palace must not learn of one before the hour is lived.
            .filter(|order| order.intervention().is_none())
        {
            let State { run, values } = state.to_mut();
            decisions::carry_out(
                order,
                &self.cursor.world,
                &mut Lane {
                    run,
                    values,
                    number: 0,
                },
            );
        }
        state
    }

    pub fn free_attention(&self, state: &State) -> f64 {
        remedies::free_attention(&self.cursor.world, state)
    }

    /// Whether one more decision could be made now. If it is about one failure, the event and when
    /// it began.
    pub fn vet(&self, decided: &Decided) -> Result<Option<(VariableId, Hour)>, Refusal> {
        let state = self.state_as_decided();
        let Some(remedy) = self.cursor.world.city.remedy(decided.variables[0]) else {
            return Ok(None);
        };
        remedies::check(decided, remedy, &self.cursor.world, &state)?;
        let subject = remedies::subject(
            decided,
            decided.variables[0],
            remedy,
            &self.cursor.world,
            &state,
        )
        .ok()
        .flatten();
        Ok(subject
            .filter(|_| decided.variables.len() == 1)
            .map(|at| (state.occurrences[at].variable, state.occurrences[at].began)))
    }

    /// Each link by which an unnoticed failure is pushing a checked slot: its position, and that
    /// slot.
    pub fn unnoticed_pushes(&self) -> impl Iterator<Item = (usize, usize)> {
        news::unnoticed(self.layout(), &self.state.run, &self.state.values)
    }

    /// Where a term that runs its length ends.
    pub fn last_hour(&self) -> Hour {
        self.cursor.world.city.whole_span().end
    }

    /// Whether each link's pushes are to be summed from now on, which slows the hour by a tenth.
    pub fn sum_pushes(&mut self, is_wanted: bool) {
        let positions = if is_wanted {
            self.layout().gain.len()
        } else {
            0
        };
        self.state.values.summed = cells::zeros(positions);
    }

    pub fn clear_summed_pushes(&mut self) {
        self.state.values.summed.fill(0.0);
        self.state.values.flowed.fill(0.0);
    }

    /// Each node's value.
    pub fn nodes(&self) -> impl Iterator<Item = f64> {
        self.layout().nodes(&self.state.values)
    }

    /// Ends the run where it stands, as another that went on from here had to.
    pub fn halt_like(&mut self, other: &RunState) {
        (self.state.run.halt, self.state.run.ending) = (other.halt, other.ending);
    }

    pub fn live_an_hour(&mut self) {
        self.begin_an_hour();
        self.finish_an_hour();
    }

    /// As far as the moment at which links and flows read their causes.
    pub fn begin_an_hour(&mut self) {
        let State { run, values } = &mut self.state;
        hour::begin(from_mut(&mut self.cursor), from_mut(run), values);
    }

    pub fn finish_an_hour(&mut self) {
        let (State { run, values }, cursors) = (&mut self.state, from_ref(&self.cursor));
        hour::finish::<1>(
            run.hour,
            cursors,
            &self.program,
            from_mut(run),
            values,
            &mut self.held,
        );
    }
}
