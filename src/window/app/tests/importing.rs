//! A diagram from another tool, in the window.

use oblong::store::library::SaveSource;

use super::driver::Driver;
use crate::window::screen::Screen;

#[test]
fn a_dropped_diagram_opens_with_its_loop_turning_and_every_screen_is_whole() {
    let mut user = Driver::first_launch();
    let file = user.path("pond.loopy");
    std::fs::write(
        &file,
        r#"[[[1,100,200,0,"herons",0],[2,500,200,0,"fish",1]],[[2,1,90,1,0],[1,2,90,-1,0]],[],2]"#,
    )
    .unwrap();
    user.drop_file(file);
    assert_eq!(
        (user.workspace().city().name(), user.workspace().screen()),
        ("pond", Screen::Loops)
    );
    user.find("structure, and not its equations");
    assert!(user.path("data/cities/pond/assumed.txt").exists());
    user.click("Dismiss");
    assert!(user.first("Herons").x + 200.0 < user.first("Fish").x);
    user.assert_every_screen_tidy();
    user.click_first("Start");
    user.click("The built-in city");
    assert_eq!(
        user.workspace().in_pane(0).source,
        Some(SaveSource::Sample("finished.json".into()))
    );
}
