"""The kinds of work that have been raced: each in detail, and all in one table and one chart."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from sides import Agree, Side, race
from tables import figure, print_table


@dataclass
class Work:
    """A row of the summary. For each input it has our seconds, the fastest peer's, and perhaps the floor's."""

    name: str
    peer: str
    rounds: int
    has_floor: bool
    times: dict[str, list[float]] = field(default_factory=dict)

    def race(self, name: str, ours: Side, *peers: Side, agree: Agree = np.array_equal) -> None:
        times = race(self.rounds, ours, *peers, agree=agree, with_floor=self.has_floor)
        self.times[name] = [times[0], min(times[1 : 1 + len(peers)]), *times[1 + len(peers) :]]

    def ratios(self) -> list[float]:
        return [peer / ours for ours, peer, *_ in self.times.values()]

    def row(self) -> list[str]:
        floors = [ours / floor[0] for ours, _, *floor in self.times.values() if floor]
        means = f"**{figure(geometric_mean(self.ratios()))}**", figure(min(self.ratios()))
        return [self.name, self.peer, *means, figure(geometric_mean(floors)) if floors else ""]


class Scores:
    def __init__(self, rounds: int) -> None:
        self.rounds, self.printed = rounds, 0
        self.works: list[Work] = []

    def add(self, name: str, peer: str, has_floor: bool = True, rounds: int | None = None) -> Work:
        """Only an answer with an item for each cell has a floor."""
        self.works.append(Work(name, peer, self.rounds if rounds is None else rounds, has_floor))
        return self.works[-1]

    def print_new(self) -> None:
        """The works since the last call. Those on the same inputs share a table."""
        tables = defaultdict(list)
        for work in self.works[self.printed :]:
            tables[tuple(work.times)].append(work)
        self.printed = len(self.works)
        for names, works in tables.items():
            rows = ([name, *(cell(*work.times[name][:2]) for work in works)] for name in names)
            print_table("Times faster (ms, ours / the peer's)", ["Input", *(work.name for work in works)], rows)

    def print_all(self) -> None:
        header = ["Work", "Peer", "Mean", "Least", "Over the floor"]
        print_table("Every kind of work", header, (work.row() for work in self.works if work.times), text_columns=2)

    def draw(self, file: Path) -> None:
        from matplotlib.figure import Figure

        works = [work for work in self.works if work.times]
        chart = Figure(figsize=(8.6, 1 + 0.2 * len(works)), dpi=100, layout="constrained")
        axes = chart.subplots()
        for row, work in enumerate(works):
            ratios, mean = work.ratios(), geometric_mean(work.ratios())
            each = axes.scatter(ratios, [row] * len(ratios), 12, "#9aa3b2", linewidths=0, zorder=2)
            means = axes.scatter(mean, row, 34, "#146ef5", zorder=3)
        axes.axvline(1, color="#c0392b", linewidth=1)
        axes.set_xscale("log")
        ticks = [0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200]
        axes.set_xticks(ticks, map(str, ticks))
        axes.set_yticks(range(len(works)), [work.name.replace("`", "") for work in works], fontsize=8.5)
        axes.set(ylim=(len(works), -1), xlabel="times faster than the best peer (left of the red line is slower)")
        axes.grid(color="#e8eaee")
        axes.tick_params(labeltop=True, which="both", length=0)
        axes.spines[:].set_visible(False)
        chart.legend([means, each], ["the mean", "one input"], loc="outside upper right", ncols=2, frameon=False)
        chart.savefig(file)


def cell(ours: float, peer: float) -> str:
    return f"**{figure(peer / ours)}** ({figure(1e3 * ours)} / {figure(1e3 * peer)})"
