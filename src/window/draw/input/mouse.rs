//! Clicks, drags and the wheel on the sheet.

use iced::widget::operation::{focus, select_all};
use oblong::present::drawing::{Hit, Pulses};
use oblong::present::figure::{Point, Vector};
use oblong::sim::Nudge;

use super::typing::catch_up;
use crate::window::draw::editing::Linking;
use crate::window::draw::inspector::EQUATION;
use crate::window::draw::keys::Link;
use crate::window::draw::naming::Sort;
use crate::window::draw::pointer::{Drag, Dropped};
use crate::window::draw::selection::Selection;
use crate::window::draw::{Draw, Look};
use crate::window::jobs::Tasks;
use crate::window::widget::Input;

const PIXELS_IN_A_NOTCH: f32 = 40.0;

pub fn on_mouse(draw: &mut Draw, input: Input, tasks: &mut Tasks) {
    if let Input::Wheel { at, by } = input {
        let camera = draw
            .editor
            .camera
            .panned(Vector::new(by.x * PIXELS_IN_A_NOTCH, 0.0));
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
pub fn link_to_new(
    draw: &mut Draw,
    Linking { link, from, .. }: Linking,
    at: Option<Point>,
    tasks: &mut Tasks,
) {
    let at = at.map(|at| draw.editor.camera.on_sheet(at));
    match link {
        Link::Arrow => draw.editor.add(Sort::Box, at, Some(from), tasks),
        Link::Flow => draw.editor.add_open_flow(false, at, tasks),
    }
}

pub fn nudge(draw: &mut Draw, at: usize, is_up: bool) {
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
