//! The palette and the typefaces, as iced takes them.

use iced::Theme;
use iced::font::Weight;
use oblong::present::figure::{Color, DARK, Font, LIGHT, Palette};

pub const SANS: iced::Font = iced::Font::with_name(Font::Sans.family());
pub const BOLD: iced::Font = iced::Font {
    weight: Weight::Semibold,
    ..SANS
};
pub const SERIF: iced::Font = iced::Font::with_name(Font::Serif.family());

pub fn iced_font(font: Font) -> iced::Font {
    match font {
        Font::Sans => SANS,
        Font::Bold => BOLD,
        Font::Serif => SERIF,
    }
}

pub fn rgba(
    Color {
        rgb: [red, green, blue],
        alpha,
    }: Color,
) -> iced::Color {
    iced::Color::from_rgba8(red, green, blue, alpha)
}

pub fn palette_of(theme: &Theme) -> &'static Palette {
    if theme.palette().background == rgba(DARK.paper) {
        &DARK
    } else {
        &LIGHT
    }
}

pub fn theme_of(palette: &Palette) -> Theme {
    let palette = iced::theme::Palette {
        background: rgba(palette.paper),
        text: rgba(palette.ink),
        primary: rgba(palette.link),
        success: rgba(palette.parts[1]),
        warning: rgba(palette.parts[2]),
        danger: rgba(palette.alarm),
    };
    Theme::custom("Oblong", palette)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_a_contrast_of_four_and_a_half_on_every_ground() {
        for palette in [LIGHT, DARK] {
            for text in [palette.ink, palette.muted, palette.link, palette.alarm] {
                for ground in [
                    palette.paper,
                    palette.margin,
                    palette.selected,
                    palette.winter,
                ] {
                    assert!(
                        rgba(text).relative_contrast(rgba(ground)) >= 4.5,
                        "{text:?} on {ground:?}"
                    );
                }
            }
        }
    }
}
