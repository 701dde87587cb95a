"""Draws a part's curves as inline SVG."""

import math
from collections.abc import Mapping

from markupsafe import Markup

_WIDTH, _HEIGHT = 560, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, _WIDTH - 20, 30, _HEIGHT - 22
_STROKES = ('stroke="#2563eb"', 'stroke="#d97706" stroke-dasharray="6 4"', 'stroke="#059669"')


class _Axis:
    def __init__(self, values: list[float], start: float, end: float) -> None:
        self.start, self.end = start, end
        self.low, self.high = min(values), max(values)
        if self.high - self.low <= 1e-9 * max(1, abs(self.high)):
            self.low, self.high = self.low - 1 - abs(self.low), self.high + 1 + abs(self.high)

    def at(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low)
        return f"{self.start + share * (self.end - self.start):.1f}"

    def ticks(self) -> list[float]:
        least = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        first, last = math.ceil(self.low / step - 0.01), math.floor(self.high / step + 0.01)
        return [index * step for index in range(first, last + 1)]


def curves_svg(curves: Mapping[str, list[list[float]]]) -> Markup:
    if not any(xs for xs, _ in curves.values()):
        return Markup()
    across = _Axis([x for xs, _ in curves.values() for x in xs], _LEFT, _RIGHT)
    up = _Axis([y for _, ys in curves.values() for y in ys], _BOTTOM, _TOP)
    grid = [f"M{across.at(x)} {_TOP}V{_BOTTOM}" for x in across.ticks()]
    grid += [f"M{_LEFT} {up.at(y)}H{_RIGHT}" for y in up.ticks()]
    shapes = [f'<path d="{"".join(grid)}" stroke="#8884"/>']
    shapes += (
        f'<text x="{across.at(x)}" y="{_BOTTOM + 16}" text-anchor="middle">{x:.4g}</text>'
        for x in across.ticks()
    )
    shapes += (
        f'<text x="{_LEFT - 6}" y="{up.at(y)}" dy="4" text-anchor="end">{y:.3g}</text>'
        for y in up.ticks()
    )
    for index, (label, (xs, ys)) in enumerate(curves.items()):
        points = " ".join(f"{across.at(x)},{up.at(y)}" for x, y in zip(xs, ys, strict=True))
        stroke, key_x = _STROKES[index % len(_STROKES)], _LEFT + 170 * index
        shapes += [
            f'<polyline points="{points}" fill="none" stroke-width="2" {stroke}/>',
            f'<path d="M{key_x} 9h22" stroke-width="2" {stroke}/>',
            f'<text x="{key_x + 28}" y="13">{Markup.escape(label)}</text>',
        ]
    return Markup(
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" font-size="12" fill="currentColor">'
        f"<title>{Markup.escape(', '.join(curves))}</title>{''.join(shapes)}</svg>"
    )
