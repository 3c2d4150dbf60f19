//! The trie: one array of 8-byte nodes, never written to once built.

use std::borrow::Cow;

use super::packing::Packing;
use crate::bits::{BitSet, ones};
use crate::error::{Error, Result};
use crate::job::Meter;

pub type NodeId = u32;
pub type WordId = u32;
pub type Link = u32;

pub const ROOT: NodeId = 0;

/// A node with no word and no children, as are all the others that a base of zero leads to.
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

    /// In breadth-first order: each node's symbols. And by word: the index of its node.
    fn levels(&self, meter: &Meter) -> Result<(Vec<u32>, Vec<u32>)> {
        let (mut nodes, mut ends) = (meter.zeros::<u32>(1 + self.suffixes.len())?, Vec::new());
        meter.reserve(&mut ends, self.spans.len())?;
        // The newest node at each depth, which starts just before that depth's first.
        let mut newest = vec![0];
        let mut before = 0;
        for count in &self.nodes_at_depth {
            newest.push(before);
            before += count;
        }
        let mut suffixes = self.suffixes.iter();
        for &(shared, total) in &self.spans {
            for (depth, symbol) in (shared as usize..total as usize).zip(&mut suffixes) {
                newest[depth + 1] += 1;
                nodes[newest[depth]] |= 1 << symbol;
            }
            ends.push(newest[total as usize] as u32);
            meter.spend(total as usize)?;
        }
        Ok((nodes, ends))
    }
}

/// The kernels rely on one invariant: every child that a node names is in `nodes`.
pub struct Trie {
    nodes: Vec<Node>,
    /// By the base in a word's link.
    words: Vec<WordId>,
    /// By word, in letters.
    lengths: Vec<u32>,
}

impl Trie {
    pub fn new(sorted: SortedWords, meter: &Meter) -> Result<Self> {
        let (levels, ends) = sorted.levels(meter)?;
        let (mut packing, mut nodes, mut ids) =
            (Packing::default(), Vec::<Node>::new(), vec![ROOT]);
        meter.reserve(&mut ids, levels.len())?;
        meter.reserve(&mut nodes, levels.len() + levels.len() / 8)?;
        for (index, &symbols) in levels.iter().enumerate() {
            let id = ids[index] as usize;
            let base = if symbols == 0 { 0 } else { packing.place(id, symbols) };
            if packing.bound() > nodes.len() {
                if packing.bound() + ends.len() > ID_MASK as usize {
                    return Err(Error::Limit(
                        "this word list has too many prefixes; the limit is about 100 million"
                            .into(),
                    ));
                }
                meter.grow(&mut nodes, packing.bound())?;
            }
            nodes[id] = Node { symbols, link: base as Link };
            ids.extend(nodes[id].children().map(|(_, child)| child));
            meter.spend(8)?;
        }
        let (mut words, mut next_leaf) = (Vec::new(), nodes.len());
        meter.grow(&mut words, nodes.len() + ends.len())?;
        for ((end, length), word) in ends.into_iter().zip(&sorted.lengths).zip(0..) {
            let node = &mut nodes[ids[end as usize] as usize];
            if node.symbols == 0 {
                (node.link, next_leaf) = (next_leaf as Link, next_leaf + 1);
            }
            words[node.base() as usize] = word;
            node.link |= length.min(&LONG) << ID_BITS;
            meter.spend(8)?;
        }
        words.truncate(next_leaf);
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

/// A trie's nodes less the words found so far. It keeps the trie's invariant.
pub struct Remaining<'a>(Cow<'a, [Node]>);

impl<'a> Remaining<'a> {
    pub fn new(trie: &'a Trie) -> Self {
        Self(Cow::Borrowed(&trie.nodes))
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    /// Drops the known words, and the nodes that lead to no other.
    pub fn prune(&mut self, known: &BitSet, meter: &Meter) -> Result<()> {
        meter.allow(size_of_val(self.nodes()))?;
        let nodes = self.0.to_mut();
        // Children come after their parents, so this way they are pruned first.
        for id in (0..nodes.len()).rev() {
            let old = nodes[id];
            let link = if known.contains(old.base()) { old.base() } else { old.link };
            let symbols = old.children().fold(0, |symbols, (symbol, child)| {
                let child = nodes[child as usize];
                symbols | u32::from(child.symbols != 0 || child.is_word()) << symbol
            });
            nodes[id] = Node { symbols, link };
            meter.spend(4)?;
        }
        Ok(())
    }
}
