//! Sending each message of Draw to the part that it is for.

use iced::widget::operation::{focus, move_cursor_to_end, select_all};
use iced::widget::text_editor;
use oblong::model::draft::{Change, DraftPage, completions, page_as_text};
use oblong::model::input::Name;
use oblong::present::drawing::{APART, Hit, Pulses, free_spot};
use oblong::present::figure::Vector;
use oblong::sim::Nudge;

use super::editing::Linking;
use super::inspector::{self, EQUATION, Field, Typed};
use super::keys::{Command, Link};
use super::model::Version;
use super::naming::Sort;
use super::pointer::{Drag, Dropped};
use super::selection::Selection;
use super::view::TEXT_FIELD;
use super::{Action, Draw, Look, Message, leaving};
use crate::window::context::Context;
use crate::window::jobs::Tasks;
use crate::window::widget::{Input, step_focus, unfocus};

/// How far a key moves a box, and the sheet.
const MOVE: f32 = 20.0;
const PAN: f32 = 80.0;
/// A page with no more is arranged afresh as it is typed.
const FEW_BOXES: usize = 30;

pub fn update(draw: &mut Draw, message: Message, context: &mut Context) -> Option<Action> {
    match message {
        Message::Modifiers(modifiers) => draw.is_shifted = modifiers.shift(),
        Message::Frame(now) => {
            let (pulses, began, seconds) = draw.pulses.as_mut()?;
            *seconds = (now - *began.get_or_insert(now)).as_secs_f32();
            let are_over = pulses.are_over_at(*seconds);
            draw.pulses.take_if(|_| are_over);
        }
        Message::Edited => _ = draw.take_in_other_edits(),
        Message::Name(typed) => draw.editor.naming.as_mut()?.typed = typed,
        Message::Text(action) => on_text(draw, action),
        Message::Mouse(input) => on_mouse(draw, input, &mut context.tasks),
        Message::Inspector(inspector::Message::Key(command)) | Message::Key(command) => {
            return on_key(draw, command, context);
        }
        Message::Inspector(message) => on_inspector(draw, message, &mut context.tasks),
        Message::TurnTo(page) => turn_to(draw, &page),
        Message::ShowDistrict(name) => {
            (draw.district, draw.timelines) = (Some(name), Default::default())
        }
        Message::Export(format) => {
            stop_typing(draw);
            return leaving::export(draw, format, context);
        }
        Message::Shared(command) => return Some(Action::Shared(command)),
    }
    None
}

/// Whatever was being typed is now one step of the history. Returns whether anything was.
fn stop_typing(draw: &mut Draw) -> bool {
    let was_typing = draw.editor.naming.is_some() || draw.typed.is_some() || draw.is_in_the_text;
    draw.editor.finish_naming(false);
    draw.editor.model.stop_typing();
    (draw.typed, draw.is_in_the_text) = (None, false);
    was_typing
}

/// After a name has been given, the page is not yet laid out as the draft now is.
fn catch_up(draw: &mut Draw) {
    if stop_typing(draw) {
        draw.editor.model.lay_out(None);
        draw.timelines = Default::default();
    }
}

fn turn_to(draw: &mut Draw, page: &str) {
    stop_typing(draw);
    draw.editor.model.turn_to(page);
    (draw.editor.selection, draw.is_being_laid_out) = (Selection::Nothing, true);
}

/// With the cursor on a new last line.
pub fn as_text(page: &DraftPage) -> text_editor::Content {
    let mut text = text_editor::Content::with_text(&page_as_text(page));
    text.perform(text_editor::Action::Move(text_editor::Motion::DocumentEnd));
    text
}

fn on_text(draw: &mut Draw, action: text_editor::Action) {
    if !draw.is_in_the_text {
        stop_typing(draw);
    }
    let Some(content) = &mut draw.text else {
        return;
    };
    let is_an_edit = action.is_edit();
    content.perform(action);
    draw.is_in_the_text = true;
    if is_an_edit {
        let editor = &mut draw.editor;
        let outcome = editor.model.type_over(&[Change::Type(content.text())]);
        editor.note(outcome);
        if editor.model.page().boxes.len() <= FEW_BOXES && editor.model.draft().pages().len() == 1 {
            editor.model.place_anew([]);
            editor.model.lay_out(None);
            (draw.looking, draw.timelines) = (Look::AtThePage, Default::default());
        }
    }
}

fn on_inspector(draw: &mut Draw, message: inspector::Message, tasks: &mut Tasks) {
    use inspector::Message::*;
    match message {
        Typed(field, text) => return type_in(draw, field, text),
        Complete(equation) => {
            tasks.push(focus(EQUATION).chain(move_cursor_to_end(EQUATION)));
            return type_in(draw, Field::Box("equation"), equation);
        }
        _ => catch_up(draw),
    }
    let editor = &mut draw.editor;
    match message {
        Done => tasks.push(unfocus()),
        Set(field, text) => {
            let change = inspector::change_for(field, &text, editor);
            editor.change(change.as_slice());
        }
        AddConstants(names) => {
            let (layout, mut changes) = (editor.layout(), editor.model.pinning());
            let above = editor.selection.place(layout).unwrap_or_default();
            let (mut taken, wanted) = (
                layout.centres(),
                above + Vector::new(0.0, 1.3 * APART.height),
            );
            for name in &names {
                taken.push(free_spot(&taken, wanted));
                changes.extend([
                    Change::AddBox(name.clone()),
                    Change::SetBox(name.clone(), "equation", "1".into()),
                    Change::Move(name.clone(), editor.model.position(taken[taken.len() - 1])),
                ]);
            }
            if editor.change(&changes) {
                editor.selection = Selection::Boxes(names[..1].to_vec());
                draw.looking = Look::AtTheSelection;
                tasks.push(focus(EQUATION).chain(select_all(EQUATION)));
            }
        }
        AddPage(name) => {
            let changes = [editor.model.pinning(), vec![Change::AddPage(name.clone())]].concat();
            if editor.change(&changes) {
                turn_to(draw, Name::new(&name).as_str());
                tasks.push(unfocus());
            }
        }
        ShowEveryColumn(is_shown) => draw.shows_every_column = is_shown,
        Select(selection) => (editor.selection, draw.looking) = (selection, Look::AtTheSelection),
        RunPlain => {
            let Version { draft, mut save } = editor.model.version().clone();
            (save.decisions, save.interventions, save.name) = (Vec::new(), Vec::new(), None);
            editor.model.replace(Version { draft, save });
        }
        Typed(..) | Complete(_) | Key(_) => {}
    }
}

