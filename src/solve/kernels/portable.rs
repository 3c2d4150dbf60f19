//! One lane, in plain integers, for any CPU.

use super::frontier::Frontier;
use super::lanes::Lanes;
use super::slots::{Code, Layout, MAX_SLOTS};
use crate::lexicon::alphabet::SYMBOLS;
use crate::lexicon::trie::{Node, Trie};

pub fn search(frontier: &mut Frontier, trie: &Trie, layout: &Layout, codes: &[Code]) -> bool {
    // Baseline x86-64 has no instruction to count bits, though CPUs since 2008 do.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "popcnt")]
        fn with_popcnt(
            frontier: &mut Frontier,
            trie: &Trie,
            layout: &Layout,
            codes: &[Code],
        ) -> bool {
            // SAFETY: these lanes need no special instruction.
            unsafe { frontier.search::<u32>(trie, layout, codes) }
        }
        // SAFETY: the CPU has popcnt.
        return unsafe { with_popcnt(frontier, trie, layout, codes) };
    }
    // SAFETY: these lanes need no special instruction.
    unsafe { frontier.search::<u32>(trie, layout, codes) }
}

/// For each half of the slots, and each byte of a node's symbols: the slots that hold one of them.
type Tables = [[[u32; 256]; SYMBOLS / 8]; 2];

impl Lanes for u32 {
    const WIDTH: usize = 1;
    type Sieve = Tables;
    type Choice = ();

    #[inline(always)]
    unsafe fn prepare<const HALVES: usize>(
        sieve: &mut Tables,
        symbols: &[u8; MAX_SLOTS],
        slots: usize,
    ) {
        for (tables, symbols) in sieve[..HALVES].iter_mut().zip(symbols[..slots].chunks(32)) {
            let mut holding = [0; SYMBOLS];
            for (slot, &symbol) in symbols.iter().enumerate() {
                holding[usize::from(symbol) % SYMBOLS] |= 1 << slot;
            }
            for (table, holding) in tables.iter_mut().zip(holding.as_chunks::<8>().0) {
                let (low, high) = (unions(&holding[..4]), unions(&holding[4..]));
                for (row, high) in table.as_chunks_mut::<16>().0.iter_mut().zip(high) {
                    *row = low.map(|low| low | high);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn sift<const HALVES: usize>(sieve: &Tables, node: &Node) -> u64 {
        let mut slots = 0;
        for (half, tables) in sieve[..HALVES].iter().enumerate() {
            let bytes = tables.iter().zip(node.symbols.to_le_bytes());
            let holding = bytes.fold(0, |slots, (table, byte)| slots | table[usize::from(byte)]);
            slots |= u64::from(holding) << (32 * half);
        }
        slots
    }

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        value
    }

    #[inline(always)]
    unsafe fn load(from: &[u32]) -> Self {
        // SAFETY: the caller gives at least one item.
        unsafe { *from.get_unchecked(0) }
    }

    #[inline(always)]
    unsafe fn load_nodes(from: &[Node]) -> (Self, Self) {
        // SAFETY: the caller gives at least one item.
        let node = unsafe { from.get_unchecked(0) };
        (node.symbols, node.link)
    }

    #[inline(always)]
    unsafe fn store(self, to: &mut [u32]) {
        // SAFETY: the caller gives at least one item.
        unsafe { *to.get_unchecked_mut(0) = self }
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    unsafe fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    unsafe fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    unsafe fn unless(self, other: Self) -> Self {
        std::hint::select_unpredictable(other == 0, self, 0)
    }

    #[inline(always)]
    unsafe fn nonzero(self) -> u32 {
        u32::from(self != 0)
    }

    #[inline(always)]
    unsafe fn choose(lanes: u32) -> ((), usize) {
        ((), lanes as usize)
    }

    #[inline(always)]
    unsafe fn compress(self, (): ()) -> Self {
        self
    }
}

/// The union of each subset of four sets.
#[inline(always)]
fn unions(sets: &[u32]) -> [u32; 16] {
    std::array::from_fn(|subset| {
        (0..4).fold(0, |all, i| all | (sets[i] * (subset as u32 >> i & 1)))
    })
}
