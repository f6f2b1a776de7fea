//! The oracle for paths with diagonals.

/// Gives each cell's octile distance from column `x` of row `y`, or `None`, by Dijkstra's algorithm.
///
/// A straight step is 1. A diagonal is √2, and needs both cells beside it open. Time is at most
/// quadratic in the cells.
pub fn octile_lengths(open: &[Vec<bool>], x: usize, y: usize) -> Vec<Vec<Option<f64>>> {
    let is_open = |x: usize, y: usize| y < open.len() && x < open[y].len() && open[y][x];
    let mut lengths: Vec<_> = open.iter().map(|row| vec![None; row.len()]).collect();
    let mut waiting = vec![(0.0f64, x, y)];
    while let Some(least) =
        (0..waiting.len()).min_by(|&a, &b| waiting[a].0.total_cmp(&waiting[b].0))
    {
        let (length, x, y) = waiting.swap_remove(least);
        if !is_open(x, y) || lengths[y][x].is_some() {
            continue;
        }
        lengths[y][x] = Some(length);
        for to_y in [y.wrapping_sub(1), y, y + 1] {
            for to_x in [x.wrapping_sub(1), x, x + 1] {
                if is_open(to_x, to_y)
                    && is_open(x, to_y)
                    && is_open(to_x, y)
                    && lengths[to_y][to_x].is_none()
                {
                    let step = if to_x != x && to_y != y { 2f64.sqrt() } else { 1.0 };
                    waiting.push((length + step, to_x, to_y));
                }
            }
        }
    }
    lengths
}
