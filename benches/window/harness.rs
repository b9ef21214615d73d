//! The real window under Xvfb, driven by xdotool and watched through the frame buffer.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub const WIDTH: u64 = 1440;
pub const HEIGHT: u64 = 900;

/// A process that ends with the benchmark.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Xvfb {
    pub folder: TempDir,
    display: String,
    frame: File,
    _server: Running,
}

pub struct Window<'a> {
    xvfb: &'a Xvfb,
    program: Running,
    pub started: Instant,
    /// One xdotool that reads commands, so that starting it is not timed.
    xdotool: Running,
    _data: TempDir,
}

impl Xvfb {
    pub fn new() -> Outcome<Xvfb> {
        let folder = tempfile::tempdir()?;
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                &format!("{WIDTH}x{HEIGHT}x24"),
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .map_err(|error| format!("Xvfb could not be started: {error}"))?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().ok_or("Xvfb has no output")?)
            .read_line(&mut number)?;
        let frame = File::open(folder.path().join("Xvfb_screen0"))?;
        Ok(Xvfb {
            folder,
            display: format!(":{}", number.trim()),
            frame,
            _server: server,
        })
    }

    pub fn open(&self, saves: &[PathBuf]) -> Outcome<Window<'_>> {
        let data = tempfile::tempdir()?;
        let xdotool = Command::new("xdotool")
            .arg("-")
            .env("DISPLAY", &self.display)
            .stdin(Stdio::piped())
            .spawn()
            .map(Running)?;
        let started = Instant::now();
        let mut program = Command::new(env!("CARGO_BIN_EXE_oblong"));
        program
            .args(["--renderer", "software"])
            .args(saves)
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", data.path());
        let program = Running(
            program
                .env_remove("WAYLAND_DISPLAY")
                .stderr(Stdio::null())
                .spawn()?,
        );
        Ok(Window {
            xvfb: self,
            program,
            started,
            xdotool,
            _data: data,
        })
    }

    pub fn rows(&self, rows: std::ops::Range<u64>) -> Outcome<Vec<u8>> {
        let header = self.frame.metadata()?.len() - WIDTH * HEIGHT * 4;
        let mut pixels = vec![0; ((rows.end - rows.start) * WIDTH * 4) as usize];
        self.frame
            .read_exact_at(&mut pixels, header + rows.start * WIDTH * 4)?;
        Ok(pixels)
    }

    /// When some rows first came to be as `is_there` wants them.
    pub fn until(
        &self,
        rows: std::ops::Range<u64>,
        is_there: impl Fn(&[u8]) -> bool,
    ) -> Outcome<Instant> {
        let asked = Instant::now();
        while !is_there(&self.rows(rows.clone())?) {
            if asked.elapsed() > Duration::from_secs(20) {
                return Err("the window never drew it".into());
            }
            sleep(Duration::from_millis(2));
        }
        Ok(Instant::now())
    }

    /// Each moment at which the screen changed, until it has been still for two seconds.
    pub fn changes(&self) -> Outcome<Vec<Instant>> {
        let (mut last, mut changes) = (self.rows(0..HEIGHT)?, vec![Instant::now()]);
        while changes[changes.len() - 1].elapsed() < Duration::from_secs(2) {
            sleep(Duration::from_millis(50));
            let now = self.rows(0..HEIGHT)?;
            changes.extend((now != last).then(Instant::now));
            last = now;
        }
        Ok(changes)
    }
}

impl Window<'_> {
    pub fn send(&mut self, command: &str) -> Outcome<()> {
        Ok(writeln!(
            self.xdotool
                .0
                .stdin
                .as_mut()
                .ok_or("xdotool has no input")?,
            "{command}"
        )?)
    }

    pub fn go_to(&mut self, key: &str) -> Outcome<()> {
        self.send("search --name Oblong windowfocus --sync")?;
        self.send(&format!("key {key}"))?;
        self.xvfb.changes().map(drop)
    }

    fn read(&self, file: &str) -> Outcome<String> {
        Ok(std::fs::read_to_string(format!(
            "/proc/{}/{file}",
            self.program.0.id()
        ))?)
    }

    /// Milliseconds that the thread that draws has spent on a processor, for each of `commands`.
    pub fn cost_of(&mut self, commands: Vec<String>, pause: Duration) -> Outcome<f64> {
        let spent = |window: &Self| -> Outcome<f64> {
            Ok(window
                .read("schedstat")?
                .split(' ')
                .next()
                .unwrap_or("")
                .parse()?)
        };
        let before = spent(self)?;
        for command in &commands {
            self.send(command)?;
            sleep(pause);
        }
        Ok((spent(self)? - before) / 1e6 / commands.len() as f64)
    }

    /// Of all its threads, in hundredths of a second.
    pub fn ticks(&self) -> Outcome<u64> {
        Ok(self
            .read("stat")?
            .split(' ')
            .skip(13)
            .take(2)
            .map(str::parse::<u64>)
            .sum::<Result<_, _>>()?)
    }

    pub fn peak_megabytes(&self) -> Outcome<f64> {
        let status = self.read("status")?;
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        Ok(peak.ok_or("no peak is given")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

pub fn report(what: &str, figure: f64, unit: &str) {
    println!("{what:<52} {figure:>7.0} {unit}");
}

pub fn milliseconds(from: Instant, to: Instant) -> f64 {
    (to - from).as_secs_f64() * 1e3
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
