//! A figure as an SVG file.

use iced::font::{Family, Weight};
use iced::{Color, Point, Size};

use super::figure::{Anchor, Figure, Label, Shape};

pub fn document(title: &str, figure: &Figure, Size { width, height }: Size, paper: Color) -> String {
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r#"<rect width="100%" height="100%" {}/>"#, paint("fill", paper)),
    ];
    lines.extend(figure.shapes.iter().map(shape).chain(figure.labels.iter().map(label)));
    lines.join("\n") + "\n</svg>\n"
}

fn shape(shape: &Shape) -> String {
    let path =
        |points: &[Point]| points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect::<Vec<_>>().join(" ");
    match shape {
        Shape::Block(at, color) => {
            format!(
                r#"<rect x="{}" y="{}" width="{}" height="{}" {}/>"#,
                at.x,
                at.y,
                at.width,
                at.height,
                paint("fill", *color)
            )
        }
        Shape::Line(points, width, color) => {
            format!(
                r#"<polyline points="{}" fill="none" stroke-width="{width:.2}" {}/>"#,
                path(points),
                paint("stroke", *color)
            )
        }
        Shape::Polygon(points, color) => format!(r#"<polygon points="{}" {}/>"#, path(points), paint("fill", *color)),
    }
}

/// Its length is given, so that it keeps its place in whatever font the reader has.
fn label(Label { text, bounds, anchor, pen }: &Label) -> String {
    let (anchor, x) = match anchor {
        Anchor::Start => ("start", bounds.x),
        Anchor::Middle => ("middle", bounds.center_x()),
        Anchor::End => ("end", bounds.x + bounds.width),
    };
    let family = match pen.font.family {
        Family::Name(name) if pen.font == super::theme::SERIF => format!("'{name}', serif"),
        Family::Name(name) => format!("'{name}', sans-serif"),
        _ => "sans-serif".to_owned(),
    };
    let weight = if pen.font.weight == Weight::Normal { 400 } else { 600 };
    format!(
        r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}" textLength="{:.1}" lengthAdjust="spacingAndGlyphs" font-family="{family}" font-size="{}" font-weight="{weight}" {}>{}</text>"#,
        bounds.center_y() + 0.36 * pen.size,
        bounds.width,
        pen.size,
        paint("fill", pen.color),
        escaped(text)
    )
}

fn paint(part: &str, color: Color) -> String {
    let [red, green, blue, _] = color.into_rgba8();
    let opacity = if color.a < 1.0 { format!(r#" {part}-opacity="{:.2}""#, color.a) } else { String::new() };
    format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

/// XML has no way to write a control character, so those are left out.
fn escaped(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
