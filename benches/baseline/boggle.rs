//! The depth-first search for a board's words: as lean as it can be for Boggle, and with paths for
//! the other rules.

use crate::trie::Node;

const POINTS: [u64; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];
const RUZZLE_VALUES: [u64; 26] =
    [1, 4, 4, 2, 1, 4, 3, 4, 1, 10, 5, 1, 3, 1, 1, 4, 10, 1, 1, 1, 2, 4, 4, 8, 4, 8];

/// Both a border cell and a cell in use; no node has a child for it.
const CLOSED: u8 = 31;
const WILDCARD: u8 = 30;

pub struct Boggle {
    nodes: Vec<Node>,
    /// The board inside a border, and the places of its cells there.
    grid: Vec<u8>,
    cells: Vec<usize>,
    width: usize,
    board: u32,
    /// By node: what this board's paths to it have come to so far.
    so_far: Vec<u64>,
}

impl Boggle {
    pub fn new(nodes: Vec<Node>, side: usize) -> Self {
        let (width, so_far) = (side + 2, vec![0; nodes.len()]);
        let cells = (1..=side).flat_map(|row| (1..=side).map(move |col| row * width + col));
        let (grid, cells) = (vec![CLOSED; width * width], cells.collect());
        Self { nodes, grid, cells, width, board: 0, so_far }
    }

    fn lay(&mut self, board: &str) {
        self.board += 1;
        for (&cell, letter) in self.cells.iter().zip(board.bytes()) {
            self.grid[cell] = if letter == b'?' { WILDCARD } else { letter - b'a' };
        }
    }

    fn around(&self, cell: usize) -> [usize; 8] {
        let (up, down) = (cell - self.width, cell + self.width);
        [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
    }

    pub fn score(&mut self, board: &str) -> u64 {
        self.lay(board);
        let (root, mut total) = (self.nodes[0], 0);
        for index in 0..self.cells.len() {
            if root.letters & 1 << self.grid[self.cells[index]] != 0 {
                total += self.visit(root, self.cells[index]);
            }
        }
        total
    }

    fn visit(&mut self, parent: Node, cell: usize) -> u64 {
        let letter = self.grid[cell];
        let node = &mut self.nodes[parent.child(letter)];
        let is_new = std::mem::replace(&mut node.last_board, self.board) != self.board;
        let (node, mut score) = (*node, if is_new { points(node.length as usize) } else { 0 });
        self.grid[cell] = CLOSED;
        for next in self.around(cell) {
            if node.letters & 1 << self.grid[next] != 0 {
                score += self.visit(node, next);
            }
        }
        self.grid[cell] = letter;
        score
    }

    pub fn score_with_wildcards(&mut self, board: &str) -> u64 {
        self.sum_over_paths(board, |path, best| raise(best, points(path.len())))
    }

    /// After its letters, the board has for each cell a digit for the letter's factor, and then
    /// for each cell one for the word's.
    pub fn score_ruzzle(&mut self, board: &str) -> u64 {
        let (mut tiles, count) = (vec![(0, 1); self.grid.len()], self.cells.len());
        let factor = |at: usize| u64::from(board.as_bytes()[at] - b'0');
        for (index, (&cell, letter)) in self.cells.iter().zip(board.bytes()).enumerate() {
            let value = RUZZLE_VALUES[usize::from(letter - b'a')];
            tiles[cell] = (value * factor(count + index), factor(2 * count + index));
        }
        self.sum_over_paths(board, |path, best| {
            let add = |(sum, times), &cell: &usize| (sum + tiles[cell].0, times * tiles[cell].1);
            let (sum, times): (u64, u64) = path.iter().fold((0, 1), add);
            let points = sum * times + 5 * path.len().saturating_sub(4) as u64;
            raise(best, if path.len() < 2 { 0 } else { points })
        })
    }

    /// The sum of the heat map, for words of three letters or more on up to 6x6.
    pub fn heat(&mut self, board: &str) -> u64 {
        self.sum_over_paths(board, |path, used| {
            let cells = path.iter().fold(0u64, |cells, cell| cells | 1 << cell);
            let new = if path.len() < 3 { 0 } else { cells & !*used };
            *used |= new;
            new.count_ones().into()
        })
    }

    /// `gain` gets each path of each word, with the word's own number to keep, at first zero.
    fn sum_over_paths(&mut self, board: &str, gain: impl Fn(&[usize], &mut u64) -> u64) -> u64 {
        self.lay(board);
        let (root, mut path) = (self.nodes[0], Vec::with_capacity(32));
        (0..self.cells.len()).map(|at| self.follow(root, self.cells[at], &mut path, &gain)).sum()
    }

    fn letters_at(&self, cell: usize) -> u32 {
        if self.grid[cell] == WILDCARD { u32::MAX } else { 1 << self.grid[cell] }
    }

    fn follow(
        &mut self,
        parent: Node,
        cell: usize,
        path: &mut Vec<usize>,
        gain: &impl Fn(&[usize], &mut u64) -> u64,
    ) -> u64 {
        let (mut letters, mut total) = (parent.letters & self.letters_at(cell), 0);
        let tile = std::mem::replace(&mut self.grid[cell], CLOSED);
        path.push(cell);
        while letters != 0 {
            let id = parent.child(letters.trailing_zeros() as u8);
            let node = self.nodes[id];
            if node.length > 0 {
                if std::mem::replace(&mut self.nodes[id].last_board, self.board) != self.board {
                    self.so_far[id] = 0;
                }
                total += gain(path, &mut self.so_far[id]);
            }
            for next in self.around(cell) {
                if node.letters & self.letters_at(next) != 0 {
                    total += self.follow(node, next, path, gain);
                }
            }
            letters &= letters - 1;
        }
        path.pop();
        self.grid[cell] = tile;
        total
    }
}

fn points(length: usize) -> u64 {
    POINTS[length.min(8)]
}

/// Gives by how much the best rose.
fn raise(best: &mut u64, points: u64) -> u64 {
    points.saturating_sub(std::mem::replace(best, points.max(*best)))
}
