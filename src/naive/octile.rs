//! The oracles for a body that walks diagonals and has a size.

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

/// Keeps the cells that are more than `radius` from every wall. Time is at most quadratic in the cells.
pub fn erode(open: &[Vec<bool>], radius: f64) -> Vec<Vec<bool>> {
    let mut walls = Vec::new();
    for (y, row) in open.iter().enumerate() {
        walls.extend((0..row.len()).filter(|&x| !row[x]).map(|x| (x, y)));
    }
    let is_clear = |x: usize, y: usize| {
        walls.iter().all(|&(wall_x, wall_y)| {
            let (across, down) = (x.abs_diff(wall_x) as f64, y.abs_diff(wall_y) as f64);
            (across * across + down * down).sqrt() > radius
        })
    };
    (0..open.len())
        .map(|y| (0..open[y].len()).map(|x| open[y][x] && is_clear(x, y)).collect())
        .collect()
}

/// Opens the cells that are at most `radius` from an open one. Time is at most quadratic in the cells.
pub fn dilate(open: &[Vec<bool>], radius: f64) -> Vec<Vec<bool>> {
    let inverted = |cells: &[Vec<bool>]| {
        Vec::from_iter(cells.iter().map(|row| Vec::from_iter(row.iter().map(|cell| !cell))))
    };
    inverted(&erode(&inverted(open), radius))
}
