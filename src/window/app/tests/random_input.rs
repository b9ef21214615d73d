//! Keys, clicks and drags in no sensible order, with background work arriving late.

use iced::keyboard::key::Named;
use iced::keyboard::{Key, Modifiers};
use iced::{Point, Task};
use oblong::model::Hour;
use oblong::sim::Save;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::driver::{Driver, SIZE, fixture};
use crate::window::app::Message;
use crate::window::dialog::Dialog;
use crate::window::keys;
use crate::window::workbench::for_tests::is_editing;

const LETTERS: &str = "rgf12+-z0bvas[]xcnnut,...pleek";
const NAMED: [Named; 11] = [
    Named::Space,
    Named::Tab,
    Named::F3,
    Named::ArrowUp,
    Named::ArrowDown,
    Named::ArrowLeft,
    Named::ArrowRight,
    Named::Enter,
    Named::Enter,
    Named::Escape,
    Named::Delete,
];

fn act_at_random(mut user: Driver, seed: u64) {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: usize| dice.next_u32() as usize % limit;
    let mut late: Vec<Task<Message>> = Vec::new();
    for _ in 0..260 {
        // Under the top bar, whose Open leads to the system's own dialog.
        let [from, to] = [(); 2].map(|()| {
            Point::new(
                below(SIZE.width as usize) as f32,
                50.0 + below(SIZE.height as usize - 50) as f32,
            )
        });
        let modifiers = [Modifiers::SHIFT, Modifiers::ALT]
            .get(below(8))
            .copied()
            .unwrap_or_default();
        let key = match below(3) {
            0 => Key::Named(NAMED[below(NAMED.len())]),
            _ => Key::Character(LETTERS[below(LETTERS.len())..][..1].into()),
        };
        // The system's own dialog cannot be driven from here.
        user.app
            .dialog
            .take_if(|dialog| matches!(dialog, Dialog::Open(_)));
        match below(12) {
            0 => user.click_at(from),
            1 => user.drag(from, to),
            2 => user.hover(from),
            3 | 4 if !late.is_empty() => user.finish(late.remove(below(late.len()))),
            _ => late.extend(
                keys::command(&key, modifiers)
                    .map(|key| user.app.update(Message::Key(key)))
                    .filter(|task| task.units() > 0),
            ),
        }
        let workspace = user.workspace();
        assert_eq!(
            workspace.selection.zoom.within(workspace.lived()),
            workspace.selection.zoom
        );
        assert!(
            workspace.terms.draft().is_none() || is_editing(&user.app.workbench),
            "a draft outlived its editor"
        );
        assert!(user.shows("Timelines"));
    }
}

#[test]
fn no_order_of_doing_things_breaks_the_window() {
    for (seed, city) in [
        (1, "waits"),
        (2, "places"),
        (3, "pressing"),
        (4, "two-streets"),
    ] {
        let whole = Save::load(fixture(&format!("tests/cities/{city}/save.json")))
            .unwrap_or(Save::new(1, Hour(9000)));
        let saves = [
            ("0.json", whole),
            ("1.json", Save::new(1, Hour(0))),
            ("2.json", Save::new(2, Hour(31))),
        ];
        act_at_random(Driver::with_saves(city, saves).on_timelines(), seed);
    }
}
