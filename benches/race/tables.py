"""The results, as Markdown and as a chart."""

from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean

# For each kind of work and each map: our seconds, and the peer's.
Results = dict[str, dict[str, list[float]]]


def figure(value: float) -> str:
    return (
        f"{value:.0f}"
        if value >= 100
        else f"{value:.1f}"
        if value >= 3
        else f"{value:.2f}"
        if value >= 1
        else f"{value:.2g}"
    )


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---", *["---:"] * (len(header) - 1)], *rows]:
        print("| " + " | ".join(row) + " |", flush=True)


def ratios(times: dict[str, list[float]]) -> list[float]:
    return [peer / ours for ours, peer in times.values()]


def print_results(title: str, results: Results) -> None:
    """A row to a map, and a column to a kind of work."""

    def cell(ours: float, peer: float) -> str:
        return f"**{figure(peer / ours)}** ({figure(1e3 * ours)} / {figure(1e3 * peer)})"

    rows = [[name, *(cell(*times[name]) for times in results.values())] for name in next(iter(results.values()))]
    means = ["mean", *(f"**{figure(geometric_mean(ratios(times)))}**" for times in results.values())]
    print_table(f"{title}: times faster (ms, ours / the peer's)", ["Map", *results], [*rows, means])


def draw_chart(times: dict[str, list[float]], peer: str, file: Path) -> None:
    from matplotlib.figure import Figure

    chart = Figure(figsize=(8, 4.6), dpi=110, layout="constrained")
    axes = chart.subplots()
    rows = range(len(times))
    theirs = axes.barh([row + 0.2 for row in rows], [1e3 * pair[1] for pair in times.values()], 0.4, color="#b4b8c0")
    ours = axes.barh([row - 0.2 for row in rows], [1e3 * pair[0] for pair in times.values()], 0.4, color="#146ef5")
    axes.bar_label(theirs, [figure(1e3 * pair[1]) for pair in times.values()], padding=3, fontsize=8)
    labels = [f"{figure(1e3 * pair[0])}  ({figure(pair[1] / pair[0])}x faster)" for pair in times.values()]
    axes.bar_label(ours, labels, padding=3, fontsize=8)
    axes.set_yticks(rows, list(times))
    axes.invert_yaxis()
    axes.set(xlabel="milliseconds (shorter is better)", title="Flood fill on 4096 x 4096, array to array, one thread")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend([ours, theirs], ["floodline", peer], loc="upper right", frameon=False)
    chart.savefig(file)
