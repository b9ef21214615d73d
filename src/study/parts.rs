//! A survey as a file, so that a study can be shared out among machines and put together again.

use std::path::Path;

use super::survey::{Played, Survey};
use crate::model::Error;
use crate::model::input::{Origin, decode, plain_json};
use crate::model::words::listed;
use crate::store::disk::{read_file, replace_file};

pub const FORMAT: u32 = 1;

impl Survey {
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let text = serde_json::to_string(self).map_err(|error| Error::new(error.to_string()))?;
        replace_file(path, (text + "\n").as_bytes())
    }

    pub fn load(path: &Path) -> Result<Survey, Error> {
        let bytes = read_file(path).map_err(|message| Origin::file(path.display()).fault(message))?;
        Survey::from_json(&path.display().to_string(), &decode(&bytes))
    }

    pub fn from_json(file: &str, text: &str) -> Result<Survey, Error> {
        #[derive(serde::Deserialize)]
        struct Dated {
            format: u32,
        }
        const REMEDY: &str = "Make it again with `oblong study -o`.";
        let (origin, text) = (Origin::file(file), plain_json(text));
        if serde_json::from_str(&text).is_ok_and(|Dated { format }| format > FORMAT) {
            return Err(origin.fault("this part is from a later Oblong. Merge it with that one.").into());
        }
        let survey: Survey = serde_json::from_str(&text).map_err(|error| {
            Origin::line(file, error.line()).fault(format!("this is no part of a study ({error}). {REMEDY}"))
        })?;
        let is_whole = matches!((survey.games.len(), survey.tallies.len()), (1, 1) | (2, 3))
            && survey.seeds.iter().all(|[first, last]| first <= last)
            && survey.seeds.windows(2).all(|pair| pair[0][1] < pair[1][0])
            && (0..survey.games.len()).all(|game| {
                survey.endings(game).try_fold(0, |sum: u64, each| sum.checked_add(each.1)) == Some(survey.terms())
            });
        if is_whole {
            Ok(survey)
        } else {
            Err(origin.fault(format!("this part's seeds and counts do not agree. {REMEDY}")).into())
        }
    }

    /// The very survey that one run over all the parts' seeds would give. Only one part is held at a time.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Survey, Error> {
        let (first, rest) = paths.split_first().ok_or_else(|| Error::new("there is no part to merge. Name some."))?;
        let mut whole = Survey::load(first.as_ref())?;
        let mut owners: Vec<([u64; 2], &Path)> = whole.seeds.iter().map(|&seeds| (seeds, first.as_ref())).collect();
        for path in rest.iter().map(AsRef::as_ref) {
            let (part, origin) = (Survey::load(path)?, Origin::file(path.display()));
            if let Some(how) = whole.unlikeness(&part) {
                let message = format!(
                    "this part differs from {} in {how}. Leave it out, or make it again.",
                    first.as_ref().display()
                );
                return Err(origin.fault(message).into());
            }
            for &[from, to] in &part.seeds {
                if let Some(([low, high], other)) = owners.iter().find(|([low, high], _)| from <= *high && *low <= to) {
                    let shared = seeds_in_words(&[[from.max(*low), to.min(*high)]]);
                    return Err(origin
                        .fault(format!("{} has {shared} too. Leave one of them out.", other.display()))
                        .into());
                }
                owners.push(([from, to], path));
            }
            for (ours, theirs) in whole.tallies.iter_mut().flatten().zip(part.tallies.iter().flatten()) {
                ours.1.merge(&theirs.1);
            }
        }
        whole.seeds = owners.into_iter().map(|each| each.0).collect();
        whole.seeds.sort_unstable();
        whole.seeds.dedup_by(|next, last| {
            let touches = last[1] + 1 == next[0];
            last[1] = if touches { next[1] } else { last[1] };
            touches
        });
        Ok(whole)
    }

    /// The seeds between its first and its last that it lacks.
    pub fn gaps(&self) -> Vec<[u64; 2]> {
        self.seeds.windows(2).map(|pair| [pair[0][1] + 1, pair[1][0] - 1]).collect()
    }

    fn unlikeness(&self, other: &Survey) -> Option<&'static str> {
        let any =
            |differs: fn(&Played, &Played) -> bool| self.games.iter().zip(&other.games).any(|(a, b)| differs(a, b));
        let topics = |survey| Survey::tallied(survey).map(|each| &each.0);
        let ways = [
            (self.games.len() != other.games.len(), "whether two games are compared"),
            (any(|a, b| a.fingerprint != b.fingerprint), "its city"),
            (any(|a, b| a.settings != b.settings), "its settings"),
            (any(|a, b| a.policy != b.policy), "its policy"),
            (!topics(self).eq(topics(other)), "which variables it follows"),
        ];
        ways.into_iter().find(|way| way.0).map(|way| way.1)
    }

    fn tallied(&self) -> impl Iterator<Item = &(super::survey::Topic, super::Distribution)> {
        self.tallies.iter().flatten()
    }
}

/// "seed 4", "seeds 1 to 20 and 31 to 40".
pub fn seeds_in_words(seeds: &[[u64; 2]]) -> String {
    let range =
        |&[first, last]: &[u64; 2]| if first == last { first.to_string() } else { format!("{first} to {last}") };
    let noun = if matches!(seeds, [[first, last]] if first == last) { "seed" } else { "seeds" };
    format!("{noun} {}", listed(seeds.iter().map(range), "and"))
}

/// In strings, as a save's is, since many readers of JSON lose the last digits of a large number.
pub(super) mod seeds {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(seeds: &[[u64; 2]], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(seeds.iter().map(|range| range.map(|seed| seed.to_string())))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<[u64; 2]>, D::Error> {
        let read = |seed: &String| seed.parse().map_err(de::Error::custom);
        Vec::<[String; 2]>::deserialize(from)?.iter().map(|[first, last]| Ok([read(first)?, read(last)?])).collect()
    }
}
