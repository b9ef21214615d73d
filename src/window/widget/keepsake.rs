//! A picture that is being taken away, as SVG, as PNG, or as the numbers behind it.

use std::any::Any;

use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::operation::Outcome;
use iced::advanced::widget::{Id, Operation, Tree, operate};
use iced::advanced::{Layout, layout, mouse};
use iced::{Element, Fill, Point, Rectangle, Renderer, Size, Task, Vector};
use oblong::model::Error;
use oblong::present::tables::table_as_csv;

use super::figure::{Anchor, Figure, Pen};
use super::sheet::{Painted, Picture};
use super::svg;
use super::theme::{BODY, Palette, SANS, SERIF};

const MARGIN: f32 = 14.0;
const TITLE: f32 = 44.0;
/// Pixels of a PNG to one of the screen, and the most that it has along a side.
const SHARPNESS: f32 = 2.0;
const LONGEST_SIDE: f32 = 6000.0;

#[derive(Debug, Clone)]
pub struct Keepsake {
    pub title: String,
    figure: Figure,
    size: Size,
    numbers: Vec<Vec<String>>,
}

/// Put to each sheet in turn, so that a picture is painted again only when it is asked for.
#[derive(Default)]
pub(super) struct IsWanted(pub bool);

/// Every picture on the screen that has a title.
pub fn gather() -> Task<Vec<Keepsake>> {
    struct Gather(Vec<Keepsake>);

    impl Operation<Vec<Keepsake>> for Gather {
        fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<Vec<Keepsake>>)) {
            operate(self);
        }

        fn custom(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Any) {
            state.downcast_mut::<IsWanted>().into_iter().for_each(|asked| asked.0 = true);
            self.0.extend(state.downcast_ref::<Keepsake>().cloned());
        }

        fn finish(&self) -> Outcome<Vec<Keepsake>> {
            Outcome::Some(self.0.clone())
        }
    }
    operate(Gather(Vec::new()))
}

impl Keepsake {
    pub fn new(title: String, picture: &impl Picture) -> Keepsake {
        let (figure, size) = picture.portrait();
        Keepsake { title, figure, size, numbers: picture.numbers() }
    }

    /// With its title above and a margin round it.
    fn framed(&self, palette: &Palette) -> (Figure, Size) {
        let mut figure = self.figure.clone().moved(1.0, Vector::new(MARGIN, TITLE));
        let pen = Pen { font: SERIF, size: 24.0, color: palette.ink };
        figure.label(
            pen.fitted(&self.title, self.size.width),
            Point::new(MARGIN, TITLE / 2.0 + 2.0),
            Anchor::Start,
            pen,
        );
        (figure, Size::new(self.size.width + 2.0 * MARGIN, self.size.height + TITLE + MARGIN))
    }

    pub fn svg(&self, palette: &Palette) -> String {
        let (figure, size) = self.framed(palette);
        svg::document(&self.title, &figure, size, palette.paper)
    }

    pub fn csv(&self) -> Vec<u8> {
        table_as_csv(self.numbers.iter().cloned())
    }

    /// Drawn by the window's own software renderer.
    pub fn png(&self, palette: &Palette) -> Result<Vec<u8>, Error> {
        let (figure, size) = self.framed(palette);
        let renderer = iced::futures::executor::block_on(Renderer::new(SANS, BODY.into(), Some("tiny-skia")));
        let mut renderer = renderer.ok_or_else(|| Error::new("nothing here can draw it. Save it as SVG instead."))?;
        let painted = Painted::new(figure);
        let sheet: Element<'_, ()> = painted.sheet(Fill, Fill).into();
        let (node, all) = (layout::Node::new(size), Rectangle::with_size(size));
        let (tree, cursor) = (Tree::new(&sheet), mouse::Cursor::Unavailable);
        iced::advanced::Renderer::reset(&mut renderer, all);
        sheet.as_widget().draw(
            &tree,
            &mut renderer,
            &palette.theme(),
            &Style::default(),
            Layout::new(&node),
            cursor,
            &all,
        );
        let sharpness = SHARPNESS.min(LONGEST_SIDE / size.width.max(size.height));
        let pixels = Size::new((size.width * sharpness) as u32, (size.height * sharpness) as u32);
        as_png(&renderer.screenshot(pixels, sharpness, palette.paper), pixels)
            .map_err(|error| Error::new(format!("the picture could not be made: {error}. Save it as SVG instead.")))
    }
}

/// From red, green, blue and alpha.
pub fn as_png(pixels: &[u8], size: Size<u32>) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let opaque: Vec<u8> =
        pixels.as_chunks::<4>().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    encoder.write_header()?.write_image_data(&opaque)?;
    Ok(bytes)
}

impl Picture for Figure {
    fn paint(&self, _: Size) -> Figure {
        self.clone()
    }
}

/// A table, from its header and its rows.
pub fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<Vec<String>> {
    [header.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect()
}

pub fn or_blank(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}
