//! A grid that is prepared once for many octile paths.

use super::contract::contract;
use super::corners::{Corner, Corners};
use super::cost::{self, Cost, direct};
use super::frontier::{Frontier, NO_CORNER};
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::pulse::Pulse;
use crate::base::Lattice;
use crate::base::push;
use crate::grid::store::Layout;
use crate::grid::{Connectivity, Grid, GridError, Labels, Point};
use crate::runs::Labeller;
use crate::simd::{Kernel, Vector, dispatch};
use crate::source::Source;
use std::fmt;
use std::sync::Mutex;

/// Finds shortest octile paths on one grid, far more quickly than [`Grid::octile_path`].
///
/// It keeps what it needs of the grid, and so does not follow later changes. Threads may share it.
///
/// ```
/// use floodline::{Grid, Point, Router};
///
/// let grid: Grid = ".#.#.
///                   ...#.".parse()?;
/// let router = Router::new(&grid)?;
/// assert_eq!(router.length(Point::new(0, 0), Point::new(2, 0))?, Some(4.0));
/// assert_eq!(router.path(Point::new(0, 0), Point::new(4, 0))?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Router {
    layout: Layout,
    /// A diagonal that cuts no corner reaches nothing that straight steps do not, so these are 4-way.
    regions: Labels,
    corners: Corners,
    graph: Graph,
    landmarks: Landmarks,
    idle: Idle,
}

/// The memory of searches that have ended: one from the start, and one from the goal.
#[derive(Default)]
struct Idle(Mutex<Vec<[Frontier; 2]>>);

/// A copy starts with none.
impl Clone for Idle {
    fn clone(&self) -> Idle {
        Idle::default()
    }
}

/// A shortest way: its cost, and the corner where its two searches met, unless it is direct.
type Meeting = (Cost, Option<Corner>);

impl Router {
    /// Prepares `grid`. Memory is about a byte a cell, and some 200 bytes for each corner of
    /// a wall. Time is about that of a dozen searches of the whole grid.
    ///
    /// # Errors
    /// If the grid is [too intricate](GridError::TooIntricate), or memory is refused.
    pub fn new(grid: &Grid) -> Result<Router, GridError> {
        Router::new_unless(grid, || false)
    }

    /// As [`Router::new`], but it asks `is_stopped` again and again while it works through the corners.
    ///
    /// # Errors
    /// As [`Router::new`], and [`GridError::Stopped`] as soon as the answer is `true`.
    pub fn new_unless(
        grid: &Grid,
        mut is_stopped: impl FnMut() -> bool,
    ) -> Result<Router, GridError> {
        Router::prepare(grid, &mut Pulse::new(&mut is_stopped))
    }

    fn prepare(grid: &Grid, pulse: &mut Pulse<'_>) -> Result<Router, GridError> {
        let corners = Corners::new(grid)?;
        let mut graph = Graph::new(&corners, pulse)?;
        let core = contract(&mut graph, pulse)?;
        let landmarks = Landmarks::new(&graph, &core, grid.layout.cells(), pulse)?;
        let lattice = Lattice::flat(grid.width(), grid.height(), Connectivity::Four);
        let regions = Labels::of(Labeller::new(lattice, Source::of_rows(grid), 1).labels()?);
        Ok(Router {
            layout: grid.layout,
            regions,
            corners,
            graph,
            landmarks,
            idle: Idle::default(),
        })
    }

    /// Returns [`Grid::octile_length`]. If there is no way, it says so in constant time.
    ///
    /// # Errors
    /// If `from` or `to` is outside the grid or on a wall, or memory is refused.
    pub fn length(&self, from: Point, to: Point) -> Result<Option<f64>, GridError> {
        self.solve(from, to, |(cost, _), _| Ok(cost::length(cost)))
    }

