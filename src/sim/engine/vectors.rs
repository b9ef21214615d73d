//! Choosing vector instructions at run time, so that one program runs on any machine and makes the
//! most of each.
//!
//! The choice never shows in a result, since Rust neither fuses nor reorders arithmetic.

use pulp::{Arch, Simd, WithSimd};

use super::lane_math::{Loading, WithMath};

#[derive(Debug, Clone, Copy)]
pub struct Vectors(Arch);

impl Vectors {
    pub fn widest() -> Vectors {
        Vectors(Arch::new())
    }

    /// Only those that every machine of this kind has.
    pub fn plainest() -> Vectors {
        Vectors(Arch::Scalar)
    }

    /// With AVX-512 the compiler fetches a single lane's scattered figures by gather instructions,
    /// which take three times as long as plain loads.
    #[inline(always)]
    pub fn for_lanes(self, lanes: usize) -> Vectors {
        match (self.0, lanes) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Arch::V4(widest), 1) => Vectors(Arch::V3(*widest)),
            _ => self,
        }
    }

    /// Whether `quotient` is quicker than a division.
    pub fn can_fuse(self) -> bool {
        !matches!(self.0, Arch::Scalar)
    }

    /// Into the second cache, where that can be asked for. The index may be past the end.
    #[inline(always)]
    pub fn prefetch_for_later<T>(self, all: &[T], index: usize) {
        #[cfg(target_arch = "x86_64")]
        if let Arch::V3(simd) = self.for_lanes(1).0 {
            const SECOND: i32 = std::arch::x86_64::_MM_HINT_T1;
            return (simd.sse)._mm_prefetch::<SECOND>(all.as_ptr().wrapping_add(index).cast());
        }
        prefetch_index::prefetch_index(all, index)
    }

    /// Only what is inlined into `work` is compiled for the wider instructions, so mark it and all
    /// that it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnMut() -> T) -> T {
        self.0.dispatch(Work(work))
    }

    #[inline(always)]
    pub fn run_with_math(self, work: impl WithMath) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Arch::V4(simd) => simd.vectorize(
                #[inline(always)]
                || work.with_math(super::lane_math::Permuting::new(simd)),
            ),
            arch => arch.dispatch(Loads(work)),
        }
    }
}

/// A closure handed straight to `dispatch` is called through a shim, which is not inlined.
struct Work<F>(F);

impl<T, F: FnMut() -> T> WithSimd for Work<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> T {
        (self.0)()
    }
}

/// Work with the arithmetic of whichever instructions it is run on.
struct Loads<W>(W);

impl<W: WithMath> WithSimd for Loads<W> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        self.0.with_math(Loading(simd))
    }
}

/// Whole arrays in and a whole array out, which is what the compiler most surely makes a vector of.
#[inline(always)]
pub fn each<T: Copy, const N: usize>(
    mut ours: [T; N],
    theirs: [T; N],
    join: impl Fn(T, T) -> T,
) -> [T; N] {
    for at in 0..N {
        ours[at] = join(ours[at], theirs[at]);
    }
    ours
}

/// One instruction, where `f64::min` also looks for NaN.
#[inline(always)]
pub fn lesser(kept: f64, other: f64) -> f64 {
    if other < kept { other } else { kept }
}

#[inline(always)]
pub fn greater(kept: f64, other: f64) -> f64 {
    if other > kept { other } else { kept }
}

/// The very bits of `x / divisor`, for a finite `x` and a divisor that an `f32` holds exactly.
///
/// The estimate's remainder corrects it to within 2^-50 of a last place, and so short a divisor
/// leaves no quotient within 2^-25 of a last place of a tie. So it rounds as the division does.
#[inline(always)]
#[allow(clippy::disallowed_methods)]
pub fn quotient(x: f64, divisor: f64, reciprocal: f64) -> f64 {
    let estimate = x * reciprocal;
    let remainder = (-estimate).mul_add(divisor, x);
    remainder.mul_add(reciprocal, estimate)
}

#[cfg(test)]
mod tests {
    use super::super::lane_math::{Math, WithMath};
    use super::{Vectors, greater, lesser};

    struct Clamp([f64; 4]);

    impl WithMath for Clamp {
        fn with_math(self, math: impl Math) {
            let [floor, ceiling] = [0.0, 5.0].map(|it| math.splat(&[it; 4]));
            let clamped = math.clamp(math.splat(&self.0), floor, ceiling);
            for (lanes, free) in clamped.into_iter().zip(self.0) {
                let alone = greater(lesser(free, 5.0), 0.0);
                assert_eq!(lanes.map(f64::to_bits), [alone.to_bits(); 8]);
            }
        }
    }

    #[test]
    fn every_kind_of_vector_is_clamped_as_a_single_figure_is() {
        let widest = Vectors::widest();
        for vectors in [widest, widest.for_lanes(1), Vectors::plainest()] {
            vectors.run_with_math(Clamp([-1.0, 2.0, 7.0, f64::NAN]));
            vectors.run_with_math(Clamp([-0.0, 5.0, f64::INFINITY, f64::NEG_INFINITY]));
        }
    }

    proptest::proptest! {
        #[test]
        fn a_quotient_has_the_bits_of_a_division(x in -4.0..4.0f64, divisor in 1.0..1e6f32) {
            for divisor in (1..2000).map(f64::from).chain([f64::from(divisor)]) {
                assert_eq!(super::quotient(x, divisor, 1.0 / divisor), x / divisor);
            }
        }
    }
}
