//! The trie: one array of 8-byte nodes, never written to once built.

mod build;
mod packing;
mod remaining;

use crate::bits::ones;
pub use build::SortedWords;
pub use remaining::Remaining;

pub type NodeId = u32;
pub type WordId = u32;
pub type Link = u32;

pub const ROOT: NodeId = 0;

/// A node with no word and no children.
pub const VACANT: NodeId = 1;

/// A node's id takes this many bits, which leaves five of a `u32` for a tag.
pub const ID_BITS: u32 = 27;
pub const ID_MASK: u32 = (1 << ID_BITS) - 1;

/// The length tag of every word of this many letters or more.
pub const LONG: u32 = 31;

/// A node's child for a symbol is at its *base* plus the symbol, so one addition finds it.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct Node {
    /// A bit for each symbol that has a child.
    pub symbols: u32,
    /// The base, below the length of the word that ends here (0 for none). No two nodes share a
    /// base, so a link names its word. Leaves have the bases that follow the last node.
    pub link: Link,
}

impl Node {
    #[inline]
    pub fn base(self) -> NodeId {
        self.link & ID_MASK
    }

    #[inline]
    pub fn is_word(self) -> bool {
        self.link > ID_MASK
    }

    #[inline]
    pub fn child(self, symbol: u8) -> Option<NodeId> {
        (self.symbols >> symbol & 1 == 1).then(|| self.base() + NodeId::from(symbol))
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = (u8, NodeId)> {
        ones(self.symbols.into()).map(move |symbol| (symbol as u8, self.base() + symbol as NodeId))
    }
}

/// The kernels index without checks, and rely on these invariants:
/// - every child that a node names is in `nodes`;
/// - so is all that a base of zero leads to: the root, which is no word, and then vacant nodes;
/// - every word's base is below [`Self::id_bound`].
pub struct Trie {
    nodes: Vec<Node>,
    /// By the base in a word's link.
    words: Vec<WordId>,
    /// By word, in letters.
    lengths: Vec<u32>,
}

impl Trie {
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// Every link's base is below this.
    pub fn id_bound(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn word(&self, link: Link) -> WordId {
        self.words[(link & ID_MASK) as usize]
    }

    #[inline]
    pub fn word_at(&self, id: NodeId) -> WordId {
        self.word(self.node(id).link)
    }

    #[inline]
    pub fn length(&self, word: WordId) -> usize {
        self.lengths[word as usize] as usize
    }

    /// The same from the word's link, which mostly spares the cache miss.
    #[inline]
    pub fn length_at(&self, link: Link) -> usize {
        match link >> ID_BITS {
            LONG => self.length(self.word(link)),
            tag => tag as usize,
        }
    }

    pub fn follow(&self, from: NodeId, symbols: &[u8]) -> Option<NodeId> {
        symbols.iter().try_fold(from, |id, &symbol| self.node(id).child(symbol))
    }

    pub fn find(&self, symbols: &[u8]) -> Option<WordId> {
        let id = self.follow(ROOT, symbols)?;
        self.node(id).is_word().then(|| self.word_at(id))
    }

    /// The words at and below a node other than the root.
    pub fn words_below(&self, id: NodeId) -> std::ops::RangeInclusive<WordId> {
        let (mut first, mut last) = (id, id);
        while !self.node(first).is_word()
            && let Some((_, child)) = self.node(first).children().next()
        {
            first = child;
        }
        while let Some((_, child)) = self.node(last).children().last() {
            last = child;
        }
        self.word_at(first)..=self.word_at(last)
    }
}
