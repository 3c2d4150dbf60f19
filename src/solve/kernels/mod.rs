//! The fast path: a branch-free search of several small boards at once. All `unsafe` is here.
//!
//! [`slots`] turns a board into a graph of up to 64 one-symbol slots. [`frontier`] is the search,
//! written once against [`lanes::Lanes`], which each instruction set implements.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod frontier;
mod lanes;
mod portable;
pub mod slots;

use std::cell::RefCell;

use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::trie::{ID_BITS, ID_MASK, NodeId, Trie};
use frontier::Frontier;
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

    /// Reports each word of each board once, as the board's index and the word's node.
    ///
    /// `codes` holds up to [`GROUP`] boards of the layout, each of which [`slots::fit`]. Gives
    /// false, having reported nothing, if the boards have more states than the frontier allows.
    #[inline]
    pub fn find_words(
        self,
        trie: &Trie,
        layout: &Layout,
        codes: &[Code],
        meter: &Meter,
        mut report: impl FnMut(usize, NodeId),
    ) -> Result<bool> {
        SCRATCH
            .with_borrow_mut(|Scratch { frontier, marks }| {
                if marks.len() < trie.nodes().len() {
                    *marks = vec![0; trie.nodes().len()];
                }
                let finished = self.search(frontier, trie, layout, codes);
                if finished {
                    for &hit in keep_distinct(frontier.hits(), marks) {
                        marks[(hit & ID_MASK) as usize] = 0;
                        report((hit >> ID_BITS) as usize, hit & ID_MASK);
                    }
                }
                Ok((finished, frontier.work()))
            })
            // Only now, since a signal handler may search too.
            .and_then(|(finished, work)| meter.spend(work).map(|()| finished))
    }

    fn search(self, frontier: &mut Frontier, trie: &Trie, layout: &Layout, codes: &[Code]) -> bool {
        match self.0 {
            Instructions::Portable => portable::search(frontier, trie, layout, codes),
            // SAFETY: a `Kernel` is only made for instructions that the CPU has.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::search(frontier, trie, layout, codes) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::search(frontier, trie, layout, codes) },
        }
    }
}

/// Kept between calls, because fresh pages would cost more than a small board's search.
struct Scratch {
    frontier: Box<Frontier>,
    /// By node: a bit for each board of the group that has the word. Zero between calls.
    marks: Vec<u8>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> =
        RefCell::new(Scratch { frontier: Frontier::new(), marks: Vec::new() });
}

/// Drops repeated hits without a branch, and leaves the others marked.
fn keep_distinct<'a>(hits: &'a mut [u32], marks: &mut [u8]) -> &'a [u32] {
    let mut kept = 0;
    for index in 0..hits.len() {
        let hit = hits[index];
        let (mark, board) = (&mut marks[(hit & ID_MASK) as usize], 1 << (hit >> ID_BITS));
        // SAFETY: `kept` grows by at most one a turn, so it is at most `index`.
        unsafe { *hits.get_unchecked_mut(kept) = hit };
        kept += usize::from(*mark & board == 0);
        *mark |= board;
    }
    &hits[..kept]
}
