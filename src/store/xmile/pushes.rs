//! The variables that have no equation: their pushes as sums, and their waits as helpers.

use super::equations::start_of;
use super::language::{fill, mean, over, sum, times, within_limits};
use super::model::{Element, Model, Moment, Sort};
use crate::model::equation::Expr;
use crate::model::{Checked, Kind, LinkId, Side, VariableId, Wait};

/// A cause on its way along an arrow.
struct Seen {
    value: Expr,
    /// What it is called, in the names of helpers.
    name: String,
    /// What waits hold as the run opens, unless that is simply its first value.
    before: Option<f64>,
}

pub fn add(model: &mut Model, variable: VariableId) {
    if model.is_only_set(variable) {
        return;
    }
    let (city, track) = (model.city, model.history.track(variable));
    let of = city.box_of(variable);
    let links = city[variable].incoming.iter();
    let pushes = links.map(|&link| (push(model, link), city.arrow_of(link).opposite));
    let pushes: Vec<(Expr, bool)> = pushes.collect();
    let pushed = if of.kind == Kind::Pile {
        let gain = (!pushes.is_empty()).then(|| over(sum(pushes.clone()), of.pace));
        let rate = model.limited_rate(variable, gain);
        let flow = model.add_flow(variable, "change", rate);
        let (inflows, outflows) = (vec![flow.clone()], Vec::new());
        let start = start_of(model, variable);
        model.add_variable(variable, Sort::Stock { inflows, outflows }, start);
        flow
    } else {
        let about = "Where it settles when nothing pushes it.";
        let rest = model.series(variable, "resting level", about, &track.level);
        let name = model.name(variable).to_owned();
        model.mark(&rest, &name, Some(false));
        let free = sum([(rest, false)].into_iter().chain(pushes.clone()));
        let limited = within_limits(free, of.floor, of.ceiling);
        let next = model.unless_held(variable, limited, Moment::Opening);
        add_a_step_later(model, variable, next);
        name
    };
    for (push, is_opposite) in &pushes {
        model.mark(push, &pushed, Some(*is_opposite));
    }
}

/// Events and levers. They come last, when it is known which of them are read as they are set.
pub fn add_set_variables(model: &mut Model) {
    for variable in model.city.variables() {
        if model.is_only_set(variable) && model.is_read_as_set(variable) {
            let (as_set, name) = (model.opened(variable), model.name(variable).to_owned());
            model.mark(&as_set, &name, Some(false));
            add_a_step_later(model, variable, as_set);
        } else if model.is_only_set(variable) {
            let level = &model.history.track(variable).level;
            model.add_series(variable, &level.a_step_later());
        }
    }
}

/// A smoothing of one step, and not a `DELAY`: PySD lets a change through two of those at once.
fn add_a_step_later(model: &mut Model, variable: VariableId, next: Expr) {
    let (step, first) = (model.time.length(1.0), model.first(variable.index()));
    model.add_variable(
        variable,
        Sort::Aux,
        Expr::call("SMTH1", [next, step, first]),
    );
}

/// A link's push, without its sign.
fn push(model: &mut Model, link: LinkId) -> Expr {
    let (city, history) = (model.city, model.history);
    let (arrow, causes) = (city.arrow_of(link), &city[link].causes);
    let share = match causes[..] {
        [(_, share)] => share,
        _ => 1.0,
    };
    let push = if let Some(on) = arrow.on {
        let (cause, about) = (causes[0].0, "The size of each such moment in this run.");
        let size = model.series(cause, on.key(), about, &history.strikes[&(cause, on)]);
        times(arrow.strength * share, times(city[arrow.effect].pace, size))
    } else {
        let cause = cause(model, link);
        let seen = after_the_wait(model, link, cause);
        let gap = match arrow.when {
            None => "a - 1",
            Some(Side::Above) => "MAX(a - 1, 0)",
            Some(Side::Below) => "MIN(a - 1, 0)",
        };
        times(arrow.strength * share, fill(gap, [&seen]))
    };
    match history.cuts.get(&link) {
        Some(&hour) => fill("IF a THEN b ELSE 0", [&model.time.is_before(hour), &push]),
        None => push,
    }
}

