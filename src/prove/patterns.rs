//! Finds every path of every word on any board of a class.
//!
//! A path's *pattern* is the kinds of its cells, where a kind is a bucket with a bonus. All the paths of
//! a pattern can spell the same words, so the trie is searched once for each pattern, when the walk over
//! the board first meets it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::problem::Problem;
use super::variables::Variables;
use crate::board::tile::Place;
use crate::board::{Bonus, Cell, TileId};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::alphabet::SYMBOLS;
use crate::lexicon::trie::{Link, Node, NodeId, ROOT, WordId};
use crate::scoring::{Points, Worth};

/// The walk is recursive, and gives up on a longer path.
const LONGEST_PATH: usize = 200;

const NONE: u32 = u32::MAX;

/// The words of each path. A *spelling* has a digit for each variable on its path, the first lowest.
#[derive(Default)]
pub struct Paths {
    /// By path: its spellings, and how many variables it has.
    paths: Vec<(Range<u32>, u8)>,
    /// Those of each path in turn.
    pub variables: Vec<u8>,
    pub spellings: Vec<u64>,
    /// By spelling: its word with its points, as an index into `points`.
    pub prizes: Vec<u32>,
    pub points: Vec<Points>,
    /// Of paths with their spellings.
    pub pairs: usize,
}

impl Paths {
    /// Each path's spellings, and its variables.
    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = (Range<usize>, &[u8])> {
        let mut rest = &self.variables[..];
        self.paths.iter().map(move |(words, count)| {
            let own = rest.split_off(..usize::from(*count)).expect("each path's were pushed");
            (words.start as usize..words.end as usize, own)
        })
    }
}

struct Kind {
    tiles: Vec<TileId>,
    bonus: Bonus,
    /// Of its digit: none where it has one tile.
    bits: u32,
    /// The symbols of its simple tiles, and by symbol that tile's index.
    symbols: u32,
    by_symbol: [u8; SYMBOLS],
    /// The indices of its other tiles.
    special: Vec<u8>,
}

/// What adds a cell to a pattern. A cell that the path has been on already has its tile in the
/// spelling, at this shift.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    kind: u32,
    again: Option<u8>,
}

#[derive(Clone, Copy)]
struct Prefix {
    node: Node,
    spelling: u64,
    sum: Points,
}

struct Pattern {
    prefixes: Range<usize>,
    words: Range<u32>,
    /// Of its spellings.
    bits: u32,
    factor: Points,
    longer: SmallVec<[(Step, u32); 4]>,
}

pub struct Walk<'a> {
    problem: &'a Problem,
    /// The points that words have on every board of the class.
    sure: &'a FxHashMap<WordId, Points>,
    kinds: Vec<Kind>,
    /// By cell.
    kind_of: Vec<u32>,
    variable_of: Vec<Option<u8>>,
    /// If the path is on it: the shift of its digit.
    visited: Vec<Option<u8>>,
    /// Those on the path.
    variables: Vec<u8>,
    patterns: Vec<Pattern>,
    prefixes: Vec<Prefix>,
    /// By word: its latest prize. By prize: the same word's one before it.
    latest_prize: Vec<u32>,
    earlier_prize: Vec<u32>,
    found: Paths,
    /// How much more it may find and do. Below zero, it has given up.
    budget: i64,
    meter: &'a Meter<'a>,
}

