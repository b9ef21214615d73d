//! `why` for every variable of the built-in city, beside a plain replay of the same term.

use oblong::analysis::Question;
use oblong::present::share_list::ShareLists;
use oblong::{City, Save, Term};

use super::{Outcome, ROUNDS, Run, ours};

/// Of the variables that took longest in one round, how many are timed again.
const SLOWEST: usize = 3;

pub fn sample() -> Outcome<Term> {
    Ok(Term::open(
        City::built_in()?,
        &Save::load(concat!(env!("CARGO_MANIFEST_DIR"), "/saves/finished.json"))?,
    ))
}

/// All that the command does, for the variable of this index.
pub fn answer(index: usize) -> Outcome<f64> {
    let term = sample()?;
    let question = Question::new(
        &term,
        term.city()
            .variables()
            .nth(index)
            .ok_or("there is no such variable")?,
    );
    let (lists, _) = ShareLists::with_answer(&question, question.shares(term.span())?, "it");
    Ok(lists.shares.mean)
}

pub fn measure() -> Outcome<()> {
    let city = City::built_in()?;
    let mut all = Vec::new();
    for (index, variable) in (0..).zip(city.variables()) {
        all.push((index, city.title(variable), ours("why", index, 2)?));
    }
    all.sort_by(|(.., a), (.., b)| b.seconds.total_cmp(&a.seconds));
    let most_memory = all
        .iter()
        .map(|(.., run)| run.megabytes)
        .fold(0.0, f64::max);
    let [longest, middle] = [0, all.len() / 2].map(|at| all[at].2.seconds * 1e3);
    println!(
        "{} variables, once each: median {middle:.0} ms, longest {longest:.0} ms, at most {most_memory:.0} MB",
        all.len()
    );
    println!(
        "The slowest beside a replay, as whole processes, median of {ROUNDS}. The aims are 6 times, and 150 MB more:"
    );
    for (index, title, _) in all.iter().take(SLOWEST) {
        for cores in [2, 1] {
            let rounds =
                (0..ROUNDS).map(|_| Ok([ours("replay", 0, cores)?, ours("why", *index, cores)?]));
            let rounds: Vec<[Run; 2]> = rounds.collect::<Outcome<_>>()?;
            let [replay, why] =
                [0, 1].map(|at| super::median(rounds.iter().map(|round| round[at]).collect()));
            let times = format!(
                "{:.0} ms against {:.0}",
                why.seconds * 1e3,
                replay.seconds * 1e3
            );
            let (ratio, more) = (why.seconds / replay.seconds, most_memory - replay.megabytes);
            println!(
                "  {title:50} on {cores}: {times}, {ratio:.1} times, at most {more:.0} MB more"
            );
        }
    }
    Ok(())
}
