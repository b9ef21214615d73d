//! Lessons as files: on disk, inside the program or in memory.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::cities::write_city;
use super::data_folder::DataFolder;
use super::disk::{make_folder, replace_file};
use super::paths::free_number;
use crate::model::input::{Origin, appended, decode, key};
use crate::model::{City, Error};
use crate::present::lesson::{Folder, LESSON_FILE, Lesson, Script, View, opening_text, step_text};
use crate::sim::{Save, Term};
use crate::store::disk::read_named_file;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");
/// In the data folder.
const OWN_FOLDER: &str = "lessons";
const MOST_LISTED: usize = 24;

enum Files<'a> {
    OnDisk(&'a Path),
    Shipped(&'a str),
    /// Each file's path and its bytes.
    InMemory(&'a [(&'a str, &'a [u8])]),
}

impl Folder for Files<'_> {
    fn name_of(&self, file: &str) -> String {
        match self {
            Files::OnDisk(folder) => folder.join(file).display().to_string(),
            Files::Shipped(folder) => format!("{folder}/{file}"),
            Files::InMemory(_) => file.to_owned(),
        }
    }

    fn bytes(&self, file: &str) -> Result<Vec<u8>, Error> {
        let bytes = match self {
            Files::OnDisk(folder) => read_named_file(&folder.join(file)),
            Files::InMemory(files) => files
                .iter()
                .find(|each| each.0 == file)
                .map(|each| each.1.to_owned())
                .ok_or("there is no such file.".to_owned()),
            Files::Shipped(_) => {
                let found = SHIPPED.get_file(self.name_of(file));
                found
                    .map(|found| found.contents().to_owned())
                    .ok_or("no such file comes with Oblong.".to_owned())
            }
        };
        bytes.map_err(|message| Origin::file(self.name_of(file)).fault(message).into())
    }

    fn city(&self, folder: Option<&str>, save: Option<&Save>, format: i64) -> Result<City, Error> {
        let Some(folder) = folder else {
            let first_release = super::archive::releases().next().filter(|_| format == 1);
            let save = save.filter(|it| it.fingerprint.is_some() || !it.city_files.is_empty());
            return (save.or(first_release.as_ref()))
                .map_or(Ok(None), Save::city)?
                .map_or_else(City::built_in, Ok);
        };
        if let Files::OnDisk(own) = self {
            return City::load(own.join(folder));
        }
        if let Files::InMemory(files) = self {
            return City::from_files(files.iter().filter_map(|each| {
                Some((each.0.strip_prefix(folder)?.strip_prefix('/')?, each.1))
            }));
        }
        let root = self.name_of(folder);
        let files = SHIPPED
            .get_dir(&root)
            .into_iter()
            .flat_map(Dir::dirs)
            .flat_map(Dir::files);
        City::from_files(files.filter_map(|file| {
            Some((
                file.path()
                    .strip_prefix(&root)
                    .ok()?
                    .to_str()?
                    .replace('\\', "/"),
                file.contents(),
            ))
        }))
    }
}

impl Lesson {
    /// The folders of those that come with the program, in the order of teaching.
    pub fn shipped() -> Vec<&'static str> {
        let mut names: Vec<_> = SHIPPED
            .dirs()
            .filter_map(|folder| folder.path().to_str())
            .collect();
        names.sort_by_key(|name| name.split('-').next().and_then(|it| it.parse::<u32>().ok()));
        names
    }

    pub fn built_in(name: &str) -> Result<Lesson, Error> {
        Lesson::read(&Files::Shipped(name), LESSON_FILE)
    }

    pub fn from_files(files: &[(&str, &[u8])]) -> Result<Lesson, Error> {
        Lesson::read(&Files::InMemory(files), LESSON_FILE)
    }

    /// From its file, or the folder that holds `lesson.toml`.
    pub fn load(path: &Path) -> Result<Lesson, Error> {
        let (folder, file) = folder_and_file(path);
        Lesson::read(&Files::OnDisk(folder), &file)
    }
}

fn folder_and_file(path: &Path) -> (&Path, String) {
    let parts = path.parent().zip(path.file_name());
    match parts.filter(|_| !path.is_dir()) {
        Some((folder, file)) => (folder, file.to_string_lossy().into_owned()),
        None => (path, LESSON_FILE.to_owned()),
    }
}

/// The file of a lesson that is being edited.
pub struct Draft {
    folder: PathBuf,
    file: String,
    /// As it was last read or written here.
    bytes: Vec<u8>,
}

impl Draft {
    pub fn open(path: &Path) -> Result<(Draft, Script, Lesson), Error> {
        let (folder, file) = folder_and_file(path);
        let files = Files::OnDisk(folder);
        let bytes = files.bytes(&file)?;
        let text = decode(&bytes);
        let lesson = Lesson::from_text(&files, &file, &text, None)?;
        let script = Script::parse(&files.name_of(&file), &text)?;
        let folder = folder.to_owned();
        Ok((
            Draft {
                folder,
                file,
                bytes,
            },
            script,
            lesson,
        ))
    }

    /// Writes only a sound lesson, and never over a change that was made elsewhere. `earlier` is
    /// the lesson as it was last saved.
    pub fn save(&mut self, script: &Script, earlier: &Lesson) -> Result<Lesson, Error> {
        let (files, text) = (Files::OnDisk(&self.folder), script.text());
        let lesson = Lesson::from_text(&files, &self.file, &text, Some(earlier))?;
        if files.bytes(&self.file)? != self.bytes {
            let message = "the lesson's file has been changed elsewhere. Discard this change to read it again.";
            return Err(Origin::file(files.name_of(&self.file))
                .fault(message)
                .into());
        }
        replace_file(&self.folder.join(&self.file), text.as_bytes())?;
        self.bytes = text.into();
        Ok(lesson)
    }
}

