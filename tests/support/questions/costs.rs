//! Least costs: every total to the last bit, and every way replayed.

use crate::support::case::{Case, flat, laid, shade};
use floodline::label::{Cost, CostField, Costs, Mask, Xyz};
use floodline::naive::costs::{self as naive, Numbers, Rules};
use floodline::{GridError, Point};
use std::cell::OnceCell;
use std::collections::HashSet;

const WALL: f64 = f64::INFINITY;

/// The array is the mask, and a part of the costs. Those are all equal, or often free, or so far apart
/// that most steps change no total.
pub fn fields_and_ways(case: &Case) {
    let level = |index: usize| case.level(index);
    let odd = [0.7, 1.0, 0.0, WALL, 2.5, 1e308];
    match case.asking.value_type % 6 {
        0 => of_costs(case, |_| 1u8, f64::from),
        1 => of_costs(case, |at| i16::from(level(at) % 3), f64::from),
        2 => of_costs(case, |at| u64::from(level(at)).pow(8), |cost| cost as f64),
        3 => of_costs(case, |at| 0.1 + f32::from(level(at)) / 7.0, f64::from),
        4 => of_costs(case, |at| 1e-9f64.powi(i32::from(level(at) % 9) - 4), f64::from),
        _ => of_costs(case, |at| odd[usize::from(level(at) % 6)], f64::from),
    }
}

/// A search, and what the oracle makes of it. Each vector is in index order.
struct Search<'a> {
    case: &'a Case,
    costs: Numbers,
    rules: Rules,
    /// It is infinite where there is no start.
    initial: Vec<f64>,
    totals: Vec<f64>,
}

impl<'a> Search<'a> {
    fn new(case: &'a Case, cost: impl Fn(usize) -> f64, initial: impl Fn(usize) -> f64) -> Self {
        let Case { array, asking, .. } = case;
        let Xyz { x, y, z } = asking.spacing.unwrap_or(Xyz::new(1.0, 1.0, 1.0));
        let rules = Rules {
            connectivity: array.connectivity,
            spacing: [z, y, x],
            cut_corners: asking.cuts_corners,
        };
        let initial = |index| if cost(index) == WALL { WALL } else { initial(index) };
        let costs = array.nested(&cost);
        let all = flat(naive::totals(&costs, &array.nested(initial), rules));
        let within = |total| if total <= asking.most_total { total } else { WALL };
        let initial = (0..array.values.len()).map(initial).collect();
        Search { case, costs, rules, initial, totals: all.into_iter().map(within).collect() }
    }

    fn index(&self, cell: Xyz) -> usize {
        let size = self.case.array.size;
        (cell.z * size.y + cell.y) * size.x + cell.x
    }

    /// The way must lead from a start to `goal`, with no cell twice, and add up to the goal's total.
    fn replay(&self, way: &[Xyz], goal: usize) {
        let mut total = self.initial[self.index(way[0])];
        for (a, b) in way.iter().zip(&way[1..]) {
            total += naive::step_cost(&self.costs, [a.z, a.y, a.x], [b.z, b.y, b.x], self.rules);
        }
        assert_eq!(self.index(way[way.len() - 1]), goal);
        assert_eq!(total.to_bits(), self.totals[goal].to_bits(), "{way:?}");
        assert_eq!(HashSet::<_>::from_iter(way).len(), way.len());
    }

    /// Only the first field's ways are replayed, and every other must have the same.
    fn assert_field(&self, field: &CostField, order: &[usize], first: &OnceCell<Vec<Way>>) {
        let array = &self.case.array;
        let bits = Vec::from_iter(field.totals().iter().map(|total| total.to_bits()));
        assert_eq!(bits, laid(order, |index| self.totals[index].to_bits()));
        let way_to = |index| field.path(array.cell(index)).unwrap();
        let ways = first.get_or_init(|| {
            let ways = Vec::from_iter((0..order.len()).map(way_to));
            for (index, way) in ways.iter().enumerate() {
                assert_eq!(way.is_some(), self.totals[index] < WALL);
                way.iter().for_each(|way| self.replay(way, index));
            }
            ways
        });
        for index in (0..order.len()).step_by(1 + order.len() / 40) {
            assert_eq!(way_to(index), ways[index]);
        }
        let start_of =
            |index: usize| ways[index].as_ref().map_or(-1, |way| self.index(way[0]) as i64);
        let mut nearest = vec![7; order.len()];
        field.nearest(&mut nearest).unwrap();
        assert_eq!(nearest, laid(order, start_of));
    }
}

