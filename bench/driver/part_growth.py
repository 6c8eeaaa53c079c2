"""The time and memory of every command at ten times the size, on files of several shapes."""

from part_commands import FACTOR, contest_of, statuses_of, timed_commands
from report import GROWTH_LIMIT, Table, duration, number, times, verdict
from subjects import SUBJECTS
from workshop import USUAL


def subject_commands(shop, subject, count):
    stem = shop.data / f"{subject.make.__name__}-{count}"
    base, ours, theirs = files = [stem.with_suffix(f".{side}{subject.suffix}") for side in range(3)]
    for side, path in enumerate(files):
        path.write_bytes(subject.make(count, side))

    def made(suffix, *words):
        return shop.made(stem.with_suffix(suffix), shop.tool, *words, *subject.options, statuses=(0, 1))

    sheets = [made(f".{table}.csv", "export", base, "--to", "csv", "--table", table) for table in subject.tables]
    patches = [made(f".{side.stem[-1]}.yaml", "diff", base, side, "--patch") for side in (ours, theirs)]
    calls = {"get": ["get", base, f"{subject.tables[0]}[1]"],
             "check": ["check", base],
             "dump": ["dump", base],
             "hex": ["hex", base],
             "infer": ["infer", base],
             "set": ["set", base, subject.edit, "-o", "-"],
             "repair": ["repair", base, "-o", "-"],
             "export JSON": ["export", base, "--to", "json"],
             "import JSON": ["import", made(".json", "export", base, "--to", "json"), "-o", "-"],
             "export CSV": ["export", base, "--to", "csv", "--table", subject.tables[0]],
             "import CSV": ["import", *sheets, "--base", base, "-o", "-"],
             "diff": ["diff", base, ours],
             "diff --patch": ["diff", base, ours, "--patch"],
             "apply": ["apply", base, *patches, "-o", "-"],
             "merge": ["merge", base, ours, theirs, "-o", "-"]}
    return {name: [*words, *subject.options] for name, words in calls.items()}


def rows_for(shop, subject, calls, best):
    """Each row comes with its growth in time and in memory."""
    for name in calls[0]:
        small, large = best[name]
        peaks = [shop.peak(*call[name], statuses=statuses_of(name)) for call in calls]
        growth = large / small, peaks[1] / peaks[0]
        yield growth, [subject, name, duration(small), duration(large), times(growth[0]),
                       *(f"{number(peak / 1e6)} MB" for peak in peaks), times(growth[1]),
                       verdict(max(growth) <= GROWTH_LIMIT)]


def worst(rows, kind):
    growth, row = max(rows, key=lambda each: each[0][kind])
    return f"{row[1]}: {times(growth[kind])}"


def measure(shop):
    groups = [list(rows_for(shop, f"{usual} to {usual.count * FACTOR:,}", *timed_commands(shop, usual)))
              for usual in USUAL]
    for subject in SUBJECTS:
        calls = [subject_commands(shop, subject, subject.count * factor) for factor in (1, FACTOR)]
        groups.append(list(rows_for(shop, f"{subject.count:,} {subject.noun} to {subject.count * FACTOR:,}", calls,
                                    contest_of(shop, calls, 4))))
    columns = ["Input", "Command", ">Small", ">Large", ">Growth", ">Small peak", ">Large peak", ">Its growth", "Holds"]
    return [Table(columns, [row for rows in groups for _, row in rows]),
            Table(["Input", ">Most growth in time", ">Most growth in memory"],
                  [[rows[0][1][0], worst(rows, 0), worst(rows, 1)] for rows in groups])]
