//! A figure as an SVG file, or as elements for a page.

use std::io;

use quick_xml::Writer;
use quick_xml::events::BytesText;

use super::{Anchor, Color, Figure, Font, Label, Point, Shape, Size};

type Attributes = Vec<(&'static str, String)>;

pub fn document(title: &str, figure: &Figure, size: Size, paper: Color) -> String {
    let Size { width, height, .. } = size;
    let root = vec![
        ("xmlns", "http://www.w3.org/2000/svg".to_owned()),
        ("width", width.to_string()),
        ("height", height.to_string()),
        ("viewBox", format!("0 0 {width} {height}")),
        ("stroke-linejoin", "round".to_owned()),
    ];
    let ground = [
        vec![("width", "100%".to_owned()), ("height", "100%".to_owned())],
        fill(paper),
    ]
    .concat();
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 0);
    let written =
        element(&mut writer, "svg", root).write_inner_content(|writer| -> io::Result<()> {
            element(writer, "title", vec![]).write_text_content(text(title))?;
            element(writer, "rect", ground).write_empty()?;
            for (name, attributes) in figure.shapes.iter().map(shape) {
                element(writer, name, attributes).write_empty()?;
            }
            for each in &figure.labels {
                element(writer, "text", label(each)).write_text_content(text(&each.text))?;
            }
            Ok(())
        });
    written.expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner()).into_owned() + "\n"
}

/// For an `svg` element in a page of HTML, which must join lines roundly and
/// have the typefaces. Neighbouring shapes that look alike are one element, to keep the page small.
pub fn elements(figure: &Figure) -> Vec<String> {
    let mut paths: Vec<(Attributes, String)> = Vec::new();
    for each in &figure.shapes {
        let (look, outline) = look_and_outline(each);
        // Solid polygons lie over one another, and in one path they could cancel out.
        let stands_alone = matches!(each, Shape::Polygon(_, color) if color.alpha == 1.0);
        match paths.last_mut() {
            Some(last) if last.0 == look && !stands_alone => last.1 += &outline,
            _ => paths.push((look, outline)),
        }
    }
    let written = |attributes: &Attributes| -> String {
        let pairs = attributes.iter();
        pairs
            .map(|(key, value)| format!(" {key}=\"{value}\""))
            .collect()
    };
    let paths = paths
        .iter()
        .map(|(look, outline)| format!("<path{} d=\"{outline}\"/>", written(look)));
    let labels = figure.labels.iter().map(|each| {
        let mut look = label(each);
        look.retain(|(key, _)| !matches!(*key, "textLength" | "lengthAdjust"));
        format!("<text{}>{}</text>", written(&look), escaped(&each.text))
    });
    paths.chain(labels).collect()
}

fn look_and_outline(shape: &Shape) -> (Attributes, String) {
    let through = |points: &[Point]| {
        let tenths = |at: f32| (at * 10.0).round() / 10.0;
        let points = points
            .iter()
            .map(|at| format!("{} {}", tenths(at.x), tenths(at.y)));
        format!("M{}", Vec::from_iter(points).join(" "))
    };
    match shape {
        Shape::Block(at, color) => {
            let (x, y, right, bottom) = (at.min_x(), at.min_y(), at.max_x(), at.max_y());
            (fill(*color), format!("M{x} {y}H{right}V{bottom}H{x}Z"))
        }
        Shape::Line(points, width, color) => (stroke(*width, *color), through(points)),
        Shape::Polygon(points, color) => (fill(*color), through(points) + "Z"),
    }
}

/// No attribute holds anything that a user wrote, so none is escaped.
fn element<'a>(
    writer: &'a mut Writer<Vec<u8>>,
    name: &'static str,
    attributes: Attributes,
) -> quick_xml::ElementWriter<'a, Vec<u8>> {
    let attributes = attributes
        .iter()
        .map(|(key, value)| (key.as_bytes(), value.as_bytes()));
    writer.create_element(name).with_attributes(attributes)
}

fn text(words: &str) -> BytesText<'static> {
    BytesText::from_escaped(escaped(words))
}

/// XML has no way to write a control character, so those are left out.
fn escaped(words: &str) -> String {
    let words = words.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "",
    );
    maud::html! { (words) }.into_string()
}

fn shape(shape: &Shape) -> (&'static str, Attributes) {
    let path = |points: &[Point]| {
        let points: Vec<String> = points
            .iter()
            .map(|at| format!("{:.1},{:.1}", at.x, at.y))
            .collect();
        ("points", points.join(" "))
    };
    match shape {
        Shape::Block(at, color) => {
            let sides = [
                ("x", at.min_x()),
                ("y", at.min_y()),
                ("width", at.width()),
                ("height", at.height()),
            ];
            (
                "rect",
                [
                    sides.map(|(key, side)| (key, side.to_string())).into(),
                    fill(*color),
                ]
                .concat(),
            )
        }
        Shape::Line(points, width, color) => (
            "polyline",
            [vec![path(points)], stroke(*width, *color)].concat(),
        ),
        Shape::Polygon(points, color) => ("polygon", [vec![path(points)], fill(*color)].concat()),
    }
}

/// Its length is given, so that it keeps its place in whatever font the reader has.
fn label(
    Label {
        bounds,
        anchor,
        pen,
        ..
    }: &Label,
) -> Attributes {
    let (anchor, x) = match anchor {
        Anchor::Start => ("start", bounds.min_x()),
        Anchor::Middle => ("middle", bounds.center().x),
        Anchor::End => ("end", bounds.max_x()),
    };
    let generic = if pen.font == Font::Serif {
        "serif"
    } else {
        "sans-serif"
    };
    let text = vec![
        ("x", format!("{x:.1}")),
        ("y", format!("{:.1}", bounds.center().y + 0.36 * pen.size)),
        ("text-anchor", anchor.to_owned()),
        ("textLength", format!("{:.1}", bounds.width())),
        ("lengthAdjust", "spacingAndGlyphs".to_owned()),
        ("font-family", format!("'{}', {generic}", pen.font.family())),
        ("font-size", pen.size.to_string()),
        ("font-weight", pen.font.weight().to_string()),
    ];
    [text, fill(pen.color)].concat()
}

fn stroke(width: f32, color: Color) -> Attributes {
    let line = vec![
        ("fill", "none".to_owned()),
        ("stroke-width", format!("{width:.2}")),
    ];
    [line, paint(["stroke", "stroke-opacity"], color)].concat()
}

/// As CSS writes it.
pub fn css_color(
    Color {
        rgb: [red, green, blue],
        alpha,
    }: Color,
) -> String {
    format!("rgb({red} {green} {blue} / {alpha:.2})")
}

fn fill(color: Color) -> Attributes {
    paint(["fill", "fill-opacity"], color)
}

fn paint(
    [key, opacity_key]: [&'static str; 2],
    Color {
        rgb: [red, green, blue],
        alpha,
    }: Color,
) -> Attributes {
    let opacity = (alpha < 1.0).then(|| (opacity_key, format!("{alpha:.2}")));
    [(key, format!("#{red:02x}{green:02x}{blue:02x}"))]
        .into_iter()
        .chain(opacity)
        .collect()
}
