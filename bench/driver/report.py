"""Results, and their tables in Markdown."""

from dataclasses import dataclass
from typing import Optional

# Ten times the input may take this many times as long. Linear is 10; caches and sorting add to it.
GROWTH_LIMIT = 15


@dataclass
class Race:
    """Our time for one piece of work beside a peer's. `size` is the bytes of the binary file."""

    work: str
    subject: str
    ours: float
    peer: str
    theirs: float
    target: Optional[float] = None
    size: Optional[int] = None

    @property
    def ratio(self):
        return self.theirs / self.ours

    @property
    def holds(self):
        """To the two decimals that are shown."""
        return self.target is None or round(self.ratio, 2) >= round(self.target, 2)

    def figure(self, seconds):
        return f"{number(self.size / 1e6 / seconds)} MB/s" if self.size else duration(seconds)


@dataclass
class Table:
    columns: list  # a name that starts with ">" is aligned right
    rows: list
    races: tuple = ()

    def __str__(self):
        lines = [[name.lstrip(">") for name in self.columns], *self.rows]
        widths = [max(3, *map(len, cells)) for cells in zip(*lines)]
        right = [name.startswith(">") for name in self.columns]
        lines.insert(1, ["-" * (width - 1) + "-:"[flush] for width, flush in zip(widths, right)])
        return "\n".join(
            "| " + " | ".join(cell.rjust(width) if flush else cell.ljust(width)
                              for cell, width, flush in zip(cells, widths, right)) + " |"
            for cells in lines)


def cells(line):
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def excerpt(tables, model):
    """The columns and rows that the Markdown table `model` has, with the figures of `tables`.
    A row is known by its cells that are aligned left. LookupError if one was not measured.
    A model that is as long as the table takes all its rows, whose inputs may differ by machine."""
    names, _, *rows = map(cells, model.strip().splitlines())
    for table in tables:
        known = [name.lstrip(">") for name in table.columns]
        if set(names) <= set(known):
            places = [known.index(name) for name in names]
            columns = [table.columns[place] for place in places]

            def label(row):
                return ", ".join(cell for cell, name in zip(row, columns) if not name.startswith(">"))

            measured = [[row[place] for place in places] for row in table.rows]
            by_label = {label(row): row for row in measured}
            return Table(columns, measured if len(rows) == len(measured) else [by_label[label(row)] for row in rows])
    raise LookupError(", ".join(names))


def number(value):
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def times(ratio):
    return number(ratio) + "×"


def duration(seconds):
    return f"{number(seconds)} s" if seconds >= 1 else f"{number(seconds * 1000)} ms"


def verdict(holds):
    return "yes" if holds else "**no**"


def race_table(races):
    columns = ["Work", "Input", ">bytewright", "Peer", ">Peer's figure", ">Ratio", ">Target", "Holds"]
    rows = [[race.work, race.subject, race.figure(race.ours), race.peer, race.figure(race.theirs),
             times(race.ratio),
             *([f"{race.target:.2g}×", verdict(race.holds)] if race.target else ["", ""])]
            for race in races]
    return Table(columns, rows, tuple(races))


def grouped(races):
    """In the order in which each piece of work, and then each peer, first appears."""
    works = [race.work for race in races]
    pairs = [(race.work, race.peer) for race in races]
    return sorted(races, key=lambda race: (works.index(race.work), pairs.index((race.work, race.peer))))
