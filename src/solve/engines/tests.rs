//! Every kernel that the CPU has, against a plain search. A test build checks every unchecked index.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::layout::{Code, KERNEL_CELLS, Layout};
use super::{Kernel, Words};
use crate::board::grid::Face;
use crate::board::moves::{Graph, MoveRule, Moves};
use crate::board::{Board, Cell, Shape};
use crate::job::Job;
use crate::lexicon::Lexicon;
use crate::lexicon::fold::Fold;
use crate::rules::Rules;
use crate::solve::Game;
use crate::solve::solver::Solver;

/// More than the vector search has seats.
const BOARDS: usize = 11;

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

/// What the kernel alone reports for each board: `None` if it gave up.
fn kernel_search(game: &Game, shape: Shape, boards: &[&[String]]) -> Vec<Option<BTreeSet<String>>> {
    let (job, lexicon) = (Job::default(), &game.lexicon);
    let code = |tile: &String| Code::new(&Face::new(tile, &lexicon.fold, false), &lexicon.alphabet);
    let codes: Vec<_> = boards.iter().copied().flatten().map(|tile| code(tile).unwrap()).collect();
    let moves = Moves::new(&game.rules.moves, shape, &job.meter()).unwrap();
    let spell = |words: Words| {
        let links: Vec<_> = words.links_or_zeros().filter(|&link| link != 0).collect();
        let spelling = |&link| lexicon.spelling(lexicon.trie.word(link)).to_owned();
        let words: BTreeSet<_> = links.iter().map(spelling).collect();
        assert_eq!(words.len(), links.len(), "a word came twice");
        words
    };
    let mut found = BTreeMap::new();
    let report = &mut |board, words: Option<Words>| {
        assert!(found.insert(board, words.map(spell)).is_none(), "a board came twice");
    };
    let layout = Layout::new(&moves, &game.rules);
    game.kernel.find_words(&lexicon.trie, &layout, &codes, &job.meter(), report).unwrap();
    assert!(found.keys().copied().eq(0..boards.len()));
    found.into_values().collect()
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
    fn batches_of_small_boards(
        (rows, cols, count) in (1..=16usize, 1..=8usize, 1..=BOARDS),
        tiles in vec(tile(), KERNEL_CELLS * BOARDS),
        words in vec(text(1..6usize), 0..200),
        (wrap, reuse, straight) in any::<(bool, bool, bool)>(),
    ) {
        let (shape, rules) = (Shape { rows, cols }, king(wrap, reuse, straight));
        let boards: Vec<_> = tiles.chunks(shape.cells()).take(count).collect();
        let expected: Vec<_> = boards.iter().map(|tiles| Some(plain_search(tiles, shape, &words, &rules))).collect();
        for kernel in Kernel::available() {
            let found = kernel_search(&game(&words, &rules, kernel), shape, &boards);
            prop_assert_eq!(&found, &expected, "{}", kernel.name());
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

/// Ever longer words on one letter take each kernel up to its bounds, and past them. A long reach
/// gives each state many candidates.
#[test]
fn boards_that_fill_the_queues_and_stacks() {
    let cases = [
        (4, 1, 1, true),
        (4, BOARDS, 1, false),
        (8, 1, 7, true),
        (8, BOARDS, 1, true),
        (11, 1, 10, false),
    ];
    for kernel in Kernel::available() {
        for (side, count, reach, all_lengths) in cases {
            let (shape, tiles) = (Shape { rows: side, cols: side }, vec!["a".into(); side * side]);
            let mut rules = king(false, false, false);
            rules.moves.reach = reach;
            let finishes = |longest| {
                let lengths = if all_lengths { 1 } else { longest }..=longest;
                let words: Vec<_> = lengths.map(|length| "a".repeat(length)).collect();
                let boards = vec![&tiles[..]; count];
                let found = kernel_search(&game(&words, &rules, kernel), shape, &boards);
                assert!(found.iter().flatten().all(|found| found.iter().eq(&words)));
                found.iter().all(Option::is_some)
            };
            let finished: Vec<_> = (1..=12).map(finishes).collect();
            assert!(finished[2] && !finished[11], "{} on {shape}: {finished:?}", kernel.name());
        }
    }
}

/// With reuse, a long word makes a stack grow in every round until it passes its bound.
#[test]
fn a_hostile_board_leaves_the_others_whole() {
    let (shape, words) = (Shape { rows: 6, cols: 6 }, ["a".repeat(5000), "b".to_owned()]);
    let (hostile, mild) = (vec!["a".to_owned(); 36], vec!["b".to_owned(); 36]);
    for kernel in Kernel::available() {
        let game = game(&words, &king(true, true, false), kernel);
        for count in [2, BOARDS] {
            let boards: Vec<_> = [&hostile[..], &mild].into_iter().cycle().take(count).collect();
            let expected = [None, Some(BTreeSet::from(["b".to_owned()]))].into_iter().cycle();
            assert!(kernel_search(&game, shape, &boards).into_iter().eq(expected.take(count)));
        }
    }
}

#[test]
fn a_word_counts_again_when_the_stamps_come_round() {
    let kernel = Kernel::choose(Some("portable")).unwrap();
    let game = game(&["a".into(), "b".into()], &king(false, false, false), kernel);
    let (rare, common) = (["a".to_owned()], ["b".to_owned()]);
    let mut boards = vec![&common[..]; 1 << 17];
    for index in [0, (1 << 16) - 1, (1 << 17) - 1] {
        boards[index] = &rare;
    }
    let found = kernel_search(&game, Shape { rows: 1, cols: 1 }, &boards);
    assert!(found.iter().zip(boards).all(|(words, tiles)| words.iter().flatten().eq(tiles)));
}
