//! Warm paper, dark ink and the Okabe-Ito colours, by day and by night; and the two typefaces.

use iced::font::Weight;
use iced::{Color, Font, Theme, color};

pub const SANS: Font = Font::with_name("Inter");
pub const BOLD: Font = Font { weight: Weight::Semibold, ..SANS };
/// For headings and the game's own voice.
pub const SERIF: Font = Font::with_name("EB Garamond");

pub const FONTS: [&[u8]; 3] = [
    include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../assets/fonts/EBGaramond12-Regular.otf"),
];

pub const BODY: f32 = 13.0;
pub const SMALL: f32 = 11.5;

#[derive(Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    pub paper: Color,
    /// Behind the margins, a shade off the paper.
    pub margin: Color,
    pub rule: Color,
    pub ink: Color,
    pub muted: Color,
    pub link: Color,
    pub selected: Color,
    pub winter: Color,
    /// For whatever is exceptional. It is dark enough for text.
    pub alarm: Color,
    /// For the left pane and the right.
    pub terms: [Color; 2],
    /// For the lines of a breakdown.
    pub parts: [Color; 6],
}

pub const LIGHT: Palette = Palette {
    is_dark: false,
    paper: color!(0xfffdf8),
    margin: color!(0xf5f1e7),
    rule: color!(0xdfd9c9),
    ink: color!(0x211f1a),
    muted: color!(0x686356),
    link: color!(0x0068a3),
    selected: color!(0xe0ecf3),
    winter: color!(0xeef2f6),
    alarm: color!(0xad3f00),
    terms: [color!(0x0072b2), color!(0xd55e00)],
    parts: [color!(0xb8629a), color!(0x009e73), color!(0xe69f00), color!(0x56b4e9), color!(0x4d4a42), color!(0xcfc12b)],
};

pub const DARK: Palette = Palette {
    is_dark: true,
    paper: color!(0x1d1c19),
    margin: color!(0x262420),
    rule: color!(0x433f37),
    ink: color!(0xefeadd),
    muted: color!(0xaea896),
    link: color!(0x6cbdf0),
    selected: color!(0x263a47),
    winter: color!(0x23282d),
    alarm: color!(0xff9a5c),
    terms: [color!(0x56b4e9), color!(0xf08a3c)],
    parts: [color!(0xcc79a7), color!(0x1fb88b), color!(0xe69f00), color!(0x3d8fd1), color!(0xd8d2c2), color!(0xf0e442)],
};

impl Palette {
    pub fn of(theme: &Theme) -> &'static Palette {
        if theme.palette().background == DARK.paper { &DARK } else { &LIGHT }
    }

    pub fn theme(&self) -> Theme {
        let palette = iced::theme::Palette {
            background: self.paper,
            text: self.ink,
            primary: self.link,
            success: self.parts[1],
            warning: self.parts[2],
            danger: self.alarm,
        };
        Theme::custom("Oblong", palette)
    }
}

/// The window loads them itself. Whatever measures text with no window has to.
pub fn load_fonts() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    let system = iced::advanced::graphics::text::font_system();
    ONCE.call_once(|| {
        system.write().iter_mut().for_each(|system| FONTS.into_iter().for_each(|font| system.load_font(font.into())))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_a_contrast_of_four_and_a_half_on_every_ground() {
        for palette in [LIGHT, DARK] {
            for text in [palette.ink, palette.muted, palette.link, palette.alarm] {
                for ground in [palette.paper, palette.margin, palette.selected, palette.winter] {
                    assert!(text.relative_contrast(ground) >= 4.5, "{text} on {ground}");
                }
            }
        }
    }
}
