//! Putting the workspace into the window's state, by name, and taking it out again.

use oblong::model::{City, Hour, Span, VariableId};
use oblong::present::diagram::Drawn;
use oblong::store::library::SaveSource;
use oblong::store::state::{OverlayState, VariableName, WindowState};

use super::{Location, OpenTerm, OverlayChange, Workspace};
use crate::window::context::Context;
use crate::window::screen::Screen;

/// Writes the state file.
pub fn save(workspace: &Workspace, context: &mut Context) {
    record(workspace, &mut context.state);
    context.state.window = Some(context.frame.into());
    context.write_state();
}

pub fn record(workspace: &Workspace, state: &mut WindowState<Screen>) {
    let (city, selection, location) = (
        workspace.city(),
        &workspace.selection,
        workspace.selection.location,
    );
    let name = |id| VariableName {
        box_name: city.box_name(id).into(),
        place: city.place_name(id).into(),
    };
    let can_be_written =
        |source: &SaveSource| source.file().is_none_or(|path| path.to_str().is_some());
    let source = |open: &OpenTerm| open.source.clone().filter(can_be_written);
    state.open = workspace
        .terms
        .iter()
        .filter_map(|(_, open)| source(open))
        .collect();
    state.panes = (0..2)
        .filter_map(|pane| source(workspace.in_pane(pane)))
        .collect();
    let (overlaid, terms) = (&workspace.overlaid, &workspace.terms);
    let sources = overlaid.terms(terms).into_iter();
    state.overlay = OverlayState {
        is_on: overlaid.is_on,
        is_difference: overlaid.is_difference,
        terms: sources.filter_map(|id| source(&terms[id])).collect(),
        baseline: overlaid.baseline(terms).and_then(|id| source(&terms[id])),
    };
    (state.screen, state.cursor) = (location.screen, selection.cursor);
    state.page = if let Some(Drawn::Page(id)) = location.drawn {
        Some(city[id].name.to_string())
    } else {
        None
    };
    state.chosen_loop = location.chosen_loop.map(|id| city[id].name.to_string());
    state.event = location.kind.map(|id| city[id].name.to_string());
    state.variable = Some(name(selection.variable));
    state.pins = workspace.pins.iter().copied().map(name).collect();
    state.zoom = Some([selection.zoom.start, selection.zoom.end]);
    state.range = selection.range.map(|range| [range.start, range.end]);
    state.dragged = workspace.dragged.clone();
}

/// Whatever no longer fits is left as a first launch would have it.
pub fn restore(workspace: &mut Workspace, state: &WindowState<Screen>) {
    let held = |source| {
        workspace
            .terms
            .find(|open| open.source.as_ref() == Some(source))
    };
    let panes: Vec<_> = state.panes.iter().filter_map(held).collect();
    let added = state
        .overlay
        .terms
        .iter()
        .filter_map(held)
        .map(OverlayChange::Add);
    let baseline = state.overlay.baseline.iter().filter_map(held);
    let changes: Vec<_> = added.chain(baseline.map(OverlayChange::Baseline)).collect();
    if let Some((&left, &right)) = panes.first().zip(panes.last()) {
        workspace.compare(left, right);
    }
    for change in changes {
        workspace.change_overlay(change);
    }
    workspace.overlaid.is_on = state.overlay.is_on;
    workspace.overlaid.is_difference = state.overlay.is_difference;
    // How far there is to look depends on whether the overlay is up.
    workspace.selection.location.screen = state.screen;
    let (city, lived) = (workspace.city().clone(), workspace.lived());
    let span = |[start, end]: [Hour; 2]| {
        Some(Span::new(start, end).within(lived)).filter(|span| span.hours() > 0)
    };
    let selection = &mut workspace.selection;
    selection.location = Location {
        screen: Some(state.screen)
            .filter(|screen| screen.is_offered(&city))
            .unwrap_or_default(),
        drawn: city
            .page_ids()
            .find(|&id| state.page.as_deref() == Some(city[id].name.as_str()))
            .map(Drawn::Page),
        chosen_loop: state
            .chosen_loop
            .as_deref()
            .and_then(|name| city.find_loop(name).ok()),
        kind: state
            .event
            .as_deref()
            .and_then(|name| city.find_box(name).ok()),
        ..Location::default()
    };
    selection.variable = variables(state.variable.as_slice(), &city)
        .next()
        .unwrap_or(selection.variable);
    selection.set_zoom(state.zoom.and_then(span).unwrap_or(selection.zoom), lived);
    selection.range = state.range.and_then(span);
    selection.cursor = state.cursor.map(|hour| hour.clamp(lived.start, lived.end));
    workspace.last_whole = workspace.whole_term();
}

/// Those that the city still has.
pub fn variables(names: &[VariableName], city: &City) -> impl Iterator<Item = VariableId> {
    names
        .iter()
        .filter_map(|name| city.variable(&name.box_name, Some(&name.place)).ok())
}
