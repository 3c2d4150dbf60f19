//! Puts boards to the engines that the plan names, for their words or their scores.

use super::engines::bitset::{Batch, Hits, Task};
use super::engines::frontier::Frontier;
use super::engines::window::Window;
use super::finds::{Finds, Marks};
use super::game::Game;
use super::plan::{Engine, Question, first_answer};
use super::tally::Tally;
use crate::board::prepared::Prepared;
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::trie::Link;
use crate::scoring::{Worth, checked};

/// A board's words from the first of these engines that can answer.
pub fn find_words(
    game: &Game,
    board: Prepared,
    engines: impl Iterator<Item = Engine>,
    with_paths: bool,
    workers: usize,
    meter: &Meter,
) -> Result<Finds> {
    let (lexicon, rules) = (&*game.lexicon, &*game.rules);
    first_answer(engines, |engine| match engine {
        Engine::Bitset => {
            let (mut answer, keeps_cells) = (None, board.tiles.has_values());
            run_bitset(game, &[Task::whole(board)], keeps_cells, meter, |_, hits, marks| {
                let mut finds = Finds::default();
                if keeps_cells {
                    best_worths(&hits, board, marks, &mut Vec::new(), &mut finds);
                } else {
                    finds.add_words(marks, hits.links.iter().copied());
                }
                answer = Some(finds);
            })?;
            Ok(answer)
        }
        Engine::Window => {
            Window::new(board, &lexicon.trie, rules, meter)?.words(with_paths, workers, meter)
        }
        Engine::Frontier => Frontier::new(board, lexicon, rules).words(workers, meter).map(Some),
    })
}

/// Scores boards of any shapes. An error names the board's index.
pub fn score(game: &Game, boards: &[Prepared], meter: &Meter) -> Result<Vec<Tally>> {
    // The bitset engine is the one that gains from having many boards at once.
    let mut indices = Vec::with_capacity(boards.len());
    indices.extend((0..boards.len()).filter(|&index| {
        game.plan.engines(&boards[index], Question::Words).next() == Some(Engine::Bitset)
    }));
    let tasks: Vec<_> = indices.iter().map(|&index| Task::whole(boards[index])).collect();
    let (mut tallies, keeps_cells) = (vec![None; boards.len()], game.letter_values.is_some());
    let (mut tables, mut finds) = Default::default();
    run_bitset(game, &tasks, keeps_cells, meter, |task, hits, marks| {
        tallies[indices[task]] = Some(if keeps_cells {
            best_worths(&hits, tasks[task].board, marks, &mut tables, &mut finds);
            game.scorer.tally_finds(&finds)
        } else {
            game.scorer.tally(marks.without_repeats(hits.links).map(|word| (word, 0)))
        });
    })?;

    let finish = |tally: Option<Tally>, board: &Prepared| {
        let tally = match tally {
            Some(tally) => tally,
            None => {
                let engines = game.plan.engines(board, Question::Words);
                let untried = engines.filter(|&engine| engine != Engine::Bitset);
                game.scorer.tally_finds(&find_words(game, *board, untried, false, 1, meter)?)
            }
        };
        checked(tally.score).map(|_| tally)
    };
    let each = tallies.into_iter().zip(boards).enumerate();
    each.map(|(index, (tally, board))| finish(tally, board).map_err(|e| e.in_batch(index)))
        .collect()
}

/// Reports the hits of each task that stays within the budget.
pub(super) fn run_bitset(
    game: &Game,
    tasks: &[Task],
    keeps_cells: bool,
    meter: &Meter,
    mut report: impl FnMut(usize, Hits, &mut Marks),
) -> Result<()> {
    if tasks.is_empty() {
        return Ok(());
    }
    let (trie, too_short) = (&game.lexicon.trie, Link::below_length(game.rules.min_length));
    Marks::with(trie, |marks| {
        let report = &mut |task, hits: Hits| report(task, hits, marks);
        Batch { nodes: trie.nodes(), tasks, too_short, keeps_cells, meter, report }
            .search(game.plan.kernel)
    })
}

#[inline(always)]
fn best_worths(
    hits: &Hits,
    board: Prepared,
    marks: &mut Marks,
    tables: &mut Vec<[Worth; 16]>,
    finds: &mut Finds,
) {
    let Finds { words, worths, .. } = finds;
    marks.combine_by_word(hits.with_worths(board, tables), u64::max, words, worths);
}
