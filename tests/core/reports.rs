//! `oblong report`, read as a browser would.

use crate::commands::oblong;
use crate::tiny::folder;

#[test]
fn a_report_is_one_file_with_the_summary_both_accounts_the_loops_the_decisions_and_the_comparison()
{
    let city = folder(
        "city, term=10d
        box tap, decided by=Palace
        box tub, kind=piles up, pace=1d, checked=3d
        box drain
        tap -> tub
        tub -> tub, direction=opposite
        tub -> drain, loops=plughole
        drain -> tub, direction=opposite, loops=plughole",
    );
    let path = |name: &str| city.path().join(name).display().to_string();
    let run =
        |arguments: &[&str]| oblong(&[arguments, &["--city", &path("")]].concat()).succeeded();
    run(&["run", "--seed", "1", "-o", &path("none.json")]);
    run(&[
        "branch",
        &path("none.json"),
        "--add",
        "tap=1.4",
        "--at",
        "0",
        "-o",
        &path("running.json"),
    ]);
    run(&[
        "report",
        &path("running.json"),
        &path("none.json"),
        "-o",
        &path("report.html"),
    ]);
    let page = std::fs::read_to_string(path("report.html")).unwrap();
    for words in [
        "<h1>Tap raised to 140% of normal</h1>",
        "Tub rose from 1.00 to 1.20 over the term. The rise came most from your higher tap (+0.20).",
        // The tub nears 0.2 with a time constant of half a day in ten, so its hourly mean is 0.2 ×
        // 0.95.
        "It was pushed up most by your higher tap (+0.19).",
        ">As reported</text>",
        "<figcaption>The plughole loop</figcaption>",
        // With no drain it nears 0.4, and is short of that by 0.36, 0.36² … of it at the ends of
        // its days.
        "it would have averaged 1.38, which is 0.18 higher.",
        "Changed: tap up 0.40, tub up 0.20",
        "Beside “None”",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(
        ["<script", "<link", "src=", "href=", "url("]
            .iter()
            .all(|outside| !page.contains(outside))
    );
}