/// Leaves what its author has written as it is, or begins the lesson as `title` if there is no such
/// file. Returns the lesson as it now is.
pub fn add_step(file: &Path, title: &str, view: &View) -> Result<Lesson, Error> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let is_new = !folder.exists();
    // A first step that is refused must not leave half a lesson behind.
    append_step(folder, file, title, view).inspect_err(|_| {
        if is_new {
            _ = std::fs::remove_dir_all(folder);
        }
    })
}

fn append_step(folder: &Path, file: &Path, title: &str, view: &View) -> Result<Lesson, Error> {
    let city = view.terms[0].0.city();
    let mut city_folder = None;
    let before = if file.exists() {
        city_folder = keep_city(city, &Lesson::load(file)?, folder)?;
        read_named_file(file).map_err(|message| Origin::file(file.display()).fault(message))?
    } else {
        // Even the built-in city is copied, so that what the lesson says stays true when that
        // changes.
        make_folder(folder)?;
        write_city(city, &folder.join("city"))?;
        opening_text(title).into()
    };
    let files = view
        .terms
        .iter()
        .map(|(term, _)| keep(term, folder))
        .collect::<Result<Vec<_>, _>>()?;
    // It is read back first, so that a step that does not fit never spoils the lesson.
    let whole = appended(&before, &step_text(view, city_folder.as_deref(), &files));
    let name = folder_and_file(file).1;
    let lesson = Lesson::from_text(&Files::OnDisk(folder), &name, &decode(&whole), None)?;
    replace_file(file, &whole).map(|()| lesson)
}

/// Returns the name of the folder in the lesson's that holds the city, or none if the city is the
/// lesson's own. So a model may be built up from one step to the next.
fn keep_city(city: &City, lesson: &Lesson, folder: &Path) -> Result<Option<String>, Error> {
    let is_it = |known: &City| known.files().eq(city.files());
    if is_it(&lesson.city) {
        return Ok(None);
    }
    if let Some((name, _)) = lesson.other_cities.iter().find(|(_, known)| is_it(known)) {
        return Ok(Some(name.clone()));
    }
    let numbered = |number: usize| format!("city-{}", number + 1);
    let name = numbered(free_number(
        |number| folder.join(numbered(number)),
        |_| false,
    ));
    write_city(city, &folder.join(&name)).map(|()| Some(name))
}

/// Returns the name of the file in the lesson's folder that holds the term.
fn keep(term: &Term, folder: &Path) -> Result<String, Error> {
    let mut save = term.save();
    save.parent = None;
    let numbered = |number| format!("term-{number}.json");
    let holds_it = |path: &Path| Save::load(path).is_ok_and(|held| held == save);
    let name = numbered(free_number(
        |number| folder.join(numbered(number)),
        holds_it,
    ));
    replace_file(&folder.join(&name), save.to_json().as_bytes()).map(|()| name)
}

#[derive(Debug, Clone, PartialEq)]
pub enum LessonSource {
    Shipped(&'static str),
    File(PathBuf),
    /// The same, to be opened with its editor.
    Draft(PathBuf),
}

impl LessonSource {
    /// A file or a folder if there is one, and otherwise a built-in lesson by its number, its
    /// folder's name or its title.
    pub fn named(name: &Path) -> Result<LessonSource, Error> {
        if name.exists() {
            return Ok(LessonSource::File(name.to_owned()));
        }
        let spaced = |text: &str| key(&text.replace('-', " "));
        let (sought, shipped) = (spaced(&name.to_string_lossy()), Lesson::shipped());
        let found = shipped.iter().find(|folder| {
            let (number, title) = folder.split_once('-').unwrap_or_default();
            [folder, number, title].map(spaced).contains(&sought)
        });
        found.copied().map(LessonSource::Shipped).ok_or_else(|| {
            let message = format!(
                "there is no such file, and no built-in lesson has that number or name. Give the path of a {LESSON_FILE}, or one of these:\n  {}",
                shipped.join("\n  ")
            );
            Origin::file(name.display()).fault(message).into()
        })
    }

    /// None for one that is built in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            LessonSource::Shipped(_) => None,
            LessonSource::File(path) | LessonSource::Draft(path) => Some(path),
        }
    }

    pub fn read(&self) -> Result<Lesson, Error> {
        match self {
            LessonSource::Shipped(name) => Lesson::built_in(name),
            LessonSource::File(path) | LessonSource::Draft(path) => Lesson::load(path),
        }
    }
}

/// The files of the teacher's own, the last changed first.
pub fn own_lessons(data: &DataFolder) -> Vec<PathBuf> {
    let folders = data
        .part(OWN_FOLDER)
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let changed = |file: PathBuf| Some((file.metadata().ok()?.modified().ok()?, file));
    let mut files: Vec<_> = folders
        .filter_map(|folder| changed(folder.path().join(LESSON_FILE)))
        .collect();
    files.sort();
    files
        .into_iter()
        .rev()
        .take(MOST_LISTED)
        .map(|each| each.1)
        .collect()
}

/// The file for a lesson of the teacher's own that is yet to be written.
pub fn new_lesson(data: &DataFolder, title: &str) -> Result<PathBuf, Error> {
    Ok(data.new_folder(OWN_FOLDER, title)?.join(LESSON_FILE))
}
