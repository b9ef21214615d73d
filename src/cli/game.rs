//! The flags that `run`, `study` and `fit` share: what kind of game, and who is in the chair.

use std::path::PathBuf;
use std::sync::Arc;

use oblong::model::input::key;
use oblong::model::{City, Error};
use oblong::study::Study;

#[derive(Debug, clap::Args)]
#[group(id = "Game")]
pub struct GameFlags {
    /// What comes from outside the city [default: the city's]
    #[arg(long, value_name = "T")]
    trigger: Option<String>,

    /// A box that starts away from normal; may be given again, or as "none" [default: the city's]
    #[arg(long, value_name = "S")]
    stressor: Vec<String>,

    /// A scripted Patrician from the city's policies [default: nobody]
    #[arg(long, value_name = "P")]
    policy: Option<String>,
}

impl GameFlags {
    pub fn is_given(&self) -> bool {
        self.trigger.is_some() || !self.stressor.is_empty() || self.policy.is_some()
    }

    pub fn study(&self, city: Arc<City>) -> Result<Study, Error> {
        let stressors = Some(&self.stressor[..]).filter(|names| !names.is_empty());
        let policy = self
            .policy
            .as_deref()
            .filter(|name| key(name) != "nobody" || city.policy(name).is_ok());
        Study::named(city, self.trigger.as_deref(), stressors, policy)
    }
}

/// A second game, which is the first but for these.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A second game, on the same seeds")]
pub struct Against {
    /// Another version of the city: its folder, or "built-in"
    #[arg(long, value_name = "DIR")]
    against_city: Option<PathBuf>,

    /// Another trigger
    #[arg(long, value_name = "T")]
    against_trigger: Option<String>,

    /// Other stressors; may be given again, or as "none"
    #[arg(long, value_name = "S")]
    against_stressor: Vec<String>,

    /// Another policy, or "nobody"
    #[arg(long, value_name = "P")]
    against_policy: Option<String>,
}

impl Against {
    /// None if nothing is to be compared.
    pub fn study(&self, first: &GameFlags, city: Arc<City>) -> Result<Option<Study>, Error> {
        let Against {
            against_city,
            against_trigger: trigger,
            against_stressor: stressor,
            against_policy: policy,
        } = self;
        if against_city.is_none() && trigger.is_none() && stressor.is_empty() && policy.is_none() {
            return Ok(None);
        }
        let game = GameFlags {
            trigger: trigger.clone().or(first.trigger.clone()),
            stressor: if stressor.is_empty() {
                &first.stressor
            } else {
                stressor
            }
            .clone(),
            policy: policy.clone().or(first.policy.clone()),
        };
        let load = |folder: &PathBuf| {
            super::load_city(
                Some(folder.as_path())
                    .filter(|folder| folder.is_dir() || folder.as_os_str() != "built-in"),
            )
        };
        game.study(against_city.as_ref().map_or(Ok(city), load)?)
            .map(Some)
    }
}
