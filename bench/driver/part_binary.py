"""Reading and writing, beside hand-written C and other parsers."""

import sys

from report import Race, grouped, race_table
from timing import contest, inside, run
from workshop import LARGE, MONSTERS, PEERS, USUAL, USUAL_AND_LARGE

HAND = "hand-written C"
REUSED_TARGETS = {"monster_ref": 1.0, "oni_objc": 0.7}
ONE_SHOT_TARGETS = {"monster_ref": 3.0, "oni_objc": 2.0}


def other_parsers(shop, sample, path):
    parsers = {}
    if sample.format == MONSTERS.format:
        parsers["one fread a field"] = inside(shop.folder / "time_binary", "fread", sample.format, path)
    if sample in USUAL and shop.has_kaitai:
        run(*shop.kaitai("compile", sample.schema))
        parsers["Kaitai's JavaScript"] = inside(*shop.kaitai("read", sample.schema, path))
    if sample == MONSTERS and shop.has_construct:
        parsers["construct, compiled"] = inside(sys.executable, PEERS / "construct_monsters.py", path)
    return parsers


def races_on(shop, sample):
    timer, path = shop.folder / "time_binary", shop.binary(sample)
    run(timer, "verify", sample.format, path)
    others = other_parsers(shop, sample, path)
    jobs = {hand + job: inside(timer, hand + job, sample.format, path)
            for job in ("read", "write", "read-once") for hand in ("", "hand-")}
    best = contest({**jobs, **others}, 6 if sample in LARGE else 3)

    def race(work, job, peer, theirs, target=None):
        return Race(work, str(sample), best[job], peer, theirs, target, path.stat().st_size)

    reused = REUSED_TARGETS[sample.format]
    one_shot = ONE_SHOT_TARGETS[sample.format] if sample in LARGE else None
    return [race("Read", "read", HAND, best["hand-read"], reused),
            race("Write", "write", HAND, best["hand-write"], reused),
            race("One-shot read", "read-once", HAND, best["hand-read-once"], one_shot),
            *(race("Read", "read", peer, best[peer]) for peer in others)]


def measure(shop):
    return [race_table(grouped([race for sample in USUAL_AND_LARGE for race in races_on(shop, sample)]))]
