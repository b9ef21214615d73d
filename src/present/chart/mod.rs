//! Charts over time. Each is plain data that paints a `Figure` at any size.

mod axes;
mod axis;
mod bars;
mod board;
mod breakdown;
mod chance;
mod dominance;
mod finalists;
mod inputs;
mod overlay;
mod pairs;
mod progress_line;
mod shares;
mod sparkline;
mod spread;
pub mod strip;
mod timeline;
mod variable;

pub use axes::Axes;
pub use axis::{GUTTER, Marks, Scale, TimeAxis};
pub use bars::{Bars, Stack};
pub use board::{Board, Enlarged, Sketch};
pub use breakdown::{Table, TableLine, TableRequest, tables};
pub use chance::{ChanceChart, OnChance};
pub use dominance::LoopBands;
pub use finalists::Finalists;
pub use inputs::{Accounts, ChartInputs, HOURLY_UP_TO, TermRef};
pub use overlay::{MOST_OVERLAID, NamedTerm, Overlay, OverlayInputs, overlaid_color};
pub use pairs::Pairs;
pub use progress_line::ProgressLine;
pub use shares::{BandColors, ShareChart};
pub use sparkline::{Sparkline, actual_days, small_multiples};
pub use spread::{Bands, EveryTerm, Lengths, survey_charts};
pub use strip::{Decided, Failure, Strip};
pub use timeline::{Decoration, Dot, Series, Tick, Timeline, thinned};
pub use variable::{
    Arrangement, before_and_after, overlaid, reported_timeline, share_scales, timelines,
};
