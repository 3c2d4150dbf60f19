//! The general search, for any board: down the trie, with a *set* of cells at each node.
//!
//! A node's set holds the cells where some walk that spells its prefix ends, cells allowed to
//! repeat. That takes polynomial time however hostile the board, and leaves few words for the
//! tracer to confirm. Start cells come in growing blocks, and subtrees whose words are all settled
//! are skipped, so most of a huge board is searched for long words only.

use std::mem::take;
use std::ops::Range;

use super::Game;
use super::trace::{Hint, Tracer};
use crate::bits::{BitSet, ones};
use crate::board::Cell;
use crate::board::grid::Face;
use crate::board::moves::{Graph, Step};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::alphabet::{FIRST_PAGE, Meaning, SYMBOLS, Symbols};
use crate::lexicon::trie::{NodeId, ROOT, WordId};

/// Words below this many symbols go straight to the tracer, which bounds the sets held at once.
const MAX_DEPTH: usize = 32;

/// An entry of a set is a cell, below the number of its tile's symbols that were read before.
const CELL_BITS: u32 = 27;
const CELL_MASK: u32 = (1 << CELL_BITS) - 1;

/// The largest block of start cells, whose part of the board stays in cache.
const MAX_BLOCK: usize = 1 << 18;

/// A cell's key is its tile's first symbol or one of these two, plus the two flags.
const WILD: u8 = SYMBOLS as u8;
const DEAD: u8 = WILD + 1;
const SYMBOL_MASK: u8 = 63;
const LONG_TILE: u8 = 64;
const NEAR_EDGE: u8 = 128;

/// By key, without its flags: the symbols that the tile can start with.
const STARTS_WITH: [u32; 64] = {
    let (mut table, mut symbol) = ([0; 64], 0);
    while symbol < SYMBOLS {
        table[symbol] = 1 << symbol;
        symbol += 1;
    }
    table[WILD as usize] = u32::MAX;
    table
};

/// The board in the trie's symbols.
pub struct Terrain<'a> {
    game: &'a Game,
    tracer: &'a Tracer,
    keys: Vec<u8>,
    /// By cell: at least the symbols that its neighbours start with.
    around: Vec<u32>,
    /// By tile.
    symbols: Vec<Symbols>,
    /// The symbols of the tiles that have several.
    in_long_tiles: u32,
}

impl<'a> Terrain<'a> {
    pub fn new(game: &'a Game, tracer: &'a Tracer, meter: &Meter) -> Result<Self> {
        let (grid, steps) = (&tracer.grid, &tracer.moves.steps);
        let mut symbols = vec![Symbols::new(); grid.faces.len()];
        let key = |(face, symbols): (&Face, &mut Symbols)| match face {
            Face::Wildcard => WILD,
            Face::Letters(letters)
                if game.lexicon.alphabet.encode(letters.iter().copied(), symbols) =>
            {
                symbols[0] | if symbols.len() > 1 { LONG_TILE } else { 0 }
            }
            _ => DEAD,
        };
        let tile_keys: Vec<u8> = grid.faces.iter().zip(&mut symbols).map(key).collect();

        let inner = |size: usize, margin: Option<u32>| {
            let margin = margin.unwrap_or(0) as usize;
            margin..size.saturating_sub(margin)
        };
        let rows = inner(grid.shape.rows, steps.iter().map(|step| step.down.unsigned_abs()).max());
        let cols = inner(grid.shape.cols, steps.iter().map(|step| step.right.unsigned_abs()).max());
        meter.allow(grid.cells.len())?;
        let mut keys = Vec::with_capacity(grid.cells.len());
        for (row, tiles) in grid.cells.chunks(grid.shape.cols).enumerate() {
            keys.extend(tiles.iter().enumerate().map(|(col, &tile)| {
                let inside = rows.contains(&row) && cols.contains(&col);
                tile_keys[tile as usize] | if inside { 0 } else { NEAR_EDGE }
            }));
            meter.spend(tiles.len())?;
        }

        let mut around = meter.zeros(keys.len())?;
        let few_steps = steps.len() <= SYMBOLS && !tracer.straight;
        for (cell, around) in around.iter_mut().enumerate() {
            let symbols = |step: &Step| {
                let next = cell.wrapping_add_signed(step.delta(grid.shape) as isize);
                STARTS_WITH[usize::from(keys[next] & SYMBOL_MASK)]
            };
            *around = match few_steps && keys[cell] & NEAR_EDGE == 0 {
                true => steps.iter().map(symbols).fold(0, |all, some| all | some),
                false => u32::MAX,
            };
            meter.spend(8)?;
        }
        let long_tiles = symbols.iter().filter(|symbols| symbols.len() > 1);
        let in_long_tiles = long_tiles.flatten().fold(0, |set, symbol| set | 1 << symbol);
        Ok(Self { game, tracer, keys, around, symbols, in_long_tiles })
    }

