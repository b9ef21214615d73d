//! Adding what the window shows to a lesson, as its last step. What its author has written is left as it is.

use std::path::Path;

use super::step::MOST_CHARTS;
use super::{FORMAT, LESSON_FILE, Lesson};
use crate::model::input::{Origin, appended};
use crate::model::{City, Day, Error, Span, VariableId};
use crate::present::chart::Accounts;
use crate::present::diagram::Drawn;
use crate::sim::{Save, Term};
use crate::store::cities::write_city;
use crate::store::disk::{make_folder, read_named_file, replace_file};

/// A step that is yet to be written.
pub struct View<'a> {
    pub title: &'a str,
    pub say: &'a str,
    /// One or two, each with its name.
    pub terms: Vec<(&'a Term, &'a str)>,
    pub variables: &'a [VariableId],
    pub span: Span,
    pub accounts: Accounts,
    pub drawn: Option<Drawn>,
    pub reveals: bool,
    pub sketch: Option<Day>,
}

/// Begins the lesson, as `title`, if there is no such file. Returns how many steps it now has.
pub fn add_step(file: &Path, title: &str, view: &View) -> Result<usize, Error> {
    let (folder, city) = (file.parent().unwrap_or(Path::new(".")), view.terms[0].0.city());
    let before = if file.exists() {
        if Lesson::load(file)?.city.fingerprint() != city.fingerprint() {
            let message = "this lesson is about another city, or another version of this one. Begin a new lesson.";
            return Err(Origin::file(file.display()).fault(message).into());
        }
        read_named_file(file).map_err(|message| Origin::file(file.display()).fault(message))?
    } else {
        // Even the built-in city is copied, so that what the lesson says stays true when that changes.
        make_folder(folder)?;
        write_city(city, &folder.join("city"))?;
        format!("format = {FORMAT}\ntitle = {}\ncity = \"city\"\n", quoted(title)).into()
    };
    let files = view.terms.iter().map(|(term, _)| keep(term, folder)).collect::<Result<Vec<_>, _>>()?;
    // It is read back under another name first, so that a step that does not fit never spoils the lesson.
    let (whole, trial) = (appended(&before, &step_text(view, city, &files)), folder.join(format!(".{LESSON_FILE}")));
    replace_file(&trial, &whole)?;
    let read_back = Lesson::load(&trial);
    _ = std::fs::remove_file(&trial);
    let steps = read_back?.steps.len();
    replace_file(file, &whole).map(|()| steps)
}

/// Returns the name of the file in the lesson's folder that holds the term.
fn keep(term: &Term, folder: &Path) -> Result<String, Error> {
    let mut save = term.save();
    save.parent = None;
    let is_fit =
        |name: &String| !folder.join(name).exists() || Save::load(folder.join(name)).is_ok_and(|held| held == save);
    let name = (1..).map(|number| format!("term-{number}.json")).find(is_fit).unwrap_or_default();
    replace_file(&folder.join(&name), save.to_json().as_bytes()).map(|()| name)
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}

fn step_text(view: &View, city: &City, files: &[String]) -> String {
    let titles: Vec<String> = view.variables.iter().take(MOST_CHARTS).map(|&each| city.title(each)).collect();
    let names: Vec<&str> = view.terms.iter().map(|term| term.1).collect();
    let drawn = view.drawn.map(|drawn| match drawn {
        Drawn::Page(id) => ("page", quoted(city[id].name.as_str())),
        Drawn::Loop(id) => ("loop", quoted(city[id].name.as_str())),
    });
    let lines = [
        Some(("title", quoted(view.title))),
        Some(("say", quoted(&view.say.replace('{', "{{")))),
        Some(("save", quoted(&files[0]))),
        files.get(1).map(|file| ("against", quoted(file))),
        files.get(1).map(|_| ("names", names.into())),
        Some(("show", titles.into())),
        Some(("days", quoted(&format!("{}..{}", view.span.start.day().0, (view.span.end - 1).day().0)))),
        Some(("accounts", quoted(view.accounts.key()))),
        drawn,
        view.drawn.map(|drawn| {
            (if view.reveals && matches!(drawn, Drawn::Loop(_)) { "reveal" } else { "play" }, true.into())
        }),
        view.sketch.map(|day| ("sketch", day.0.into())),
    ];
    lines.into_iter().flatten().fold("\n[[step]]\n".to_owned(), |text, (key, value)| format!("{text}{key} = {value}\n"))
}
