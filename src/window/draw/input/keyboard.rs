//! Each key, and the tools that stand for them.

use iced::widget::operation::{focus, select_all};
use oblong::model::draft::completions;
use oblong::present::drawing::Pulses;
use oblong::present::figure::Vector;
use oblong::sim::Nudge;

use super::mouse::{link_to_new, nudge};
use super::typing::{as_text, catch_up, on_inspector, stop_typing, turn_to};
use crate::window::context::Context;
use crate::window::draw::editing::Linking;
use crate::window::draw::inspector::{self, EQUATION, Field};
use crate::window::draw::keys::Command;
use crate::window::draw::naming::Sort;
use crate::window::draw::selection::Selection;
use crate::window::draw::view::TEXT_FIELD;
use crate::window::draw::{Action, Draw, Look, leaving};
use crate::window::widget::{select_text, step_focus, unfocus};

/// How far a key moves a box, and the sheet.
const MOVE: f32 = 20.0;
const PAN: f32 = 80.0;

pub fn on_key(draw: &mut Draw, command: Command, context: &mut Context) -> Option<Action> {
    let tasks = &mut context.tasks;
    let equation = draw
        .typed
        .as_ref()
        .filter(|it| it.field == Field::Box("equation"));
    let offered = equation.map(|it| completions(draw.editor.model.draft(), &it.text));
    match (command, offered.into_iter().flatten().next()) {
        (Command::Tab(true), Some(first)) => {
            on_inspector(draw, inspector::Message::Complete(first.equation), tasks);
            return None;
        }
        (Command::Confirm, _) if draw.editor.naming.is_some() => {
            draw.editor.finish_naming(true);
            return None;
        }
        (Command::Escape, _) if stop_typing(draw) => {
            tasks.push(unfocus());
            return None;
        }
        _ => draw.editor.notes.clear(),
    }
    catch_up(draw);
    let layout = &*draw.editor.model.layout.clone();
    let editor = &mut draw.editor;
    let way = |[x, y]: [i8; 2]| Vector::new(x.into(), y.into());
    let linking = editor
        .linking
        .take_if(|_| !matches!(command, Command::Step(..)));
    draw.looking = Look::AtTheSelection;
    match (command, linking) {
        (
            Command::Confirm,
            Some(Linking {
                link,
                from,
                to: Some(to),
            }),
        ) => editor.link(link, [from, to], tasks),
        (Command::Confirm | Command::AddBox, Some(linking)) => {
            link_to_new(draw, linking, None, tasks)
        }
        (Command::Escape, Some(_)) => {}
        (Command::Escape | Command::Keys, _) => {
            editor.selection = Selection::Nothing;
            context.notices.problems.clear();
        }
        (Command::AddBox, _) => editor.add(Sort::Box, None, None, tasks),
        (Command::AddPile, _) => editor.add(Sort::Pile, None, None, tasks),
        (Command::Link(link), _) => editor.begin_link(link),
        (Command::AddOpenFlow(leads_in), _) => editor.add_open_flow(leads_in, None, tasks),
        (Command::Flip, _) => editor.flip(),
        (Command::NextWait, _) => editor.next_wait(),
        (Command::Confirm | Command::Rename, _) => editor.rename(tasks),
        (Command::EditEquation, _) => {
            editor.box_for("the box that is to have the equation")?;
            tasks.push(focus(EQUATION).chain(select_all(EQUATION)));
        }
        (Command::Delete, _) => editor.delete(),
        (Command::Copy, _) => editor.copy(),
        (Command::Cut, _) => {
            editor.copy();
            editor.delete();
        }
        (Command::Paste, _) => editor.paste(),
        (Command::SelectAll, _) => {
            editor.selection = Selection::of_boxes(0..layout.cards.len(), &layout.page)
        }
        (Command::Undo(is_redo), _) => editor.model.undo(is_redo),
        (Command::Step(by, keeps), _) => editor.step(way(by), keeps),
        (Command::Next(by), _) => editor.selection = editor.selection.stepped(by, layout),
        (Command::Move(by), _) => {
            editor.move_boxes(&editor.selection.boxes(&layout.page), way(by) * MOVE)
        }
        (Command::Pan(by), _) => {
            (editor.camera, draw.looking) = (editor.camera.panned(way(by) * -PAN), Look::Stay)
        }
        (Command::Zoom(is_in), _) => match editor.selection.arrow(&layout.page) {
            Some(at) if layout.page.arrows[at].is_opposite == Some(is_in) => editor.flip(),
            Some(_) => {}
            None => {
                let (factor, middle) = (
                    if is_in { 1.25 } else { 0.8 },
                    editor.size.to_vector() / 2.0,
                );
                editor.camera = editor.camera.zoomed(factor, middle.to_point());
            }
        },
        (Command::Fit, _) => draw.looking = Look::AtThePage,
        (Command::Nudge(is_up), _) => {
            let at = editor.box_for("the box to nudge")?;
            nudge(draw, at, is_up);
        }
        (Command::Replay, _) => {
            let Nudge {
                box_name, is_up, ..
            } = draw.runs.nudge_made()?;
            let pulses = Pulses::from(&layout.page, layout.page.find_box(box_name)?, *is_up);
            draw.pulses = Some((pulses, None, 0.0));
        }
        (Command::Text, _) => {
            draw.text = draw.text.is_none().then(|| as_text(&layout.page));
            draw.looking = Look::AtThePage;
            tasks.push(focus(TEXT_FIELD));
        }
        (Command::TurnPage(by), _) => {
            let pages = editor.model.draft().pages_to_draw();
            let at = pages.iter().position(|it| *it == layout.page.name)? as i32;
            let next = pages[(at + by).rem_euclid(pages.len() as i32) as usize].to_owned();
            turn_to(draw, &next);
        }
        (Command::Tab(is_forward), _) => tasks.push(step_focus(is_forward).chain(select_text())),
        (Command::Explain, _) => return leaving::explain(draw, context),
        (Command::Leave, _) => return Some(Action::Leave { for_start: true }),
    }
    None
}
