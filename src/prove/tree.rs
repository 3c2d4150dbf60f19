//! The terms in a tree, whose every subtree has a bound on what a board can get from it.
//!
//! A node has points, and an edge for each variable and tile that some of its terms name next. Its bound is
//! its points, plus for each variable the greatest bound of that variable's edges. The sum of two subtrees
//! starts as a mere *pair*, bounded by the sum of their bounds. It becomes a node only when it is looked
//! into, and that ties their choices together, so its bound can fall.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::build::build;
use super::edge::{Edge, Head, Kind, SLOTS, Subtree, VARIABLES};
use super::terms::Terms;
use super::variables::Variables;
use crate::bits::ones;
use crate::error::{Error, Result};
use crate::job::Meter;

/// Memory is handed out in chunks of this many words, which hold any node with its pairs.
pub const CHUNK: usize = 1 << 12;

/// The first words are where two small subtrees are written out as nodes.
const SPARE: usize = 4;

/// Why a search ends early.
pub enum Halt {
    /// Its memory is full, or its time is up. It can go on as other classes.
    Pause,
    Failure(Box<Error>),
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        match error {
            Error::Timeout | Error::Interrupted => Self::Pause,
            error => Self::Failure(Box::new(error)),
        }
    }
}

/// Its edges can be tightened in place.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub points: u32,
    words: &'a [Cell<u64>],
}

impl Node<'_> {
    #[inline(always)]
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        self.words.iter().map(|word| Edge(word.get()))
    }
}

/// The memory of one level of the search, which is freed when the search leaves that level. Nodes grow
/// up from `next` and pairs down from `end`.
#[derive(Clone, Default)]
struct Level {
    chunks: Vec<usize>,
    next: usize,
    end: usize,
}

pub struct Tree<'a> {
    words: &'a [Cell<u64>],
    /// By slot: its edge's index in the node that is being merged. What is stale names another slot's.
    indices: [u16; SLOTS],
    levels: Vec<Level>,
    /// By chunk in use: its level. What a pair becomes must last as long as the pair.
    owners: Vec<u8>,
    free_chunks: Vec<usize>,
    /// A node has no more edges.
    slots: usize,
}

impl<'a> Tree<'a> {
    /// With the edge to the whole. `None` if it does not fit.
    pub fn new(
        terms: &Terms,
        variables: &Variables,
        words: &'a mut [u64],
        meter: &Meter,
    ) -> Result<Option<(Self, Edge)>> {
        let levels = vec![Level::default(); variables.all.len() + 1];
        let slots = 1 + variables.all.iter().map(|variable| variable.tiles.len()).sum::<usize>();
        Ok(build(terms, variables, words, SPARE, meter)?.map(|(whole, used)| {
            let (owners, free_chunks) = (vec![0; used.div_ceil(CHUNK)], Vec::new());
            (
                Self {
                    words: Cell::from_mut(words).as_slice_of_cells(),
                    indices: [0; _],

                    levels,
                    owners,
                    free_chunks,
                    slots,
                },
                whole,
            )
        }))
    }

    #[inline]
    pub fn free(&mut self, level: usize) {
        let Level { chunks, next, end } = &mut self.levels[level];
        if chunks.len() > 1 {
            self.free_chunks.extend(chunks.drain(1..));
        }
        (*next, *end) = chunks.first().map_or((0, 0), |&first| (first, first + CHUNK));
    }

    /// Makes room for a node with its pairs.
    #[inline(always)]
    fn make_room(&mut self, level: usize) -> Result<(), Halt> {
        let Level { next, end, .. } = self.levels[level];
        if next + 2 * self.slots > end { self.add_chunk(level) } else { Ok(()) }
    }

    #[cold]
    fn add_chunk(&mut self, level: usize) -> Result<(), Halt> {
        let start = self.free_chunks.pop().unwrap_or(self.owners.len() * CHUNK);
        if start + CHUNK > self.words.len() {
            return Err(Halt::Pause);
        }
        self.owners.resize(self.owners.len().max(start / CHUNK + 1), 0);
        self.owners[start / CHUNK] = level as u8;
        let Level { chunks, next, end } = &mut self.levels[level];
        chunks.push(start);
        (*next, *end) = (start, start + CHUNK);
        Ok(())
    }

    /// Adds a node's edges to those of `sums`, by slot, and shows `replaced` each old one.
    #[inline(always)]
    pub fn add(
        &mut self,
        node: Node,
        sums: &mut [Edge; SLOTS],
        level: usize,
        mut replaced: impl FnMut(usize, Edge),
    ) -> Result<(), Halt> {
        self.make_room(level)?;
        self.levels[level].end -= node.words.len();
        let first = self.levels[level].end;
        for ((edge, word), place) in node.edges().zip(&self.words[first..]).zip(first..) {
            let old = sums[edge.slot()];
            let (sum, pair) = edge.plus(old, place);
            replaced(edge.slot(), old);
            word.set(pair);
            sums[edge.slot()] = select_unpredictable(old.bound() == 0, edge, sum);
        }
        Ok(())
    }

