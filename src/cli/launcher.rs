//! `oblong launcher`: a desktop entry and an icon, which `cargo install` has no way to put in
//! place.

use oblong::store::disk::{make_folder, replace_file};

use super::{Failure, note};

const ENTRY: &str = include_str!("../../assets/oblong.desktop");
const ICON: &[u8] = include_bytes!("../../assets/oblong.svg");

pub fn run() -> Result<(), Failure> {
    if cfg!(any(target_os = "macos", windows)) {
        return Err(Failure::refused(
            "This system has no desktop entries. Make a shortcut to the program instead.",
        ));
    }
    let folders = directories::BaseDirs::new()
        .ok_or_else(|| Failure::refused("There is no home folder to put them in."))?;
    // A desktop's path seldom has Cargo's folder in it. The format unescapes twice: as a string,
    // then as an argument.
    let program = std::env::current_exe()?
        .display()
        .to_string()
        .replace('\\', r"\\\\")
        .replace('%', "%%");
    let program = ['"', '`', '$'].iter().fold(program, |path, &mark| {
        path.replace(mark, &format!(r"\\{mark}"))
    });
    let entry = ENTRY.replace("Exec=oblong", &format!("Exec=\"{program}\""));
    for (folder, name, bytes) in [
        ("applications", "oblong.desktop", entry.as_bytes()),
        ("icons/hicolor/scalable/apps", "oblong.svg", ICON),
    ] {
        let folder = folders.data_dir().join(folder);
        make_folder(&folder)?;
        replace_file(&folder.join(name), bytes)?;
        note(format!("Wrote {}.", folder.join(name).display()));
    }
    Ok(())
}
