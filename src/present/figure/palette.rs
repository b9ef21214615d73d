//! Warm paper, dark ink and the Okabe-Ito colours, by day and by night.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Color {
    pub rgb: [u8; 3],
    /// From 0, which is clear, to 1.
    pub alpha: f32,
}

impl Color {
    pub const BLACK: Color = Color::hex(0);
    pub const WHITE: Color = Color::hex(0xffffff);

    const fn hex(code: u32) -> Color {
        let [_, rgb @ ..] = code.to_be_bytes();
        Color { rgb, alpha: 1.0 }
    }

    /// So far towards another, from 0 to 1. Unlike a clear colour, it is the same where it overlaps.
    pub fn mixed(self, other: Color, share: f32) -> Color {
        let channel = |at: usize| {
            let (ours, theirs) = (f32::from(self.rgb[at]), f32::from(other.rgb[at]));
            (ours + (theirs - ours) * share).round() as u8
        };
        Color {
            rgb: [0, 1, 2].map(channel),
            ..self
        }
    }

    pub fn scale_alpha(self, factor: f32) -> Color {
        Color {
            alpha: self.alpha * factor,
            ..self
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    /// Whether a city's time is marked in numbered days, with no seasons. It is here so that
    /// whatever is painted again for a new theme is for this too.
    pub has_plain_time: bool,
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
    /// For shares. Ink can be read on each.
    pub bands: [Color; 6],
}

impl Palette {
    pub fn with_plain_time(&self, is_plain: bool) -> &'static Palette {
        const fn plain(palette: Palette) -> Palette {
            Palette {
                has_plain_time: true,
                ..palette
            }
        }
        const ALL: [[Palette; 2]; 2] = [[LIGHT, plain(LIGHT)], [DARK, plain(DARK)]];
        &ALL[usize::from(self.is_dark)][usize::from(is_plain)]
    }
}

pub const LIGHT: Palette = Palette {
    is_dark: false,
    has_plain_time: false,
    paper: Color::hex(0xfffdf8),
    margin: Color::hex(0xf5f1e7),
    rule: Color::hex(0xdfd9c9),
    ink: Color::hex(0x211f1a),
    muted: Color::hex(0x686356),
    link: Color::hex(0x0068a3),
    selected: Color::hex(0xe0ecf3),
    winter: Color::hex(0xeef2f6),
    alarm: Color::hex(0xad3f00),
    terms: [Color::hex(0x0072b2), Color::hex(0xd55e00)],
    parts: [
        Color::hex(0xb8629a),
        Color::hex(0x009e73),
        Color::hex(0xe69f00),
        Color::hex(0x56b4e9),
        Color::hex(0x4d4a42),
        Color::hex(0xcfc12b),
    ],
    bands: [
        Color::hex(0xe07b39),
        Color::hex(0x56b4e9),
        Color::hex(0x1fb88b),
        Color::hex(0xcc79a7),
        Color::hex(0xe0cf2e),
        Color::hex(0x7f8fe0),
    ],
};

pub const DARK: Palette = Palette {
    is_dark: true,
    has_plain_time: false,
    paper: Color::hex(0x1d1c19),
    margin: Color::hex(0x262420),
    rule: Color::hex(0x433f37),
    ink: Color::hex(0xefeadd),
    muted: Color::hex(0xaea896),
    link: Color::hex(0x6cbdf0),
    selected: Color::hex(0x263a47),
    winter: Color::hex(0x23282d),
    alarm: Color::hex(0xff9a5c),
    terms: [Color::hex(0x56b4e9), Color::hex(0xf08a3c)],
    parts: [
        Color::hex(0xcc79a7),
        Color::hex(0x1fb88b),
        Color::hex(0xe69f00),
        Color::hex(0x3d8fd1),
        Color::hex(0xd8d2c2),
        Color::hex(0xf0e442),
    ],
    bands: [
        Color::hex(0xd55e00),
        Color::hex(0x2f8cc9),
        Color::hex(0x009e73),
        Color::hex(0xb8629a),
        Color::hex(0x9c8f16),
        Color::hex(0x6f7cd1),
    ],
};
