//! The general search, for any board: down the trie, with a *set* of cells at each node.
//!
//! A node's set holds the cells where some walk that spells its prefix ends, cells allowed to
//! repeat. That takes polynomial time however hostile the board, and leaves few words for the
//! tracer to confirm. Start cells come in growing blocks, and subtrees whose words are all settled
//! are skipped.

use std::mem::take;
use std::ops::Range;

use super::Game;
use super::terrain::{LONG_TILE, NEAR_EDGE, SYMBOL_MASK, Terrain, WILD};
use super::trace::Hint;
use crate::bits::{BitSet, ones};
use crate::board::Cell;
use crate::board::grid::Face;
use crate::board::moves::Graph;
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::alphabet::{FIRST_PAGE, Meaning};
use crate::lexicon::trie::{NodeId, ROOT, WordId};

/// Words below this many symbols go straight to the tracer, which bounds the sets held at once.
const MAX_DEPTH: usize = 32;

/// An entry of a set is a cell, below the number of its tile's symbols that were read before.
const CELL_BITS: u32 = 27;
const CELL_MASK: u32 = (1 << CELL_BITS) - 1;

/// The largest block of start cells, whose part of the board stays in cache.
const MAX_BLOCK: usize = 1 << 18;

/// A word that some walk spells. Without a hint, the whole board is still to be searched for it.
pub struct Lead<'a> {
    pub word: WordId,
    pub letters: &'a [char],
    pub hint: Option<Hint<'a>>,
}

/// Follows a lead, and tells whether the word is settled, so that no more leads are needed.
pub type Follow<'a> = dyn FnMut(Lead) -> Result<bool> + 'a;

/// The sets of one node's children.
#[derive(Default)]
struct Level {
    /// Sorted by symbol; the wildcards, which belong to every child, come last.
    entries: Vec<u32>,
    /// One child's entries with the wildcards.
    merged: Vec<u32>,
}

/// One thread's memory for the search, good for one board after another.
#[derive(Default)]
pub struct Flood {
    levels: Vec<Level>,
    arrived: Vec<Cell>,
    /// The entries of a node's children before sorting, and their symbols.
    reached: Vec<u32>,
    reached_symbols: Vec<u8>,
    seen: BitSet,
    /// By node: its word is settled; and so are all the words below it.
    settled: BitSet,
    exhausted: BitSet,
    touched: Vec<NodeId>,
    letters: Vec<char>,
}

struct Run<'a, 'b> {
    terrain: &'a Terrain<'a>,
    graph: Graph<'a>,
    /// The graph's steps as differences of cells, good away from the edges.
    deltas: Vec<i32>,
    follow: &'a mut Follow<'b>,
    meter: &'a Meter<'a>,
}

impl Flood {
    /// Follows the leads of the words that start with one of `first_symbols`.
    /// With `at_once`, a word gets at most one lead for each graph.
    pub fn run(
        &mut self,
        terrain: &Terrain,
        first_symbols: u32,
        at_once: bool,
        follow: &mut Follow,
        meter: &Meter,
    ) -> Result<()> {
        let (tracer, cells) = (terrain.tracer, terrain.keys.len());
        self.reset(terrain, meter)?;
        // Every word lies on a few wildcards, so there it pays to begin with a single cell.
        let first_block = match at_once {
            true => cells,
            false if tracer.grid.faces.contains(&Face::Wildcard) => 1,
            false => 1 << 12,
        };
        for graph in tracer.moves.graphs(tracer.straight) {
            let deltas = graph.steps.iter().map(|step| step.delta(graph.shape)).collect();
            let mut run = Run { terrain, graph, deltas, follow, meter };
            let (mut start, mut block) = (0, first_block);
            while start < cells {
                let end = cells.min(start + block);
                let wanted = self.wanted(&run, ROOT) & first_symbols;
                self.start_at(&run, start as Cell..end as Cell, wanted)?;
                self.descend(&mut run, ROOT, FIRST_PAGE, wanted, 0)?;
                (start, block) = (end, MAX_BLOCK.min(4 * block));
            }
        }
        Ok(())
    }

