//! SHA-256 over what a city means.
//!
//! Saves find their city by this, so the text that is hashed must never change for a city that exists: a new rule
//! adds lines only where a city uses it. Prose, page names, letter case and order have no part in it.

use sha2::{Digest, Sha256};

use super::arrows::{Side, Wait};
use super::boxes::Kind;
use super::config::Checked;
use super::{BoxId, City, Condition, PlaceId, Purpose, Role};

pub fn of(city: &City) -> String {
    let mut hash = Sha256::new();
    let mut line = |fields: &[&dyn ToString]| {
        hash.update(fields.iter().map(|field| field.to_string()).collect::<Vec<_>>().join("\t") + "\n");
    };
    let place = |id: Option<PlaceId>| id.map_or("", |id| city[id].name.key());

    line(&[&"city", &city.config.term, &city.config.run_in]);
    for each in &city.places {
        let [wealth, people, loudness] = &each.traits;
        line(&[
            &"place",
            &each.name.key(),
            &each.level.key(),
            &place(each.district),
            &each.luck_key,
            wealth,
            people,
            loudness,
        ]);
    }
    for each in &city.boxes {
        let kind = match each.kind {
            Kind::Settles => "settles",
            Kind::Pile => "pile",
            Kind::Event => "event",
        };
        let checked = match each.checked {
            Checked::Never => 0,
            Checked::Every(hours) => hours,
        };
        line(&[&"box", &each.name.key(), &each.level.key(), &kind, &each.is_lever(), &checked]);
        line(&[&each.start, &each.floor, &each.ceiling, &each.pace]);
        if let Some(event) = &each.event {
            line(&[
                &each.luck_key,
                &event.per_year,
                &event.noticed_after,
                &event.mended_after,
                &event.ends_after.unwrap_or(0),
            ]);
        }
    }
    for arrow in &city.arrows {
        let when = arrow.when.map_or("", |side| if side == Side::Above { "above" } else { "below" });
        let sets = arrow.sets.map_or("", |sets| sets.key());
        let weight: Vec<String> = arrow.weight.iter().map(usize::to_string).collect();
        let loops: Vec<&str> = arrow.loops.iter().map(|&id| city[id].name.key()).collect();
        line(&[
            &"arrow",
            &city[arrow.cause].name.key(),
            &city[arrow.effect].name.key(),
            &arrow.opposite,
            &arrow.strength,
        ]);
        line(&[&matches!(arrow.wait, Wait::Gradual(_)), &arrow.wait.hours(), &when, &arrow.reads_reported, &sets]);
        line(&[&place(arrow.from), &place(arrow.to), &weight.join("|"), &loops.join("|")]);
    }
    let mut rules = rule_lines(city);
    rules.sort();
    rules.iter().for_each(|rule| line(&[rule]));
    format!("{:x}", hash.finalize())
}

/// Policies are left out: a save holds the decisions that they made.
fn rule_lines(city: &City) -> Vec<String> {
    let rules = &city.rules;
    let name = |id: BoxId| city[id].name.key();
    let maybe = |id: Option<BoxId>| id.map_or("", name);
    let place = |id: Option<PlaceId>| id.map_or("", |id| city[id].name.key());
    let when = |when: &Condition| {
        format!("{} {} {}", name(when.of), if when.side == Side::Above { ">" } else { "<" }, when.line)
    };
    let mut lines: Vec<String> =
        city.config.attention.iter().map(|attention| format!("attention\t{attention}")).collect();
    for (id, event) in city.box_ids().filter_map(|id| Some((id, city[id].event.as_ref()?))) {
        match event.role {
            Role::Season(season) => lines.push(format!("season\t{}\t{season}", name(id))),
            Role::Incident => lines.push(format!("incident\t{}", name(id))),
            Role::Failure | Role::Outside | Role::Works => {}
        }
        if event.holds != 1.0 || event.proved_after.is_some() {
            lines.push(format!("repair\t{}\t{}\t{}", name(id), event.holds, event.proved_after.unwrap_or(0)));
        }
    }
    lines.extend(
        city.arrows.iter().enumerate().filter_map(|(at, arrow)| Some(format!("on\t{at}\t{}", arrow.on?.key()))),
    );
    for each in &rules.triggers {
        lines.extend(
            each.per_year
                .iter()
                .map(|&(id, rate)| format!("trigger\t{}\t{}\t{}\t{rate}", each.name.key(), each.is_default, name(id))),
        );
    }
    for each in &rules.stressors {
        let value = |&(id, at, value)| {
            format!("stressor\t{}\t{}\t{}\t{}\t{value}", each.name.key(), each.is_default, name(id), place(at))
        };
        lines.extend(each.values.iter().map(value));
    }
    for (&id, remedy) in &rules.remedies {
        let purpose = match remedy.purpose {
            Purpose::Plain => String::new(),
            Purpose::Inquiry { finds, helped_by } => format!("finds {finds} {}", maybe(helped_by)),
            Purpose::Statement { claims } => format!("claims {}", city[claims].name.key()),
        };
        let steps: Vec<String> =
            remedy.steps.iter().map(|step| format!("{} {}", step.hours, maybe(step.event))).collect();
        lines.push(format!("remedy\t{}\t{}\t{purpose}\t{}", name(id), remedy.attention, steps.join("\t")));
    }
    lines.extend(
        rules.frames.iter().map(|each| format!("frame\t{}\t{}\t{}", each.name.key(), each.cost, each.is_default)),
    );
    lines.extend(rules.causes.iter().map(|(&id, &frame)| format!("cause\t{}\t{}", name(id), city[frame].name.key())));
    for each in &rules.assumptions {
        let all: Vec<String> = each.when.iter().map(when).collect();
        lines.push(format!(
            "assumption\t{}\t{}\t{}\t{}",
            city[each.frame].name.key(),
            maybe(each.event),
            each.unmended_after,
            all.join("\t")
        ));
    }
    for each in &rules.sources {
        let places: Vec<&str> = each.places.iter().map(|&id| place(Some(id))).collect();
        let (name, places) = (each.name.key(), places.join("\t"));
        lines.push(format!(
            "source\t{name}\t{}\t{}\t{}\t{}\t{places}",
            each.reliability, each.share, each.after, each.before
        ));
    }
    for each in &rules.headlines {
        lines.push(format!(
            "headline\t{}\t{}\t{}\t{}",
            when(&each.when),
            place(each.place),
            each.sustained,
            each.again_after
        ));
    }
    for each in &rules.endings {
        lines.extend(
            each.ways.iter().map(|(line, at, hours)| {
                format!("ending\t{}\t{}\t{}\t{hours}", each.name.key(), when(line), place(*at))
            }),
        );
    }
    lines
}