type Way = Option<Vec<Xyz>>;

/// The array is the mask, and each cell's cost is `given` by its place in index order.
pub fn of_costs<C: Cost>(case: &Case, given: impl Fn(usize) -> C + Copy, real: fn(C) -> f64) {
    let Case { array, asking, .. } = case;
    let len = array.values.len();
    let cost = |index: usize| if array.values[index] == 0 { WALL } else { real(given(index)) };
    let initial = |index: usize| match asking.has_initial {
        true => f64::from(shade(index + 5) % 16) / 2.0 - 3.0,
        false => 0.0,
    };
    let is_seed = |index: usize| asking.seed(index) == 1;
    let from_seeds = Search::new(case, cost, |at| if is_seed(at) { initial(at) } else { WALL });
    let open = Vec::from_iter((0..len).filter(|&index| cost(index) < WALL));
    let starts = Vec::from_iter(open.iter().filter(|&&at| is_seed(at)).map(|&at| array.cell(at)));
    let trip = (!open.is_empty()).then(|| {
        let [start, goal] = [asking.start, asking.goal].map(|which| open[which % open.len()]);
        (start, goal, Search::new(case, cost, |at| if at == start { initial(at) } else { WALL }))
    });
    let seeds_ways = OnceCell::new();
    let trip_ways = OnceCell::new();
    let ask = |costs: Costs, order: &[usize]| {
        let initial = laid(order, initial);
        let mut costs = costs.within(asking.most_total);
        if asking.has_initial {
            costs = costs.with_initial(&initial).unwrap();
        }
        if !asking.cuts_corners {
            costs = costs.without_cutting_corners();
        }
        let field = costs.field_from_mask(&laid(order, is_seed)).unwrap();
        from_seeds.assert_field(&field, order, &seeds_ways);
        let totals = costs.field(&starts).map(|field| field.totals().to_vec());
        let right = (!starts.is_empty()).then(|| field.totals().to_vec());
        assert_eq!(totals, right.ok_or(GridError::NoStart));
        let Some((start, goal, search)) = &trip else { return };
        search.assert_field(&costs.field(&[array.cell(*start)]).unwrap(), order, &trip_ways);
        let way = trip_ways.get().unwrap()[*goal].clone();
        let found = costs.path(array.cell(*start), array.cell(*goal)).unwrap();
        assert_eq!(found, way.map(|way| (way, search.totals[*goal])));
    };
    case.each_mask(|mask, order| {
        ask(mask.costs(&laid(order, given)).unwrap(), order);
        if (0..len).all(|index| real(given(index)) == 1.0) {
            ask(mask.uniform_costs(1.0).unwrap(), order);
        }
    });
    // With no mask, a wall is an infinite cost.
    for (lattice, order) in array.layouts() {
        let with_walls = laid(&order, cost);
        let costs = Costs::new(lattice, &with_walls).unwrap().with_free_ground(true);
        ask(case.with_settings(costs), &order);
    }
    let Some(((patch, way), (start, goal, _))) = case.grid().zip(trip.as_ref()) else { return };
    let costs = Vec::from_iter((0..len).map(given));
    let [from, to] = [*start, *goal].map(|index| array.cell(index));
    let point = |cell: Xyz| Point::new(cell.x, cell.y);
    let plain = Mask::of_grid(&patch.grid, way).costs(&costs).unwrap();
    let field = patch.grid.cost_field(&costs, &[point(from)], way).unwrap();
    assert_eq!(field.totals(), plain.field(&[from]).unwrap().totals());
    let right = plain.path(from, to).unwrap();
    let right = right.map(|(way, total)| (Vec::from_iter(way.into_iter().map(point)), total));
    assert_eq!(patch.grid.cost_path(&costs, point(from), point(to), way), Ok(right));
}
