//! One term lived in two versions of the city, and what came of the difference.

use std::sync::Arc;

use oblong::analysis::{Dominance, VersionRun, city_changes, compare_versions, dominance};
use oblong::model::{Error, Span, VariableId};
use oblong::present::chart::{Timeline, before_and_after};
use oblong::present::figure::Palette;
use oblong::present::sentences::{city_change_in_words, version_effects_in_words};
use oblong::sim::{Save, Scenario, Term, Watch, save_to_relive};

use crate::window::jobs::{OnProgress, Query};
use crate::window::widget::Painted;
use crate::window::workbench::screen::leading::Leaders;
use crate::window::workbench::workspace::{Version, Workspace};

/// In variables times steps. Scoring the loops of a larger model would make its sliders lag.
const LARGEST_SCORED: usize = 2_000_000;

#[derive(Clone, PartialEq)]
pub struct LifeQuery {
    version: Version,
    /// The version that its changes are listed against.
    since: Option<Version>,
    save: Save,
}

pub struct Life {
    run: VersionRun,
    changes: Vec<String>,
    /// The decisions that this version cannot make, and whatever else its replay has to say.
    notes: Vec<String>,
    dominance: Option<Arc<Dominance>>,
}

type Lives = [Arc<Result<Life, Error>>; 2];

pub struct Comparison {
    lives: Lives,
    painted_for: (VariableId, Span, &'static Palette),
    pub headline: String,
    pub charts: Vec<Painted<Timeline>>,
    /// Under each chart, for a model that moves by its loops.
    pub leaders: Vec<Leaders>,
    /// Variables of the city in use, each with the change in its average, the largest first.
    pub moved: Vec<(VariableId, f64)>,
}

impl LifeQuery {
    pub fn new(version: Version, since: Option<Version>, term: &Term) -> LifeQuery {
        LifeQuery {
            version,
            since,
            save: save_to_relive(term),
        }
    }
}

impl Query for LifeQuery {
    type Answer = Arc<Result<Life, Error>>;
    const DOING: Option<&str> = Some("Replaying the term");
    const IS_LONG: bool = true;
    const RUNS_TO_ITS_END: bool = true;

    fn answer(&self, _: OnProgress) -> Option<Self::Answer> {
        let life = self.version.city().map(|city| {
            let scenario = Scenario::new(city.clone(), &self.save, None);
            let summary = scenario
                .live(&[self.save.seed], &Watch::daily(&city, city.variables()))
                .swap_remove(0);
            // What is refused only when its hour comes takes a whole replay to find, which a slider
            // cannot wait for.
            let mut save = self.save.clone();
            save.fingerprint = None;
            let is_other_files = self
                .since
                .as_ref()
                .is_some_and(|since| !Arc::ptr_eq(&since.base, &self.version.base));
            let mut notes = if is_other_files {
                Term::open(city.clone(), &save).notes()
            } else {
                scenario.skipped().to_vec()
            };
            notes.retain(|note| Some(note.as_str()) != city.notice());
            let since = self
                .since
                .iter()
                .flat_map(|since| city_changes(&since.base, &city));
            let changes = since.map(|change| city_change_in_words(&change)).collect();
            let size = city.variables().len() * city.whole_span().hours() as usize;
            let is_scored = city.moves_by_its_loops() && size <= LARGEST_SCORED;
            Life {
                dominance: is_scored.then(|| Arc::new(dominance(&Term::open(city.clone(), &save)))),
                run: VersionRun { city, summary },
                changes,
                notes,
            }
        });
        Some(Arc::new(life))
    }
}

impl Comparison {
    pub fn is_of(&self, lives: &Lives, workspace: &Workspace) -> bool {
        self.lives
            .iter()
            .zip(lives)
            .all(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
            && self.painted_for
                == (
                    workspace.selection.variable,
                    workspace.selection.zoom,
                    workspace.palette,
                )
    }

    pub fn changes(&self) -> &[String] {
        self.lives[1]
            .as_ref()
            .as_ref()
            .map_or(&[], |life| &life.changes)
    }

    pub fn notes(&self) -> &[String] {
        (*self.lives[1]).as_ref().map_or(&[], |life| &life.notes)
    }

    pub fn new(lives: Lives, workspace: &Workspace) -> Comparison {
        let (city, variable) = (workspace.city(), workspace.selection.variable);
        let painted_for = (variable, workspace.selection.zoom, workspace.palette);
        let (before, after) = match (&*lives[0], &*lives[1]) {
            (Ok(before), Ok(after)) => (&before.run, &after.run),
            (Err(error), _) | (_, Err(error)) => {
                return Comparison {
                    headline: error.to_string(),
                    charts: vec![],
                    leaders: vec![],
                    moved: vec![],
                    painted_for,
                    lives,
                };
            }
        };
        let effects = compare_versions([before, after], city, variable);
        let is_changed = workspace.versions.latest_change(city).is_some();
        let headline = match is_changed {
            true => version_effects_in_words(city, variable, &effects),
            false => {
                city.manner().pick("Change a number, and see the same term with the same luck and the same decisions.", "Move a slider, and the model is run again.").to_owned()
            }
        };
        let charts = before_and_after([before, after], is_changed, &workspace.chart_inputs());
        let charts = charts.into_iter().map(Painted::new).collect();
        let leaders = lives.iter().filter_map(|life| {
            let Life { run, dominance, .. } = life.as_ref().as_ref().ok()?;
            Some(Leaders::renewed(
                None,
                dominance.as_ref()?,
                &run.city,
                None,
                workspace,
            ))
        });
        Comparison {
            leaders: leaders.collect(),
            headline,
            charts,
            moved: effects.moved,
            painted_for,
            lives,
        }
    }
}
