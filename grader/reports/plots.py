"""The class overview's plots, as inline SVG. Widths are percentages, so that text never scales."""

import math
from collections.abc import Mapping

from markupsafe import Markup

from grader.text import counted, points_text

_MAX_BINS = 26
_TOP, _FLOOR = 18, 150


def _bin_width(max_score: float) -> float:
    least = max(max_score, 1) / _MAX_BINS
    scale = 10.0 ** math.floor(math.log10(least))
    return next(scale * step for step in (1, 2, 5, 10) if scale * step >= least)


def histogram(totals: Mapping[float, int], max_score: float) -> Markup:
    width = _bin_width(max_score)
    counts = [0] * (math.floor(max_score / width + 1e-9) + 1)
    for total, size in totals.items():
        counts[math.floor(total / width + 1e-9)] += size
    step, tallest, shapes = 100 / len(counts), max(*counts, 1), []
    # A bar that holds one score stands over its number; one for a range starts at its number.
    is_exact = all(abs(math.remainder(total, width)) < 1e-9 for total in totals)
    every = next(n for n in (1, 2, 5) if len(counts) <= 11 * n)
    for index, count in enumerate(counts):
        middle, low = (index + 0.5) * step, points_text(index * width)
        height = count / tallest * (_FLOOR - _TOP)
        if count:
            span = low if is_exact else f"{low} to under {points_text((index + 1) * width)}"
            shapes.append(
                f'<rect class="review" x="{(index + 0.06) * step:.2f}%" width="{0.88 * step:.2f}%" '
                f'y="{_FLOOR - height:.1f}" height="{height:.1f}" rx="2">'
                f"<title>{counted(count, 'student')}: {span}</title></rect>"
                f'<text class="count" x="{middle:.2f}%" y="{_FLOOR - height - 4:.1f}">'
                f"{count}</text>"
            )
        if index % every == 0:
            x = middle if is_exact else index * step
            shapes.append(f'<text x="{x:.2f}%" y="{_FLOOR + 17}">{low}</text>')
    shapes.append(f'<line x1="0" x2="100%" y1="{_FLOOR}" y2="{_FLOOR}"/>')
    return _svg("Students by total score", _FLOOR + 22, shapes)


def stacked_bar(sizes: Mapping[str, int], labels: Mapping[str, str]) -> Markup:
    """The keys name the colours."""
    whole, left, shapes = max(sum(sizes.values()), 1), 0.0, []
    for tone, size in sizes.items():
        if size:
            shapes.append(
                f'<rect class="{tone}" x="{left:.2f}%" width="{100 * size / whole:.2f}%" '
                f'height="14"><title>{labels[tone]}: {size}</title></rect>'
            )
            left += 100 * size / whole
    words = ", ".join(f"{labels[tone]}: {size}" for tone, size in sizes.items() if size)
    return _svg(words, 14, shapes)


def share_bar(share: float) -> Markup:
    bar = f'<rect class="wrong" width="{max(100 * share, 2):.1f}%" height="8"/>'
    return _svg(f"{share:.0%}", 8, ['<rect class="track" width="100%" height="8"/>', bar])


def signed_bar(value: float) -> Markup:
    """A bar from the middle, for a value from -1 to 1."""
    tone = "wrong" if value < 0 else "review"
    shapes = [
        '<rect class="track" y="3" width="100%" height="8"/>',
        f'<rect class="{tone}" x="{50 + 50 * min(value, 0):.1f}%" y="3" '
        f'width="{50 * abs(value):.1f}%" height="8"/>',
        '<line x1="50%" x2="50%" y1="0" y2="14"/>',
    ]
    return _svg(f"{value:.2f}", 14, shapes)


def _svg(label: str, height: int, shapes: list[str]) -> Markup:
    opening = f'<svg class="plot" width="100%" height="{height}" role="img" aria-label="{label}">'
    return Markup(f"{opening}{''.join(shapes)}</svg>")
