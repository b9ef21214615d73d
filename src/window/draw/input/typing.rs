//! The inspector's fields and the page's text, each of which is one step of the history until it is
//! left.

use iced::widget::operation::{focus, move_cursor_to_end, select_all};
use iced::widget::text_editor;
use oblong::model::draft::{Change, DraftPage, page_as_text};
use oblong::model::input::Name;
use oblong::present::drawing::{APART, free_spot};
use oblong::present::figure::Vector;

use crate::window::draw::inspector::{self, EQUATION, Field, Typed};
use crate::window::draw::model::Version;
use crate::window::draw::selection::Selection;
use crate::window::draw::{Draw, Look};
use crate::window::jobs::Tasks;
use crate::window::widget::{select_text, unfocus};

/// A page with no more is arranged afresh as it is typed.
const FEW_BOXES: usize = 30;

/// Whatever was being typed is now one step of the history. Returns whether anything was.
pub fn stop_typing(draw: &mut Draw) -> bool {
    let was_typing = draw.editor.naming.is_some() || draw.typed.is_some() || draw.is_in_the_text;
    draw.editor.finish_naming(false);
    draw.editor.model.stop_typing();
    (draw.typed, draw.is_in_the_text) = (None, false);
    was_typing
}

/// After a name has been given, the page is not yet laid out as the draft now is.
pub fn catch_up(draw: &mut Draw) {
    if stop_typing(draw) {
        draw.editor.model.lay_out(None);
        draw.timelines = Default::default();
    }
}

pub fn turn_to(draw: &mut Draw, page: &str) {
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

pub fn on_text(draw: &mut Draw, action: text_editor::Action) {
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

pub fn on_inspector(draw: &mut Draw, message: inspector::Message, tasks: &mut Tasks) {
    use inspector::Message::*;
    match message {
        Typed(field, text) => return type_in(draw, field, text),
        Complete(equation) => {
            tasks.push(focus(EQUATION).chain(move_cursor_to_end(EQUATION)));
            return type_in(draw, Field::Box("equation"), equation);
        }
        Clicked => return tasks.push(select_text()),
        _ => catch_up(draw),
    }
    let editor = &mut draw.editor;
    match message {
        Done => {
            draw.unvalued.drain(..draw.unvalued.len().min(1));
            ask_for_the_next_value(draw, tasks);
        }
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
                draw.unvalued = names;
                ask_for_the_next_value(draw, tasks);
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
        Typed(..) | Complete(_) | Clicked | Key(_) => {}
    }
}

fn ask_for_the_next_value(draw: &mut Draw, tasks: &mut Tasks) {
    let Some(name) = draw.unvalued.first() else {
        return tasks.push(unfocus());
    };
    draw.editor.selection = Selection::Boxes(vec![name.clone()]);
    draw.looking = Look::AtTheSelection;
    tasks.push(focus(EQUATION).chain(select_all(EQUATION)));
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
