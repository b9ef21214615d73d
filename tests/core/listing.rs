//! What another program can read of a city, and of a fault.

use crate::tiny::{city, try_city};

#[test]
fn boxes_arrows_and_loops_are_listed_as_they_were_written() {
    let city = city(
        "district North
        box tub, kind=piles up, level=district, about=Water.
        box Tap, decided by=Palace
        box leak, kind=event\nevent leak, per year=1, mended after=1h
        tap -> tub, wait=delay, length=1d, loops=fill
        tub -> tap, direction=opposite, strength=0.5, wait=gradual, length=2h, loops=fill, page=back
        tub -> tap, direction=opposite, borrowed=back
        leak -> tub",
    );
    let boxes: Vec<_> = city
        .list_boxes()
        .map(|each| (each.name, each.kind, each.level, each.is_lever))
        .collect();
    assert_eq!(
        boxes,
        [
            ("leak", "event", "city", false),
            ("Tap", "settles", "city", true),
            ("tub", "piles up", "district", false)
        ]
    );
    assert_eq!(city.list_boxes().last().unwrap().about, "Water.");

    let arrows: Vec<_> = city.list_arrows().collect();
    let [leak, tap, back] = &arrows[..] else {
        panic!("{arrows:?}")
    };
    assert_eq!(
        (leak.wait, tap.wait, back.wait),
        (None, Some(("delay", 24.0)), Some(("gradual", 2.0)))
    );
    assert_eq!((back.cause, back.effect, back.page), ("tub", "Tap", "back"));
    assert_eq!(
        (back.is_opposite, back.strength, &back.loops[..]),
        (true, 0.5, &["fill"][..])
    );

    let loops: Vec<_> = city
        .list_loops()
        .map(|each| (each.name, each.boxes, each.is_reinforcing))
        .collect();
    assert_eq!(loops, [("fill", vec!["Tap", "tub"], Some(false))]);
}

#[test]
fn a_loop_whose_sign_depends_on_the_place_has_none_of_its_own() {
    let city = city(
        "district North\ndistrict South\nbox a, level=district, kind=piles up
        a -> a, to=North, loops=round\na -> a, to=South, direction=opposite, loops=round",
    );
    assert_eq!(city.list_loops().next().unwrap().is_reinforcing, None);
}

#[test]
fn a_fault_gives_its_file_and_line_where_it_has_them() {
    let error = try_city("box a\na -> b").unwrap_err();
    let fault = &error.faults()[0];
    assert_eq!(
        (fault.file(), fault.line()),
        (Some("diagrams/page.csv"), Some(2))
    );
    assert!(fault.message().starts_with("no box is called \"b\""));

    let error = city("box a").variable("b", None).unwrap_err();
    assert_eq!(
        (error.faults()[0].file(), error.faults()[0].line()),
        (None, None)
    );
}
