//! Gathering the pictures that are on the screen, and drawing one as a PNG.

use std::any::Any;

use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::operation::Outcome;
use iced::advanced::widget::{Id, Operation, Tree, operate};
use iced::advanced::{Layout, layout, mouse};
use iced::{Element, Fill, Rectangle, Renderer, Size, Task};
use oblong::model::Error;
use oblong::present::figure::{BODY, ExportedPicture, Palette};

use super::sheet::{IsWanted, Painted};
use super::theme::{SANS, rgba, theme_of};

/// Pixels of a PNG to one of the screen, and the most that it has along a side.
const SHARPNESS: f32 = 2.0;

const LONGEST_SIDE: f32 = 6000.0;

/// Every picture on the screen that has a title.
pub fn gather() -> Task<Vec<ExportedPicture>> {
    struct Gather(Vec<ExportedPicture>);

    impl Operation<Vec<ExportedPicture>> for Gather {
        fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<Vec<ExportedPicture>>)) {
            operate(self);
        }

        fn custom(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Any) {
            state
                .downcast_mut::<IsWanted>()
                .into_iter()
                .for_each(|asked| asked.0 = true);
            self.0
                .extend(state.downcast_ref::<ExportedPicture>().cloned());
        }

        fn finish(&self) -> Outcome<Vec<ExportedPicture>> {
            Outcome::Some(self.0.clone())
        }
    }
    operate(Gather(Vec::new()))
}

/// Drawn by the window's own software renderer.
pub fn png(picture: &ExportedPicture, palette: &Palette) -> Result<Vec<u8>, Error> {
    let (figure, size) = picture.framed(palette);
    let size = Size::new(size.width, size.height);
    let renderer =
        iced::futures::executor::block_on(Renderer::new(SANS, BODY.into(), Some("tiny-skia")));
    let mut renderer =
        renderer.ok_or_else(|| Error::new("nothing here can draw it. Save it as SVG instead."))?;
    let painted = Painted::new(figure);
    let sheet: Element<'_, ()> = painted.sheet(Fill, Fill).into();
    let (node, all) = (layout::Node::new(size), Rectangle::with_size(size));
    let (tree, cursor) = (Tree::new(&sheet), mouse::Cursor::Unavailable);
    iced::advanced::Renderer::reset(&mut renderer, all);
    let theme = theme_of(palette);
    sheet.as_widget().draw(
        &tree,
        &mut renderer,
        &theme,
        &Style::default(),
        Layout::new(&node),
        cursor,
        &all,
    );
    let sharpness = SHARPNESS.min(LONGEST_SIDE / size.width.max(size.height));
    let pixels = Size::new(
        (size.width * sharpness) as u32,
        (size.height * sharpness) as u32,
    );
    as_png(
        &renderer.screenshot(pixels, sharpness, rgba(palette.paper)),
        pixels,
    )
    .map_err(|error| {
        Error::new(format!(
            "the picture could not be made: {error}. Save it as SVG instead."
        ))
    })
}

/// From red, green, blue and alpha.
pub fn as_png(pixels: &[u8], size: Size<u32>) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let opaque: Vec<u8> = pixels
        .as_chunks::<4>()
        .0
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    encoder.write_header()?.write_image_data(&opaque)?;
    Ok(bytes)
}
