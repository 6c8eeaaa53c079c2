"""Every command beside JSON import, at the usual size and at ten times that."""

import csv
import json
import random
import struct
from functools import cache

from report import Table, duration, times, verdict
from timing import contest, run, whole
from workshop import MONSTERS, USUAL

FACTOR = 10

# Two edits to every record that do not conflict, the widest table, and a column to sort it by.
EDITS = {"monster_ref": ("monsters[*].hp+=1", "monsters[*].gold_max+=1"),
         "oni_objc": ("objects[*].body.attacks[*].weight+=1", "objects[*].body.notice+=1")}
SHEETS = {"monster_ref": {"monsters": "hp", "drops": "item_rate"},
          "oni_objc": {"techniques": "weight", "moves": "type"}}

# These are not bound by the time of JSON import.
IMPORT = "import JSON"
UNBOUND = (IMPORT, "import JSON, keys shuffled", "import YAML", "hex", "infer", "apply")


def give_distinct_ids(table):
    """The game has room for 15,999 ids, after which a sample repeats them, and records with the
    same key cannot be told apart once they are shuffled."""
    data = bytearray(table.read_bytes())
    position, type_id = 104, 4001
    while position < len(data) - 2:
        struct.pack_into("<H", data, position, type_id)
        position, type_id = position + 898 + data[position + 9], type_id + 1
    table.write_bytes(data)


def write_json(path, document):
    path.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
    return path


def shuffle_keys(shop, sample):
    order = random.Random(1)

    def shuffled(pairs):
        order.shuffle(pairs)
        return dict(pairs)

    document = json.loads(shop.text(sample, "json").read_bytes(), object_pairs_hook=shuffled)
    document["_format"] = document.pop("_format")  # last, which is the worst case: the text is read twice
    return write_json(shop.path(sample, ".keys.json"), document)


def shuffle_records(shop, sample, binary):
    document = json.loads(run(shop.tool, "export", binary, "--to", "json"))
    random.Random(1).shuffle(document[sample.records])
    text = write_json(shop.path(sample, ".records.json"), document)
    return shop.made(shop.path(sample, ".shuffled.bin"), shop.tool, "import", text, "-o", "-")


def sort_sheet(sheet, column):
    with sheet.open(newline="", encoding="utf-8") as source:
        heading, *rows = csv.reader(source)
    index = heading.index(column)
    rows.sort(key=lambda row: row[index])
    path = sheet.with_suffix(".sorted.csv")
    with path.open("w", newline="", encoding="utf-8") as output:
        csv.writer(output).writerows([heading, *rows])
    return path


def sheet_commands(shop, sample, base):
    sheets = []
    for table, (name, column) in zip(("records", "inner items"), SHEETS[sample.format].items()):
        export = ["export", base, "--to", "csv", "--table", name]
        sheet = shop.made(shop.path(sample, f".{name}.csv"), shop.tool, *export)
        onto = ["--base", base, "--table", name, "-o", "-"]
        yield f"export CSV, {table}", export
        yield f"import CSV, {table}", ["import", sheet, *onto]
        yield f"import CSV, {table} sorted", ["import", sort_sheet(sheet, column), *onto]
        sheets.append(sheet)
    yield "import CSV, both", ["import", *sheets, "--base", base, "-o", "-"]


def commands(shop, sample):
    base, edits = shop.binary(sample), EDITS[sample.format]
    if sample.format == MONSTERS.format:
        give_distinct_ids(base)
    ours, theirs = (shop.made(shop.path(sample, f".{side}.bin"), shop.tool, "set", base, edit, "-o", "-")
                    for side, edit in zip(("ours", "theirs"), edits))
    shuffled = shuffle_records(shop, sample, theirs)
    yield IMPORT, ["import", shop.text(sample, "json"), "-o", "-"]
    yield "import JSON, keys shuffled", ["import", shuffle_keys(shop, sample), "-o", "-"]
    yield "import YAML", ["import", shop.text(sample, "yaml"), "-o", "-"]
    yield "export JSON", ["export", base, "--to", "json"]
    yield "export YAML", ["export", base, "--to", "yaml"]
    yield from sheet_commands(shop, sample, base)
    yield "dump", ["dump", base]
    yield "hex", ["hex", base]
    yield "check", ["check", base]
    yield "infer", ["infer", base]
    yield "repair", ["repair", base, "-o", "-"]
    yield "get", ["get", base, edits[0].split("+")[0]]
    yield "set", ["set", base, edits[0], "-o", "-"]
    yield "diff", ["diff", base, ours]
    yield "diff, records shuffled", ["diff", base, shuffled]
    yield "diff --patch", ["diff", base, ours, "--patch"]
    patch = shop.made(shop.path(sample, ".patch.yaml"), shop.tool, "diff", base, ours, "--patch", statuses=(0, 1))
    yield "apply", ["apply", base, patch, "-o", "-"]
    yield "merge", ["merge", base, ours, theirs, "-o", "-"]
    yield "merge, records shuffled", ["merge", base, ours, shuffled, "-o", "-"]
    if sample.format == MONSTERS.format:
        yield "convert", ["convert", base, "--to-format", "monster_ref_v1_5", "--lossy", "-o", "-"]


def statuses_of(name):
    return (0, 1) if "diff" in name else (0,)


def contest_of(shop, calls, seconds):
    """`calls` has the commands for each size. Maps the name of a command to its time at each."""
    best = contest({f"{name} {size}": whole(shop.tool, *call[name], statuses=statuses_of(name))
                    for name in calls[0] for size, call in enumerate(calls)}, seconds, least_rounds=3)
    return {name: [best[f"{name} {size}"] for size in range(len(calls))] for name in calls[0]}


@cache
def timed_commands(shop, usual):
    calls = [dict(commands(shop, sample)) for sample in (usual, usual.scaled(FACTOR))]
    return calls, contest_of(shop, calls, 10)


def table_for(shop, usual):
    samples = (usual, usual.scaled(FACTOR))
    calls, best = timed_commands(shop, usual)
    rows = []
    for name in calls[0]:
        small, large = best[name]
        ratios = [allowed / taken for allowed, taken in zip(best[IMPORT], best[name])]
        rows.append([name, duration(small), times(ratios[0]), duration(large), times(ratios[1]),
                     *(["", ""] if name in UNBOUND else ["1×", verdict(min(ratios) >= 1)])])
    columns = ["Command", f">{samples[0]}", ">Ratio", f">{samples[1]}", ">Ratio", ">Target", "Holds"]
    return Table(columns, rows)


def measure(shop):
    return [table_for(shop, usual) for usual in USUAL]
