"""Draws a part's curves as inline SVG."""

from collections.abc import Mapping

from markupsafe import Markup

_WIDTH, _HEIGHT, _MARGIN = 560, 240, 44
_STROKES = ('stroke="#2563eb"', 'stroke="#d97706" stroke-dasharray="6 4"', 'stroke="#059669"')


def _span(values: list[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    return (low, high) if high > low else (low - 1 - abs(low), high + 1 + abs(high))


def curves_svg(curves: Mapping[str, list[list[float]]]) -> Markup:
    if not any(xs for xs, _ in curves.values()):
        return Markup()
    left, right = _span([x for xs, _ in curves.values() for x in xs])
    bottom, top = _span([y for _, ys in curves.values() for y in ys])
    floor, edge = _HEIGHT - 22, _WIDTH - 8
    shapes = [
        f'<path d="M{_MARGIN} 24V{floor}H{edge}" fill="none" stroke="#888"/>',
        f'<text x="{_MARGIN}" y="{floor + 16}">{left:.3g}</text>',
        f'<text x="{edge}" y="{floor + 16}" text-anchor="end">{right:.3g}</text>',
        f'<text x="{_MARGIN - 4}" y="{floor}" text-anchor="end">{bottom:.3g}</text>',
        f'<text x="{_MARGIN - 4}" y="32" text-anchor="end">{top:.3g}</text>',
    ]
    for index, (label, (xs, ys)) in enumerate(curves.items()):
        points = " ".join(
            f"{_MARGIN + (x - left) / (right - left) * (edge - _MARGIN):.1f},"
            f"{floor - (y - bottom) / (top - bottom) * (floor - 24):.1f}"
            for x, y in zip(xs, ys, strict=True)
        )
        stroke, key_x = _STROKES[index % len(_STROKES)], _MARGIN + 170 * index
        shapes += [
            f'<polyline points="{points}" fill="none" stroke-width="2" {stroke}/>',
            f'<path d="M{key_x} 9h22" stroke-width="2" {stroke}/>',
            f'<text x="{key_x + 28}" y="13">{Markup.escape(label)}</text>',
        ]
    return Markup(
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" font-size="12" fill="currentColor">'
        f"<title>{Markup.escape(', '.join(curves))}</title>{''.join(shapes)}</svg>"
    )
