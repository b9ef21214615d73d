//! A real file system of one megabyte, to fill or to lock. `.ci/small-disk` gives a test the right
//! to mount one.

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct SmallDisk(PathBuf);

impl SmallDisk {
    pub fn at(folder: &Path) -> SmallDisk {
        std::fs::create_dir_all(folder).unwrap();
        let disk = SmallDisk(folder.to_owned());
        disk.mount(&["-t", "tmpfs", "-o", "size=1m", "none"]);
        disk
    }

    fn mount(&self, arguments: &[&str]) {
        assert!(
            Command::new("mount")
                .args(arguments)
                .arg(&self.0)
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn fill(&self) {
        let error = std::fs::write(self.0.join("ballast"), vec![1; 2 << 20]).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::StorageFull);
    }

    pub fn lock(&self) {
        self.mount(&["-o", "remount,ro"]);
    }

    pub fn free(&self) {
        self.mount(&["-o", "remount,rw"]);
        _ = std::fs::remove_file(self.0.join("ballast"));
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        _ = Command::new("umount").arg(&self.0).status();
    }
}
