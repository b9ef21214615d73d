//! The assignment that a save belongs to. It changes no replay, and goes with a term into all of its
//! branches.

use serde::{Deserialize, Serialize};

use super::Save;

const KEY: &str = "assignment";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub brief: String,
    /// Who handed it in, once somebody has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
}

impl Assignment {
    /// In characters.
    pub const LONGEST_NAME: usize = 120;
    pub const LONGEST_BRIEF: usize = 20_000;

    /// Why it cannot be written to a file, if it cannot.
    pub fn problem(&self) -> Option<String> {
        let parts = [
            ("title", Some(&self.title), Self::LONGEST_NAME),
            ("student’s name", self.student.as_ref(), Self::LONGEST_NAME),
            (
                "brief",
                Some(&self.brief).filter(|it| !it.trim().is_empty()),
                Self::LONGEST_BRIEF,
            ),
        ];
        parts
            .into_iter()
            .find_map(|(part, text, longest)| match text?.trim().chars().count() {
                0 => Some(format!("the {part} is blank. Write one.")),
                count if count > longest => Some(format!(
                    "the {part} is over {longest} characters long. Shorten it."
                )),
                _ => None,
            })
    }
}

#[doc(hidden)]
impl Save {
    pub fn assignment(&self) -> Option<Assignment> {
        self.read_assignment().ok()?
    }

    pub fn set_assignment(&mut self, assignment: &Assignment) {
        self.extra
            .insert(KEY.to_owned(), serde_json::json!(assignment));
    }

    /// Whether it is the file that a teacher gives out, and not somebody's work on it.
    pub fn is_an_assignment(&self) -> bool {
        let is_unplayed = self.checksum.is_none() && self.change_count() == 0;
        is_unplayed && self.assignment().is_some_and(|it| it.student.is_none())
    }

    /// The key was once free for any use, so only an object is taken for an assignment.
    pub(super) fn read_assignment(&self) -> Result<Option<Assignment>, String> {
        let Some(written) = self.extra.get(KEY).filter(|it| it.is_object()) else {
            return Ok(None);
        };
        let assignment = Assignment::deserialize(written).map_err(|_| {
            "an assignment has a \"title\", and may have a \"brief\" and a \"student\". Write each in quotation marks."
        })?;
        assignment.problem().map_or(Ok(Some(assignment)), Err)
    }
}