    fn reset(&mut self, terrain: &Terrain, meter: &Meter) -> Result<()> {
        for node in self.touched.drain(..) {
            self.settled.remove(node);
            self.exhausted.remove(node);
        }
        let nodes = terrain.game.lexicon.trie.nodes().len();
        self.settled.grow(nodes, meter)?;
        self.exhausted.grow(nodes, meter)?;
        self.levels.resize_with(MAX_DEPTH, Level::default);
        self.seen.grow(terrain.keys.len(), meter)
    }

    /// The symbols of the children that still have words to settle.
    fn wanted(&self, run: &Run, id: NodeId) -> u32 {
        let children = run.terrain.game.lexicon.trie.node(id).children();
        children.fold(0, |set, (symbol, child)| {
            set | u32::from(!self.exhausted.contains(child)) << symbol
        })
    }

    fn start_at(&mut self, run: &Run, cells: Range<Cell>, wanted: u32) -> Result<()> {
        self.reached.clear();
        self.reached_symbols.clear();
        for cell in cells {
            let symbol = run.terrain.keys[cell as usize] & SYMBOL_MASK;
            if symbol == WILD || u64::from(wanted) >> symbol & 1 == 1 {
                self.push_reached(cell, symbol, run.meter)?;
            }
            run.meter.spend(1)?;
        }
        Ok(())
    }

    #[inline]
    fn push_reached(&mut self, entry: u32, symbol: u8, meter: &Meter) -> Result<()> {
        meter.reserve(&mut self.reached, 1)?;
        self.reached.push(entry);
        self.reached_symbols.push(symbol);
        Ok(())
    }

    /// Sorts what was reached by symbol, and visits the children.
    fn descend(
        &mut self,
        run: &mut Run,
        id: NodeId,
        page: u32,
        wanted: u32,
        depth: usize,
    ) -> Result<()> {
        if self.reached.is_empty() {
            return Ok(());
        }
        let mut level = take(&mut self.levels[depth]);
        run.meter.grow(&mut level.entries, self.reached.len())?;
        let (mut ends, mut present) = ([0u32; 64], 0u64);
        for &symbol in &self.reached_symbols {
            ends[usize::from(symbol & SYMBOL_MASK)] += 1;
            present |= 1 << symbol;
        }
        let mut total = 0;
        for symbol in ones(present | 1 << WILD) {
            total += std::mem::replace(&mut ends[symbol], total);
        }
        let wild = ends[usize::from(WILD)] as usize..total as usize;
        for (entries, symbols) in
            self.reached.chunks(1 << 16).zip(self.reached_symbols.chunks(1 << 16))
        {
            for (&entry, &symbol) in entries.iter().zip(symbols) {
                let end = &mut ends[usize::from(symbol & SYMBOL_MASK)];
                level.entries[*end as usize] = entry;
                *end += 1;
            }
            run.meter.spend(entries.len())?;
        }

        let lexicon = &run.terrain.game.lexicon;
        let mut start = 0;
        for symbol in ones(if wild.is_empty() { present } else { wanted.into() }) {
            let end = start.max(ends[symbol] as usize);
            let mut entries = &level.entries[std::mem::replace(&mut start, end)..end];
            if !wild.is_empty() {
                level.merged.clear();
                run.meter.reserve(&mut level.merged, entries.len() + wild.len())?;
                level.merged.extend_from_slice(entries);
                level.merged.extend_from_slice(&level.entries[wild.clone()]);
                entries = &level.merged;
            }
            let child = lexicon.trie.node(id).child(symbol as u8).expect("a wanted symbol");
            match lexicon.alphabet.meaning(page, symbol as u8) {
                Meaning::Escape { page } => self.visit(run, child, page, entries, depth + 1)?,
                Meaning::Letter(letter) => {
                    self.letters.push(letter);
                    let visited = self.visit(run, child, FIRST_PAGE, entries, depth + 1);
                    self.letters.pop();
                    visited?;
                }
            }
        }
        self.levels[depth] = level;
        Ok(())
    }

