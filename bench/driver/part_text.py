"""JSON beside RapidJSON, simdjson and Python, and YAML beside libyaml."""

import json
import struct
import sys

from report import Race, grouped, race_table
from timing import Failed, contest, inside, run, whole
from workshop import LARGE, MONSTERS, PEERS, USUAL, USUAL_AND_LARGE

YAML_TARGET = 1 / 1.5


def check_rapidjson(shop, sample):
    """Its floats have more digits than ours, so both are compared as 32-bit values. Keys are left out, as
    it does not name a move's parameters by the move's type."""

    def values(item):
        items = item.values() if isinstance(item, dict) else item
        return [values(inner) for inner in items] if isinstance(item, (dict, list)) else item

    def parsed(text):
        return json.loads(text, parse_float=lambda digits: struct.unpack("f", struct.pack("f", float(digits)))[0])

    theirs = run(shop.folder / "time_rapidjson", "print", sample.format, shop.binary(sample))
    ours = parsed(shop.text(sample, "json").read_bytes())[sample.records]
    if values(parsed(theirs.splitlines()[0])) != values(ours):
        raise Failed(f"RapidJSON's export of {sample} has other values than ours")


def whole_commands(shop, sample, syntax):
    return {"export command": whole(shop.tool, "export", shop.binary(sample), "--to", syntax),
            "import command": whole(shop.tool, "import", shop.text(sample, syntax), "-o", "-")}


def races(shop, sample, contestants, pairs):
    best = contest(contestants, 10 if sample in LARGE else 3)
    size = shop.binary(sample).stat().st_size
    return [Race(work, str(sample), best[ours], peer, best[peer], target, size)
            for work, ours, peer, target in pairs if peer in best]


def json_races(shop, sample):
    timer, binary, text = shop.folder / "time_text", shop.binary(sample), shop.text(sample, "json")
    contestants = {"export": inside(timer, "export", sample.format, binary),
                   "import": inside(timer, "import", sample.format, text),
                   ("json.loads", "json.dumps"): inside(sys.executable, PEERS / "python_json.py", text),
                   **whole_commands(shop, sample, "json")}
    if shop.has_rapidjson:
        contestants["RapidJSON"] = inside(shop.folder / "time_rapidjson", "export", sample.format, binary)
        if sample in USUAL:
            check_rapidjson(shop, sample)
    if shop.has_simdjson:
        contestants["simdjson On-Demand"] = inside(shop.folder / "time_simdjson", "visit", sample.format, text)
    return races(shop, sample, contestants,
                 [("JSON export", "export", "RapidJSON", 2),
                  ("JSON export command", "export command", "json.dumps", 8),
                  ("JSON import", "import", "simdjson On-Demand", 1 if sample.format == MONSTERS.format else None),
                  ("JSON import command", "import command", "json.loads", 10 if sample.format == MONSTERS.format else 6)])


def sorted_races(shop, sample):
    text = shop.sorted_text(sample)
    if run(shop.tool, "import", text, "-o", "-") != shop.binary(sample).read_bytes():
        raise Failed(f"{sample} with sorted keys import to other bytes")
    contestants = {"import command": whole(shop.tool, "import", text, "-o", "-"),
                   ("json.loads", "json.dumps"): inside(sys.executable, PEERS / "python_json.py", text)}
    return races(shop, sample, contestants, [("JSON import command, sorted keys", "import command", "json.loads", 4)])


def yaml_races(shop, sample):
    timer, text = shop.folder / "time_text", shop.text(sample, "yaml")
    contestants = {"libyaml's emitter": inside(timer, "libyaml-emit", sample.format, text),
                   "libyaml's parser": inside(timer, "libyaml-parse", sample.format, text),
                   **whole_commands(shop, sample, "yaml")}
    return races(shop, sample, contestants,
                 [("YAML export command", "export command", "libyaml's emitter", YAML_TARGET),
                  ("YAML import command", "import command", "libyaml's parser", YAML_TARGET)])


def measure(shop):
    results = [race for sample in USUAL_AND_LARGE for race in json_races(shop, sample)]
    results += sorted_races(shop, MONSTERS)
    results += [race for sample in USUAL for race in yaml_races(shop, sample)]
    return [race_table(grouped(results))]
