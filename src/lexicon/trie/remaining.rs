//! A copy of the trie that shrinks as a large board is searched.

use std::borrow::Cow;

use super::{Node, Trie};
use crate::bits::BitSet;
use crate::error::Result;
use crate::job::Meter;

/// A trie's nodes less the words found so far. It keeps the trie's invariants.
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
