//! The baseline for the benchmark: both textbook searches, on one thread.
//!
//! It reads a job from standard input, and prints its answer and the seconds that the search took.
//!
//!     score SIDE WORDS word... board...    the sum of the Boggle scores; q spells "qu"
//!     walks SIDE REACH board word          the number of walks, modulo 1,000,000,007

use std::io;
use std::time::Instant;

const POINTS: [u64; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];
const MODULUS: u64 = 1_000_000_007;

/// Both a border cell and a cell in use; no node has a child for it.
const CLOSED: u8 = 31;

#[derive(Clone, Copy, Default)]
struct Node {
    letters: u32,
    children: u32,
    points: u32,
    last_board: u32,
}

/// Makes `nodes[at]` the node of sorted words that share `depth` letters, with its children together.
fn grow(nodes: &mut Vec<Node>, at: usize, words: &[(Vec<u8>, u64)], depth: usize) {
    let (ending, longer) = words.split_at(words.partition_point(|(word, _)| word.len() == depth));
    let branches: Vec<_> = longer.chunk_by(|a, b| a.0[depth] == b.0[depth]).collect();
    let children = nodes.len();
    nodes.resize(children + branches.len(), Node::default());
    nodes[at].children = children as u32;
    nodes[at].points = ending.first().map_or(0, |&(_, points)| points as u32);
    for (index, branch) in branches.into_iter().enumerate() {
        nodes[at].letters |= 1 << (branch[0].0[depth] - b'a');
        grow(nodes, children + index, branch, depth + 1);
    }
}

fn trie(words: &[&str]) -> Vec<Node> {
    let playable = words.iter().filter(|word| !word.replace("qu", "").contains('q'));
    let entry = |word: &&str| (word.replace("qu", "q").into_bytes(), POINTS[word.len().min(8)]);
    let mut entries: Vec<_> = playable.map(entry).collect();
    entries.sort();
    let mut nodes = vec![Node::default()];
    grow(&mut nodes, 0, &entries, 0);
    nodes
}

struct Boggle {
    nodes: Vec<Node>,
    grid: Vec<u8>,
    width: usize,
    board: u32,
}

impl Boggle {
    fn visit(&mut self, parent: Node, cell: usize) -> u64 {
        let (letter, width) = (self.grid[cell], self.width);
        let rank = (parent.letters << 1 << (31 - letter)).count_ones();
        let node = &mut self.nodes[(parent.children + rank) as usize];
        let is_new = std::mem::replace(&mut node.last_board, self.board) != self.board;
        let (node, mut score) = (*node, if is_new { node.points.into() } else { 0 });
        self.grid[cell] = CLOSED;
        let (up, down) = (cell - width, cell + width);
        for next in [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1] {
            if node.letters & 1 << self.grid[next] != 0 {
                score += self.visit(node, next);
            }
        }
        self.grid[cell] = letter;
        score
    }
}

fn score(nodes: Vec<Node>, side: usize, boards: &[&str]) -> u64 {
    let (root, width, mut total) = (nodes[0], side + 2, 0);
    let cells: Vec<_> =
        (1..=side).flat_map(|row| (1..=side).map(move |col| row * width + col)).collect();
    let mut boggle = Boggle { nodes, grid: vec![CLOSED; width * width], width, board: 0 };
    for board in boards {
        boggle.board += 1;
        cells
            .iter()
            .zip(board.bytes())
            .for_each(|(&cell, letter)| boggle.grid[cell] = letter - b'a');
        for &cell in &cells {
            if root.letters & 1 << boggle.grid[cell] != 0 {
                total += boggle.visit(root, cell);
            }
        }
    }
    total
}

/// The ways to spell `word` from a cell. `memo` has a layer for each of its letters.
fn ways(
    board: &[u8],
    (side, reach): (usize, usize),
    cell: usize,
    word: &[u8],
    memo: &mut [u32],
) -> u64 {
    if board[cell] != word[0] || word.len() == 1 {
        return u64::from(board[cell] == word[0]);
    }
    let (layer, deeper) = memo.split_at_mut(board.len());
    if layer[cell] == u32::MAX {
        let (row, col, mut sum) = (cell / side, cell % side, 0);
        let across =
            (col.saturating_sub(reach)..side.min(col + reach + 1)).map(|col| row * side + col);
        let down =
            (row.saturating_sub(reach)..side.min(row + reach + 1)).map(|row| row * side + col);
        for next in across.chain(down).filter(|&next| next != cell && board[next] == word[1]) {
            sum += ways(board, (side, reach), next, &word[1..], deeper);
        }
        layer[cell] = (sum % MODULUS) as u32;
    }
    layer[cell].into()
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let tokens: Vec<_> = input.split_whitespace().collect();
    let [side, number] = [1, 2].map(|index| tokens[index].parse().expect("a number"));
    let nodes = (tokens[0] == "score").then(|| trie(&tokens[3..3 + number]));
    let started = Instant::now();
    let answer = if let Some(nodes) = nodes {
        score(nodes, side, &tokens[3 + number..])
    } else {
        let (board, word) = (tokens[3].as_bytes(), tokens[4].as_bytes());
        let mut memo = vec![u32::MAX; board.len() * word.len()];
        (0..board.len()).map(|cell| ways(board, (side, number), cell, word, &mut memo)).sum::<u64>()
            % MODULUS
    };
    println!("{answer} {}", started.elapsed().as_secs_f64());
    Ok(())
}