/// The cause, or the mean of the causes.
fn cause(model: &mut Model, link: LinkId) -> Seen {
    let city = model.city;
    let (arrow, causes) = (city.arrow_of(link), &city[link].causes);
    let read = |&(cause, share): &(VariableId, f64)| match arrow.reads_reported {
        true => (reported(model, cause), share),
        false => (model.opened(cause), share),
    };
    let values: Vec<(Expr, f64)> = causes.iter().map(read).collect();
    // Waits are filled before any draw is made.
    let start = |cause: VariableId| match model.history.draws.is_empty() {
        false if city.box_of(cause).equation.is_some() => city[cause].start,
        _ => model.history.first[cause.index()],
    };
    let is_plain = |(&(cause, _), (value, _)): (&(VariableId, f64), &(Expr, f64))| {
        *value == model.shown(cause) && start(cause) == model.history.first[cause.index()]
    };
    let is_plain = causes.iter().zip(&values).all(is_plain);
    let how = if arrow.reads_reported {
        " as reported"
    } else {
        ""
    };
    if let [(only, _)] = causes[..] {
        return Seen {
            value: values[0].0.clone(),
            name: format!("{}{how}", model.name(only)),
            before: (!is_plain).then(|| start(only)),
        };
    }
    let gaps = causes.iter().map(|&(it, share)| (start(it) - 1.0) * share);
    let before = (!is_plain).then(|| 1.0 + gaps.sum::<f64>());
    let name = format!("mean {}{how}", city[arrow.cause].name);
    let value = rising_with_its_inputs(model, Element::aux(&name, mean(values), city[link].effect));
    Seen {
        value,
        name,
        before,
    }
}

fn after_the_wait(model: &mut Model, link: LinkId, cause: Seen) -> Expr {
    let wait = model.city.arrow_of(link).wait;
    let arguments = [cause.value.clone(), model.time.length(wait.hours())].into_iter();
    let arguments = Vec::from_iter(arguments.chain(cause.before.map(Expr::Number)));
    let (how, equation) = match wait {
        Wait::None => return cause.value,
        Wait::Delay(_) => ("delayed", Expr::call("DELAY", arguments)),
        // A gradual wait moves before it is read, and a smoothing after.
        Wait::Gradual(steps) => {
            let [kept, whole] = [steps - 1.0, steps].map(Expr::Number);
            let smoothed = Expr::call("SMTH1", arguments);
            let parts = [&cause.value, &kept, &smoothed, &whole];
            ("gradually", fill("(a + b * c) / d", parts))
        }
    };
    let name = format!("{} {how}", cause.name);
    let element = Element {
        waits: true,
        ..Element::aux(&name, equation, model.city[link].effect)
    };
    rising_with_its_inputs(model, element)
}

fn reported(model: &mut Model, variable: VariableId) -> Expr {
    if let Some(series) = model.history.reports.get(&variable) {
        return model.series(variable, "as reported", "As it was in this run.", series);
    }
    let (value, first) = (model.shown(variable), model.first(variable.index()));
    let period = match model.city.box_of(variable).checked {
        Checked::Never => return first,
        Checked::Every(1) => return value,
        Checked::Every(period) => Expr::Number(period.into()),
    };
    let (last, is_new) = model.claim_once(variable, "last reported");
    let parts = [
        &model.time.steps_taken(),
        &period,
        &value,
        &Expr::name(&last),
    ];
    let equation = fill("IF INT(ABS(a) + 0.5) MOD b = 0 THEN c ELSE d", parts);
    let name = format!("{} as reported", model.name(variable));
    let report = rising_with_its_inputs(model, Element::aux(&name, equation, variable));
    if is_new {
        let equation = Expr::call("SMTH1", [report.clone(), model.time.length(1.0), first]);
        model.elements.push(Element::aux(&last, equation, variable));
    }
    report
}

fn rising_with_its_inputs(model: &mut Model, element: Element) -> Expr {
    let equation = element.equation.clone();
    let helper = model.helper(element);
    if let Expr::Name(name) = &helper {
        model.mark(&equation, &name.text, Some(false));
    }
    helper
}
