//! Every kernel that the CPU has, against a plain search. A test build checks every unchecked index.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::slots::{Code, Layout, fit};
use super::{GROUP, Kernel};
use crate::board::grid::Face;
use crate::board::moves::{Graph, MoveRule, Moves};
use crate::board::{Board, Cell, Shape};
use crate::fold::Fold;
use crate::job::Job;
use crate::lexicon::Lexicon;
use crate::rules::Rules;
use crate::solve::Game;
use crate::solve::solver::Solver;

fn game(words: &[String], rules: &Rules, kernel: Kernel) -> Game {
    let fold = Fold::named("none").unwrap();
    let lexicon = Lexicon::of(words.iter().map(String::as_str), fold, &Job::default().meter());
    Game::new(Arc::new(lexicon.unwrap()), Arc::new(rules.clone()), kernel).unwrap()
}

fn king(wrap: bool, reuse: bool, straight: bool) -> Rules {
    let offsets = (0..9).map(|index| (index / 3 - 1, index % 3 - 1)).collect();
    Rules {
        min_length: 1,
        max_length: usize::MAX,
        points: vec![(1, 1)],
        extra_points: 0,
        letter_values: None,
        q_is_qu: false,
        moves: MoveRule { offsets, reach: 1, wrap },
        reuse,
        straight,
    }
}

fn plain_search(
    tiles: &[String],
    shape: Shape,
    words: &[String],
    rules: &Rules,
) -> BTreeSet<String> {
    fn spells(
        tiles: &[String],
        graph: Graph,
        reuse: bool,
        word: &str,
        cell: Cell,
        path: &mut Vec<Cell>,
    ) -> bool {
        let Some(rest) =
            word.strip_prefix(&tiles[cell as usize]).filter(|_| reuse || !path.contains(&cell))
        else {
            return false;
        };
        path.push(cell);
        let found = rest.is_empty()
            || graph
                .neighbours(cell, true)
                .any(|next| spells(tiles, graph, reuse, rest, next, path));
        path.pop();
        found
    }
    let moves = Moves::new(&rules.moves, shape, &Job::default().meter()).unwrap();
    let on = |graph, word| {
        (0..tiles.len() as Cell)
            .any(|cell| spells(tiles, graph, rules.reuse, word, cell, &mut Vec::new()))
    };
    words
        .iter()
        .filter(|&word| moves.graphs(rules.straight).any(|graph| on(graph, word)))
        .cloned()
        .collect()
}

/// What the kernel alone reports for each board, or `None` if it gave up.
fn kernel_search(game: &Game, shape: Shape, boards: &[&[String]]) -> Option<Vec<BTreeSet<String>>> {
    let (job, lexicon) = (Job::default(), &game.lexicon);
    let code = |tile: &String| Code::new(&Face::new(tile, &lexicon.fold, false), &lexicon.alphabet);
    let codes: Vec<_> = boards.iter().copied().flatten().map(code).collect();
    codes.chunks(shape.cells()).all(fit).then_some(())?;
    let layout =
        Layout::new(&Moves::new(&game.rules.moves, shape, &job.meter()).unwrap(), &game.rules);
    let mut found = vec![BTreeSet::new(); boards.len()];
    let report = |board: usize, link, first| {
        assert_eq!(
            first,
            found[board].insert(lexicon.spelling(lexicon.trie.word(link)).to_owned())
        );
    };
    game.kernel
        .find_words(&lexicon.trie, &layout, &codes, &job.meter(), report)
        .unwrap()
        .then_some(found)
}

/// Mostly a few letters, so that words are found, from an alphabet that needs escape symbols.
fn text(lengths: impl Strategy<Value = usize>) -> impl Strategy<Value = String> {
    let letter =
        || prop_oneof![12 => prop::char::range('a', 'e'), 1 => prop::char::range('а', 'я')];
    lengths.prop_flat_map(move |length| vec(letter(), length)).prop_map(String::from_iter)
}

fn tile() -> impl Strategy<Value = String> {
    text(prop_oneof![15 => Just(1), 1 => 2..4usize])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn groups_of_small_boards(
        (rows, cols, count) in (1..=8usize, 1..=8usize, 1..=GROUP),
        tiles in vec(tile(), 64 * GROUP),
        words in vec(text(1..6usize), 0..200),
        (wrap, reuse, straight) in any::<(bool, bool, bool)>(),
    ) {
        let (shape, rules) = (Shape { rows, cols }, king(wrap, reuse, straight));
        let boards: Vec<_> = tiles.chunks(shape.cells()).take(count).collect();
        let expected: Vec<_> = boards.iter().map(|tiles| plain_search(tiles, shape, &words, &rules)).collect();
        for kernel in Kernel::available() {
            match kernel_search(&game(&words, &rules, kernel), shape, &boards) {
                Some(found) => prop_assert_eq!(&found, &expected, "{}", kernel.name()),
                None => prop_assert!(shape.cells() > 30, "{} gave up", kernel.name()),
            }
        }
    }

    #[test]
    fn large_boards((rows, cols) in (1..=70usize, 1..=9usize), tiles in vec(tile(), 630), words in vec(text(1..8usize), 0..200)) {
        let (shape, rules, job) = (Shape { rows, cols }, king(false, false, false), Job::default());
        let (tiles, game) = (&tiles[..shape.cells()], game(&words, &rules, Kernel::available()[0]));
        let board = Board::of(shape, tiles.iter().map(String::as_str), &job.meter()).unwrap();
        let found = Solver::new(&game).words(&board, 1, &job.meter()).unwrap();
        let found: BTreeSet<_> = found.iter().map(|found| game.lexicon.spelling(found.word).to_owned()).collect();
        prop_assert_eq!(found, plain_search(tiles, shape, &words, &rules));
    }
}

/// Ever longer words on one letter take each kernel up to its bounds, and past them.
#[test]
fn boards_that_fill_the_frontier() {
    for kernel in Kernel::available() {
        for (side, count, all_lengths) in
            [(4, 1, true), (4, GROUP, false), (8, 1, false), (8, GROUP, true)]
        {
            let (shape, tiles) =
                (Shape { rows: side, cols: side }, vec!["a".to_owned(); side * side]);
            let mut finished = Vec::new();
            for longest in 1..=12 {
                let words: Vec<_> = (if all_lengths { 1 } else { longest }..=longest)
                    .map(|n| "a".repeat(n))
                    .collect();
                let game = game(&words, &king(false, false, false), kernel);
                let found = kernel_search(&game, shape, &vec![&tiles[..]; count]);
                assert!(found.iter().flatten().all(|found| found.iter().eq(&words)));
                finished.push(found.is_some());
            }
            assert!(finished[2] && !finished[11], "{} on {shape}: {finished:?}", kernel.name());
        }
    }
}