impl<'a> Walk<'a> {
    /// `None` if that takes more than the budget, which counts pairs of a path and a spelling.
    pub fn run(
        problem: &'a Problem,
        variables: &Variables,
        sure: &'a FxHashMap<WordId, Points>,
        budget: usize,
        meter: &'a Meter<'a>,
    ) -> Result<Option<Paths>> {
        let (template, filling) = (&problem.template, problem.filling(&variables.choice(&[])));
        let mut variable_of = vec![None; filling.len()];
        variables
            .all
            .iter()
            .zip(0..)
            .for_each(|(own, index)| variable_of[own.cell.index()] = Some(index));
        let (mut kinds, mut numbers) = (Vec::new(), FxHashMap::default());
        let kind_of = meter.collect(template.shape().each_cell().map(|cell| {
            let own = variable_of[cell.index()].map(|index| &variables.all[usize::from(index)]);
            let tiles = own.map_or(&filling[cell.index()..=cell.index()], |own| &own.tiles);
            let bonus = if problem.count { Bonus::NONE } else { template.given.bonus(cell) };
            *numbers.entry((tiles, bonus)).or_insert_with(|| {
                kinds.push(Kind::new(problem, tiles, bonus, own.map_or(0, |own| own.bits)));
                kinds.len() as u32 - 1
            })
        }))?;
        let lexicon = &template.game.lexicon;
        let mut walk = Self {
            problem,
            sure,
            kinds,
            kind_of,
            variable_of,
            visited: vec![None; filling.len()],
            variables: Vec::new(),
            patterns: vec![Pattern {
                prefixes: 0..1,
                words: 0..0,
                bits: 0,
                factor: 1,
                longer: SmallVec::new(),
            }],
            prefixes: vec![Prefix { node: lexicon.trie.nodes().get(ROOT), spelling: 0, sum: 0 }],
            latest_prize: vec![NONE; lexicon.trie.base_bound()],
            earlier_prize: Vec::new(),
            found: Paths::default(),
            budget: budget as i64,
            meter,
        };
        for graph in &problem.neighbours {
            template.shape().each_cell().try_for_each(|cell| walk.enter(graph, cell, 0, 1))?;
        }
        Ok((walk.budget >= 0).then_some(walk.found))
    }

    /// Adds a cell to the path, which then has this length.
    fn enter(
        &mut self,
        graph: &[Vec<Cell>],
        cell: Cell,
        shorter: usize,
        length: usize,
    ) -> Result<()> {
        let (rules, before) = (&self.problem.template.game.rules, self.visited[cell.index()]);
        self.budget = if length > LONGEST_PATH { -1 } else { self.budget - 1 };
        if self.budget < 0 {
            return Ok(());
        }
        let variable = self.variable_of[cell.index()];
        let step = Step { kind: self.kind_of[cell.index()], again: variable.and(before) };
        let number = match self.patterns[shorter].longer.iter().find(|(known, _)| *known == step) {
            Some(&(_, number)) => number,
            None => self.extend(shorter, step)?,
        };
        let Some(pattern) = self.patterns.get(number as usize) else { return Ok(()) };
        let (words, goes_on, count) =
            (pattern.words.clone(), !pattern.prefixes.is_empty(), self.variables.len());
        self.variables.extend(variable.filter(|_| before.is_none()));
        if !words.is_empty() {
            self.found.pairs += words.len();
            self.budget -= words.len() as i64;
            self.found.paths.push((words, self.variables.len() as u8));
            self.found.variables.extend_from_slice(&self.variables);
        }
        if goes_on && length < rules.max_length {
            self.meter.spend(64)?;
            self.visited[cell.index()] = before.or(Some(self.patterns[shorter].bits as u8));
            for &next in &graph[cell.index()] {
                if rules.moves.reuse || self.visited[next.index()].is_none() {
                    self.enter(graph, next, number as usize, length + 1)?;
                }
            }
            self.visited[cell.index()] = before;
        }
        self.variables.truncate(count);
        Ok(())
    }

