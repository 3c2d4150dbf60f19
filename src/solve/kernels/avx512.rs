//! Sixteen lanes, with AVX-512.
//!
//! Each method's intrinsics need only the CPU and the slice lengths that [`Lanes`] demands.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use super::Group;
use super::avx2;
use super::frontier::Frontier;
use super::hits::Hits;
use super::lanes::Lanes;
use crate::lexicon::trie::Node;

pub fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        // Not used, but it marks the CPUs that keep their clock speed on 512-bit work.
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
pub fn search(group: &Group, frontier: &mut Frontier, hits: &mut Hits) -> bool {
    // SAFETY: this function is only entered on a CPU with AVX-512.
    unsafe {
        match group.slots {
            ..=32 => frontier.search::<__m512i, 1>(group, hits),
            _ => frontier.search::<__m512i, 2>(group, hits),
        }
    }
}

#[inline(always)]
unsafe fn load<T>(from: &[T]) -> __m512i {
    debug_assert!(size_of_val(from) >= 64);
    _mm512_loadu_si512(from.as_ptr().cast())
}

impl Lanes for __m512i {
    const WIDTH: usize = 16;
    type Choice = __mmask16;

    #[inline(always)]
    unsafe fn sift<const HALVES: usize>(symbols: u32, bytes: &[u8], bits: &[u8]) -> u64 {
        if HALVES == 1 {
            return __m256i::sift::<1>(symbols, bytes, bits);
        }
        _mm512_test_epi8_mask(_mm512_shuffle_epi8(Self::splat(symbols), load(bytes)), load(bits))
    }

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        _mm512_set1_epi32(value as i32)
    }

    #[inline(always)]
    unsafe fn load(from: &[u32]) -> Self {
        load(from)
    }

    #[inline(always)]
    unsafe fn load_nodes(from: &[Node]) -> (Self, Self) {
        let (low, high) = (load(from), load(from.get_unchecked(8..)));
        let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let odd = even.or(Self::splat(1));
        (_mm512_permutex2var_epi32(low, even, high), _mm512_permutex2var_epi32(low, odd, high))
    }

    #[inline(always)]
    unsafe fn store(self, to: &mut [u32]) {
        debug_assert!(to.len() >= Self::WIDTH);
        _mm512_storeu_si512(to.as_mut_ptr().cast(), self);
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        _mm512_and_si512(self, other)
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm512_or_si512(self, other)
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        _mm512_andnot_si512(other, self)
    }

    #[inline(always)]
    unsafe fn minus(self, other: Self) -> Self {
        _mm512_sub_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn plus(self, other: Self) -> Self {
        _mm512_add_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn max(self, other: Self) -> Self {
        _mm512_max_epu32(self, other)
    }

    #[inline(always)]
    unsafe fn shift_right(self, bits: u32) -> Self {
        _mm512_srlv_epi32(self, Self::splat(bits))
    }

    #[inline(always)]
    unsafe fn float_bits(self) -> Self {
        _mm512_castps_si512(_mm512_cvtepi32_ps(self))
    }

    #[inline(always)]
    unsafe fn unless(self, other: Self) -> Self {
        _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(other, other), self)
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> u32 {
        _mm512_test_epi32_mask(self, self).into()
    }

    #[inline(always)]
    unsafe fn choose(lanes: u32) -> (__mmask16, usize) {
        (lanes as __mmask16, lanes.count_ones() as usize)
    }

    /// Merging into itself avoids the false dependency that the zeroing form has on Zen 4 and 5.
    #[inline(always)]
    unsafe fn compress(self, choice: __mmask16) -> Self {
        _mm512_mask_compress_epi32(self, choice, self)
    }
}
