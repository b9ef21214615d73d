//! An array of figures, with the lanes of each side by side.

use aligned_vec::{AVec, CACHELINE_ALIGN, ConstAlign};

/// How many runs a batch lives side by side.
pub const LANES: usize = 8;
/// How many slots are written together.
pub const BLOCK: usize = 4;

/// Aligned, so that no slot's lanes straddle two cache lines.
pub type Cells = AVec<f64, ConstAlign<CACHELINE_ALIGN>>;

/// Each value once for every lane.
pub fn cells(values: impl IntoIterator<Item = f64>, lanes: usize) -> Cells {
    let values = Vec::from_iter(values);
    let mut cells = zeros(values.len() * lanes);
    for (lanes, value) in cells.chunks_exact_mut(lanes).zip(values) {
        lanes.fill(value);
    }
    cells
}

pub fn zeros(count: usize) -> Cells {
    AVec::from_iter(CACHELINE_ALIGN, std::iter::repeat_n(0.0, count))
}