    fn tile(&self, cell: Cell) -> &[u8] {
        &self.symbols[self.tracer.grid.cells[cell as usize] as usize]
    }
}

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
    offered: Vec<Cell>,
    /// By cell: the last step that reached it.
    stamps: Vec<u32>,
    stamp: u32,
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
        meter.grow(&mut self.stamps, terrain.keys.len())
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
                Meaning::Escape { page } => self.visit(run, child, page, entries, false, depth + 1)?,
                Meaning::Letter(letter) => {
                    self.letters.push(letter);
                    let whole = run.terrain.in_long_tiles >> symbol & 1 == 0;
let visited = self.visit(run, child, FIRST_PAGE, entries, whole, depth + 1);
                    self.letters.pop();
                    visited?;
                }
            }
        }
        self.levels[depth] = level;
        Ok(())
    }

    /// `whole` says that the entries are plain cells, each read to its tile's end.
    fn visit(
        &mut self,
        run: &mut Run,
        id: NodeId,
        page: u32,
        entries: &[u32],
        whole: bool,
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
        run.meter.spend(32)?;
        self.reached.clear();
        self.reached_symbols.clear();
        let mut parted = take(&mut self.arrived);
        let arrived = match whole {
            true => entries,
            false => self.read_tiles(run, page, entries, wanted, &mut parted)?,
        };

        let mut open = lexicon.trie.node(id).is_word()
            && rules.counts(self.letters.len())
            && !self.settled.contains(id);
        if open && !arrived.is_empty() {
            let hint = Some(Hint { graph: run.graph, ends: arrived });
            if (run.follow)(Lead { word: lexicon.trie.word_at(id), letters: &self.letters, hint })?
            {
                self.settled.insert(id);
                self.touched.push(id);
                open = false;
            }
        }
        if wanted != 0 {
            self.step(run, arrived, wanted)?;
        }
        self.arrived = parted;
        self.descend(run, id, page, wanted, depth)?;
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
    fn read_tiles<'a>(&mut self, run: &Run, page: u32, entries: &[u32], wanted: u32, arrived: &'a mut Vec<Cell>) -> Result<&'a [Cell]> {
        arrived.clear();
        run.meter.reserve(arrived, entries.len())?;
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
                    arrived.push(cell);
                } else {
                    // Only a wildcard can be in the middle of a letter with no symbols left.
                    self.push_reached(cell, WILD, run.meter)?;
                }
            }
            run.meter.spend(entries.len())?;
        }
        Ok(arrived)
    }

    /// Adds each neighbour of these cells whose tile starts with a wanted symbol, once.
    fn step(&mut self, run: &Run, arrived: &[Cell], wanted: u32) -> Result<()> {
        let (terrain, steps) = (run.terrain, run.deltas.len());
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
        let mut promising = [0; 64];
        run.meter.grow(&mut self.offered, promising.len().min(1 + 4096 / (steps + 1)) * steps)?;
        for cells in arrived.chunks(promising.len().min(1 + 4096 / (steps + 1))) {
            let count = keep_promising(cells, &terrain.around, wanted, &mut promising);
            let count = offer(&promising[..count], &terrain.keys, run.graph, &run.deltas, wanted, &mut self.offered);
            let count = keep_unstamped(&mut self.offered[..count], &mut self.stamps, self.stamp);
            run.meter.reserve(&mut self.reached, count)?;
            self.reached.extend_from_slice(&self.offered[..count]);
            let symbol = |&cell: &Cell| terrain.keys[cell as usize] & SYMBOL_MASK;
            self.reached_symbols.extend(self.offered[..count].iter().map(symbol));
            run.meter.spend(cells.len() * steps)?;
        }
        Ok(())
    }
}

// These three write every item and count only the good ones: a branch would be a coin toss.

#[inline(never)]
fn keep_promising(cells: &[Cell], around: &[u32], wanted: u32, kept: &mut [Cell; 64]) -> usize {
    let mut count = 0;
    for &cell in cells {
        kept[count % 64] = cell;
        count += usize::from(around[cell as usize] & wanted != 0);
    }
    count
}

#[inline(never)]
fn offer(cells: &[Cell], keys: &[u8], graph: Graph, deltas: &[i32], wanted: u32, room: &mut [Cell]) -> usize {
    let (wanted, mut count) = (u64::from(wanted) | 1 << WILD, 0);
    let mut offer = |next: Cell| {
        room[count] = next;
        count += (wanted >> (keys[next as usize] & SYMBOL_MASK) & 1) as usize;
    };
    for &cell in cells {
        if keys[cell as usize] & NEAR_EDGE != 0 {
            graph.neighbours(cell, true).for_each(&mut offer);
        } else if let Ok(eight) = <&[i32; 8]>::try_from(deltas) {
            // A known length unrolls.
            eight.iter().for_each(|&delta| offer(cell.wrapping_add_signed(delta)));
        } else {
            deltas.iter().for_each(|&delta| offer(cell.wrapping_add_signed(delta)));
        }
    }
    count
}

#[inline(never)]
fn keep_unstamped(cells: &mut [Cell], stamps: &mut [u32], stamp: u32) -> usize {
    let mut count = 0;
    for index in 0..cells.len() {
        let cell = cells[index];
        cells[count] = cell;
        count += usize::from(std::mem::replace(&mut stamps[cell as usize], stamp) != stamp);
    }
    count
}