    /// Makes the pattern of one more cell, and gives its number, or `NONE` if no word starts so.
    #[inline(never)]
    fn extend(&mut self, shorter: usize, step: Step) -> Result<u32> {
        let (table, nodes) =
            (self.problem.template.table(), self.problem.template.game.lexicon.trie.nodes());
        let (kind, Pattern { prefixes, bits, factor, .. }) =
            (&self.kinds[step.kind as usize], &self.patterns[shorter]);
        let (has_digit, first) = (kind.bits > 0 && step.again.is_none(), self.prefixes.len());
        let (mut ended, factor) = (Vec::new(), factor.saturating_mul(kind.bonus.word.into()));
        for at in prefixes.clone() {
            let Prefix { node, spelling, sum } = self.prefixes[at];
            let longer = |index: u8, child: NodeId, reading: u8| {
                let value = || {
                    table.tiles()[kind.tiles[usize::from(index)] as usize].readings
                        [usize::from(reading)]
                    .value
                };
                Prefix {
                    node: nodes.get(child),
                    spelling: if has_digit {
                        spelling | u64::from(index + 1) << bits
                    } else {
                        spelling
                    },
                    sum: if table.has_values() {
                        sum.saturating_add(kind.bonus.worth(value()).sum)
                    } else {
                        0
                    },
                }
            };
            let repeated =
                step.again.map(|shift| [(spelling >> shift) as u8 % (1 << kind.bits) - 1]);
            for (symbol, child) in node.children(if repeated.is_some() { 0 } else { kind.symbols })
            {
                self.prefixes.push(longer(kind.by_symbol[usize::from(symbol)], child, 0));
            }
            for &index in repeated.as_ref().map_or(&kind.special[..], |one| one) {
                let tile = kind.tiles[usize::from(index)];
                let into = match table.summaries()[tile as usize].place {
                    Place::Start if shorter > 0 => continue,
                    Place::End => &mut ended,
                    _ => &mut self.prefixes,
                };
                table.read(tile, nodes, node, |child, reading| {
                    into.push(longer(index, child, reading))
                });
            }
        }
        let (bits, work) = (
            bits + if has_digit { kind.bits } else { 0 },
            prefixes.len() + self.prefixes.len() - first,
        );

        let (first_word, mut kept) = (self.found.spellings.len() as u32, first);
        for at in first..self.prefixes.len() {
            let prefix = self.prefixes[at];
            self.note_word(prefix, factor);
            self.prefixes[kept] = prefix;
            kept += usize::from(prefix.node.symbols != 0);
        }
        self.prefixes.truncate(kept);
        ended.into_iter().for_each(|prefix| self.note_word(prefix, factor));
        let (prefixes, words) = (first..kept, first_word..self.found.spellings.len() as u32);
        self.budget -= (4 + prefixes.len() + words.len()) as i64;
        let mut number = NONE;
        if !prefixes.is_empty() || !words.is_empty() {
            number = self.patterns.len() as u32;
            self.patterns.push(Pattern { prefixes, words, bits, factor, longer: SmallVec::new() });
        }
        self.patterns[shorter].longer.push((step, number));
        self.meter.spend(16 * work).map(|()| number)
    }

    #[inline]
    fn note_word(&mut self, Prefix { node, spelling, sum }: Prefix, factor: Points) {
        if !node.is_word() {
            return;
        }
        let game = &self.problem.template.game;
        let Some(points) = game.scorer.points(node.link, Worth { factor, sum }.points()) else {
            return;
        };
        let sure =
            (!self.sure.is_empty()).then(|| self.sure.get(&game.lexicon.trie.word(node.link)));
        let more = if self.problem.count { 1 } else { points }
            .saturating_sub(sure.flatten().copied().unwrap_or(0));
        if more > 0 {
            let prize = self.prize(node.link, more);
            self.found.spellings.push(spelling);
            self.found.prizes.push(prize);
        }
    }

    fn prize(&mut self, word: Link, points: Points) -> u32 {
        let mut prize = self.latest_prize[word.base()];
        while prize != NONE && self.found.points[prize as usize] != points {
            prize = self.earlier_prize[prize as usize];
        }
        if prize == NONE {
            prize = self.found.points.len() as u32;
            self.found.points.push(points);
            self.earlier_prize.push(std::mem::replace(&mut self.latest_prize[word.base()], prize));
        }
        prize
    }
}

impl Kind {
    fn new(problem: &Problem, tiles: &[TileId], bonus: Bonus, bits: u32) -> Self {
        let (mut symbols, mut by_symbol, mut special) = (0, [0; SYMBOLS], Vec::new());
        for (&tile, index) in tiles.iter().zip(0..) {
            let summary = problem.template.table().summaries()[tile as usize];
            if summary.is_simple && symbols & summary.symbols == 0 {
                symbols |= summary.symbols;
                by_symbol[usize::from(summary.symbol)] = index;
            } else if summary.symbols != 0 {
                special.push(index);
            }
        }
        Self { tiles: tiles.to_vec(), bonus, bits, symbols, by_symbol, special }
    }
}
