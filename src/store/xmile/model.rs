//! An XMILE model in the making: an element for each variable, and the helpers that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::history::{History, Series};
use super::language::{fill, names_in, over, sum, within_limits, written};
use super::names::{Names, name_key};
use super::time::Time;
use crate::analysis::{Sign, signs};
use crate::model::equation::{Expr, Graph, Op, Operator};
use crate::model::{BoxId, City, Kind, LinkId, VariableId};
use crate::sim::Term;

#[derive(Debug, Clone, PartialEq)]
pub enum Sort {
    Aux,
    Flow,
    Stock {
        inflows: Vec<String>,
        outflows: Vec<String>,
    },
}

#[derive(Debug, Clone)]
pub struct Element {
    pub name: String,
    pub sort: Sort,
    /// A stock's is its first value.
    pub equation: Expr,
    /// The graph through which its equation is passed, if it has any points.
    pub points: Vec<[f64; 2]>,
    pub about: String,
    /// The variable that it is, or that first needed it.
    pub owner: VariableId,
    /// Whether the arrows into it are drawn with a delay's mark.
    pub waits: bool,
}

/// When in a step a variable is read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Moment {
    /// For a first value.
    Start,
    /// As it is shown, which is how a settling box's equation reads it.
    Shown,
    /// After the step's decisions and events, which is how pushes, flows and delays read it.
    Opening,
}

pub struct Model<'a> {
    pub term: &'a Term,
    pub city: &'a City,
    pub history: &'a History,
    pub time: Time,
    pub elements: Vec<Element>,
    /// By variable.
    pub variable_names: Vec<String>,
    /// By key: each graph, with its name here.
    pub graphs: BTreeMap<String, (String, Arc<Graph>)>,
    /// By the names of a cause and its effect: whether it acts the opposite way, if that is settled.
    pub polarities: BTreeMap<[String; 2], Option<bool>>,
    /// Each variable that is a flow, with whether it is an outflow. It can be one of each.
    pub flows: BTreeSet<(VariableId, bool)>,
    /// The variables that are only their values in this run, with the function that XMILE lacks.
    pub recorded: BTreeMap<VariableId, &'static str>,
    /// By the key of each box's name.
    pub boxes: BTreeMap<String, BoxId>,
    /// Whether first values are not simply what the equations give, as with `ACTIVE_INITIAL`.
    pub has_other_starts: bool,
    names: Names,
    /// The name of each helper, by the name that it asked for and what it is.
    helpers: BTreeMap<[String; 2], String>,
    /// By arrow.
    signs: Vec<Sign>,
}

impl Element {
    pub fn aux(name: &str, equation: Expr, owner: VariableId) -> Element {
        Element {
            name: name.to_owned(),
            sort: Sort::Aux,
            equation,
            points: Vec::new(),
            about: String::new(),
            owner,
            waits: false,
        }
    }
}

/// As `export --what table` heads a variable that it has not imported.
pub fn title(city: &City, variable: VariableId) -> String {
    match city.variables_of(city[variable].of, None).nth(1) {
        Some(_) => city.full_title(variable),
        None => city.box_name(variable).to_owned(),
    }
}

