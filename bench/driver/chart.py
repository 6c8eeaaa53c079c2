"""Draws every race that has a target, as an SVG bar chart on a logarithmic scale."""

import math
from html import escape
from itertools import groupby

from report import times

WIDTH, LEFT, RIGHT, TOP = 820, 190, 70, 92
ROW, HEADING, LABEL = 19, 30, 50
INK, FAINT, GRID, HOLDS, MISSES = "#1f2328", "#59636e", "#dfe3e8", "#2a78c2", "#d9730d"


def text(x, y, words, anchor="start", colour=INK, more=""):
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}" fill="{colour}"{more}>{escape(words)}</text>'


def box(x, y, width, height, colour):
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def legend():
    yield text(16, 28, "Speed as a multiple of each peer's", more=' font-size="17" font-weight="600"')
    yield text(16, 50, "Further right is faster. The scale is logarithmic.", colour=FAINT)
    for x, width, colour, meaning in ((470, 12, HOLDS, "meets its target"), (605, 12, MISSES, "misses it"),
                                      (700, 2, INK, "target")):
        yield box(x, 40, width, 12, colour)
        yield text(x + width + 6, 50, meaning, colour=FAINT)


def bar(race, y, place):
    start, end = sorted((place(1), place(race.ratio)))
    yield text(LEFT - 14, y + 12, race.subject, "end", FAINT)
    yield box(start, y + 2, max(end - start, 1), 12, HOLDS if race.holds else MISSES)
    yield box(place(race.target) - 1, y, 2, 16, INK)
    side = -1 if race.ratio < 1 else 1
    tip = place(race.ratio)
    if 0 < side * (place(race.target) - tip) < LABEL:
        tip = place(race.target)
    yield text(tip + 7 * side, y + 12, times(race.ratio), "end" if side < 0 else "start", INK if race.holds else MISSES)


def draw(races):
    races = [race for race in races if race.target]
    values = [1, *(value for race in races for value in (race.ratio, race.target))]
    least, most = math.floor(math.log2(min(values)) - 0.6), math.ceil(math.log2(max(values)))

    def place(ratio):
        return LEFT + (math.log2(ratio) - least) / (most - least) * (WIDTH - LEFT - RIGHT)

    grid, marks, y = [], [], TOP - 12
    for (work, peer), group in groupby(races, lambda race: (race.work, race.peer)):
        marks.append(text(16, y + 22, f"{work}, beside {peer}", more=' font-weight="600"'))
        top = y = y + HEADING
        for race in group:
            marks.extend(bar(race, y, place))
            y += ROW
        grid.extend(box(place(2**power) - 0.5, top - 2, 1, y - top + 2, GRID if power else FAINT)
                    for power in range(least, most + 1))
    axis = [text(place(2**power), at, f"{2**power:g}×", "middle", FAINT)
            for power in range(least, most + 1) for at in (TOP - 12, y + 18)]
    height = y + 32
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        'font-family="system-ui, sans-serif" font-size="13" role="img">',
        "<title>The speed of bytewright as a multiple of each peer's</title>",
        box(0, 0, WIDTH, height, "#fff"), *legend(), *grid, *axis, *marks, "</svg>", ""])
