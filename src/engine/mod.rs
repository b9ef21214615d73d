//! One hour: decisions, events, loops, news.
//!
//! The hour looks up no name, allocates nothing and uses only `+ − × ÷`, in an order that names have fixed. The
//! engine knows no particular city, and keeps no history but its occurrences and the decisions made.

mod events;
mod layout;
mod loops;
mod news;
mod orders;
mod rolls;
mod signals;
mod state;

use std::sync::Arc;

pub use events::{LostRoll, Occurrence};
pub use layout::{Layout, settles};
pub use orders::{Act, Made, Order};
pub use state::State;

use crate::city::City;
use loops::Workings;
use rolls::Rolls;

#[derive(Debug, Clone)]
pub struct Engine {
    layout: Arc<Layout>,
    rolls: Arc<Rolls>,
    /// In order of hour.
    orders: Arc<[Order]>,
    state: State,
    next_roll: usize,
    next_order: usize,
    work: Workings,
    hidden: Vec<bool>,
}

impl Engine {
    /// At the start of the run-in.
    pub fn new(city: &City, seed: u64, orders: Arc<[Order]>) -> Engine {
        let layout = Layout::new(city);
        let rolls = Rolls::new(city, &layout, seed);
        let state = State::at_start(&layout, city.whole_span().start);
        Engine::assemble(Arc::new(layout), Arc::new(rolls), orders, state)
    }

    /// The same city and luck, going on from `state` under `orders`.
    pub fn resumed(&self, state: State, orders: Arc<[Order]>) -> Engine {
        Engine::assemble(self.layout.clone(), self.rolls.clone(), orders, state)
    }

    fn assemble(layout: Arc<Layout>, rolls: Arc<Rolls>, orders: Arc<[Order]>, mut state: State) -> Engine {
        let next_roll = rolls.low.partition_point(|roll| roll.hour < state.hour);
        // Room for the most that could still happen, so that no hour allocates.
        state.occurrences.reserve(rolls.low.len() - next_roll);
        state.lost_rolls.reserve(rolls.low.len() - next_roll);
        let events =
            rolls.low[next_roll..].iter().map(|roll| roll.event).chain(state.ongoing.iter().map(|each| each.event));
        state.refreshes.reserve(events.map(|event| 2 * (1 + layout.events[event].hides.len())).sum());
        state.ongoing.reserve(layout.events.len());
        let mut engine = Engine {
            work: Workings::new(&layout),
            hidden: vec![false; layout.start.len()],
            next_order: 0,
            orders: Arc::new([]),
            next_roll,
            layout,
            rolls,
            state,
        };
        engine.follow(orders);
        engine
    }

    /// Takes other orders for the hours to come.
    pub fn follow(&mut self, orders: Arc<[Order]>) {
        self.next_order = orders.partition_point(|order| order.hour < self.state.hour);
        self.state.made.reserve(orders.len() - self.next_order);
        self.orders = orders;
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn orders(&self) -> &Arc<[Order]> {
        &self.orders
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// By position: each link's push in the hour just lived, after shrinking.
    pub fn pushes(&self) -> &[f64] {
        &self.work.pushes
    }

    pub fn live_an_hour(&mut self) {
        let (layout, state) = (&*self.layout, &mut self.state);
        while let Some(order) = self.orders.get(self.next_order).filter(|order| order.hour == state.hour) {
            orders::carry_out(order, layout, state);
            self.next_order += 1;
        }
        while let Some(&roll) = self.rolls.low.get(self.next_roll).filter(|roll| roll.hour == state.hour) {
            events::begin(roll, &self.rolls.dice[roll.event], layout, state);
            self.next_roll += 1;
        }
        events::carry_on(layout, state);
        loops::turn(layout, state, &mut self.work);
        news::gather(layout, state, &mut self.hidden);
        events::forget_ended(state);
        state.hour = state.hour + 1;
    }
}
