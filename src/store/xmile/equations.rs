//! The variables that have equations: a settling one as an auxiliary, and a pile with its flows.

use super::authored::Authored;
use super::history::Series;
use super::language::{fill, names_in, sum, times, within_limits};
use super::model::{Model, Moment, Sort};
use super::unfolded::{Unfolded, lacking_function};
use crate::model::equation::{Expr, Op, Operator, Rule};
use crate::model::{Kind, VariableId};

pub fn add(model: &mut Model, variable: VariableId) {
    let (city, authored) = (model.city, Authored(variable));
    let (of, node) = (
        city.box_of(variable),
        &city.system().nodes[variable.index()],
    );
    if let Some(function) = lacking_function(city, variable) {
        return add_as_recorded(model, variable, function);
    }
    let written = of.equation.as_ref().map(|equation| &equation.expr);
    let written = written.filter(|expr| authored.can_keep(model, expr));
    if let Rule::Is(formula) = &node.rule {
        let mut value = match written {
            Some(expr) => within_limits(
                authored.expr(model, expr, Moment::Shown),
                of.floor,
                of.ceiling,
            ),
            None => Unfolded::new(model, variable).expr(model, formula, Moment::Shown),
        };
        // First values are worked out before a stressor has moved anything.
        if model.history.is_stressed {
            let is_first = model.time.is_before(model.history.span.start + 1);
            let first = model.first(variable.index());
            value = fill("IF a THEN b ELSE c", [&is_first, &first, &value]);
        }
        let (value, name) = (
            model.unless_held(variable, value, Moment::Shown),
            model.name(variable).to_owned(),
        );
        mark_inputs(model, variable, &value, &name, false);
        return model.add_variable(variable, Sort::Aux, value);
    }
    let rates: Vec<Expr> = match written {
        Some(expr) => {
            let terms = terms(expr).into_iter();
            terms
                .map(|term| authored.expr(model, term, Moment::Opening))
                .collect()
        }
        None => {
            let (unfolded, flows) = (Unfolded::new(model, variable), node.flows().iter());
            flows
                .map(|flow| unfolded.expr(model, &flow.formula, Moment::Opening))
                .collect()
        }
    };
    add_pile(model, variable, rates);
}

/// What a net flow adds and subtracts, in the order of the engine's flows.
fn terms(net: &Expr) -> Vec<&Expr> {
    match net {
        Expr::Negate(_) | Expr::Binary(Operator::Add | Operator::Subtract, _) => {
            net.parts().iter().flat_map(terms).collect()
        }
        _ => vec![net],
    }
}

fn add_pile(model: &mut Model, pile: VariableId, rates: Vec<Expr>) {
    let (city, of) = (model.city, model.city.box_of(pile));
    let (mut inflows, mut outflows, mut net) = (Vec::new(), Vec::new(), Vec::new());
    for (flow, rate) in city.system().nodes[pile.index()].flows().iter().zip(rates) {
        let only = match flow.formula.ops[..] {
            [Op::Input(at)] => Some(flow.formula.inputs[at].node),
            _ => None,
        };
        let only = only
            .filter(|&node| node < city.system().time())
            .map(VariableId::at);
        let only =
            only.filter(|&it| city.box_of(it).kind == Kind::Settles && rate == model.shown(it));
        let name = match only {
            Some(only) if model.flows.insert((only, flow.is_outflow)) => {
                model.name(only).to_owned()
            }
            _ if rate == Expr::Number(0.0) => continue,
            _ => {
                let what = if flow.is_outflow { "outflow" } else { "inflow" };
                let name = model.add_flow(pile, what, rate.clone());
                mark_inputs(model, pile, &rate, &name, flow.is_outflow);
                name
            }
        };
        net.push((Expr::name(&name), flow.is_outflow));
        if flow.is_outflow {
            &mut outflows
        } else {
            &mut inflows
        }
        .push(name);
    }
    let track = model.history.track(pile);
    let is_limited = of.floor.is_finite() || of.ceiling.is_finite();
    if is_limited || !track.jump.is_level() || !track.is_held.is_level() {
        let net = sum(net);
        let rate = model.limited_rate(pile, Some(times(model.time.clock.step, net.clone())));
        inflows.push(model.add_flow(pile, "adjustment", fill("a - b", [&rate, &net])));
    }
    let start = start_of(model, pile);
    model.add_variable(pile, Sort::Stock { inflows, outflows }, start);
}

/// A pile's start as it was written, unless the run began from something else.
pub fn start_of(model: &mut Model, pile: VariableId) -> Expr {
    let (city, history, authored) = (model.city, model.history, Authored(pile));
    let written = city.box_of(pile).initial.as_ref().map(|it| &it.expr);
    match written.filter(|expr| authored.can_keep(model, expr)) {
        Some(expr) if history.draws.is_empty() && !model.has_other_starts => {
            authored.expr(model, expr, Moment::Start)
        }
        _ => model.first(pile.index()),
    }
}

/// Gives the arrows into an element the signs of the variable's own.
fn mark_inputs(
    model: &mut Model,
    variable: VariableId,
    expr: &Expr,
    element: &str,
    is_turned: bool,
) {
    let (city, read) = (model.city, Vec::from_iter(names_in(expr)));
    for &link in &city[variable].incoming {
        let is_opposite = model.is_opposite(link).map(|it| it != is_turned);
        for &(cause, _) in &city[link].causes {
            let name = model.name(cause);
            let spellings = [name.to_owned(), format!("{name} as set")];
            for name in spellings.iter().filter(|it| read.contains(&it.as_str())) {
                model.mark(&Expr::name(name), element, is_opposite);
            }
        }
    }
}

fn add_as_recorded(model: &mut Model, variable: VariableId, function: &'static str) {
    let mut values = Series::new(model.history.first[variable.index()]);
    for sample in model.term.hourly(variable, model.history.span) {
        values.record(sample.hour, sample.actual);
    }
    model.add_series(variable, &values);
    model.recorded.insert(variable, function);
}
