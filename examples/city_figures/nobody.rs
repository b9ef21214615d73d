//! The city left to itself, on default settings.

use oblong::Term;
use oblong::internal::{Kind, WEEK};

use crate::{Bench, Outcome, endings_in_words, mean, on_day_one, percent, quantile};

struct Measured {
    ending: String,
    trust_gap: f64,
    /// Hours, on Nap Hill and in the Shades.
    to_notice: [Vec<f64>; 2],
    news: f64,
    heard_late: f64,
    unheard: f64,
}

fn measure(term: &Term) -> Measured {
    let failures = || term.failures().filter(|each| term.span().contains(each.began));
    let to_notice = |district| {
        let pump = term.city().variable("pump stopped", Some(district)).ok();
        failures()
            .filter(|each| Some(each.variable) == pump)
            .filter_map(|each| Some(f64::from(each.noticed? - each.began)))
            .collect()
    };
    Measured {
        ending: term.ending().unwrap_or_default().to_owned(),
        trust_gap: on_day_one(term, "trust", Some("Nap Hill")) - on_day_one(term, "trust", Some("the Shades")),
        to_notice: ["Nap Hill", "the Shades"].map(to_notice),
        news: term.knowledge().news().len() as f64,
        heard_late: failures().filter(|each| each.noticed.is_some_and(|noticed| noticed - each.began >= WEEK)).count()
            as f64,
        unheard: failures().filter(|each| each.noticed.is_none() && each.mended.is_some()).count() as f64,
    }
}

pub fn figures(bench: &Bench) -> Outcome {
    let terms = bench.study(None, None, None)?.measure(bench.seeds.clone(), measure);
    let gaps = || terms.iter().map(|term| term.trust_gap);
    println!(
        "Trust on day one is lower in the Shades on {:.1}% of seeds, by {:.2} on average",
        percent(gaps().map(|gap| gap > 0.0)),
        mean(gaps())
    );
    let [hill, shades] =
        [0, 1].map(|at| quantile(terms.iter().flat_map(|term| term.to_notice[at].iter().copied()), 0.5));
    println!("Median time to notice a stopped pump: {hill} hours on Nap Hill, {:.1} days in the Shades", shades / 24.0);
    println!(
        "Endings: {}",
        endings_in_words(&bench.city, &terms.iter().map(|term| term.ending.as_str()).collect::<Vec<_>>())
    );
    let news = |share| quantile(terms.iter().filter(|term| term.ending == "served").map(|term| term.news), share);
    println!("News in a served term: least {}, median {}, most {}", news(0.0), news(0.5), news(1.0));
    let median = |of: fn(&Measured) -> f64| quantile(terms.iter().map(of), 0.5);
    println!(
        "The median term has {} failures heard of a week late, and {} that ended unheard",
        median(|term| term.heard_late),
        median(|term| term.unheard)
    );
    Ok(())
}

/// Counted at the ends of days.
pub fn limits(bench: &Bench) -> Outcome {
    let city = &bench.city;
    let variables: Vec<_> = city.variables().filter(|&each| city.box_of(each).kind != Kind::Event).collect();
    let shares = bench.study(None, None, None)?.measure(bench.seeds.clone(), |term| {
        let share = |&variable| {
            let limits = [city.box_of(variable).floor, city.box_of(variable).ceiling];
            percent(term.daily(variable, term.span()).iter().map(|sample| limits.contains(&sample.actual)))
        };
        variables.iter().map(share).collect::<Vec<f64>>()
    });
    let of = |at: usize| shares.iter().map(move |term| term[at]);
    let (levers, mut others): (Vec<usize>, Vec<usize>) =
        (0..variables.len()).partition(|&at| city.box_of(variables[at]).is_lever());
    println!(
        "{} of the {} variables that the Palace decides rest at their floor",
        levers.iter().filter(|&&at| mean(of(at)) > 20.0).count(),
        levers.len()
    );
    others.sort_by(|&a, &b| mean(of(b)).total_cmp(&mean(of(a))));
    for at in others.into_iter().take(6) {
        let over = percent(of(at).map(|share| share > 20.0));
        println!(
            "{}: at a limit for {:.1}% of the mean term, and for over a fifth in {over:.1}% of terms",
            city.title(variables[at]),
            mean(of(at))
        );
    }
    Ok(())
}
