//! The diagram: laid out in the background, moved where the user has dragged it, and filled in from one day.

use std::collections::BTreeMap;
use std::sync::Arc;

use iced::{Point, Size, Task, Vector};
use oblong::internal::{BoxId, Kind, LoopId, PlaceId};
use oblong::{City, Day, Term, VariableId};

use crate::screen::Action;
use crate::screen::diagrams::{Outlook, Placing, filled_in, variable_of};
use crate::screen::looking::Held;
use crate::widget::diagram::{Diagram, Drawn, Legend, Plan, sheet_for};
use crate::widget::sheet::Painted;
use crate::widget::theme::Palette;
use crate::workspace::Workspace;
use crate::workspace::answers::Answers;

#[derive(Default)]
pub struct Drawing {
    placements: Answers<Placing>,
    planned: Option<Planned>,
    painted: Option<((Held, Moment, VariableId), Painted<Diagram>)>,
    pub legend: Option<Painted<Legend>>,
}

struct Planned {
    drawn: Drawn,
    dragged: BTreeMap<String, [f32; 2]>,
    plan: Arc<Plan>,
}

/// What is shown on a plan.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    pub day: Day,
    pub district: Option<PlaceId>,
    pub chosen: Option<LoopId>,
    pub phase: Option<f32>,
}

/// What a diagram's dragged boxes are filed under.
fn name_of(drawn: Drawn, city: &City) -> String {
    match drawn {
        Drawn::Page(id) => format!("page {}", city[id].name.key()),
        Drawn::Loop(id) => format!("loop {}", city[id].name.key()),
    }
}

/// The nearest centre at which a box is wholly on its sheet.
fn on_sheet(at: Point, size: Size, sheet: Size) -> Point {
    let within = |at: f32, size: f32, room: f32| at.min(room - size / 2.0).max(size / 2.0).round();
    Point::new(within(at.x, size.width, sheet.width), within(at.y, size.height, sheet.height))
}

impl Drawing {
    pub fn refresh(&mut self, workspace: &Workspace, drawn: Option<Drawn>, moment: Moment) -> Task<()> {
        let (city, palette) = (workspace.city(), workspace.palette);
        let Some(drawn) = drawn else { return Task::none() };
        let question = Placing(city.clone(), drawn);
        let (_, task) = self.placements.want(vec![question.clone()], false);
        let dragged = workspace.dragged.get(&name_of(drawn, city)).cloned().unwrap_or_default();
        if self.planned.as_ref().is_none_or(|planned| (planned.drawn, &planned.dragged) != (drawn, &dragged)) {
            self.painted = None;
            self.planned = self.placements.get(&question).map(|(graph, centres)| {
                let put = |(node, centre): (usize, &Point)| {
                    let at = dragged.get(city[graph.nodes[node].id].name.key());
                    at.map_or(*centre, |&at| on_sheet(at.into(), graph.nodes[node].size, sheet_for(graph)))
                };
                let centres: Vec<Point> = centres.iter().enumerate().map(put).collect();
                Planned { drawn, plan: Arc::new(Plan::new(graph.clone(), &centres)), dragged }
            });
        }
        if self.legend.as_ref().is_none_or(|legend| legend.picture.palette != palette) {
            (self.legend, self.painted) = (Some(Painted::new(Legend { palette, has_pushes: true })), None);
        }
        let key = (Held(workspace.term(0).clone()), moment, workspace.selection.variable);
        if self.painted.as_ref().is_none_or(|painted| painted.0 != key) {
            let diagram =
                self.planned.as_ref().map(|planned| on_the_day(&planned.plan, &key.0, moment, key.2, palette));
            self.painted = diagram.map(|diagram| (key, Painted::new(diagram)));
        }
        task
    }

    pub fn rest(&mut self) {
        self.painted = None;
    }

    pub fn painted(&self) -> Option<&Painted<Diagram>> {
        self.painted.as_ref().map(|painted| &painted.1)
    }

    /// By node.
    pub fn variables(&self, city: &City, district: Option<PlaceId>) -> impl Iterator<Item = VariableId> {
        let nodes = self.planned.iter().flat_map(|planned| &planned.plan.graph.nodes);
        nodes.filter_map(move |node| variable_of(city, node.id, district))
    }

    /// The node at a point of the sheet, and how far that is from its centre.
    pub fn box_at(&self, at: Point) -> Option<(usize, Vector)> {
        let boxes = &self.planned.as_ref()?.plan.boxes;
        boxes.iter().position(|area| area.expand(3.0).contains(at)).map(|node| (node, at - boxes[node].center()))
    }

    pub fn find(&self, id: BoxId) -> Option<(usize, Point)> {
        let plan = &self.planned.as_ref()?.plan;
        plan.graph.nodes.iter().position(|node| node.id == id).map(|node| (node, plan.boxes[node].center()))
    }

    pub fn move_box(&self, node: usize, to: Point, city: &City) -> Option<Action> {
        let Planned { drawn, plan, .. } = self.planned.as_ref()?;
        let node = plan.graph.nodes.get(node)?;
        let to = on_sheet(to, node.size, plan.sheet);
        Some(Action::Drag(name_of(*drawn, city), Some((city[node.id].name.key().to_owned(), [to.x, to.y]))))
    }

    pub fn undrag(&self, workspace: &Workspace) -> Option<Action> {
        let planned = self.planned.as_ref().filter(|planned| !planned.dragged.is_empty())?;
        Some(Action::Drag(name_of(planned.drawn, workspace.city()), None))
    }
}

fn on_the_day(
    plan: &Arc<Plan>,
    term: &Term,
    moment: Moment,
    selected: VariableId,
    palette: &'static Palette,
) -> Diagram {
    let Moment { day, district, chosen, phase } = moment;
    // An event counts for the day if it was going on at any time in it.
    let level = |variable: VariableId| {
        let sample = term.sample(variable, day.end());
        Some(if term.city().box_of(variable).kind == Kind::Event { sample.range[1] } else { sample.actual })
    };
    let outlook = Outlook { district, selected: Some(selected), chosen, phase, palette };
    filled_in(plan, term.city(), outlook, level, |link| Some(term.push_on(link, day)))
}
