//! A user at a window that is not there.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use iced::futures::{StreamExt, executor};
use iced::keyboard::{Key, Modifiers};
use iced::{Event, Point, Rectangle, Size, Task, mouse};
use iced_test::selector::Candidate;
use iced_test::{Simulator, runtime, simulator};
use oblong::City;
use tempfile::TempDir;

use crate::app::{App, Launch, Message, hear, keys, settings};
use crate::workspace::Workspace;

pub const SIZE: Size = Size::new(1280.0, 720.0);

pub struct Driver {
    pub app: App,
    /// Holds the data folder, and any file that a test makes.
    pub folder: TempDir,
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Driver {
    /// As `oblong` with no arguments.
    pub fn first_launch() -> Driver {
        Driver::launch(None, |_| vec![])
    }

    /// On a worked city, with a copy of its save.
    pub fn worked(city: &str) -> Driver {
        Driver::launch(Some(city), |folder| {
            std::fs::copy(fixture(&format!("tests/cities/{city}/save.json")), folder.join("term.json")).unwrap();
            vec![folder.join("term.json")]
        })
    }

    pub fn launch(city: Option<&str>, saves: impl FnOnce(&Path) -> Vec<PathBuf>) -> Driver {
        let folder = tempfile::tempdir().unwrap();
        let (app, task) = App::new(Launch {
            city: Arc::new(
                city.map_or_else(City::built_in, |city| City::load(fixture(&format!("tests/cities/{city}")))).unwrap(),
            ),
            has_built_in_city: city.is_none(),
            saves: saves(folder.path()),
            data_folder: Some(folder.path().join("data")),
            size: SIZE,
        });
        let mut driver = Driver { app, folder };
        driver.finish(task);
        driver
    }

    pub fn workspace(&self) -> &Workspace {
        self.app.workspace.as_ref().unwrap()
    }

    /// Waits for a task, and for all that follows from it.
    pub fn finish(&mut self, task: Task<Message>) {
        let Some(mut actions) = runtime::task::into_stream(task) else { return };
        while let Some(action) = executor::block_on(actions.next()) {
            if let runtime::Action::Output(message) = action {
                self.send(message);
            }
        }
    }

    pub fn send(&mut self, message: Message) {
        let task = self.app.update(message);
        self.finish(task);
    }

    pub fn hear(&mut self, event: Event) {
        self.send(hear(event, iced::event::Status::Ignored).expect("the window listens for this"));
    }

    fn screen(&self) -> Simulator<'_, Message> {
        static FONTS: std::sync::Once = std::sync::Once::new();
        FONTS.call_once(|| drop(Simulator::<()>::with_size(settings(), SIZE, iced::widget::space())));
        Simulator::with_size(iced::Settings { fonts: vec![], ..settings() }, SIZE, self.app.view())
    }

    fn on_screen(&mut self, act: impl FnOnce(&mut Simulator<'_, Message>)) {
        let mut screen = self.screen();
        act(&mut screen);
        let messages: Vec<Message> = screen.into_messages().collect();
        for message in messages {
            self.send(message);
        }
    }

    /// Every piece of text that can be seen, with where it is.
    pub fn texts(&self) -> Vec<(String, Rectangle)> {
        let found = Arc::new(Mutex::new(Vec::new()));
        let sink = found.clone();
        let _ = self.screen().find(move |candidate: Candidate<'_>| {
            if let Candidate::Text { content, visible_bounds: Some(bounds), .. } = candidate {
                sink.lock().unwrap().push((content.to_owned(), bounds));
            }
            None::<()>
        });
        std::mem::take(&mut found.lock().unwrap())
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    /// Where some words are: the last text that is exactly them, or else the last that holds them.
    #[track_caller]
    pub fn find(&self, words: &str) -> Rectangle {
        let texts = self.texts();
        let found = texts
            .iter()
            .rfind(|(text, _)| text == words)
            .or_else(|| texts.iter().rfind(|(text, _)| text.contains(words)));
        found
            .unwrap_or_else(|| {
                panic!("\"{words}\" is not among {:#?}", texts.iter().map(|text| &text.0).collect::<Vec<_>>())
            })
            .1
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words).center());
    }

    pub fn click_at(&mut self, point: Point) {
        self.on_screen(|screen| {
            screen.point_at(point);
            screen.simulate(simulator::click());
        });
    }

    /// Clicks a field, empties it and types.
    pub fn type_in(&mut self, id: &'static str, words: &str) {
        self.on_screen(|screen| {
            screen.click(iced::widget::Id::new(id)).unwrap();
            screen.tap_key(iced::keyboard::key::Named::End);
            (0..40).for_each(|_| _ = screen.tap_key(iced::keyboard::key::Named::Backspace));
            screen.typewrite(words);
        });
    }

    pub fn press(&mut self, key: impl Into<Key>) {
        self.send(Message::Key(keys::command(&key.into(), Modifiers::empty()).expect("the key is bound")));
    }

    pub fn press_letter(&mut self, letter: &str) {
        self.press(Key::Character(letter.into()));
    }

    pub fn hover(&mut self, position: Point) {
        self.on_screen(|screen| {
            screen.point_at(position);
            screen.simulate([Event::Mouse(mouse::Event::CursorMoved { position })]);
        });
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.on_screen(|screen| {
            screen.point_at(from);
            screen.simulate([Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))]);
            screen.point_at(to);
            let moved = mouse::Event::CursorMoved { position: to };
            screen.simulate([moved, mouse::Event::ButtonReleased(mouse::Button::Left)].map(Event::Mouse));
        });
    }

    /// Searches for a variable, and takes the first that is found.
    pub fn pick(&mut self, words: &str) {
        self.type_in(crate::screen::sidebar::SEARCH_FIELD, words);
        let first_row = self.texts().into_iter().map(|text| text.1).find(|bounds| bounds.x < 100.0 && bounds.y > 110.0);
        self.click_at(first_row.expect("the search finds something").center());
    }
}
