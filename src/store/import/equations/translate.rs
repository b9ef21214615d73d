//! One equation of another tool's, in our language.

use std::collections::{BTreeMap, BTreeSet};

use super::functions::{CLAMPED, Recipe, recipes};
use super::source::{Graph, NO_EQUATION, Variable};
use crate::model::equation::{
    Dialect, Expr, GraphKind, Mistake, Operator, Word, check_call, is_a_function, is_built_in,
};
use crate::model::input::{key, unknown};
use crate::model::words::counted;
use crate::store::import::drawing::{free_name, tidy_name};

/// A recipe may use an argument twice, so nested ones could double at every level.
const MOST_PARTS: usize = 1_000;
/// Each suggestion takes a look at every name.
const MOST_SUGGESTIONS: usize = 20;

pub fn name_key(name: &str) -> String {
    key(&tidy_name(&name.replace('_', " ")))
}

pub struct Translator {
    dialect: Dialect,
    /// By key: each box's name.
    pub boxes: BTreeMap<String, String>,
    /// By key: what stands for each name that is no box, such as `TIME STEP`.
    pub stand_ins: BTreeMap<String, Expr>,
    /// By the key of its name in the file.
    pub graphs: BTreeMap<String, Graph>,
    macros: BTreeSet<String>,
    /// Of the equation in hand. Translation goes on past them, so that its inputs are still found.
    pub mistakes: Vec<Mistake>,
    suggestions: usize,
    pub notes: BTreeSet<String>,
}

fn size(expr: &Expr) -> usize {
    1 + expr.parts().iter().map(size).sum::<usize>()
}

fn with_name_as(expr: &Expr, key: &str, stand_in: &Expr) -> Expr {
    match expr {
        Expr::Name(name) if name_key(&name.text) == key => stand_in.clone(),
        _ => expr.with_parts(|part| with_name_as(part, key, stand_in)),
    }
}

impl Translator {
    pub fn new(dialect: Dialect, macros: &[String]) -> Translator {
        Translator {
            dialect,
            boxes: BTreeMap::new(),
            stand_ins: BTreeMap::new(),
            graphs: BTreeMap::new(),
            macros: macros.iter().map(|name| name_key(name)).collect(),
            mistakes: Vec::new(),
            suggestions: 0,
            notes: BTreeSet::new(),
        }
    }

    /// A box of the same name would win over the bare word.
    pub fn built_in(&self, name: &str) -> Expr {
        if self.boxes.contains_key(&key(name)) {
            Expr::call(name, [])
        } else {
            Expr::name(name)
        }
    }

    /// Returns what it is called in the city, which is never the name of a function.
    pub fn add_graph(&mut self, mut graph: Graph) -> String {
        let is_free = |name: &str| !self.graphs.contains_key(&name_key(name));
        let written = tidy_name(&graph.name);
        let filed = match is_free(&written) {
            true => written,
            false => free_name(&format!("{written} {}", self.graphs.len() + 1), is_free),
        };
        graph.name = match is_a_function(&filed) {
            true => free_name(&format!("{filed} graph"), is_free),
            false => filed.clone(),
        };
        self.graphs
            .entry(name_key(&filed))
            .or_insert(graph)
            .name
            .clone()
    }

    pub fn expr(&mut self, expr: &Expr, of: &Variable) -> Expr {
        // What it holds is its variable's last value, so it must be the whole equation.
        for part in expr.parts() {
            if let Expr::Call(name, _) = part
                && name.text.eq_ignore_ascii_case("SAMPLE IF TRUE")
            {
                let message =
                    "SAMPLE IF TRUE is run only by itself. Give it a variable of its own.";
                self.mistakes.push(Mistake::new(name.at, message));
            }
        }
        match expr {
            Expr::Name(name) => self.name(name, of),
            Expr::Call(name, arguments) => self.call(name, arguments, of),
            Expr::Points(_) => self.refuse(
                0,
                "a graph cannot stand alone. Use WITH LOOKUP.",
                expr.clone(),
            ),
            _ => expr.with_parts(|part| self.expr(part, of)),
        }
    }

