//! The memoized search for walks.

const MODULUS: u64 = 1_000_000_007;

pub fn count(board: &[u8], side: usize, reach: usize, word: &[u8]) -> u64 {
    let mut memo = vec![u32::MAX; board.len() * word.len()];
    let from = |cell| ways(board, (side, reach), cell, word, &mut memo);
    (0..board.len()).map(from).sum::<u64>() % MODULUS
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