fn type_in(draw: &mut Draw, field: Field, text: String) {
    let first = match draw.typed.take_if(|it| it.field == field) {
        Some(typed) => typed.first,
        None => {
            catch_up(draw);
            field.text(&draw.editor)
        }
    };
    if let Some(change) = inspector::change_for(field, &text, &draw.editor) {
        let outcome = draw.editor.model.type_over(&[change]);
        draw.editor.note(outcome);
    }
    draw.typed = Some(Typed { field, text, first });
}

fn on_mouse(draw: &mut Draw, input: Input, tasks: &mut Tasks) {
    if let Input::Wheel { at, by } = input {
        let camera = draw
            .editor
            .camera
            .panned(Vector::new(by.x * PAN / 2.0, 0.0));
        draw.editor.camera = camera.zoomed(1.15f32.powf(by.y), at);
        return;
    }
    if draw.drag.is_none() {
        draw.editor.notes.clear();
        catch_up(draw);
    }
    let layout = &*draw.editor.model.layout.clone();
    let editor = &mut draw.editor;
    let hit = |at| layout.hit(editor.camera.on_sheet(at));
    match input {
        Input::Click(at) => match (hit(at), editor.linking.take()) {
            (Some(hit), Some(Linking { link, from, .. })) => hit
                .card()
                .into_iter()
                .for_each(|to| editor.link(link, [from, to], tasks)),
            (None, Some(linking)) => link_to_new(draw, linking, Some(at), tasks),
            (Some(Hit::Nudge(at, is_up)), _) => nudge(draw, at, is_up),
            (Some(Hit::Name(at) | Hit::Body(at)), _) if draw.is_shifted => {
                editor.selection = editor.selection.toggling(at, &layout.page)
            }
            (hit, _) => {
                editor.selection = hit
                    .map(|it| Selection::of(it, &layout.page))
                    .unwrap_or_default()
            }
        },
        Input::DoubleClick(at) => match hit(at) {
            None => {
                editor.add(Sort::Box, Some(editor.camera.on_sheet(at)), None, tasks);
                draw.looking = Look::AtTheSelection;
            }
            Some(Hit::Name(_)) => editor.rename(tasks),
            Some(Hit::Body(_)) => tasks.push(focus(EQUATION).chain(select_all(EQUATION))),
            Some(_) => {}
        },
        Input::Drag { from, .. } => {
            let begin = || {
                Drag::begin(
                    from,
                    layout,
                    &editor.selection,
                    editor.camera,
                    draw.is_shifted,
                )
            };
            let drag = draw.drag.take().unwrap_or_else(begin);
            draw.drag.insert(drag).follow(input, &mut editor.camera);
            editor.linking = None;
        }
        Input::Drop => match draw.drag.take().and_then(|drag| drag.dropped(layout)) {
            Some(Dropped::Select(boxes)) => {
                editor.selection = Selection::of_boxes(boxes, &layout.page)
            }
            Some(Dropped::Move(boxes, by)) => editor.move_boxes(&boxes, by),
            Some(Dropped::Link(ends)) => editor.link(Link::Arrow, ends, tasks),
            Some(Dropped::LinkToNew(from, at)) => {
                editor.add(Sort::Box, Some(at), Some(from), tasks);
                draw.looking = Look::AtTheSelection;
            }
            None => {}
        },
        Input::Hover(_) | Input::Leave | Input::Wheel { .. } => {}
    }
}

/// `at` is on the screen. A flow that leads nowhere leads out of the model.
fn link_to_new(
    draw: &mut Draw,
    Linking { link, from, .. }: Linking,
    at: Option<oblong::present::figure::Point>,
    tasks: &mut Tasks,
) {
    let at = at.map(|at| draw.editor.camera.on_sheet(at));
    match link {
        Link::Arrow => draw.editor.add(Sort::Box, at, Some(from), tasks),
        Link::Flow => draw.editor.add_open_flow(false, at, tasks),
    }
}

fn nudge(draw: &mut Draw, at: usize, is_up: bool) {
    let page = draw.editor.model.page();
    let district = draw.district.clone().or_else(|| {
        let city = draw.runs.city.as_ref()?;
        Some(city[city.districts().next()?].name.to_string())
    });
    draw.runs.nudge = Some(Nudge {
        box_name: page.boxes[at].name.clone(),
        place: district,
        is_up,
    });
    draw.pulses = Some((Pulses::from(page, at, is_up), None, 0.0));
}

fn on_key(draw: &mut Draw, command: Command, context: &mut Context) -> Option<Action> {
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
        (Command::Tab(is_forward), _) => tasks.push(step_focus(is_forward)),
        (Command::Explain, _) => return leaving::explain(draw, context),
        (Command::Leave, _) => return Some(Action::Leave { for_start: true }),
    }
    None
}
