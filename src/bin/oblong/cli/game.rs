//! The flags that `run` and `study` share: what kind of game, and who is in the chair.

use std::sync::Arc;

use oblong::{City, Error, Settings, Study};

#[derive(Debug, clap::Args)]
pub struct Game {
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

impl Game {
    pub fn study(&self, city: Arc<City>) -> Result<Study, Error> {
        let stressors: Vec<&str> = self.stressor.iter().map(String::as_str).collect();
        let settings = Settings::new(&city, self.trigger.as_deref(), (!stressors.is_empty()).then_some(&stressors))?;
        Study::new(city, settings, self.policy.as_deref())
    }
}
