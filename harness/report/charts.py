"""Charts, drawn by pygal as inline SVG. The page's style sheet colours them, so they follow light and dark."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style
from pygal.util import compute_scale

from harness.analysis.comparing.results import Contrast
from harness.report.text import safe

_WIDTH = 520
_ROW_HEIGHT = 30
_LONGEST_LABEL = 20


class Dot(NamedTuple):
    """A point that tells its figures to the pointer, and may lead somewhere."""

    x: float
    y: float
    tip: str = ""
    link: str | None = None


class Layer(NamedTuple):
    """`look` is its class in the style sheet. With a `radius` it is dots, and without one a line through them."""

    look: str
    dots: Sequence[Dot]
    radius: float = 0


class Span(NamedTuple):
    """An estimate with its interval."""

    label: str
    value: float
    low: float
    high: float
    look: str = "estimate"


def stacked_bars(title: str, labels: Sequence[str], stacks: Mapping[str, Sequence[int]], *, x_title: str) -> Markup:
    """Counts, with one stack for each look."""
    tallest = max(map(sum, zip(*stacks.values(), strict=True)))
    chart = _chart(pygal.StackedBar, 230, x_labels=labels, x_title=x_title)
    chart.y_labels = _labels(ticks(0, max(tallest, 4), order=0))
    for look, counts in stacks.items():
        chart.add(look, [{"value": count or None, "tooltip": f"{count:,}"} for count in counts])
    return _svg(chart, title, list(stacks))


def intervals(title: str, spans: Sequence[Span], *, differences: bool = False) -> Markup:
    """One row for each span. Differences get a rule at zero."""
    ends = [end for span in spans for end in (span.low, span.high)] + [0.0] * differences
    marks, rows = ticks(min(ends), max(ends)), list(enumerate(reversed(spans), 1))
    layers = [Layer("rule", [Dot(0, 0.4), Dot(0, len(rows) + 0.6)])] if differences else []
    for row, span in rows:
        tip = f"{span.label}: {span.value:.3f} ({span.low:.3f} to {span.high:.3f})"
        layers.append(Layer(f"whisker {span.look}", [Dot(span.low, row), Dot(span.high, row)]))
        layers.append(Layer(span.look, [Dot(span.value, row, tip)], 4.5))
    chart = _chart(pygal.XY, 44 + _ROW_HEIGHT * len(rows), range=(0.4, len(rows) + 0.6), show_x_guides=True)
    chart.x_labels = _labels(marks, sign="+" if differences else "")
    chart.y_labels = [{"value": row, "label": shortened(safe(span.label), _LONGEST_LABEL)} for row, span in rows]
    chart.xrange = marks[0], marks[-1]
    return _layered(chart, title, layers)


def contrasts(title: str, rows: Sequence[tuple[str, Contrast]]) -> Markup:
    """Labelled differences. One that is not detectable has a hollow dot."""
    looks = {"better": "good", "worse": "bad", "not_detectable": "hollow"}
    spans = [Span(label, found.delta, found.low, found.high, looks[found.verdict]) for label, found in rows]
    return intervals(title, spans, differences=True)


def lines(title: str, layers: Sequence[Layer], x_labels: Mapping[float, str], *, x_title: str | None = None) -> Markup:
    """Scores against time. A layer that looks like a `rule` gives only an x, and spans the chart's height."""
    heights = [dot.y for layer in layers if "rule" not in layer.look for dot in layer.dots]
    marks = ticks(min(heights), max(heights))
    spanning = [
        layer._replace(dots=[layer.dots[0]._replace(y=y) for y in (marks[0], marks[-1])])
        if "rule" in layer.look
        else layer
        for layer in layers
    ]
    chart = _chart(pygal.XY, 240, range=(marks[0], marks[-1]), x_title=x_title, y_labels=_labels(marks))
    chart.x_labels = [{"value": x, "label": safe(label)} for x, label in x_labels.items()]
    across = [*x_labels, *(dot.x for layer in layers for dot in layer.dots)]
    chart.xrange = min(across) - 0.3, max(across) + 0.3
    return _layered(chart, title, spanning)


def ticks(low: float, high: float, *, order: int = -3) -> list[float]:
    """A few round values that enclose the range, no finer than 10 to the power of `order`."""
    marks = compute_scale(low, max(high, low + 2 * 10**order), False, order, 2, 5)
    marks = [low, high] if len(marks) < 2 else marks
    step = marks[1] - marks[0]
    enclosing = [marks[0] - step] * (marks[0] > low + 1e-9) + marks + [marks[-1] + step] * (marks[-1] < high - 1e-9)
    return [round(mark, 6) for mark in enclosing]


def shortened(label: str, length: int) -> str:
    """The end of a long label, which is where paths and options differ."""
    return label if len(label) <= length else "…" + re.sub(r"^\w*[:/ ](?=.)", "", label[1 - length :])


def _labels(marks: Sequence[float], *, sign: str = "") -> list[dict[str, object]]:
    places = max(len(f"{mark:f}".rstrip("0").partition(".")[2]) for mark in marks)
    texts = (f"{mark:{sign},.{places}f}".replace("-", "−") if mark else "0" for mark in marks)
    return [{"value": mark, "label": text} for mark, text in zip(marks, texts, strict=True)]


def _chart(kind: Any, height: int, **options: object) -> Any:
    # The sizes only reserve room: on a phone the style sheet makes the labels this large.
    style = Style(label_font_size=14, major_label_font_size=14, title_font_size=14)
    fixed = {"js": (), "css": (), "show_legend": False, "truncate_label": -1, "margin": 6, "margin_right": 24}
    return kind(width=_WIDTH, height=height, style=style, spacing=8, **fixed, **options)


def _layered(chart: Any, title: str, layers: Sequence[Layer]) -> Markup:
    # pygal pads every series to the longest, so layers of one look share a series, with a gap between them.
    series: defaultdict[tuple[str, float], list[object]] = defaultdict(list)
    for layer in (layer for layer in layers if layer.dots):
        series[layer.look, layer.radius] += [*map(_value, layer.dots), None]
    for (look, radius), values in series.items():
        drawn = {"stroke": not radius, "show_dots": bool(radius), "dots_size": radius}
        chart.add(look, values, allow_interruptions=True, **drawn)
    return _svg(chart, title, [look for look, _ in series])


def _value(dot: Dot) -> object:
    value: dict[str, object] = {"value": (dot.x, dot.y), "tooltip": safe(dot.tip)}
    if dot.link:
        # The table beside a chart has the same links, for the keyboard.
        value["xlink"] = {"href": dot.link, "tabindex": -1}
    return value if dot.tip else value["value"]


def _svg(chart: Any, title: str, looks: Sequence[str]) -> Markup:
    """Without pygal's own styles, scripts and tooltips, which the page's policy would refuse."""
    root = chart.render_tree()
    root[:] = root.findall("g")
    for parent in list(root.iter()):
        kinds = parent.get("class", "").split()
        if "series" in kinds:
            parent.set("class", f"series {looks[int(kinds[1].removeprefix('serie-'))]}")
        unwanted = ("desc", "title") if "guides" in kinds else ("desc",)
        parent[:] = [child for child in parent if child.tag not in unwanted and not _is_unused(child)]
    frame = {"viewBox": root.get("viewBox"), "class": "chart", "role": "img", "aria-label": safe(title)}
    root.attrib.clear()
    root.attrib.update(frame)
    return Markup(etree.tostring(root, encoding="unicode"))


def _is_unused(node: Any) -> bool:
    return node.get("class") in ("background", "plot tooltip-overlay", "plot text-overlay")
