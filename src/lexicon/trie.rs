//! The trie: 8-byte nodes in breadth-first order, never written to once built.

use std::borrow::Cow;

use crate::bits::BitSet;
use crate::error::{Error, Result};
use crate::job::Meter;

pub type NodeId = u32;
pub type WordId = u32;
pub type Link = u32;

pub const ROOT: NodeId = 0;

/// A node's id takes this many bits, which leaves five of a `u32` for a tag.
pub const ID_BITS: u32 = 27;
pub const ID_MASK: u32 = (1 << ID_BITS) - 1;

/// The length tag of every word of this many letters or more.
pub const LONG: u32 = 31;

/// A node's children lie side by side in symbol order, so a popcount finds one.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct Node {
    /// A bit for each symbol that has a child.
    pub symbols: u32,
    /// The first child's id, below the length of the word that ends here (0 for none). A leaf has
    /// a number past the last node for an id, so no two links are equal and a link names its word.
    pub link: Link,
}

impl Node {
    #[inline]
    pub fn first_child(self) -> NodeId {
        self.link & ID_MASK
    }

    #[inline]
    pub fn is_word(self) -> bool {
        self.link > ID_MASK
    }

    #[inline]
    pub fn child(self, symbol: u8) -> Option<NodeId> {
        let rank = (self.symbols & ((1 << symbol) - 1)).count_ones();
        (self.symbols >> symbol & 1 == 1).then(|| self.first_child() + rank)
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = (u8, NodeId)> {
        crate::bits::ones(self.symbols.into()).map(|symbol| symbol as u8).zip(self.first_child()..)
    }
}

/// Words in alphabetical order, each as the symbols that it adds to the one before.
#[derive(Default)]
pub struct SortedWords {
    suffixes: Vec<u8>,
    /// For each word: how many symbols it shares with the one before, and how many it has.
    spans: Vec<(u32, u32)>,
    lengths: Vec<u32>,
    previous: Vec<u8>,
    nodes_at_depth: Vec<usize>,
}

impl SortedWords {
    #[inline]
    pub fn push(&mut self, symbols: &[u8], letters: usize) {
        let shared = symbols.iter().zip(&self.previous).take_while(|(a, b)| a == b).count();
        self.previous.truncate(shared);
        self.previous.extend_from_slice(&symbols[shared..]);
        self.suffixes.extend_from_slice(&symbols[shared..]);
        self.spans.push((shared as u32, symbols.len() as u32));
        self.lengths.push(letters as u32);
        if self.nodes_at_depth.len() < symbols.len() {
            self.nodes_at_depth.resize(symbols.len(), 0);
        }
        for count in &mut self.nodes_at_depth[shared..symbols.len()] {
            *count += 1;
        }
    }
}

/// The kernels rely on one invariant: every child that a node names is in `nodes`.
pub struct Trie {
    nodes: Vec<Node>,
    /// By the id in a word's link.
    words: Vec<WordId>,
    /// By word, in letters.
    lengths: Vec<u32>,
}

impl Trie {
    pub fn new(sorted: SortedWords, meter: &Meter) -> Result<Self> {
        let size = 1 + sorted.suffixes.len();
        if size + sorted.spans.len() > ID_MASK as usize {
            return Err(Error::Limit(format!("a word list cannot have over {ID_MASK} prefixes")));
        }
        let (mut nodes, mut ends) = (meter.zeros::<Node>(size)?, Vec::new());

        // The newest node at each depth, which starts just before that depth's first.
        let mut newest = vec![ROOT as usize];
        let mut before = 0;
        for count in &sorted.nodes_at_depth {
            newest.push(before);
            before += count;
        }
        let mut suffixes = sorted.suffixes.iter();
        for (word, &(shared, total)) in sorted.spans.iter().enumerate() {
            for (depth, symbol) in (shared as usize..total as usize).zip(&mut suffixes) {
                newest[depth + 1] += 1;
                let parent = &mut nodes[newest[depth]];
                parent.link |= if parent.symbols == 0 { newest[depth + 1] as u32 } else { 0 };
                parent.symbols |= 1 << symbol;
            }
            let end = newest[total as usize];
            nodes[end].link |= sorted.lengths[word].min(LONG) << ID_BITS;
            ends.push(end as NodeId);
            meter.spend(total as usize)?;
        }
        let mut ids = size as u32;
        for leaf in nodes.iter_mut().filter(|node| node.symbols == 0) {
            leaf.link |= ids;
            ids += 1;
        }
        let mut words = meter.zeros(ids as usize)?;
        for (end, word) in ends.into_iter().zip(0..) {
            words[nodes[end as usize].first_child() as usize] = word;
            meter.spend(4)?;
        }
        Ok(Self { nodes, words, lengths: sorted.lengths })
    }

    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// Every link's id is below this.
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

    pub fn find(&self, symbols: &[u8]) -> Option<WordId> {
        let id = symbols.iter().try_fold(ROOT, |id, &symbol| self.node(id).child(symbol))?;
        self.node(id).is_word().then(|| self.word_at(id))
    }

    /// The words at and below a node other than the root.
    pub fn words_below(&self, id: NodeId) -> std::ops::RangeInclusive<WordId> {
        let (mut first, mut last) = (id, id);
        while !self.node(first).is_word() {
            first = self.node(first).first_child();
        }
        while let Some((_, child)) = self.node(last).children().last() {
            last = child;
        }
        self.word_at(first)..=self.word_at(last)
    }
}

/// A trie's nodes less the words found so far. It keeps the trie's invariant.
pub struct Remaining<'a>(Cow<'a, [Node]>);

impl<'a> Remaining<'a> {
    pub fn new(trie: &'a Trie) -> Self {
        Self(Cow::Borrowed(&trie.nodes))
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    /// Drops the known words, and the nodes that lead to no other. A node's remaining children move to
    /// the front of their block and keep their links.
    pub fn prune(&mut self, known: &BitSet, meter: &Meter) -> Result<()> {
        meter.allow(size_of_val(self.nodes()))?;
        let nodes = self.0.to_mut();
        // Children come after their parents, so this way they are pruned first.
        for id in (0..nodes.len()).rev() {
            let old = nodes[id];
            let link = if known.contains(old.first_child()) { old.first_child() } else { old.link };
            let mut new = Node { symbols: 0, link };
            let mut free = old.first_child() as usize;
            for (symbol, child) in old.children() {
                let child = std::mem::take(&mut nodes[child as usize]);
                if child.symbols != 0 || child.is_word() {
                    new.symbols |= 1 << symbol;
                    nodes[free] = child;
                    free += 1;
                }
            }
            nodes[id] = new;
            meter.spend(4)?;
        }
        Ok(())
    }
}
