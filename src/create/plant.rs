//! Lays a word on a partly filled template, at random.

use super::canvas::Canvas;
use super::random::Random;
use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Cell, TileId};
use crate::error::Result;
use crate::job::Meter;

pub enum Planting {
    Done(Vec<Cell>),
    Impossible,
    GaveUp,
}

/// A word, and for each position the tiles of the palette that can be laid there.
pub struct Seedling {
    pub letters: Vec<char>,
    pub fitting: Vec<Vec<TileId>>,
}

impl Seedling {
    pub fn new(canvas: &Canvas, letters: Vec<char>, meter: &Meter) -> Result<Self> {
        let fitting = |position| {
            meter.spend(canvas.tiles.len())?;
            Ok(canvas
                .palette()
                .filter(|&tile| canvas.faces[tile as usize].fits(&letters, position))
                .collect())
        };
        Ok(Self { fitting: (0..letters.len()).map(fitting).collect::<Result<_>>()?, letters })
    }
}

#[derive(Clone, Copy)]
struct Choice {
    cell: Cell,
    tile: TileId,
    graph: usize,
}

pub struct Planter<'a> {
    pub canvas: &'a Canvas,
    pub moves: &'a Moves,
    pub meter: &'a Meter<'a>,
}

impl Planter<'_> {
    /// A depth-first search in random order. With `share`, cells that already hold the right tile go
    /// first, which packs words tightly. The filling changes only if the word is planted.
    pub fn plant(
        &self,
        word: &Seedling,
        filling: &mut [TileId],
        share: bool,
        random: &mut Random,
    ) -> Result<Planting> {
        let (canvas, rules) = (self.canvas, &self.canvas.game.rules);
        let face = |tile: TileId| &canvas.faces[tile as usize];
        let graphs = self.moves.graph_count(rules.straight);
        let mut order = |mut choices: Vec<Choice>, filling: &[TileId]| {
            random.shuffle(&mut choices);
            if share {
                choices.sort_by_key(|choice| filling[choice.cell as usize] == choice.tile);
            }
            choices
        };
        let choose = |choices: &mut Vec<Choice>,
                      filling: &[TileId],
                      position: usize,
                      cell: Cell,
                      graph| {
            let held = [filling[cell as usize]];
            let tiles =
                if *face(held[0]) == Face::Wildcard { &word.fitting[position][..] } else { &held };
            let fitting = tiles.iter().filter(|&&tile| face(tile).fits(&word.letters, position));
            choices.extend(fitting.map(|&tile| Choice { cell, tile, graph }));
        };

        let mut starts = Vec::new();
        for cell in 0..filling.len() as Cell {
            (0..graphs).for_each(|graph| choose(&mut starts, filling, 0, cell, graph));
            self.meter.spend(8 * graphs)?;
            self.meter.allow(2 * size_of_val(&starts[..]))?;
        }
        let mut fuel = (starts.len() + 1000) * word.letters.len();
        let mut choices = vec![order(starts, filling)];
        // Each laid cell, with what it held.
        let (mut laid, mut position): (Vec<(Cell, TileId)>, _) = (Vec::new(), 0);
        while let Some(left) = choices.last_mut() {
            let Some(Choice { cell, tile, graph }) = left.pop().filter(|_| fuel > 0) else {
                choices.pop();
                if let Some((cell, held)) = laid.pop() {
                    position -= face(std::mem::replace(&mut filling[cell as usize], held)).span();
                }
                continue;
            };
            fuel -= 1;
            laid.push((cell, std::mem::replace(&mut filling[cell as usize], tile)));
            position += face(tile).span();
            if position == word.letters.len() {
                return Ok(Planting::Done(laid.into_iter().map(|(cell, _)| cell).collect()));
            }
            let (graph_of_word, mut next) =
                (self.moves.graph_at(rules.straight, graph), Vec::new());
            for cell in graph_of_word.neighbours(cell, true) {
                if rules.reuse || laid.iter().all(|&(used, _)| used != cell) {
                    choose(&mut next, filling, position, cell, graph);
                }
                self.meter.spend(16 + laid.len())?;
            }
            choices.push(order(next, filling));
        }
        Ok(if fuel > 0 { Planting::Impossible } else { Planting::GaveUp })
    }
}