    /// Returns a shortest octile path with both of its ends, or `None` if there is no way. Of
    /// several, it need not be the one that [`Grid::octile_path`] gives.
    ///
    /// # Errors
    /// As [`Router::length`].
    pub fn path(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>, GridError> {
        self.solve(from, to, |(_, met), [onward, back]| {
            let Some(met) = met else { return cost::cells(&[from, to]) };
            // A stack of the corners that are still to be passed, the next on top.
            let mut ahead = Vec::new();
            let mut stops = vec![from];
            back.way_back(met).try_for_each(|corner| push(&mut ahead, corner))?;
            ahead.reverse();
            onward.way_back(met).skip(1).try_for_each(|corner| push(&mut ahead, corner))?;
            let mut at = None;
            while let Some(&next) = ahead.last() {
                if let Some(middle) = at.and_then(|at| self.graph.middle(at, next)) {
                    push(&mut ahead, middle)?;
                } else {
                    push(&mut stops, self.graph.place(next))?;
                    at = ahead.pop();
                }
            }
            push(&mut stops, to)?;
            cost::cells(&stops)
        })
    }

    fn solve<T>(
        &self,
        from: Point,
        to: Point,
        answer: impl FnOnce(Meeting, &[Frontier; 2]) -> Result<T, GridError>,
    ) -> Result<Option<T>, GridError> {
        if self.region(from)? != self.region(to)? {
            return Ok(None);
        }
        // No search waits for the lock, which the child of a fork may inherit while it is held.
        let kept = self.idle.0.try_lock().ok().and_then(|mut idle| idle.pop());
        let mut searches = match kept {
            Some(searches) => searches,
            None => [Frontier::new(self.graph.len())?, Frontier::new(self.graph.len())?],
        };
        let answer = answer(dispatch(Question(self, from, to, &mut searches))?, &searches)?;
        if let Ok(mut idle) = self.idle.0.try_lock() {
            idle.push(searches);
        }
        Ok(Some(answer))
    }

    fn region(&self, point: Point) -> Result<u64, GridError> {
        self.layout.check_contains(point)?;
        Some(self.regions.get(point)).filter(|&label| label != 0).ok_or(GridError::OnWall { point })
    }

    /// Climbs from the goal as far as the core. Then A* climbs from the start, and crosses the core.
    #[inline(always)]
    fn search<V: Vector>(
        &self,
        from: Point,
        to: Point,
        [onward, back]: &mut [Frontier; 2],
    ) -> Result<Meeting, GridError> {
        let Router { graph, landmarks, .. } = self;
        let sight = self.corners.sight();
        if sight.is_direct(from, to) {
            return Ok((direct(from, to), None));
        }
        back.clear();
        sight.seen_around(to, |corner, place| {
            back.offer(corner, NO_CORNER, direct(to, place), || 0)
        })?;
        while let Some((corner, cost)) = back.take(Cost::MAX) {
            if landmarks.of(corner).is_none() {
                back.offer_all(corner, graph.ways(corner, cost), |_| 0)?;
            }
        }
        let bounds = landmarks
            .bounds(back.touched.iter().filter_map(|&corner| Some((corner, back.cost(corner)?))));
        let estimate = |corner| {
            // A corner that is offered is soon taken, and most of the time goes to cache misses.
            if let [first, .., last] = graph.arcs(corner) {
                V::prefetch(first);
                V::prefetch(last);
            }
            let in_core = bounds.as_ref().zip(landmarks.of(corner));
            direct(graph.place(corner), to)
                .max(in_core.map_or(0, |(bounds, distant)| bounds.estimate(distant)))
        };

        let mut best = (Cost::MAX, None);
        onward.clear();
        sight.seen_around(from, |corner, place| {
            onward.offer(corner, NO_CORNER, direct(from, place), || estimate(corner))
        })?;
        while let Some((corner, cost)) = onward.take(best.0) {
            if let Some(rest) = back.cost(corner) {
                best = best.min((cost + rest, Some(corner)));
            }
            onward.offer_all(corner, graph.ways(corner, cost), estimate)?;
        }
        assert!(best.1.is_some(), "the corners of a region connect all its cells");
        Ok(best)
    }
}

struct Question<'a>(&'a Router, Point, Point, &'a mut [Frontier; 2]);

impl Kernel for Question<'_> {
    type Output = Result<Meeting, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        self.0.search::<V>(self.1, self.2, self.3)
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Router({} x {})", self.layout.width, self.layout.height)
    }
}
