//! The questions that a [`Grid`] shares with a view. Each is asked of its [`Mask`].

use super::view::Contents;
use super::{Cost, CostField, Mask};
use crate::base::{Connectivity, GridError, Point, collected};
use crate::distance::{Element, Operation, Reach};
use crate::grid::{Extent, Grid, Labels};
use crate::runs::Choice;

impl Grid {
    /// Numbers the regions from 1, in the order of [`Grid::regions`].
    ///
    /// Time is close to linear in the size of the grid. Memory is about 2.5 bits a cell and at most
    /// eight bytes for each run of open cells in a row; sixteen from 2^32 runs.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let labels = "..#.".parse::<Grid>()?.labels(Connectivity::Four)?;
    /// assert_eq!([0, 1, 2, 3].map(|x| labels.get(Point::new(x, 0))), [1, 1, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn labels(&self, connectivity: Connectivity) -> Result<Labels, GridError> {
        Mask::of_grid(self, connectivity).labels().map(Labels::of)
    }

    /// Counts the regions of open cells.
    ///
    /// Time is close to linear in the size of the grid. Memory is at most about ten bytes a column.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn count_regions(&self, connectivity: Connectivity) -> Result<u64, GridError> {
        let mask = Mask::of_grid(self, connectivity);
        mask.labeller(mask.contents.source()).count_regions()
    }

    /// Returns the area, the box, the first cell and the centroid of each region, in the order in
    /// which their first cells come when the grid is read row by row.
    ///
    /// Time is linear in the size of the grid. Memory is about one more bit a cell, and at
    /// most 80 bytes a region.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point, Rect};
    ///
    /// let grid: Grid = ".#..
    ///                   .##.".parse()?;
    /// let regions = grid.regions(Connectivity::Four)?;
    /// assert_eq!(regions.len(), 2);
    /// assert_eq!((regions[1].area(), regions[1].first()), (3, Point::new(2, 0)));
    /// assert_eq!(regions[1].bounds(), Rect { x: 2, y: 0, width: 2, height: 2 });
    /// assert_eq!(regions[0].centroid().y, 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self, connectivity: Connectivity) -> Result<Vec<Extent>, GridError> {
        Mask::of_grid(self, connectivity).engines().extents()
    }

    /// Returns the grid with each region of walls opened that does not touch the edge.
    /// `connectivity` joins the walls.
    ///
    /// Time is linear in the size of the grid. Memory is two more bits a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = "#..
    ///                   .#.
    ///                   ...".parse()?;
    /// assert_eq!(grid.fill_holes(Connectivity::Four)?.to_string(), "#..\n...\n...\n");
    /// assert_eq!(grid.fill_holes(Connectivity::Eight)?, grid);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn fill_holes(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        self.fill_holes_up_to(u64::MAX, connectivity)
    }

    /// As [`Grid::fill_holes`], but only for holes of at most `max_area` cells. The cost is about
    /// that of [`Grid::remove_small`].
    ///
    /// # Errors
    /// If memory is refused.
    pub fn fill_holes_up_to(
        &self,
        max_area: u64,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.clean(Choice::NoHole(max_area), connectivity)
    }

    /// Returns the grid without the regions that touch its edge, at the cost of a fill.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn clear_border(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        self.clean(Choice::Inside, connectivity)
    }

    /// Returns the grid with just the regions of at least `min_area` cells.
    ///
    /// The cost is about that of [`Grid::labels`], and nine bytes a region.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn remove_small(
        &self,
        min_area: u64,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.clean(Choice::AtLeast(min_area), connectivity)
    }

    /// Returns the grid with just its `count` largest regions. Of equal ones, the earlier is kept.
    ///
    /// The cost is about that of [`Grid::labels`], and seventeen bytes a region.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = ".#..#..".parse()?;
    /// assert_eq!(grid.keep_largest(1, Connectivity::Four)?.to_string(), "##..###\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn keep_largest(&self, count: u64, connectivity: Connectivity) -> Result<Grid, GridError> {
        self.clean(Choice::Largest(count), connectivity)
    }

    /// Returns the grid with a wall at each cell whose centre is at most `radius` from the centre
    /// of a wall. The grid's edge is no wall. [`Mask::of_grid`] has other
    /// shapes.
    ///
    /// Time is linear in the size of the grid, whatever the radius. Memory is up to three more bits a
    /// cell, and a few words for each row and column.
    ///
    /// ```
    /// let grid: floodline::Grid = "#...\n....\n....".parse()?;
    /// assert_eq!(grid.erode(1.5)?.to_string(), "##..\n##..\n....\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `radius` is negative or NaN, or memory is refused.
    pub fn erode(&self, radius: f64) -> Result<Grid, GridError> {
        self.morph(Operation::Erode, radius)
    }

    /// Returns the grid with each cell opened whose centre is at most `radius` from the centre of an
    /// open one. It is [`Grid::erode`] with walls and open cells exchanged.
    ///
    /// # Errors
    /// If `radius` is negative or NaN, or memory is refused.
    pub fn dilate(&self, radius: f64) -> Result<Grid, GridError> {
        self.morph(Operation::Dilate, radius)
    }

    /// Finds each cell's least total from any of `starts`, by the rule of [`Costs`](super::Costs). `costs`
    /// has an item for each cell, row by row. [`Mask::of_grid`] leads to the other settings. The field takes a
    /// point as `point.into()`, and gives each cell of a way with a `z` of 0.
    ///
    /// # Errors
    /// If there is no start, one is outside the grid or on a wall, or as [`Mask::costs`].
    pub fn cost_field<C: Cost>(
        &self,
        costs: &[C],
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<CostField, GridError> {
        starts.iter().try_for_each(|&start| self.check_open(start))?;
        let starts = collected(starts.iter().map(|&start| start.into()))?;
        Mask::of_grid(self, connectivity).costs(costs)?.field(&starts)
    }

    /// Returns a cheapest way with both of its ends, and its total, or `None` if there is no way.
    ///
    /// It checks every cost. For many ways on the same costs, keep the view that [`Mask::costs`] gives.
    ///
    /// ```
    /// use floodline::{Connectivity::Four, Grid, Point};
    ///
    /// let grid: Grid = "...
    ///                   ...".parse()?;
    /// let swamp = [1, 9, 1,
    ///              1, 1, 1];
    /// let (way, total) = grid.cost_path(&swamp, Point::new(0, 0), Point::new(2, 0), Four)?.unwrap();
    /// assert_eq!((way[2], total), (Point::new(1, 1), 4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `from` or `to` is outside the grid or on a wall, or as [`Mask::costs`].
    pub fn cost_path<C: Cost>(
        &self,
        costs: &[C],
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<(Vec<Point>, f64)>, GridError> {
        self.check_open(from)?;
        self.check_open(to)?;
        let costs = Mask::of_grid(self, connectivity).costs(costs)?;
        let Some((way, total)) = costs.path(from.into(), to.into())? else { return Ok(None) };
        Ok(Some((collected(way.iter().map(|cell| Point::new(cell.x, cell.y)))?, total)))
    }

    fn clean(&self, choice: Choice, connectivity: Connectivity) -> Result<Grid, GridError> {
        Mask::of_grid(self, connectivity).engines().clean(choice)?.into_grid()
    }

    fn morph(&self, operation: Operation, radius: f64) -> Result<Grid, GridError> {
        let mask = Mask::of_grid(self, Connectivity::Four);
        let source = mask.contents.source();
        let reach = Reach::new(mask.space(source), Element::Ball(radius))?;
        Grid::from_bitmap(&reach.morph(source, &[operation])?)
    }
}
