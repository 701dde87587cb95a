"""Draws a part's curves as inline SVG."""

import math
from collections.abc import Mapping

from markupsafe import Markup

_HEIGHT = 200
_UNSCALED = 'vector-effect="non-scaling-stroke"'
_STROKES = ('stroke="#2563eb"', 'stroke="#d97706" stroke-dasharray="6 4"', 'stroke="#059669"')


class _Axis:
    def __init__(self, values: list[float], start: float, end: float) -> None:
        self.start, self.end = start, end
        self.low, self.high = min(values), max(values)
        if self.high - self.low <= 1e-9 * max(1, abs(self.high)):
            self.low, self.high = self.low - 1 - abs(self.low), self.high + 1 + abs(self.high)

    def at(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low)
        return f"{self.start + share * (self.end - self.start):.2f}"

    def ticks(self) -> list[float]:
        least = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        first, last = math.ceil(self.low / step - 0.01), math.floor(self.high / step + 0.01)
        return [index * step for index in range(first, last + 1)]


def curves_svg(curves: Mapping[str, list[list[float]]]) -> Markup:
    """Only the lines scale with the page, so the text stays legible on a phone."""
    if not any(xs for xs, _ in curves.values()):
        return Markup()
    across = _Axis([x for xs, _ in curves.values() for x in xs], 0, 100)
    up = _Axis([y for _, ys in curves.values() for y in ys], 100, 0)
    grid = [f"M{across.at(x)} 0V100" for x in across.ticks()]
    grid += [f"M0 {up.at(y)}H100" for y in up.ticks()]
    lines = [f'<path d="{"".join(grid)}" stroke="#8884" {_UNSCALED}/>']
    legend = []
    for index, (label, (xs, ys)) in enumerate(curves.items()):
        points = " ".join(f"{across.at(x)},{up.at(y)}" for x, y in zip(xs, ys, strict=True))
        stroke = f'stroke-width="2" {_STROKES[index % len(_STROKES)]}'
        lines.append(f'<polyline points="{points}" fill="none" {stroke} {_UNSCALED}/>')
        sample = f'<svg width="22" height="8"><path d="M0 4h22" {stroke}/></svg>'
        legend.append(f"<span>{sample}{Markup.escape(label)}</span>")
    numbers = [
        f'<text x="{across.at(x)}%" y="100%" dy="18" text-anchor="middle">{x:.4g}</text>'
        for x in across.ticks()
    ]
    numbers += (
        f'<text x="-6" y="{up.at(y)}%" dy="4" text-anchor="end">{y:.3g}</text>' for y in up.ticks()
    )
    return Markup(
        f'<figure class="curves"><figcaption>{"".join(legend)}</figcaption>'
        f'<svg width="100%" height="{_HEIGHT}" role="img" fill="currentColor">'
        f"<title>{Markup.escape(', '.join(curves))}</title>"
        f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(lines)}</svg>'
        f"{''.join(numbers)}</svg></figure>"
    )