    fn visit(
        &mut self,
        run: &mut Run,
        id: NodeId,
        page: u32,
        entries: &[u32],
        depth: usize,
    ) -> Result<()> {
        let Game { lexicon, rules, .. } = run.terrain.game;
        if depth == MAX_DEPTH {
            for word in lexicon.trie.words_below(id) {
                if rules.counts(lexicon.trie.length(word)) {
                    (run.follow)(Lead { word, letters: &lexicon.letters(word), hint: None })?;
                }
                run.meter.spend(64)?;
            }
            self.mark_exhausted(id);
            return Ok(());
        }
        let wanted = if self.letters.len() < rules.max_length { self.wanted(run, id) } else { 0 };
        self.read_tiles(run, page, entries, wanted)?;

        let mut open = lexicon.trie.node(id).is_word()
            && rules.counts(self.letters.len())
            && !self.settled.contains(id);
        if open && !self.arrived.is_empty() {
            let hint = Some(Hint { graph: run.graph, ends: &self.arrived });
            if (run.follow)(Lead { word: lexicon.trie.word_at(id), letters: &self.letters, hint })?
            {
                self.settled.insert(id);
                self.touched.push(id);
                open = false;
            }
        }
        if wanted != 0 {
            self.step(run, wanted)?;
            self.descend(run, id, page, wanted, depth)?;
        }
        if !open && (wanted == 0 || self.wanted(run, id) == 0) {
            self.mark_exhausted(id);
        }
        Ok(())
    }

    fn mark_exhausted(&mut self, id: NodeId) {
        self.exhausted.insert(id);
        self.touched.push(id);
    }

    /// Parts a set into the cells whose tile is read to its end, and those that read on.
    fn read_tiles(&mut self, run: &Run, page: u32, entries: &[u32], wanted: u32) -> Result<()> {
        self.arrived.clear();
        self.reached.clear();
        self.reached_symbols.clear();
        run.meter.reserve(&mut self.arrived, entries.len())?;
        for entries in entries.chunks(1 << 16) {
            for &entry in entries {
                let (cell, read) = (entry & CELL_MASK, (entry >> CELL_BITS) as usize + 1);
                let key = run.terrain.keys[cell as usize];
                if key & LONG_TILE != 0
                    && let Some(&symbol) = run.terrain.tile(cell).get(read)
                {
                    if wanted >> symbol & 1 == 1 {
                        self.push_reached(entry + (1 << CELL_BITS), symbol, run.meter)?;
                    }
                } else if page == FIRST_PAGE {
                    self.arrived.push(cell);
                } else {
                    // Only a wildcard can be in the middle of a letter with no symbols left.
                    self.push_reached(cell, WILD, run.meter)?;
                }
            }
            run.meter.spend(16 + entries.len())?;
        }
        Ok(())
    }

    /// Adds each neighbour of the arrived cells whose tile starts with a wanted symbol, once.
    fn step(&mut self, run: &Run, wanted: u32) -> Result<()> {
        let (keys, steps) = (&run.terrain.keys[..], run.deltas.len());
        let wanted = u64::from(wanted) | 1 << WILD;
        let first = self.reached.len();
        for cells in self.arrived.chunks(1 + 4096 / (steps + 1)) {
            let before = self.reached.len();
            run.meter.grow(&mut self.reached, before + cells.len() * steps)?;
            let (room, mut count) = (&mut self.reached[before..], 0);
            // Write each, but keep only the wanted: a branch here would be a coin toss.
            let mut offer = |next: Cell| {
                room[count] = next;
                count += (wanted >> (keys[next as usize] & SYMBOL_MASK) & 1) as usize;
            };
            for &cell in cells {
                if keys[cell as usize] & NEAR_EDGE == 0 {
                    run.deltas.iter().for_each(|&delta| offer(cell.wrapping_add_signed(delta)));
                } else {
                    run.graph.neighbours(cell, true).for_each(&mut offer);
                }
            }
            let mut kept = 0;
            for index in 0..count {
                room[kept] = room[index];
                kept += usize::from(self.seen.insert(room[kept]));
            }
            self.reached.truncate(before + kept);
        }
        self.reached_symbols.extend(self.reached[first..].iter().map(|&cell| {
            self.seen.remove(cell);
            keys[cell as usize] & SYMBOL_MASK
        }));
        Ok(())
    }
}
