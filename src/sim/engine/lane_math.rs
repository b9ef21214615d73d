//! Arithmetic on the four slots of a block, in every lane of a batch.
//!
//! The vectors are spelt out, because the compiler would otherwise make some of them across the
//! slots, and spend longer shuffling than adding.

use pulp::Simd;

use super::cells::{BLOCK, LANES};

pub type Slots = [[f64; LANES]; BLOCK];

/// Work that is compiled once for each kind of instructions.
pub trait WithMath {
    fn with_math(self, math: impl Math);
}

pub trait Math: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// Each figure in every lane of its slot.
    fn splat(self, figures: &[f64; BLOCK]) -> Slots;

    #[inline(always)]
    fn add(self, ours: Slots, theirs: Slots) -> Slots {
        join(self.simd(), Operation::Add, ours, theirs)
    }

    #[inline(always)]
    fn times(self, ours: Slots, theirs: Slots) -> Slots {
        join(self.simd(), Operation::Times, ours, theirs)
    }

    #[inline(always)]
    fn clamp(self, free: Slots, floor: Slots, ceiling: Slots) -> Slots {
        let capped = join(self.simd(), Operation::Lesser, free, ceiling);
        join(self.simd(), Operation::Greater, capped, floor)
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Times,
    Lesser,
    Greater,
}

#[inline(always)]
fn join<S: Simd>(simd: S, operation: Operation, mut ours: Slots, theirs: Slots) -> Slots {
    // Only there do `min` and `max` treat NaN as `vectors::lesser` does.
    let is_x86 = cfg!(target_arch = "x86_64") && S::F64_LANES > 1;
    for slot in 0..BLOCK {
        let (ours, theirs) = (
            S::as_mut_simd_f64s(&mut ours[slot]).0,
            S::as_simd_f64s(&theirs[slot]).0,
        );
        for at in 0..LANES / S::F64_LANES {
            let (kept, other) = (ours[at], theirs[at]);
            ours[at] = match operation {
                Operation::Add => simd.add_f64s(kept, other),
                Operation::Times => simd.mul_f64s(kept, other),
                Operation::Lesser if is_x86 => simd.min_f64s(other, kept),
                Operation::Greater if is_x86 => simd.max_f64s(other, kept),
                Operation::Lesser => {
                    simd.select_f64s(simd.less_than_f64s(other, kept), other, kept)
                }
                Operation::Greater => {
                    simd.select_f64s(simd.less_than_f64s(kept, other), other, kept)
                }
            };
        }
    }
    ours
}

/// Splats each figure as it is loaded.
#[derive(Clone, Copy)]
pub struct Loading<S>(pub S);

impl<S: Simd> Math for Loading<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn splat(self, &[a, b, c, d]: &[f64; BLOCK]) -> Slots {
        [[a; LANES], [b; LANES], [c; LANES], [d; LANES]]
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx512::Permuting;

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::__m512i;

    use pulp::cast;
    use pulp::x86::V4;

    use super::{BLOCK, LANES, Math, Slots};

    /// Splats by one narrow load and four permutes, since a load into 512 bits takes nearly twice
    /// as long as either.
    #[derive(Clone, Copy)]
    pub struct Permuting {
        simd: V4,
        indices: [__m512i; BLOCK],
    }

    impl Permuting {
        #[inline(always)]
        pub fn new(simd: V4) -> Permuting {
            const INDICES: [[u64; LANES]; BLOCK] = [[0; LANES], [1; LANES], [2; LANES], [3; LANES]];
            // Or the compiler turns the permutes back into loads.
            let indices = cast(*std::hint::black_box(&INDICES));
            Permuting { simd, indices }
        }
    }

    impl Math for Permuting {
        type Simd = V4;

        #[inline(always)]
        fn simd(self) -> V4 {
            self.simd
        }

        #[inline(always)]
        fn splat(self, figures: &[f64; BLOCK]) -> Slots {
            let (simd, [a, b, c, d]) = (self.simd.avx512f, self.indices);
            let all = simd._mm512_castpd256_pd512(cast(*figures));
            cast([
                simd._mm512_permutexvar_pd(a, all),
                simd._mm512_permutexvar_pd(b, all),
                simd._mm512_permutexvar_pd(c, all),
                simd._mm512_permutexvar_pd(d, all),
            ])
        }
    }
}
