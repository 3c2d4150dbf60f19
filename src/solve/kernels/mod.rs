//! The fast path: a branch-free search of several small boards at once. All `unsafe` is here.
//!
//! [`slots`] turns a board into a graph of up to 64 one-symbol slots. A search *state* is a trie
//! node, the slots still free, and its *candidates*: the free next slots whose symbol the node has
//! a child for. A step takes a state's lowest candidate and makes the child's state. [`portable`]
//! takes one step at a time; `frontier` takes a vector of them, on any `lanes::Lanes`.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod frontier;
mod hits;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod portable;
pub(super) mod scout;
pub mod slots;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::trie::{ID_BITS, LONG, Link, Trie};
use crate::rules::Rules;
use hits::Hits;
use slots::{Code, Layout};

/// How many boards share a frontier: one for each bit of a mark.
pub const GROUP: usize = 8;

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
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            kernels.extend(avx512::is_supported().then_some(Self(Instructions::Avx512)));
            kernels.extend(avx2::is_supported().then_some(Self(Instructions::Avx2)));
        }
        kernels.push(Self(Instructions::Portable));
        kernels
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

    /// Reports each time that a word is reached: the board's index, the word's link, and whether
    /// this is the first time on that board.
    ///
    /// `codes` holds up to [`GROUP`] boards of the layout, each of which [`slots::fit`]. Gives
    /// false, having reported nothing, if the boards have more states than the kernel allows.
    #[inline]
    pub fn find_words(
        self,
        trie: &Trie,
        layout: &Layout,
        codes: &[Code],
        meter: &Meter,
        report: impl FnMut(usize, Link, bool),
    ) -> Result<bool> {
        let cells = layout.shape.cells();
        let group = Group { trie, layout, codes, slots: slots::widest(codes, cells) };
        assert!(codes.len() <= GROUP * cells && group.slots <= slots::MAX_SLOTS);
        let (finished, work) = SCRATCH.with_borrow_mut(|scratch| {
            scratch.hits.clear();
            let finished = self.search(&group, scratch);
            if finished {
                scratch.hits.report(trie, report);
            }
            (finished, scratch.hits.work)
        });
        // Only with the scratch released, since a signal handler may search too.
        meter.spend(64 + work)?;
        Ok(finished)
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

    fn search(self, group: &Group, scratch: &mut Scratch) -> bool {
        let hits = &mut scratch.hits;
        match self.0 {
            Instructions::Portable => portable::search(group, &mut scratch.queues, hits),
            // SAFETY: a `Kernel` is only made for instructions that the CPU has.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::search(group, &mut scratch.frontier, hits) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::search(group, &mut scratch.frontier, hits) },
        }
    }
}

/// Boards of one layout, searched together.
pub struct Group<'a> {
    trie: &'a Trie,
    layout: &'a Layout,
    codes: &'a [Code],
    /// No board needs more, and this is at most [`slots::MAX_SLOTS`].
    slots: usize,
}

impl Group<'_> {
    #[inline(always)]
    fn boards(&self) -> impl Iterator<Item = (usize, &[Code])> {
        self.codes.chunks_exact(self.layout.shape.cells()).enumerate()
    }
}

/// Kept between calls, because fresh pages would cost more than a small board's search.
#[derive(Default)]
struct Scratch {
    hits: Hits,
    queues: portable::Queues,
    #[cfg(target_arch = "x86_64")]
    frontier: Box<frontier::Frontier>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// A greater link is a word that may be long enough to count.
fn too_short(rules: &Rules) -> Link {
    ((rules.min_length.clamp(1, LONG as usize) as Link) << ID_BITS) - 1
}

/// Baseline x86-64 has no instruction to count bits, though its CPUs since 2008 do. This compiles
/// an inlined closure both ways, and runs the one that fits.
#[inline(always)]
fn with_popcnt<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has popcnt.
        return unsafe { enabled(work) };
    }
    work()
}