impl<'a> Model<'a> {
    pub fn new(term: &'a Term, history: &'a History) -> Model<'a> {
        let (city, mut names) = (&**term.city(), Names::default());
        let titles = Vec::from_iter(city.variables().map(|it| title(city, it)));
        let variable_names = names.claim_all(&titles);
        let nodes = city.system().nodes.iter();
        let formulas = nodes.flat_map(|node| node.formula().into_iter().chain(&node.initial));
        let mut graphs = BTreeMap::new();
        for op in formulas.flat_map(|formula| &formula.ops) {
            if let Op::Graph(graph, _) = op {
                let named = || (names.claim_for_a_graph(&graph.key), graph.clone());
                graphs.entry(graph.key.clone()).or_insert_with(named);
            }
        }
        let mut hidden = city.system().nodes.iter().filter(|it| it.owner.is_some());
        let keyed = |id: BoxId| (name_key(city[id].name.as_str()), id);
        Model {
            term,
            city,
            history,
            time: Time {
                clock: city.clock(),
            },
            elements: Vec::new(),
            variable_names,
            graphs,
            polarities: BTreeMap::new(),
            flows: BTreeSet::new(),
            recorded: BTreeMap::new(),
            boxes: city.box_ids().map(keyed).collect(),
            has_other_starts: history.is_stressed || hidden.any(|it| it.is_a_formula()),
            names,
            helpers: BTreeMap::new(),
            signs: signs(term),
        }
    }

    pub fn name(&self, variable: VariableId) -> &str {
        &self.variable_names[variable.index()]
    }

    /// Whether it is a variable, and not a helper.
    pub fn is_a_variable(&self, element: &Element) -> bool {
        element.name == self.name(element.owner)
    }

    /// Its tag.
    pub fn kind_of(&self, element: &Element) -> &'static str {
        let flows = |is_outflow| self.flows.contains(&(element.owner, is_outflow));
        match element.sort {
            Sort::Stock { .. } => "stock",
            Sort::Flow => "flow",
            Sort::Aux if self.is_a_variable(element) && (flows(false) || flows(true)) => "flow",
            Sort::Aux => "aux",
        }
    }

    pub fn shown(&self, variable: VariableId) -> Expr {
        Expr::name(self.name(variable))
    }

    /// A node's first value.
    pub fn first(&self, node: usize) -> Expr {
        Expr::Number(self.history.first[node])
    }

    /// A free name for something that belongs to a variable.
    pub fn claim(&mut self, owner: VariableId, what: &str) -> String {
        self.names.claim(&format!("{} {what}", self.name(owner)))
    }

    /// The same name each time, and whether this is the first.
    pub fn claim_once(&mut self, owner: VariableId, what: &str) -> (String, bool) {
        let key = [format!("{} {what}", self.name(owner)), String::new()];
        let is_new = !self.helpers.contains_key(&key);
        let name = self.helpers.entry(key);
        let name = name.or_insert_with_key(|[wanted, _]| self.names.claim(wanted));
        (name.clone(), is_new)
    }

    pub fn add_variable(&mut self, variable: VariableId, sort: Sort, equation: Expr) {
        self.elements.push(Element {
            sort,
            about: self.city.box_of(variable).about.clone(),
            ..Element::aux(self.name(variable), equation, variable)
        });
    }

    /// A variable that is only a series.
    pub fn add_series(&mut self, variable: VariableId, series: &Series) {
        self.elements.push(Element {
            about: self.city.box_of(variable).about.clone(),
            ..self.element_of(series, self.name(variable), variable)
        });
    }

    /// Adds it, unless the same is there already, and gives its name.
    pub fn helper(&mut self, mut element: Element) -> Expr {
        let key = [element.name.clone(), written(&element.equation)];
        if !self.helpers.contains_key(&key) {
            element.name = self.names.claim(&element.name);
            self.helpers.insert(key.clone(), element.name.clone());
            self.elements.push(element);
        }
        Expr::name(&self.helpers[&key])
    }

    /// One of the clock's settings, under the name by which Vensim and PySD know it.
    pub fn clock_setting(&mut self, name: &str, function: &str, owner: VariableId) -> Expr {
        let key = [name, function].map(str::to_owned);
        if self.helpers.insert(key, name.to_owned()).is_none() {
            let setting = Element::aux(name, Expr::call(function, []), owner);
            self.elements.push(setting);
        }
        Expr::name(name)
    }

    /// A series that belongs to a variable: a number if it never changes, and otherwise a helper.
    pub fn series(&mut self, owner: VariableId, what: &str, about: &str, series: &Series) -> Expr {
        if series.is_level() {
            return Expr::Number(series.first);
        }
        let element = self.element_of(series, &format!("{} {what}", self.name(owner)), owner);
        self.helper(Element {
            about: about.to_owned(),
            ..element
        })
    }

    fn element_of(&self, series: &Series, name: &str, owner: VariableId) -> Element {
        let (equation, points) = self.time.equation_of(series);
        Element {
            points,
            ..Element::aux(name, equation, owner)
        }
    }

    /// Whether it is an event, or a box that only decisions move.
    pub fn is_only_set(&self, variable: VariableId) -> bool {
        let of = self.city.box_of(variable);
        let is_left_alone = self.city[variable].incoming.is_empty()
            && self.history.track(variable).is_held.is_level();
        of.kind == Kind::Event
            || (of.kind == Kind::Settles && of.equation.is_none() && is_left_alone)
    }

    /// Whether anything reads what such a variable is set to.
    pub fn is_read_as_set(&self, variable: VariableId) -> bool {
        let element = self.element_of(&self.history.track(variable).level, "", variable);
        let name = format!("{} as set", self.name(variable));
        let key = [name, written(&element.equation)];
        self.helpers.contains_key(&key)
    }

    /// A variable after the step's decisions and events.
    pub fn opened(&mut self, variable: VariableId) -> Expr {
        let track = self.history.track(variable);
        if track.jump.is_level() {
            self.shown(variable)
        } else if self.is_only_set(variable) {
            let about =
                "Its value from the moment that it is set, which is a step before it shows.";
            self.series(variable, "as set", about, &track.level)
        } else {
            let about = "How far it is moved at once, in the step in which it is set.";
            let jump = self.series(variable, "jump", about, &track.jump);
            Expr::binary(Operator::Add, self.shown(variable), jump)
        }
    }

    /// What an equation reads of a variable, by a link that may have been cut.
    pub fn input(&mut self, variable: VariableId, link: Option<LinkId>, moment: Moment) -> Expr {
        let value = match moment {
            Moment::Opening => self.opened(variable),
            Moment::Start | Moment::Shown => self.shown(variable),
        };
        match link.and_then(|link| self.history.cuts.get(&link)) {
            Some(&hour) if moment != Moment::Start => {
                let is_whole = self
                    .time
                    .is_before(hour + i32::from(moment == Moment::Shown));
                let normal = Expr::Number(self.city.normal(variable));
                Expr::If(Box::new([is_whole, value, normal]))
            }
            _ => value,
        }
    }

    /// `free`, except where the variable is held.
    pub fn unless_held(&mut self, variable: VariableId, free: Expr, moment: Moment) -> Expr {
        let track = self.history.track(variable);
        if track.is_held.is_level() {
            return free;
        }
        let [is_held, held_at] = [&track.is_held, &track.held_at].map(|series| match moment {
            Moment::Opening => series.clone(),
            Moment::Start | Moment::Shown => series.a_step_later(),
        });
        let is_held = self.series(variable, "is held", "It is 1 during a hold.", &is_held);
        let held_at = self.series(variable, "held at", "The value of the hold.", &held_at);
        fill("IF a > 0.5 THEN b ELSE c", [&is_held, &held_at, &free])
    }

    /// The rate that takes a pile to its next value, given what it would gain in a step if free.
    pub fn limited_rate(&mut self, pile: VariableId, gain: Option<Expr>) -> Expr {
        let (of, opened) = (self.city.box_of(pile), self.opened(pile));
        let free = sum([opened].into_iter().chain(gain).map(|it| (it, false)));
        let next = self.unless_held(
            pile,
            within_limits(free, of.floor, of.ceiling),
            Moment::Opening,
        );
        let change = Expr::binary(Operator::Subtract, next, self.shown(pile));
        over(change, self.time.clock.step)
    }

    /// Adds a flow that belongs to a variable, and gives its name.
    pub fn add_flow(&mut self, owner: VariableId, what: &str, equation: Expr) -> String {
        let name = self.claim(owner, what);
        self.elements.push(Element {
            sort: Sort::Flow,
            ..Element::aux(&name, equation, owner)
        });
        name
    }

    /// Whether a link acts the opposite way, unless the run found it to be each.
    pub fn is_opposite(&self, link: LinkId) -> Option<bool> {
        let arrow = self.city.arrow_of(link);
        match self.signs[self.city[link].arrow.index()] {
            Sign::Same => Some(false),
            Sign::Opposite => Some(true),
            Sign::Changes => None,
            Sign::Unseen => arrow.is_sign_known.then_some(arrow.opposite),
        }
    }

    /// Notes how every name in `cause` acts on an element. Two that disagree settle nothing.
    pub fn mark(&mut self, cause: &Expr, effect: &str, is_opposite: Option<bool>) {
        for cause in names_in(cause) {
            let ends = [cause, effect].map(str::to_owned);
            let known = self.polarities.entry(ends).or_insert(is_opposite);
            *known = known.filter(|_| *known == is_opposite);
        }
    }
}
