//! `oblong report`, read as a browser would.
#![cfg(feature = "window")]

use crate::commands::oblong;
use crate::tiny::folder;

#[test]
fn a_report_is_one_file_with_the_summary_both_accounts_the_loops_the_decisions_and_the_comparison() {
    let city = folder(
        "city, term=10d
        box tap, decided by=Palace
        box tub, kind=piles up, pace=1d, checked=3d
        box drain
        tap -> tub
        tub -> drain, loops=plughole
        drain -> tub, direction=opposite, loops=plughole",
    );
    let path = |name: &str| city.path().join(name).display().to_string();
    let run = |arguments: &[&str]| oblong(&[arguments, &["--city", &path("")]].concat()).succeeded();
    run(&["run", "--seed", "1", "-o", &path("none.json")]);
    run(&["branch", &path("none.json"), "--add", "tap=1.2", "--at", "0", "-o", &path("running.json")]);
    run(&["report", &path("running.json"), &path("none.json"), "-o", &path("report.html")]);
    let page = std::fs::read_to_string(path("report.html")).unwrap();
    for words in [
        "<h1>Tap set to 1.20</h1>",
        "Tub rose from 1.00 to 1.20",
        ">As reported</text>",
        "<figcaption>The plughole loop</figcaption>",
        // With no drain the tub ends its days at 1.2, 1.4 … 3.0.
        "<td class=\"figure\">1.19</td><td class=\"figure\">2.10</td>",
        "Changed: tap up 0.20, tub up 0.19",
        "Beside “None”",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(["<script", "<link", "src=", "href=", "url("].iter().all(|outside| !page.contains(outside)));
}
