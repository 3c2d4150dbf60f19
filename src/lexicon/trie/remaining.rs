//! A copy of the trie that shrinks as a large board is searched.

use std::borrow::Cow;

use super::{Link, Node, Nodes, Trie};
use crate::bits::BitSet;
use crate::error::Result;
use crate::job::Meter;

/// A trie's nodes less the words found so far. It only ever drops words and children, and so keeps
/// the invariants of [`Nodes`].
pub struct Remaining<'a> {
    nodes: Cow<'a, [Node]>,
    base_bound: usize,
}

impl<'a> Remaining<'a> {
    pub fn new(trie: &'a Trie) -> Self {
        Self { nodes: Cow::Borrowed(trie.nodes().0), base_bound: trie.base_bound() }
    }

    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.nodes)
    }

    /// Drops these words, and the nodes that lead to no other.
    pub fn prune(&mut self, words: &[Link], meter: &Meter) -> Result<()> {
        meter.allow(size_of_val(&self.nodes[..]))?;
        let mut dropped = BitSet::new(self.base_bound, meter)?;
        words.iter().for_each(|word| _ = dropped.insert(word.base()));
        let nodes = self.nodes.to_mut();
        // Children come after their parents, so this way they are pruned first.
        for id in (0..nodes.len()).rev() {
            let old = nodes[id];
            let base = old.link.base();
            let link = if dropped.contains(base) { Link(base as u32) } else { old.link };
            let symbols = old.children(u32::MAX).fold(0, |symbols, (symbol, child)| {
                let child = nodes[child.index()];
                symbols | u32::from(child.symbols != 0 || child.is_word()) << symbol
            });
            nodes[id] = Node { symbols, link };
            meter.spend(4)?;
        }
        Ok(())
    }
}
