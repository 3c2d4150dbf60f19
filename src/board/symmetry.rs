//! The mirror images and rotations that change no board's words or score.

use super::moves::Moves;
use super::{Bonus, Cell, Shape, bonus_at};

/// For each such symmetry, the identity first: by cell, the cell that it takes its tile from.
pub fn symmetries(moves: &Moves, bonuses: &[(Cell, Bonus)]) -> Vec<Vec<Cell>> {
    let Shape { rows, cols } = moves.shape;
    let of_turn = |turn: usize| {
        // Turns an offset, or a position where `far` is the last row and column.
        let turned = |(down, right): (i64, i64), far: (i64, i64)| {
            let down = if turn & 1 == 0 { down } else { far.0 - down };
            let right = if turn & 2 == 0 { right } else { far.1 - right };
            if turn & 4 == 0 { (down, right) } else { (right, down) }
        };
        let image = |cell: Cell| {
            let (row, col) = moves.shape.position(cell);
            let (row, col) = turned((row.into(), col.into()), (rows as i64 - 1, cols as i64 - 1));
            Cell::new(row as usize * cols + col as usize)
        };
        let keeps_moves = moves.steps.iter().all(|step| {
            let (down, right) = turned((step.down.into(), step.right.into()), (0, 0));
            moves.has_step(down, right)
        });
        let keeps_bonuses = bonuses
            .iter()
            .all(|&(cell, bonus)| bonus_at(bonuses, rows * cols, image(cell)) == Some(bonus));
        (keeps_moves && keeps_bonuses).then(|| moves.shape.each_cell().map(image).collect())
    };
    (0..if rows == cols { 8 } else { 4 }).filter_map(of_turn).collect()
}
