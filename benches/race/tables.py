"""Figures and tables, as Markdown."""

from collections.abc import Iterable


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


def print_table(title: str, header: list[str], rows: Iterable[list[str]], text_columns: int = 1) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---"] * text_columns + ["---:"] * (len(header) - text_columns), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