    fn refuse(&mut self, at: usize, message: impl Into<String>, kept: Expr) -> Expr {
        self.mistakes.push(Mistake::new(at, message));
        kept
    }

    fn name(&mut self, name: &Word, of: &Variable) -> Expr {
        let spellings = spellings(&name.text, of);
        if let Some(found) = spellings.iter().find_map(|key| self.boxes.get(key)) {
            return Expr::name(found);
        } else if let Some(expr) = self.stand_ins.get(&name_key(&name.text)) {
            return expr.clone();
        } else if is_built_in(&name.text) {
            return Expr::name(&name.text.to_uppercase());
        }
        self.suggestions += 1;
        let known = self.boxes.values().map(String::as_str);
        let message = match spellings.iter().any(|key| self.graphs.contains_key(key)) {
            true => format!("\"{}\" is a graph. Give it a value to look up.", name.text),
            false if self.suggestions <= MOST_SUGGESTIONS => unknown("variable", &name.text, known),
            false => format!("no variable is called \"{}\". Define it.", name.text),
        };
        self.refuse(name.at, message, Expr::Name(name.clone()))
    }

    pub fn graph(&self, name: &str, of: &Variable) -> Option<&Graph> {
        spellings(name, of)
            .iter()
            .find_map(|key| self.graphs.get(key))
    }

    fn call(&mut self, name: &Word, arguments: &[Expr], of: &Variable) -> Expr {
        let function = name.text.to_uppercase();
        let function = ["STD.", "ISEE."]
            .iter()
            .fold(&*function, |name, space| name.trim_start_matches(space));
        if let Some(looked_up) = self.look_up(function, arguments, of) {
            return looked_up;
        }
        let count = self.mistakes.len();
        let mut arguments: Vec<Expr> = arguments.iter().map(|it| self.expr(it, of)).collect();
        // It may name its own variable, and means the value that it was holding.
        if let ("SAMPLE IF TRUE", [condition, input, initial]) = (function, &mut arguments[..]) {
            let held = Expr::call("PREVIOUS", [self.built_in("SELF"), initial.clone()]);
            for part in [condition, input] {
                *part = with_name_as(part, &name_key(&of.name), &held);
            }
        }
        let is_a_macro = self.macros.contains(&name_key(&name.text));
        // Stella lets a variable with a graph have the name of a function that others go on using.
        let graph = self.graph(&name.text, of).filter(|_| arguments.len() == 1);
        if let Some(graph) =
            graph.filter(|_| !is_a_function(function) || !self.boxes.contains_key(&key(function)))
        {
            return Expr::call(&graph.name, arguments);
        }
        let mut recipes = recipes(function, self.dialect)
            .filter(|_| !is_a_macro)
            .peekable();
        let wanted = recipes.peek().map(|recipe| recipe.parameters.len());
        if let Some(recipe) = recipes.find(|it| it.parameters.len() == arguments.len()) {
            if CLAMPED.contains(&function) {
                self.notes.insert(format!(
                    "{function} is held at its bounds here, where Vensim draws again."
                ));
            }
            let expr = self.follow(recipe, &recipe.meaning, &arguments);
            if size(&expr) <= MOST_PARTS {
                return expr;
            }
            let message =
                "this is too long once it is written out. Give some of it a variable of its own.";
            return self.refuse(name.at, message, Expr::call(function, arguments));
        }
        let problem = match (function, wanted) {
            _ if is_a_macro => format!(
                "{} is a macro, and macros are not run yet. Write it out in full.",
                name.text
            ),
            (NO_EQUATION, _) => {
                self.mistakes.truncate(count);
                "there is no equation yet. Write one.".into()
            }
            ("MIN" | "MAX" | "SUM" | "MEAN", _) if arguments.len() > 1 => {
                return fold(function, arguments);
            }
            _ if is_a_function(function) => match check_call(function, arguments.len()) {
                Ok(()) => return Expr::call(function, arguments),
                Err(problem) => problem,
            },
            (_, Some(wanted)) => format!(
                "{function} takes {}. Give it so many.",
                counted(wanted, "value")
            ),
            _ => format!(
                "the function {} is not one that Oblong runs. Write it with others.",
                name.text
            ),
        };
        self.refuse(name.at, problem, Expr::call(function, arguments))
    }

