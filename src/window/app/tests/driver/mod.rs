//! A user at a window that is not there.

mod launch;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use iced::advanced::clipboard;
use iced::advanced::mouse::Cursor;
use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::operation::{Operation, Outcome, black_box};
use iced::futures::{StreamExt, executor};
use iced::keyboard::key::{Named, NativeCode, Physical};
use iced::keyboard::{self, Key, Modifiers};
use iced::{Event, Point, Rectangle, Renderer, Size, Task, Theme, mouse, window};
use iced_test::runtime::user_interface::{Cache, UserInterface};
use iced_test::selector::{Candidate, Selector};
use iced_test::{runtime, simulator};
pub use launch::{fixture, frozen, frozen_city};
use oblong::model::City;
use tempfile::TempDir;

use crate::window::app::enlarging::{update, view};
use crate::window::app::{App, Message, hear};
use crate::window::context::Launch;
use crate::window::screen::Screen;
use crate::window::widget::{Gesture, rgba, theme_of};
use crate::window::workbench;
use crate::window::workbench::for_tests::{Action, SEARCH_FIELD, Workspace, workspace};

pub const SIZE: Size = Size::new(1280.0, 720.0);

pub struct Driver {
    pub app: App,
    /// Holds the data folder, and any file that a test makes.
    pub folder: Arc<TempDir>,
    pub clicks: usize,
    /// What the widgets remember from one moment to the next, such as the focus and how far a list
    /// is scrolled.
    widgets: RefCell<(Cache, Renderer)>,
    launch: Launch,
    /// Holds the file that says where the window was left.
    state: Arc<TempDir>,
}

type Interface<'a> = UserInterface<'a, Message, Theme, Renderer>;

impl Driver {
    pub fn workspace(&self) -> &Workspace {
        workspace(&self.app.workbench)
    }

    pub fn city(&self) -> &Arc<City> {
        &self.app.context.city
    }

    /// As a screen would.
    pub fn ask(&mut self, action: Action) {
        self.send(Message::Workbench(workbench::Message::Ask(action)));
    }

    pub fn gesture(&mut self, gesture: Gesture) {
        self.ask(Action::Time(gesture));
    }

