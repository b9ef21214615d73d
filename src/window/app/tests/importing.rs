//! A diagram from another tool, in the window.

use super::driver::Driver;
use crate::window::screen::Screen;

#[test]
fn a_dropped_diagram_opens_with_its_loop_turning_and_every_screen_is_whole() {
    let mut user = Driver::first_launch();
    let file = user.folder.path().join("pond.loopy");
    std::fs::write(&file, r#"[[[1,100,200,0,"herons",0],[2,500,200,0,"fish",1]],[[2,1,90,1,0],[1,2,90,-1,0]],[],2]"#)
        .unwrap();
    user.drop_file(file);
    assert_eq!((user.workspace().city().name(), user.workspace().screen()), ("pond", Screen::Loops));
    user.find("structure, and not its equations");
    assert!(user.folder.path().join("data/cities/pond/assumed.txt").exists());
    user.click("Dismiss");
    let box_at = |name: &str| user.texts().into_iter().find(|text| text.0 == name).unwrap().1;
    assert!(box_at("Herons").x + 200.0 < box_at("Fish").x);
    for screen in Screen::ALL {
        user.click_first(screen.name());
        user.assert_tidy(screen.name());
    }
    user.click_first("Start");
    user.click("The built-in city");
    assert_eq!(user.workspace().in_pane(0).name, "Chasing the headlines");
}
