"""The events on ground that costs."""

from operator import attrgetter, itemgetter
from pathlib import Path

import dijkstra3d
import floodline
import numpy as np

import maps
from scores import Scores
from sides import Cells, Side, race, then, timed
from tables import figure, print_table
from volumes import field

TERRAINS = ["hills", "noise", "land", "ridges", "roads", "pores"]
SQUARE = (2048, 2048)
CUBE = (192, 192, 192)
TENFOLD = {SQUARE: (6476, 6476), CUBE: (414, 414, 414)}


def terrain(name: str, shape: tuple[int, ...]) -> tuple[Cells, Cells]:
    """Costs, and a mask."""
    random = np.random.default_rng(1979)
    everywhere = np.ones(shape, bool)
    match name:
        case "hills":
            return 1 + 3 * abs(field(shape, 32, 1)), everywhere
        case "noise":
            return 1 + 9 * random.random(shape, np.float32), everywhere
        case "land":
            kinds = np.digitize(field(shape, 24, 3), [-0.5, 0.3, 1.2])
            return np.array([1, 2, 5, 20], np.float32)[kinds], field(shape, 48, 2) < 1
        case "ridges":
            return np.exp(2 * field(shape, 16, 4)), everywhere
        case "roads":
            return np.where(abs(field(shape, 24, 5)) < 0.03, 0, 1 + random.random(shape, np.float32)), everywhere
        case "pores":
            return np.ones(shape, np.float32), field(shape, 6, 2) > -0.3
        case _:
            return np.exp(8 * random.standard_normal(shape, np.float32)), everywhere


def middle(mask: Cells) -> tuple[int, ...]:
    """The cell of the largest region that is nearest the centre."""
    cells = np.argwhere(floodline.keep_largest(mask, connectivity=2 * mask.ndim))
    return tuple(cells[((cells - np.array(mask.shape) // 2) ** 2).sum(axis=1).argmin()].tolist())


def ours(cost: Cells, mask: Cells, connectivity: int) -> Side:
    start = middle(mask)
    return timed(lambda: floodline.cost_field(cost, start, mask=mask, connectivity=connectivity).total)


def theirs(cost: Cells, mask: Cells, connectivity: int) -> Side:
    """Its input is made before the clock starts."""
    walled = np.asfortranarray(np.where(mask, cost, np.inf))
    return timed(dijkstra3d.distance_field, walled, middle(mask), connectivity=connectivity)


def are_alike(our_total: Cells, their_total: Cells) -> bool:
    """To the peer every step is 1 long, and costs the cell that it enters. So the totals only rise together."""
    is_reached = np.isfinite(our_total)
    return bool(
        np.array_equal(is_reached, np.isfinite(their_total))
        and np.corrcoef(np.log1p(our_total[is_reached]), np.log1p(their_total[is_reached]))[0, 1] > 0.8
    )


class Costs:
    def __init__(self, program: Path, folder: Path, scores: Scores) -> None:
        self.program = program
        self.folder = folder
        self.add = scores.add
        self.rounds = scores.rounds

    def costs(self) -> None:
        for shape, way in [(SQUARE, 4), (SQUARE, 8), (CUBE, 6), (CUBE, 26)]:
            work = self.add(f"{len(shape)}-D `cost_field`, {way}-way", "`dijkstra3d`")
            for name in TERRAINS:
                cost, mask = terrain(name, shape)
                work.race(name, ours(cost, mask, way), theirs(cost, mask, way), agree=are_alike)
        work = self.add("2-D `cost_field`, in a maze and a spiral", "`dijkstra3d`")
        for name in ["maze", "spiral"]:
            mask = maps.draw(name, SQUARE[0], self.program, self.folder).view(bool)
            cost = np.ones(SQUARE, np.float32)
            work.race(name, ours(cost, mask, 8), theirs(cost, mask, 8), agree=are_alike)

    def cost_paths(self) -> None:
        cost, mask = terrain("hills", SQUARE)
        start = middle(mask)
        rows = []
        for cells in [20, 200, 1000]:
            goal = (start[0] + cells, start[1])
            path = timed(floodline.cost_path, cost, start, goal, mask=mask, connectivity=8)
            whole, one = race(self.rounds, then(ours(cost, mask, 8), itemgetter(goal)), then(path, itemgetter(1)))
            rows.append([str(cells), f"{one / whole:.3f} ({figure(1e3 * one)} / {figure(1e3 * whole)})"])
        print_table("`cost_path` over the whole field (ms)", ["Cells apart", "`hills`"], rows)

    def cost_scaling(self) -> None:
        rows = []
        for name in [*TERRAINS, "far apart"]:
            ratios = []
            for shape, way in [(SQUARE, 8), (CUBE, 26)]:
                sides = (then(ours(*terrain(name, size), way), attrgetter("size")) for size in [shape, TENFOLD[shape]])
                small, large = race(1, *sides, agree=lambda *_: True)
                ratios.append(f"{large / small / 10:.2f}")
            rows.append([name, *ratios])
        print_table("Time a cell with ten times the cells", ["Terrain", "2-D, 8-way", "3-D, 26-way"], rows)