    /// A path in the test's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn drop_file(&mut self, path: impl Into<PathBuf>) {
        self.hear(Event::Window(window::Event::FileDropped(path.into())));
    }

    /// Waits for a task, and for all that follows from it.
    pub fn finish(&mut self, task: Task<Message>) {
        let Some(mut actions) = runtime::task::into_stream(task) else {
            return;
        };
        while let Some(action) = executor::block_on(actions.next()) {
            match action {
                runtime::Action::Output(message) => self.send(message),
                runtime::Action::Widget(operation) => self.operate(operation),
                _ => {}
            }
        }
    }

    pub fn send(&mut self, message: Message) {
        let task = update(&mut self.app, message);
        self.finish(task);
    }

    pub fn hear(&mut self, event: Event) {
        self.send(hear(event, iced::event::Status::Ignored).expect("the window listens for this"));
    }

    fn on_screen<T>(&self, act: impl FnOnce(&mut Interface<'_>, &mut Renderer) -> T) -> T {
        let (cache, renderer) = &mut *self.widgets.borrow_mut();
        let mut interface = UserInterface::build(
            view(&self.app),
            self.app.context.room(),
            std::mem::take(cache),
            renderer,
        );
        let result = act(&mut interface, renderer);
        *cache = interface.into_cache();
        result
    }

    fn operate(&self, mut operation: Box<dyn Operation>) {
        self.on_screen(|interface, renderer| interface.operate(renderer, &mut *operation));
        if let Outcome::Chain(next) = operation.finish() {
            self.operate(next);
        }
    }

    /// As the window does: to the widgets first, and then to the app with what they made of it.
    fn feed(&mut self, events: impl IntoIterator<Item = Event>, mouse: Option<Point>) {
        for event in events {
            let (cursor, mut messages) = (
                mouse.map_or(Cursor::Unavailable, Cursor::Available),
                Vec::new(),
            );
            let (_, statuses) = self.on_screen(|interface, renderer| {
                interface.update(
                    std::slice::from_ref(&event),
                    cursor,
                    renderer,
                    &mut clipboard::Null,
                    &mut messages,
                )
            });
            for message in messages.into_iter().chain(hear(event, statuses[0])) {
                self.send(message);
            }
        }
    }

    fn redraw(&mut self) {
        self.feed(
            [Event::Window(window::Event::RedrawRequested(
                std::time::Instant::now(),
            ))],
            None,
        );
    }

    /// The window's pixels, as red, green, blue and alpha.
    pub fn screenshot(&mut self) -> Vec<u8> {
        self.redraw();
        let (theme, palette) = (theme_of(self.app.context.palette), self.app.context.palette);
        self.on_screen(|interface, renderer| {
            let redraw = [Event::Window(window::Event::RedrawRequested(
                std::time::Instant::now(),
            ))];
            interface.update(
                &redraw,
                Cursor::Unavailable,
                renderer,
                &mut clipboard::Null,
                &mut Vec::new(),
            );
            interface.draw(
                renderer,
                &theme,
                &Style {
                    text_color: rgba(palette.ink),
                },
                Cursor::Unavailable,
            );
            renderer.screenshot(
                Size::new(SIZE.width as u32, SIZE.height as u32),
                self.app.context.preferences.scale(),
                rgba(palette.paper),
            )
        })
    }

    fn search<T: Send + 'static>(
        &self,
        mut keep: impl FnMut(Candidate<'_>) -> Option<T> + Send,
    ) -> Vec<T> {
        let found = Arc::new(Mutex::new(Vec::new()));
        let sink = found.clone();
        let selector = move |candidate: Candidate<'_>| {
            sink.lock().unwrap().extend(keep(candidate));
            None::<()>
        };
        self.on_screen(|interface, renderer| {
            interface.operate(renderer, &mut black_box(&mut selector.find()))
        });
        std::mem::take(&mut found.lock().unwrap())
    }

    /// Every piece of text that can be seen, with where it is.
    pub fn texts(&self) -> Vec<(String, Rectangle)> {
        self.search(|candidate| match candidate {
            Candidate::Text {
                content,
                visible_bounds: Some(bounds),
                ..
            } => Some((content.to_owned(), bounds)),
            _ => None,
        })
    }

    /// The words on the control that has the focus, if it can be seen.
    pub fn focused(&self) -> Option<String> {
        let mut focus = None;
        // A control comes before its own words, and after those of a screen behind it.
        let words = self.search(|candidate| {
            match candidate {
                Candidate::Focusable {
                    state,
                    visible_bounds,
                    ..
                } if state.is_focused() => focus = focus.or(visible_bounds),
                Candidate::Text {
                    content,
                    visible_bounds: Some(bounds),
                    ..
                } if focus?.contains(bounds.center()) => return Some(content.to_owned()),
                _ => {}
            }
            None
        });
        focus.map(|_| words.join(" "))
    }

    /// The whole of the text that holds some words.
    #[track_caller]
    pub fn read(&self, words: &str) -> String {
        let bounds = self.find(words);
        self.texts()
            .into_iter()
            .rfind(|text| text.1 == bounds)
            .unwrap()
            .0
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    /// Where some words are: the last text that is exactly them, or else the last that holds them.
    #[track_caller]
    pub fn find(&self, words: &str) -> Rectangle {
        let texts = self.texts();
        let exact = texts.iter().rfind(|(text, _)| text == words);
        let found = exact.or_else(|| texts.iter().rfind(|(text, _)| text.contains(words)));
        let all: Vec<_> = texts.iter().map(|text| &text.0).collect();
        found
            .unwrap_or_else(|| panic!("\"{words}\" is not among {all:#?}"))
            .1
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words).center());
    }

    pub fn turn_wheel(&mut self, over: Point, pixels: f32) {
        let delta = mouse::ScrollDelta::Pixels { x: 0.0, y: pixels };
        self.feed(
            [Event::Mouse(mouse::Event::WheelScrolled { delta })],
            Some(over),
        );
    }

    /// Turns the wheel over the middle of the window until some words are well in view.
    #[track_caller]
    pub fn scroll_to(&mut self, words: &str) {
        let is_in_view =
            |user: &Driver| user.shows(words) && user.first(words).y < SIZE.height - 60.0;
        for _ in 0..60 {
            if !is_in_view(self) {
                let middle = Point::new(SIZE.width / 2.0, SIZE.height * 0.75);
                self.turn_wheel(middle, -100.0);
            }
        }
        self.find(words);
    }

    /// Scrolls down to some words, and clicks the first text that has them.
    #[track_caller]
    pub fn click_below(&mut self, words: &str) {
        self.scroll_to(words);
        self.click_first(words);
    }

    pub fn click_at(&mut self, point: Point) {
        self.clicks += 1;
        self.feed(simulator::click(), Some(point));
        self.redraw();
    }

    /// The first text that is exactly some words, where `find` takes the last.
    #[track_caller]
    pub fn first(&self, words: &str) -> Rectangle {
        self.texts()
            .into_iter()
            .find(|text| text.0 == words)
            .map_or_else(|| self.find(words), |text| text.1)
    }

    #[track_caller]
    pub fn click_first(&mut self, words: &str) {
        self.click_at(self.first(words).center());
    }

    #[track_caller]
    pub fn find_all(&self, all: &[&str]) {
        for words in all {
            self.find(words);
        }
    }

    /// Goes to each screen in turn, and checks that it is tidy.
    pub fn assert_every_screen_tidy(&mut self) {
        for screen in Screen::offered(self.city()) {
            self.click_first(screen.name());
            self.assert_tidy(screen.name());
        }
    }

    /// Goes to whatever *Find* lists first for some words.
    pub fn go_to(&mut self, words: &str) {
        self.press_letter("/");
        self.write(words);
        self.press(Named::Enter);
    }

    /// Gives a field the focus, empties it and types.
    pub fn type_in(&mut self, id: &'static str, words: &str) {
        use iced::widget::operation::{focus, select_all};
        self.finish(focus(id).chain(select_all(id)));
        self.feed(simulator::typewrite(words), None);
        self.operate(Box::new(
            iced::advanced::widget::operation::focusable::unfocus(),
        ));
    }

    /// Into whichever field has the focus.
    pub fn write(&mut self, words: &str) {
        self.feed(simulator::typewrite(words), None);
    }

    pub fn press(&mut self, key: impl Into<Key>) {
        self.press_with(key, Modifiers::empty());
    }

    pub fn press_with(&mut self, key: impl Into<Key>, modifiers: Modifiers) {
        let key = key.into();
        let pressed = keyboard::Event::KeyPressed {
            modified_key: key.clone(),
            key,
            physical_key: Physical::Unidentified(NativeCode::Unidentified),
            location: keyboard::Location::Standard,
            modifiers,
            text: None,
            repeat: false,
        };
        self.feed([Event::Keyboard(pressed)], None);
        self.redraw();
    }

    pub fn press_letter(&mut self, letter: &str) {
        self.press(Key::Character(letter.into()));
    }

    /// Presses Tab until the focus is on some words.
    #[track_caller]
    pub fn tab_to(&mut self, words: &str) {
        for _ in 0..150 {
            self.press(Named::Tab);
            if self
                .focused()
                .is_some_and(|focused| focused.contains(words))
            {
                return;
            }
        }
        panic!("Tab never reaches \"{words}\"");
    }

    pub fn hover(&mut self, position: Point) {
        self.feed(
            [Event::Mouse(mouse::Event::CursorMoved { position })],
            Some(position),
        );
    }

    pub fn hold_at(&mut self, point: Point) {
        self.feed(
            [Event::Mouse(mouse::Event::ButtonPressed(
                mouse::Button::Left,
            ))],
            Some(point),
        );
    }

    pub fn let_go(&mut self) {
        self.feed(
            [Event::Mouse(mouse::Event::ButtonReleased(
                mouse::Button::Left,
            ))],
            None,
        );
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.clicks += 1;
        self.hold_at(from);
        let moved = mouse::Event::CursorMoved { position: to };
        self.feed(
            [moved, mouse::Event::ButtonReleased(mouse::Button::Left)].map(Event::Mouse),
            Some(to),
        );
    }

    /// No two pieces of text overlap, and none leaves the window.
    #[track_caller]
    pub fn assert_tidy(&self, after: &str) {
        let texts: Vec<_> = self
            .texts()
            .into_iter()
            .filter(|text| !text.0.trim().is_empty())
            .collect();
        for (at, (words, bounds)) in texts.iter().enumerate() {
            let fits = bounds.x + bounds.width <= SIZE.width
                && bounds.y + bounds.height <= SIZE.height + 0.01;
            assert!(fits, "{words} after {after}");
            let overlap = texts[..at]
                .iter()
                .find(|other| other.1.shrink(1.5).intersects(&bounds.shrink(1.5)));
            assert_eq!(overlap, None, "{words} at {bounds:?} after {after}");
        }
    }

    /// Searches for a variable, and takes the first that is found.
    pub fn pick(&mut self, words: &str) {
        self.type_in(SEARCH_FIELD, words);
        let first_row = self
            .texts()
            .into_iter()
            .map(|text| text.1)
            .find(|bounds| bounds.x < 100.0 && bounds.y > 110.0);
        self.click_at(first_row.expect("the search finds something").center());
    }
}
