//! An equation as the engine runs it, with a helper for each memory and draw that is hidden in it.
//!
//! This is exact for every function but two, and serves where the author's own words would not be.

use std::collections::BTreeMap;

use super::functions::{call, repeatable};
use super::language::time;
use super::model::{Element, Model, Moment, Sort};
use crate::model::equation::{Binary, Expr, Formula, Op, Operator, Rule, Unary};
use crate::model::{City, VariableId};

pub struct Unfolded {
    owner: VariableId,
    /// By node: what stands for each hidden one.
    hidden: BTreeMap<usize, Expr>,
}

/// A function in a variable's equation that cannot be written with XMILE's.
pub fn lacking_function(city: &City, variable: VariableId) -> Option<&'static str> {
    let system = city.system();
    let nodes = system.hidden[variable.index()]
        .clone()
        .chain([variable.index()]);
    let formulas = nodes.filter_map(|node| system.nodes[node].formula());
    formulas.flat_map(|it| &it.ops).find_map(|op| match op {
        Op::Unary(Unary::LnGamma, _) => Some("GAMMALN"),
        Op::Binary(Binary::Poisson, _) => Some("POISSON"),
        _ => None,
    })
}

impl Unfolded {
    /// Adds the helpers of a variable's equation.
    pub fn new(model: &mut Model, owner: VariableId) -> Unfolded {
        let system = model.city.system();
        let mut unfolded = Unfolded {
            owner,
            hidden: BTreeMap::from([(system.time(), time())]),
        };
        for node in system.hidden[owner.index()].clone() {
            let value = unfolded.add(model, node);
            unfolded.hidden.insert(node, value);
        }
        unfolded
    }

    fn add(&mut self, model: &mut Model, node: usize) -> Expr {
        let (owner, first) = (self.owner, model.first(node));
        let element = match &model.city.system().nodes[node].rule {
            Rule::Given | Rule::Time => return first,
            Rule::Is(formula) => {
                let equation = self.expr(model, formula, Moment::Shown);
                Element::aux(&model.claim(owner, "part"), equation, owner)
            }
            Rule::Draw => {
                let what = format!("draw {}", self.hidden.len());
                let about = "A random number from 0 to 1, as it fell in this run.";
                return model.series(owner, &what, about, &model.history.draws[&node]);
            }
            Rule::Delays { input, steps } => {
                let input = self.expr(model, input, Moment::Opening);
                let equation =
                    Expr::call("DELAY", [input, model.time.length(*steps as f64), first]);
                Element {
                    waits: true,
                    ..Element::aux(&model.claim(owner, "delayed"), equation, owner)
                }
            }
            Rule::Accumulates { net, .. } => {
                let name = model.claim(owner, "stage");
                self.hidden.insert(node, Expr::name(&name));
                let net = self.expr(model, net, Moment::Opening);
                let inflows = vec![model.add_flow(owner, "stage change", net)];
                let outflows = Vec::new();
                Element {
                    sort: Sort::Stock { inflows, outflows },
                    ..Element::aux(&name, first, owner)
                }
            }
        };
        let name = Expr::name(&element.name);
        model.elements.push(element);
        name
    }

    pub fn expr(&self, model: &mut Model, formula: &Formula, moment: Moment) -> Expr {
        let mut uses = vec![0; formula.ops.len()];
        for &operand in formula.ops.iter().flat_map(Op::operands) {
            uses[operand] += 1;
        }
        let mut results: Vec<Expr> = Vec::new();
        for (op, uses) in formula.ops.iter().zip(uses) {
            let parts: Vec<Expr> = op
                .operands()
                .iter()
                .map(|&at| results[at].clone())
                .collect();
            let result = match op {
                Op::Number(value) => Expr::Number(*value),
                Op::Input(at) => {
                    let input = formula.inputs[*at];
                    let hidden = self.hidden.get(&input.node).cloned();
                    hidden.unwrap_or_else(|| {
                        model.input(VariableId::at(input.node), input.link, moment)
                    })
                }
                Op::Graph(graph, _) => Expr::call(&model.graphs[&graph.key].0, parts),
                Op::Select(_) => call(model, self.owner, "IF THEN ELSE", parts),
                Op::Unary(Unary::Negate, _) => Expr::Negate(Box::new(parts[0].clone())),
                Op::Unary(unary, _) => call(model, self.owner, unary.name(), parts),
                Op::Binary(binary, _) => self.binary(model, *binary, parts),
            };
            results.push(match uses {
                0 | 1 => result,
                _ => repeatable(model, self.owner, result),
            });
        }
        results.pop().unwrap_or(Expr::Number(0.0))
    }

    fn binary(&self, model: &mut Model, binary: Binary, parts: Vec<Expr>) -> Expr {
        let operator = match binary {
            Binary::Add => Operator::Add,
            Binary::Subtract => Operator::Subtract,
            Binary::Multiply => Operator::Multiply,
            Binary::Divide => Operator::Divide,
            Binary::Less => Operator::Less,
            Binary::AtMost => Operator::AtMost,
            Binary::Equal => Operator::Equal,
            Binary::Power => Operator::Power,
            Binary::Modulo => Operator::Modulo,
            Binary::Min => return Expr::call("MIN", parts),
            Binary::Max => return Expr::call("MAX", parts),
            Binary::Remainder => return call(model, self.owner, "REM", parts),
            Binary::Poisson => return Expr::call("POISSON", parts),
        };
        Expr::binary(operator, parts[0].clone(), parts[1].clone())
    }
}
