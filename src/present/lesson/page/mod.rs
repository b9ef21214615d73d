//! A lesson as one page of HTML that needs no other file: a step at a time on a screen, and a
//! worksheet with an answer key on paper.
//!
//! Every run is lived here, and every picture and figure is written here. The page's script only
//! chooses what to show. Every name is escaped by the template, or by `svg` where it is in a picture.

mod charts;
mod diagrams;
mod paper;
mod screen;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Lesson, Slide, Step};
use crate::model::{Error, Fault};
use crate::present::figure::Font;

const SCRIPT: &str = include_str!("page.js");
const TYPEFACES: [(Font, &[u8]); 3] = [
    (
        Font::Sans,
        include_bytes!("../../../../assets/fonts/web/Inter-Regular.woff2"),
    ),
    (
        Font::Bold,
        include_bytes!("../../../../assets/fonts/web/Inter-SemiBold.woff2"),
    ),
    (
        Font::Serif,
        include_bytes!("../../../../assets/fonts/web/EBGaramond12-Regular.woff2"),
    ),
];

pub struct Page {
    pub html: String,
    /// For the lesson's author. The page itself has the true figures, and says nothing of these.
    pub warnings: Vec<Fault>,
}

/// A step, with a slide for each position of its slider.
struct Staged<'a> {
    /// From 1.
    number: usize,
    step: &'a Step,
    slides: Vec<Slide>,
}

impl Staged<'_> {
    /// The slide that the step opens on.
    fn first(&self) -> &Slide {
        &self.slides[self.step.first_position()]
    }
}

impl Lesson {
    pub fn page(&self) -> Result<Page, Error> {
        // One at a time, since steps share terms, and a thread must not wait for one that it is
        // itself living further up its stack.
        let stage = |(at, step)| {
            let (number, slides) = (at + 1, self.slides(at)?);
            Ok(Staged {
                number,
                step,
                slides,
            })
        };
        let steps = self.steps.iter().enumerate().map(stage);
        let steps: Vec<Staged> = steps.collect::<Result<_, Error>>()?;
        let sections: Vec<Markup> = steps.par_iter().map(screen::section).collect();
        let policy = format!(
            "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; script-src 'sha256-{}'",
            STANDARD.encode(Sha256::digest(script()))
        );
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    meta name="generator" content={ "Oblong " (env!("CARGO_PKG_VERSION")) };
                    // Or a browser would ask the server for one.
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped(typefaces())) (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    (screen::frame(self, &steps, &sections))
                    (paper::sheets(self, &steps))
                    script { (PreEscaped(script())) }
                }
            }
        };
        let warnings = steps.iter().flat_map(|it| &it.first().scene.warnings);
        Ok(Page {
            html: page.into_string(),
            warnings: warnings.cloned().collect(),
        })
    }
}

/// With the line ends that a browser takes its checksum of, however it was checked out.
fn script() -> String {
    SCRIPT.replace("\r\n", "\n")
}

fn typefaces() -> String {
    let face = |(font, bytes): (Font, &[u8])| {
        format!(
            "@font-face {{ font-family: '{}'; font-weight: {}; src: url(data:font/woff2;base64,{}); }}\n",
            font.family(),
            font.weight(),
            STANDARD.encode(bytes)
        )
    };
    let notice = "/* Inter and EB Garamond are used under the SIL Open Font License 1.1. Each holds its copyright notice. */\n";
    notice.to_owned() + &TYPEFACES.map(face).concat()
}
