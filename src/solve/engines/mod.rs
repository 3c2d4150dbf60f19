//! The fast path: searches with no branch that depends on the data. All `unsafe` is here.
//!
//! A board of up to 128 cells has its sets of cells in machine words. A search *state* is a trie
//! node, the cells still free, and its *candidates*: the free next cells whose first symbol the node
//! has a child for. A step takes a state's lowest candidate and makes the child's state. [`portable`]
//! takes one step at a time, and `vector` takes many, on up to 64 cells. Larger boards go to the
//! [`scout`].
#![allow(unsafe_code)]

pub mod layout;
mod marks;
mod portable;
pub(super) mod scout;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::cell::Cell;

use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::trie::{ID_BITS, LONG, Link, Node, NodeId, Trie};
use crate::rules::Rules;
use layout::{Code, Layout};
use marks::Marks;
pub use marks::Words;
#[cfg(target_arch = "x86_64")]
use vector::{VECTOR_CELLS, avx2, avx512};

/// A *hit* is a path that spells a word. A board with more is hostile.
pub const MAX_HITS: usize = 1 << 17;

/// A kernel that this CPU can run; holding one is the proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// Fastest first.
    pub fn available() -> Vec<Self> {
        let supported = [
            #[cfg(target_arch = "x86_64")]
            avx512::is_supported().then_some(Instructions::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::is_supported().then_some(Instructions::Avx2),
            Some(Instructions::Portable),
        ];
        supported.into_iter().flatten().map(Self).collect()
    }

    /// The kernel of this name, or with no name the fastest.
    pub fn choose(name: Option<&str>) -> Result<Self> {
        let kernels = Self::available();
        let Some(name) = name else { return Ok(kernels[0]) };
        kernels.iter().copied().find(|kernel| kernel.name() == name).ok_or_else(|| {
            let names: Vec<_> = kernels.iter().map(|kernel| kernel.name()).collect();
            let (name, names) = (quote(name), names.join(", "));
            Error::Value(format!("WORDWALK_KERNEL is {name}, but this CPU can run only: {names}"))
        })
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        }
    }

    /// Reports each board's index and the links of its words, in any order of boards and of words.
    /// A hostile board gets `None`. `codes` holds boards of the layout, one after another.
    pub fn find_words(
        self,
        trie: &Trie,
        layout: &Layout,
        codes: &[Code],
        meter: &Meter,
        report: &mut dyn FnMut(usize, Option<Words>),
    ) -> Result<()> {
        // Taken, not borrowed, since a signal handler may search while the meter looks for Ctrl-C.
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let batch = &mut Batch { trie, layout, codes, marks: &mut scratch.marks, meter, report };
        let result = match self.0 {
            // SAFETY: a `Kernel` is only made for instructions that the CPU has.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 if layout.shape.cells() <= VECTOR_CELLS => unsafe {
                avx2::search(batch, &mut scratch.seats)
            },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 if layout.shape.cells() <= VECTOR_CELLS => unsafe {
                avx512::search(batch, &mut scratch.seats)
            },
            _ => scratch.queues.search(batch),
        };
        SCRATCH.set(Some(scratch));
        result
    }

    /// Runs an inlined closure, compiled with this kernel's vector instructions.
    #[inline(always)]
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            // SAFETY: both kernels are only made where the CPU has AVX2.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => unsafe { avx2::enabled(work) },
        }
    }
}

/// Boards of one layout, and where their words go.
pub struct Batch<'a> {
    trie: &'a Trie,
    layout: &'a Layout,
    codes: &'a [Code],
    marks: &'a mut Marks,
    meter: &'a Meter<'a>,
    report: &'a mut dyn FnMut(usize, Option<Words>),
}

impl<'a> Batch<'a> {
    fn len(&self) -> usize {
        self.codes.len() / self.layout.shape.cells()
    }

    #[inline(always)]
    fn board(&self, index: usize) -> &'a [Code] {
        let cells = self.layout.shape.cells();
        &self.codes[index * cells..][..cells]
    }

    /// # Safety
    ///
    /// The hits must be links of the trie.
    #[inline]
    unsafe fn finish(&mut self, board: usize, hits: &[Link], steps: usize) -> Result<()> {
        // SAFETY: the caller vouches for the links.
        (self.report)(board, Some(unsafe { self.marks.words(self.trie, hits) }));
        self.meter.spend(64 + steps)
    }

    fn give_up(&mut self, board: usize, steps: usize) -> Result<()> {
        (self.report)(board, None);
        self.meter.spend(steps)
    }
}

/// Kept between calls, because fresh pages would cost more than a small board's search.
#[derive(Default)]
struct Scratch {
    marks: Marks,
    queues: portable::Queues,
    #[cfg(target_arch = "x86_64")]
    seats: vector::Seats,
}

thread_local! {
    static SCRATCH: Cell<Option<Scratch>> = const { Cell::new(None) };
}

/// A greater link is a word that may be long enough to count.
fn too_short(rules: &Rules) -> Link {
    ((rules.min_length.clamp(1, LONG as usize) as Link) << ID_BITS) - 1
}

/// Starts to load a node that a later step needs. Stable Rust can only ask for that on x86-64.
#[inline(always)]
fn prefetch(nodes: &[Node], id: usize) {
    let _node = nodes.as_ptr().wrapping_add(id);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch may name any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_node.cast());
    }
}

/// Two of the four cache lines that a node's children span. Finding the very one costs more.
#[inline(always)]
fn prefetch_children(nodes: &[Node], base: NodeId) {
    prefetch(nodes, base as usize + 4);
    prefetch(nodes, base as usize + 17);
}
