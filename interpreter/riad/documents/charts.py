"""Draws a page's charts as SVG. Their words stay text, in the reader's own font."""

from __future__ import annotations

import io
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from riad.documents.figures import one_line
from riad.documents.pages import Bars, Chart, Counts, Lines, Whiskers

_INK, _QUIET, _ACCENT, _GRID = "#2b2a28", "#4f7396", "#b8481f", "#e6e1d8"
_COLOURS = (
    _QUIET,
    _ACCENT,
    "#4d8b4a",
    "#c99a1c",
    "#7b5aa6",
    "#2e9c9c",
    "#c2608e",
    "#7a5a3a",
    "#8a8a8a",
    _INK,
    "#9bb83c",
    "#e8894a",
)
_WIDTH, _WIDE, _ROW = 5.2, 9.0, 0.27  # inches
_SHORT_LABEL, _LONGEST_LABEL = 32, 60
_MOST_BARS = 30
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "text.color": _INK,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.edgecolor": _GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": _GRID,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def is_wide(chart: Chart) -> bool:
    if isinstance(chart, Whiskers):
        return any(len(row.label) > _SHORT_LABEL for row in chart.rows)
    return isinstance(chart, Bars)


def svg(chart: Chart, number: int) -> str:
    """`number` keeps the ids of one page's charts apart."""
    style: Any = {**_STYLE, "svg.hashsalt": str(number)}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of letters that its own font lacks; the browser draws them
        figure = Figure(layout="constrained")
        axes = figure.add_subplot()
        axes.set_title(chart.title)
        match chart:
            case Whiskers():
                height = _whiskers(axes, chart)
            case Bars():
                height = _bars(axes, chart)
            case Counts():
                height = _counts(axes, chart)
            case Lines():
                height = _lines(axes, chart)
        figure.set_size_inches(_WIDE if is_wide(chart) else _WIDTH, height)
        out = io.StringIO()
        figure.savefig(
            out, format="svg", transparent=True, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return "<svg" + out.getvalue().partition("<svg")[2]


def _whiskers(axes: Axes, chart: Whiskers) -> float:
    for at, row in enumerate(chart.rows):
        colour = _ACCENT if row.marked else _QUIET
        axes.plot([row.low, row.high], [at, at], color=colour, linewidth=2, alpha=0.55)
        axes.plot(row.dots, [at] * len(row.dots), "|", color=_INK, markersize=6, alpha=0.35)
        if row.listed is not None:
            axes.plot(row.listed, at, "o", color=_INK, markersize=6, fillstyle="none")
        axes.plot(row.estimate, at, "D" if row.marked else "o", color=colour, markersize=5)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=_INK, linewidth=0.8, linestyle="--")
    _label_rows(axes, [row.label for row in chart.rows])
    return 0.7 + _ROW * len(chart.rows)


def _bars(axes: Axes, chart: Bars) -> float:
    thickness = 0.76 / len(chart.series)
    for at, ((name, values), colour) in enumerate(zip(chart.series.items(), (_QUIET, _ACCENT), strict=False)):
        places = np.arange(len(values)) + (at + 0.5) * thickness - 0.38
        axes.barh(places, values, thickness, color=colour, label=name)
    _label_rows(axes, list(chart.labels))
    axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), ncols=len(chart.series), borderpad=0)
    return 0.8 + 1.2 * _ROW * len(chart.labels)


def _counts(axes: Axes, chart: Counts) -> float:
    first, last = chart.histogram[0][0], chart.histogram[-1][0]
    width = (last - first) // _MOST_BARS + 1  # a whole number, or bars would hold unequal numbers of values
    counts = np.bincount([(value - first) // width for value, _ in chart.histogram], [n for _, n in chart.histogram])
    middles = float(first) + float(width) * np.arange(len(counts)) + (width - 1) / 2
    axes.bar(middles, 100 * counts / counts.sum(), 0.88 * width, color=_QUIET)
    axes.set_xlim(middles[0] - 1.5 * width, middles[-1] + 1.5 * width)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.yaxis.set_major_formatter("{x:.0f}%")
    axes.grid(axis="y")
    return 1.9


def _lines(axes: Axes, chart: Lines) -> float:
    last = len(chart.steps) - 1
    for line in chart.lines:
        colour, style = _COLOURS[line.colour % len(_COLOURS)], "--" if line.dashed else "-"
        places, values = [*range(len(line.values) - 1), last], np.array(line.values, float)
        axes.plot(places, values, style, color=colour, marker=".", markersize=4, label=one_line(line.label, 24))
    every = last // 13 + 1
    ticks = [*range(0, last - every // 2, every), last]
    axes.set_xticks(ticks, [chart.steps[at] for at in ticks])
    axes.set_xlabel(chart.axis)
    axes.axhline(0, color=_INK, linewidth=0.6)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8, labelspacing=0.25)
    axes.grid(axis="y")
    return 2.6


def _label_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), [one_line(label, _LONGEST_LABEL) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(axis="x")
