//! Lays a word on a partly filled template, at random.

use super::random::Random;
use super::template::Template;
use crate::board::{Cell, TileId};
use crate::error::Result;
use crate::job::Meter;

pub enum Planting {
    Done(Vec<Cell>),
    Impossible,
    GaveUp,
}

/// A word, and for each position the tiles of the palette that can be laid there.
pub struct IncludedWord {
    pub letters: Vec<char>,
    pub fitting: Vec<Vec<TileId>>,
}

impl IncludedWord {
    pub fn new(template: &Template, letters: Vec<char>, meter: &Meter) -> Result<Self> {
        let fitting = |position| {
            meter.spend(template.texts.len())?;
            Ok(template
                .palette()
                .filter(|&tile| template.tile(tile).fitting(&letters, position).next().is_some())
                .collect())
        };
        Ok(Self { fitting: (0..letters.len()).map(fitting).collect::<Result<_>>()?, letters })
    }
}

#[derive(Clone, Copy)]
struct Choice {
    cell: Cell,
    tile: TileId,
    span: usize,
    graph: usize,
}

#[derive(Clone, Copy)]
pub struct Planter<'a> {
    pub template: &'a Template,
    pub meter: &'a Meter<'a>,
}

impl Planter<'_> {
    /// A depth-first search in random order. With `share`, cells that already hold the right tile go
    /// first, which packs words tightly. The filling changes only if the word is planted.
    pub fn plant(
        &self,
        word: &IncludedWord,
        filling: &mut [TileId],
        share: bool,
        random: &mut Random,
    ) -> Result<Planting> {
        let (template, moves) = (self.template, &self.template.moves);
        let graphs = moves.graph_count();
        let mut order = |mut choices: Vec<Choice>, filling: &[TileId]| {
            random.shuffle(&mut choices);
            if share {
                choices.sort_by_key(|choice| filling[choice.cell.index()] == choice.tile);
            }
            choices
        };
        let choose =
            |choices: &mut Vec<Choice>, filling: &[TileId], position: usize, cell: Cell, graph| {
                let held = [filling[cell.index()]];
                let tiles =
                    if template.is_open(held[0]) { &word.fitting[position][..] } else { &held };
                for &tile in tiles {
                    let spans = template
                        .tile(tile)
                        .fitting(&word.letters, position)
                        .map(|reading| reading.spelling.span());
                    choices.extend(spans.map(|span| Choice { cell, tile, span, graph }));
                }
            };

        let mut starts = Vec::new();
        for cell in template.shape().each_cell() {
            (0..graphs).for_each(|graph| choose(&mut starts, filling, 0, cell, graph));
            self.meter.spend(8 * graphs)?;
            self.meter.allow(2 * size_of_val(&starts[..]))?;
        }
        let mut fuel = (starts.len() + 1000) * word.letters.len();
        let mut choices = vec![order(starts, filling)];
        // Each laid cell, with what it held and the position that it was laid at.
        let (mut laid, mut position): (Vec<(Cell, TileId, usize)>, _) = (Vec::new(), 0);
        while let Some(left) = choices.last_mut() {
            let Some(Choice { cell, tile, span, graph }) = left.pop().filter(|_| fuel > 0) else {
                choices.pop();
                if let Some((cell, held, before)) = laid.pop() {
                    (filling[cell.index()], position) = (held, before);
                }
                continue;
            };
            fuel -= 1;
            laid.push((cell, std::mem::replace(&mut filling[cell.index()], tile), position));
            position += span;
            if position == word.letters.len() {
                return Ok(Planting::Done(laid.into_iter().map(|(cell, ..)| cell).collect()));
            }
            let (graph_of_word, mut next) = (moves.graph_at(graph), Vec::new());
            for cell in graph_of_word.neighbours(cell, true) {
                if moves.reuse || laid.iter().all(|&(used, ..)| used != cell) {
                    choose(&mut next, filling, position, cell, graph);
                }
                self.meter.spend(16 + laid.len())?;
            }
            choices.push(order(next, filling));
        }
        Ok(if fuel > 0 { Planting::Impossible } else { Planting::GaveUp })
    }
}
