//! The corners that see each other, as lists of arcs that can be edited.

use super::corners::{Corner, Corners, HEADINGS, narrow};
use super::cost::{Cost, direct};
use super::pulse::Pulse;
use crate::base::{push, reserve, zeros};
use crate::grid::{GridError, Point};

/// Marks an arc between corners that see each other.
const SEEN: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) to: Corner,
    /// Twice its place among the shortcuts, plus 1 if it makes a detour; or [`SEEN`].
    shortcut: u32,
}

/// Stands for the two arcs by way of a corner that has been taken out.
#[derive(Clone)]
struct Shortcut {
    /// Its cost, less that of the direct way.
    detour: Cost,
    middle: Corner,
}

#[derive(Clone, Copy)]
struct Node {
    place: [u32; 2],
    /// Its arcs are `len` of the graph's, from `first` on. Unused room may follow them.
    first: u32,
    len: u32,
}

#[derive(Clone)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// How many arcs each node has room for.
    room: Vec<u32>,
    arcs: Vec<Arc>,
    shortcuts: Vec<Shortcut>,
}

impl Graph {
    pub(super) fn new(corners: &Corners, pulse: &mut Pulse<'_>) -> Result<Graph, GridError> {
        let sight = corners.sight();
        let mut nodes = Vec::new();
        reserve(&mut nodes, corners.count)?;
        for Point { x, y } in corners.places() {
            pulse.step()?;
            nodes.push(Node { place: [narrow(x)?, narrow(y)?], first: 0, len: 0 });
        }
        // Sight is mutual, so half of the headings find every pair.
        let mut pairs: Vec<[Corner; 2]> = Vec::new();
        for (place, corner) in corners.places().zip(0..) {
            pulse.step()?;
            for &heading in
                HEADINGS[..4].iter().filter(|&&heading| sight.is_tangent(place, heading))
            {
                sight.seen(place, heading, &mut |other, _| push(&mut pairs, [corner, other]))?;
            }
        }
        let mut room = zeros::<u32>(nodes.len())?;
        let mut arcs = Vec::new();
        let mut total = 0;
        for &corner in pairs.as_flattened() {
            pulse.step()?;
            room[corner as usize] += 1;
        }
        for (node, &room) in nodes.iter_mut().zip(&room) {
            node.first = narrow(total)?;
            total += room as usize;
        }
        reserve(&mut arcs, total)?;
        arcs.resize(total, Arc { to: 0, shortcut: SEEN });
        let mut graph =
            Graph { nodes, room, arcs, shortcuts: vec![Shortcut { detour: 0, middle: 0 }] };
        for [a, b] in pairs {
            pulse.step()?;
            graph.append(a, Arc { to: b, shortcut: SEEN })?;
            graph.append(b, Arc { to: a, shortcut: SEEN })?;
        }
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub(super) fn place(&self, corner: Corner) -> Point {
        let [x, y] = self.nodes[corner as usize].place;
        Point::new(x as usize, y as usize)
    }

    #[inline(always)]
    pub(super) fn arcs(&self, corner: Corner) -> &[Arc] {
        let Node { first, len, .. } = self.nodes[corner as usize];
        &self.arcs[first as usize..][..len as usize]
    }

    #[inline(always)]
    pub(super) fn cost(&self, from: Corner, arc: Arc) -> Cost {
        // Entry 0 serves all arcs with no detour, so there is no branch and seldom a cache miss.
        let detour = self.shortcuts[(arc.shortcut / 2 * (arc.shortcut % 2)) as usize].detour;
        direct(self.place(from), self.place(arc.to)) + detour
    }

    /// Where each arc of `corner` leads, and the cost there if it is `cost` here.
    #[inline(always)]
    pub(super) fn ways(
        &self,
        corner: Corner,
        cost: Cost,
    ) -> impl ExactSizeIterator<Item = (Corner, Cost)> {
        self.arcs(corner).iter().map(move |&arc| (arc.to, cost + self.cost(corner, arc)))
    }

    #[inline]
    pub(super) fn arc(&self, from: Corner, to: Corner) -> Option<Arc> {
        self.arcs(from).iter().find(|arc| arc.to == to).copied()
    }

    /// The corner that a shortcut between `a` and `b` passes. One of the two has an arc to the other.
    pub(super) fn middle(&self, a: Corner, b: Corner) -> Option<Corner> {
        let arc = self.arc(a, b).or_else(|| self.arc(b, a))?;
        (arc.shortcut != SEEN).then(|| self.shortcuts[arc.shortcut as usize / 2].middle)
    }

    /// Joins `a` and `b` by way of `middle`, in place of any arcs between them.
    pub(super) fn add_shortcut(
        &mut self,
        [a, b]: [Corner; 2],
        middle: Corner,
        cost: Cost,
    ) -> Result<(), GridError> {
        let detour = cost - direct(self.place(a), self.place(b));
        let shortcut = narrow(2 * self.shortcuts.len() + usize::from(detour > 0))?;
        push(&mut self.shortcuts, Shortcut { detour, middle })?;
        for (from, to) in [(a, b), (b, a)] {
            self.remove(from, to);
            self.append(from, Arc { to, shortcut })?;
        }
        Ok(())
    }

    /// Takes out the arc from `from` to `to`, if there is one. The arc back stays.
    pub(super) fn remove(&mut self, from: Corner, to: Corner) {
        let node = &mut self.nodes[from as usize];
        let arcs = &mut self.arcs[node.first as usize..][..node.len as usize];
        if let Some(index) = arcs.iter().position(|arc| arc.to == to) {
            node.len -= 1;
            arcs[index] = arcs[node.len as usize];
        }
    }

    /// A list that is full moves to the end of the arcs.
    fn append(&mut self, from: Corner, arc: Arc) -> Result<(), GridError> {
        let node = &mut self.nodes[from as usize];
        let room = &mut self.room[from as usize];
        if node.len == *room {
            let old = std::mem::replace(&mut node.first, narrow(self.arcs.len())?) as usize;
            *room += 2 + *room / 4;
            reserve(&mut self.arcs, *room as usize)?;
            self.arcs.extend_from_within(old..old + node.len as usize);
            self.arcs.resize(node.first as usize + *room as usize, arc);
        }
        self.arcs[node.first as usize + node.len as usize] = arc;
        node.len += 1;
        Ok(())
    }
}
