//! Where the window was left, kept in the data folder so that it reopens there. Everything is by name, so that the
//! file outlives changes to the city.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use oblong::model::input::Holds::{Anything, Number};
use oblong::model::input::{Shape, decode, read_named_file, respelt_json};
use oblong::model::{City, Error, Hour, Span, VariableId};
use oblong::present::diagram::Drawn;
use oblong::store::archive::CityStatus;
use oblong::store::disk::replace_file;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Workspace;
use super::library::SaveSource;
use super::location::Location;
use crate::window::screen::Screen;

const FORMAT: u32 = 1;
const MOST_RECENT: usize = 9;
#[rustfmt::skip]
const KEYS: Shape = Shape { is_open: true, keys: &[
    ("format", Number), ("is_dark", Anything), ("window", Number), ("recent", Anything), ("game", Anything), ("class", Anything),
    ("exports", Anything), ("open", Anything), ("panes", Anything), ("screen", Anything), ("page", Anything), ("loop", Anything),
    ("event", Anything), ("variable", Anything), ("pins", Anything), ("zoom", Number), ("range", Number), ("cursor", Number),
    ("dragged", Anything),
] };

/// By diagram and box: where the box was dragged to, on the diagram's own sheet.
pub type Dragged = BTreeMap<String, BTreeMap<String, [f32; 2]>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowState {
    format: u32,
    /// None to follow the system.
    pub is_dark: Option<bool>,
    /// Its width and height.
    pub window: Option<[f32; 2]>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// The player's own unfinished game.
    pub game: Option<Playing>,
    /// The folders of the last class that was opened, and of the last export.
    pub class: Option<PathBuf>,
    pub exports: Option<PathBuf>,
    pub open: Vec<SaveSource>,
    panes: Vec<SaveSource>,
    screen: Screen,
    /// On the Loops screen.
    page: Option<String>,
    #[serde(rename = "loop")]
    chosen_loop: Option<String>,
    /// On the Events screen.
    event: Option<String>,
    variable: Option<Named>,
    pins: Vec<Named>,
    zoom: Option<[Hour; 2]>,
    range: Option<[Hour; 2]>,
    cursor: Option<Hour>,
    dragged: Dragged,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    pub file: PathBuf,
    pub is_in_chair: bool,
    /// Whether the player chose to see what the Palace does not know; none until asked.
    pub shows_all: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Named {
    #[serde(rename = "box")]
    box_name: String,
    place: String,
}

/// Each city has a file of its own, since its terms open in no other.
pub fn file_in(data_folder: &Path, city: &City, status: &CityStatus) -> PathBuf {
    let hash = match status {
        CityStatus::BuiltIn => return data_folder.join("workbench.json"),
        CityStatus::InFolder(folder) => {
            let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
            format!("{:x}", Sha256::digest(folder.as_os_str().as_encoded_bytes()))
        }
        CityStatus::Superseded(_) | CityStatus::Copy => city.fingerprint().to_owned(),
    };
    data_folder.join(format!("workbench-{}.json", &hash[..12]))
}

impl WindowState {
    /// The window's size, which is wanted before there is a window to tell of a fault in.
    pub fn window_size(file: &Path) -> Option<iced::Size> {
        WindowState::read(file)
            .ok()?
            .window
            .filter(|size| size.iter().all(|side| side.is_finite()))
            .map(iced::Size::from)
    }

    fn read(file: &Path) -> Result<WindowState, String> {
        let text = respelt_json("", &decode(&read_named_file(file)?), &KEYS).map_err(|fault| fault.to_string())?;
        serde_json::from_str(&text).map_err(|error| error.to_string())
    }

    /// A file that cannot be read is set aside, and the note says where.
    pub fn load(file: &Path) -> (WindowState, Option<String>) {
        if !file.exists() {
            return (WindowState::default(), None);
        }
        let problem = match WindowState::read(file) {
            Ok(session) if session.format <= FORMAT => return (session, None),
            Ok(_) => "it was written by a newer Oblong".to_owned(),
            Err(problem) => problem.trim_end_matches('.').to_owned(),
        };
        let mut names = (1..).map(|number| file.with_extension(format!("unread-{number}.json")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        let kept = match std::fs::rename(file, &aside) {
            Ok(()) => format!("It is kept as {}; mend it and rename it to have it back.", aside.display()),
            Err(error) => format!("It could not be set aside either: {error}."),
        };
        (WindowState::default(), Some(format!("{}: the window opens afresh, since {problem}. {kept}", file.display())))
    }

    pub fn write(&self, file: &Path) -> Result<(), Error> {
        let fail = |problem: String| Error::new(format!("{} could not be written: {problem}.", file.display()));
        std::fs::create_dir_all(oblong::store::paths::folder_of(file)).map_err(|error| fail(error.to_string()))?;
        let text = serde_json::to_string_pretty(&WindowState { format: FORMAT, ..self.clone() })
            .map_err(|error| fail(error.to_string()))?;
        replace_file(file, text.as_bytes())
    }

    pub fn note_opened(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        // JSON has no way to spell any other.
        if path.to_str().is_some() {
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub fn note(&mut self, workspace: &Workspace) {
        let (city, selection) = (workspace.city(), &workspace.selection);
        let named = |id: VariableId| Named { box_name: city.box_name(id).into(), place: city.place_name(id).into() };
        let can_be_written = |source: &SaveSource| !matches!(source, SaveSource::File(path) if path.to_str().is_none());
        self.open =
            workspace.terms.iter().filter_map(|(_, entry)| entry.home.source()).filter(can_be_written).collect();
        self.panes =
            [0, 1].iter().filter_map(|&pane| workspace.in_pane(pane).home.source()).filter(can_be_written).collect();
        (self.screen, self.cursor) = (selection.location.screen, selection.cursor);
        self.window = Some([workspace.window.width, workspace.window.height]);
        self.page =
            if let Some(Drawn::Page(id)) = selection.location.drawn { Some(city[id].name.to_string()) } else { None };
        self.chosen_loop = selection.location.chosen_loop.map(|id| city[id].name.to_string());
        self.event = selection.location.kind.map(|id| city[id].name.to_string());
        self.variable = Some(named(selection.variable));
        self.pins = workspace.pins.iter().copied().map(named).collect();
        [self.zoom, self.range] =
            [Some(selection.zoom), selection.range].map(|span| span.map(|span| [span.start, span.end]));
        self.dragged = workspace.dragged.clone();
    }

    /// What holds for any term of the city.
    pub fn furnish(&self, workspace: &mut Workspace) {
        workspace.pins =
            self.pins.iter().filter_map(|named| named.find(workspace.city())).take(super::MOST_PINS).collect();
        workspace.dragged = self.dragged.clone();
    }

    /// Whatever no longer fits is left as a first launch would have it.
    pub fn resume(&self, workspace: &mut Workspace) {
        let held = |source: &SaveSource| {
            workspace.terms.iter().find(|(_, entry)| entry.home.source().as_ref() == Some(source))
        };
        let panes: Vec<_> = self.panes.iter().filter_map(held).map(|(id, _)| id).collect();
        if let Some((&left, &right)) = panes.first().zip(panes.last()) {
            workspace.compare(left, right);
        }
        let variable = self.variable.as_ref().and_then(|named| named.find(workspace.city()));
        let lived = workspace.lived();
        let span = |ends: Option<[Hour; 2]>| {
            ends.map(|[start, end]| Span::new(start, end).within(lived)).filter(|span| span.hours() > 0)
        };
        let city = workspace.city();
        let location = Location {
            screen: self.screen,
            drawn: city.page_ids().find(|&id| self.page.as_deref() == Some(city[id].name.as_str())).map(Drawn::Page),
            chosen_loop: self.chosen_loop.as_deref().and_then(|name| city.find_loop(name).ok()),
            kind: self.event.as_deref().and_then(|name| city.find_box(name).ok()),
            ..Location::default()
        };
        let selection = &mut workspace.selection;
        selection.location = location;
        selection.variable = variable.unwrap_or(selection.variable);
        selection.set_zoom(span(self.zoom).unwrap_or(selection.zoom), lived);
        selection.range = span(self.range);
        selection.cursor = self.cursor.map(|hour| hour.clamp(lived.start, lived.end));
    }
}

impl Named {
    fn find(&self, city: &City) -> Option<VariableId> {
        city.variable(&self.box_name, Some(&self.place)).ok()
    }
}