    /// It is good until the next is opened.
    #[inline(always)]
    pub fn open(&mut self, subtree: Subtree) -> Result<Node<'a>, Halt> {
        let subtree = self.merged(subtree)?;
        Ok(self.node(subtree, 0))
    }

    /// A pair that has been merged holds its node, and zero above it.
    #[inline(always)]
    fn merged(&mut self, subtree: Subtree) -> Result<Subtree, Halt> {
        if subtree.kind() != Kind::Pair {
            return Ok(subtree);
        }
        match self.words[subtree.place()].get() {
            node if node >> 32 == 0 => Ok(Subtree(node as u32)),
            _ => self.merge(subtree.place()),
        }
    }

    /// Takes any subtree but a pair. A small one is written at `spare`.
    #[inline(always)]
    fn node(&self, subtree: Subtree, spare: usize) -> Node<'a> {
        self.words[spare..].iter().zip(subtree.as_node()).for_each(|(word, own)| word.set(own));
        let place = select_unpredictable(subtree.kind() == Kind::Node, subtree.place(), spare);
        let Head { points, edges } = Head::new(self.words[place].get());
        Node { points, words: &self.words[place + 1..][..edges] }
    }

    /// Copies the larger node, and adds the edges of the smaller with no branch on whether they are new.
    #[inline(never)]
    fn merge(&mut self, place: usize) -> Result<Subtree, Halt> {
        let pair = self.words[place].get();
        let (one, other) =
            (self.merged(Subtree((pair >> 32) as u32))?, self.merged(Subtree(pair as u32))?);
        let (one, other) = (self.node(one, 0), self.node(other, 2));
        let (large, small) =
            select_unpredictable(one.words.len() < other.words.len(), (other, one), (one, other));
        let level = usize::from(self.owners[place / CHUNK]);
        self.make_room(level)?;
        let Level { next: start, end, .. } = self.levels[level];
        let (room, first_pair) = (&self.words[start + 1..end], end - small.words.len());
        for ((edge, word), index) in large.edges().zip(room).zip(0..) {
            word.set(edge.0);
            self.indices[edge.slot()] = index;
        }
        let (copied, mut edges) = (large.words.len(), large.words.len());
        for ((edge, word), place) in small.edges().zip(&self.words[first_pair..]).zip(first_pair..)
        {
            let index = usize::from(self.indices[edge.slot()]);
            let old = Edge(room[index].get());
            let is_shared = (index < copied) & (old.slot() == edge.slot());
            let (sum, pair) = edge.plus(old, place);
            word.set(pair);
            room[select_unpredictable(is_shared, index, edges)]
                .set(select_unpredictable(is_shared, sum, edge).0);
            edges += usize::from(!is_shared);
        }
        let node = Subtree::at(Kind::Node, start);
        self.words[start].set(Head { points: one.points + other.points, edges }.word());
        self.words[place].set(node.0.into());
        (self.levels[level].next, self.levels[level].end) = (start + 1 + edges, first_pair);
        Ok(node)
    }

    /// Tightens the greatest of some edges until it is tight, and gives its bound.
    pub fn tighten_greatest(&mut self, edges: &mut [Edge], meter: &Meter) -> Result<u32, Halt> {
        while let Some(best) = edges.iter_mut().max_by_key(|edge| edge.bound()) {
            if !best.is_loose() {
                return Ok(best.bound());
            }
            *best = self.tighten(*best, meter)?;
        }
        Ok(0)
    }

    /// Lowers a pair's bound to that of its node: first each variable's greatest edge, and then those
    /// that are still greater.
    fn tighten(&mut self, edge: Edge, meter: &Meter) -> Result<Edge, Halt> {
        let subtree = self.merged(edge.subtree())?;
        let (node, mut greatest, mut present) = (self.node(subtree, 0), [0; VARIABLES], 0u32);
        for (edge, index) in node.edges().zip(0..) {
            // One integer holds a bound, whether it is tight, and its edge's index.
            let most = &mut greatest[edge.variable()];
            *most = (edge.bound() * 2 * SLOTS as u32
                + u32::from(!edge.is_loose()) * SLOTS as u32
                + index)
                .max(*most);
            present |= 1 << edge.variable();
        }
        let (mut loose, mut total) = (0u32, node.points);
        for variable in ones(present.into()) {
            let most = greatest[variable % VARIABLES];
            loose |= u32::from(most & SLOTS as u32 == 0) << variable;
            total += most / (2 * SLOTS as u32);
        }
        if loose != 0 {
            let word_of = |most: u32| &node.words[most as usize % SLOTS];
            let mut bounds = [u32::MAX; VARIABLES];
            for variable in ones(loose.into()) {
                let word = word_of(greatest[variable]);
                let before = Edge(word.get());
                let after = self.tighten(before, meter)?;
                word.set(after.0);
                (bounds[variable], total) = (after.bound(), total - before.bound() + after.bound());
            }
            for word in node.words {
                let (mut edge, most) = (Edge(word.get()), &mut bounds[Edge(word.get()).variable()]);
                if edge.bound() > *most {
                    if edge.is_loose() {
                        edge = self.tighten(edge, meter)?;
                        word.set(edge.0);
                    }
                    total += edge.bound().saturating_sub(*most);
                    *most = edge.bound().max(*most);
                }
            }
        }
        meter.spend(16 + 8 * node.words.len())?;
        Ok(Edge::new(edge.slot(), edge.bound().min(total), subtree))
    }
}
