//! The pictures of `docs/tour.md`. Make them again with `cargo test --bin oblong tour --
//! --ignored`.

use iced::keyboard::key::Named;

use super::drawing::{an_epidemic, keys};
use super::driver::{Driver, SIZE, fixture};
use super::playing::{begin, run_to_news};
use crate::window::widget::as_png;
use crate::window::workbench::for_tests::{Action, Tune, work_out_whole_reviews};

fn photograph(user: &mut Driver, name: &str) {
    user.assert_tidy(name);
    let picture = as_png(
        &user.screenshot(),
        iced::Size::new(SIZE.width as u32, SIZE.height as u32),
    )
    .unwrap();
    std::fs::write(fixture(&format!("docs/tour/{name}.png")), picture).unwrap();
}

#[test]
#[ignore = "it writes into docs"]
fn take_the_pictures() {
    let mut user = Driver::first_launch();
    user.click_below("The Shades");
    user.click("Bad luck at Cockbill Street Pump");
    user.click("Heard of after");
    photograph(&mut user, "timelines");

    let mut user = Driver::first_launch();
    user.click("Loops");
    user.click_first("The unheard loop");
    photograph(&mut user, "loops");
    user.click("Events");
    user.click_first("Bridge failed");
    photograph(&mut user, "events");
    user.click("That week’s Times");
    photograph(&mut user, "times");
    user.press_letter("t");
    user.click("Start");
    photograph(&mut user, "start");

    let mut user = Driver::first_launch();
    user.click("Studies");
    user.click("Two games compared");
    user.tab_to("Nobody in the chair");
    user.press(Named::Enter);
    user.press(Named::Enter);
    photograph(&mut user, "studies");
    user.click("Tuning");
    let number = user
        .city()
        .number("strength of things left broken -> trust")
        .unwrap();
    user.ask(Action::Tune(Tune::Try(number, 0.9)));
    photograph(&mut user, "tuning");

    let mut user = Driver::first_launch();
    user.click("Start");
    user.click("Delay and overshoot");
    (0..5).for_each(|_| user.press(Named::PageDown));
    let from = user.find("Draw what you expect").center() + iced::Vector::new(-215.0, 265.0);
    user.hold_at(from);
    (0..40u8).map(f32::from).for_each(|step| {
        user.hover(from + iced::Vector::new(step * 11.0, -110.0 * (1.0 - 0.87f32.powf(step))))
    });
    user.let_go();
    user.press(Named::PageDown);
    photograph(&mut user, "lesson");

    let mut user = an_epidemic();
    keys(&mut user, "esc");
    user.click_first("infections");
    // In place of the test's own folder.
    user.app.context.notices.done = Some(String::new());
    photograph(&mut user, "draw");

    let mut user = begin(Driver::first_launch(), "434");
    run_to_news(&mut user);
    photograph(&mut user, "chair");

    work_out_whole_reviews();
    let mut user = Driver::first_launch();
    photograph(&mut user, "review");
    user.click_first("Try it");
    photograph(&mut user, "what-if");
}