    fn follow(&self, recipe: &Recipe, part: &Expr, arguments: &[Expr]) -> Expr {
        let Expr::Name(name) = part else {
            return part.with_parts(|part| self.follow(recipe, part, arguments));
        };
        let place = recipe.parameters.iter().position(|it| *it == name.text);
        place.map_or_else(|| self.built_in(&name.text), |at| arguments[at].clone())
    }

    /// The functions that take a graph. Each way of reading one is a graph of its own.
    fn look_up(&mut self, function: &str, arguments: &[Expr], of: &Variable) -> Option<Expr> {
        let (mut graph, input) = match (function, arguments) {
            ("WITH LOOKUP", [input, Expr::Points(points)]) => {
                let (name, points, kind) = (of.name.clone(), points.clone(), GraphKind::Continuous);
                let name = self.add_graph(Graph {
                    name,
                    at: of.at,
                    kind,
                    points,
                });
                return Some(Expr::call(&name, [self.expr(input, of)]));
            }
            (_, [Expr::Name(name), input]) if function.starts_with("LOOKUP") => {
                (self.graph(&name.text, of)?.clone(), input)
            }
            _ => return None,
        };
        let way = match function {
            "LOOKUP" => return Some(Expr::call(&graph.name, [self.expr(input, of)])),
            "LOOKUP EXTRAPOLATE" => {
                graph.kind = GraphKind::Extrapolate;
                "extrapolated"
            }
            "LOOKUP BACKWARD" => {
                graph.kind = GraphKind::Discrete;
                "backward"
            }
            // The next point's height is the last one's in a mirror.
            "LOOKUP FORWARD" => {
                graph.kind = GraphKind::Discrete;
                graph.points = graph
                    .points
                    .iter()
                    .rev()
                    .map(|&[x, y]| [0.0 - x, y])
                    .collect();
                "mirrored"
            }
            "LOOKUP INVERT" | "LOOKUPINV" if graph.slope().is_some() => {
                graph.points.iter_mut().for_each(|point| point.reverse());
                "inverted"
            }
            _ => return None,
        };
        graph.name = format!("{} ({way})", graph.name);
        let name = self
            .graphs
            .entry(name_key(&graph.name))
            .or_insert(graph)
            .name
            .clone();
        let input = self.expr(input, of);
        let input = if way == "mirrored" {
            Expr::Negate(Box::new(input))
        } else {
            input
        };
        Some(Expr::call(&name, [input]))
    }
}

/// The keys that a name may have: within its module, within a module that it names, or as it is.
fn spellings(name: &str, of: &Variable) -> Vec<String> {
    let within = of.module.iter().map(|module| format!("{module}: {name}"));
    let elsewhere = name.split_once('.').map(|(module, name)| match module {
        "" => name.to_owned(),
        _ => format!("{module}: {name}"),
    });
    let names = within.chain([name.to_owned()]).chain(elsewhere);
    names.map(|name| name_key(&name)).collect()
}

/// XMILE's `MIN`, `MAX`, `SUM` and `MEAN` take any number of values.
fn fold(function: &str, arguments: Vec<Expr>) -> Expr {
    let count = Expr::Number(arguments.len() as f64);
    let join = |left, right| match function {
        "MIN" | "MAX" => Expr::call(function, [left, right]),
        _ => Expr::binary(Operator::Add, left, right),
    };
    let whole = arguments
        .into_iter()
        .reduce(join)
        .unwrap_or(Expr::Number(0.0));
    if function == "MEAN" {
        Expr::binary(Operator::Divide, whole, count)
    } else {
        whole
    }
}
