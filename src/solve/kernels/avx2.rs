//! Eight lanes, with AVX2.
//!
//! Each method's intrinsics need only the CPU and the slice lengths that [`Lanes`] demands.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use super::Group;
use super::frontier::Frontier;
use super::hits::Hits;
use super::lanes::Lanes;
use crate::lexicon::trie::Node;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn search(group: &Group, frontier: &mut Frontier, hits: &mut Hits) -> bool {
    // SAFETY: this function is only entered on a CPU with AVX2.
    unsafe {
        match group.slots {
            ..=32 => frontier.search::<__m256i, 1>(group, hits),
            _ => frontier.search::<__m256i, 2>(group, hits),
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn enabled<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// For each choice of lanes, the permutation that moves them to the front.
static COMPRESS: Permutations = {
    let mut table = [[0; 8]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut rest, mut lane) = (choice as u32, 0);
        while rest != 0 {
            table[choice][lane] = rest.trailing_zeros();
            (rest, lane) = (rest & (rest - 1), lane + 1);
        }
        choice += 1;
    }
    Permutations(table)
};

#[repr(align(32))]
struct Permutations([[u32; 8]; 256]);

#[inline(always)]
unsafe fn load<T>(from: &[T]) -> __m256i {
    debug_assert!(size_of_val(from) >= 32);
    _mm256_loadu_si256(from.as_ptr().cast())
}

impl Lanes for __m256i {
    const WIDTH: usize = 8;
    type Choice = Self;

    #[inline(always)]
    unsafe fn sift<const HALVES: usize>(symbols: u32, bytes: &[u8], bits: &[u8]) -> u64 {
        let (repeated, mut slots) = (Self::splat(symbols), 0);
        for half in 0..HALVES {
            let held = _mm256_shuffle_epi8(repeated, load(bytes.get_unchecked(32 * half..)));
            let missing = load(bits.get_unchecked(32 * half..)).without(held);
            let holding = _mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, Self::splat(0)));
            slots |= u64::from(holding as u32) << (32 * half);
        }
        slots
    }

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        _mm256_set1_epi32(value as i32)
    }

    #[inline(always)]
    unsafe fn load(from: &[u32]) -> Self {
        load(from)
    }

    #[inline(always)]
    unsafe fn load_nodes(from: &[Node]) -> (Self, Self) {
        let low = _mm256_castsi256_ps(load(from));
        let high = _mm256_castsi256_ps(load(from.get_unchecked(4..)));
        let symbols = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
        let links = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
        const IN_ORDER: i32 = 0b11_01_10_00;
        (_mm256_permute4x64_epi64::<IN_ORDER>(symbols), _mm256_permute4x64_epi64::<IN_ORDER>(links))
    }

    #[inline(always)]
    unsafe fn store(self, to: &mut [u32]) {
        debug_assert!(to.len() >= Self::WIDTH);
        _mm256_storeu_si256(to.as_mut_ptr().cast(), self);
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        _mm256_and_si256(self, other)
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm256_or_si256(self, other)
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        _mm256_andnot_si256(other, self)
    }

    #[inline(always)]
    unsafe fn minus(self, other: Self) -> Self {
        _mm256_sub_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn plus(self, other: Self) -> Self {
        _mm256_add_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn max(self, other: Self) -> Self {
        _mm256_max_epu32(self, other)
    }

    #[inline(always)]
    unsafe fn shift_right(self, bits: u32) -> Self {
        _mm256_srlv_epi32(self, Self::splat(bits))
    }

    #[inline(always)]
    unsafe fn float_bits(self) -> Self {
        _mm256_castps_si256(_mm256_cvtepi32_ps(self))
    }

    #[inline(always)]
    unsafe fn unless(self, other: Self) -> Self {
        self.and(_mm256_cmpeq_epi32(other, Self::splat(0)))
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> u32 {
        let zeros = _mm256_castsi256_ps(_mm256_cmpeq_epi32(self, Self::splat(0)));
        _mm256_movemask_ps(zeros) as u32 ^ 0xff
    }

    #[inline(always)]
    unsafe fn choose(lanes: u32) -> (Self, usize) {
        (load(&COMPRESS.0[lanes as usize % 256]), lanes.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn compress(self, choice: Self) -> Self {
        _mm256_permutevar8x32_epi32(self, choice)
    }
}
