"""The benchmark's driver."""

import argparse
from pathlib import Path

from timing import contest, inside, run

parser = argparse.ArgumentParser()
parser.add_argument("--build", type=Path)
parser.add_argument("parts", nargs="*")
build = parser.parse_args().build
timer = build / "bench/time_binary"
for format_id, count in (("monster_ref", 2000), ("monster_ref", 100000), ("oni_objc", 45), ("oni_objc", 18000)):
    path = build / f"bench/{format_id}-{count}.bin"
    with path.open("wb") as output:
        run(build / "make-sample", format_id, count, output=output)
    run(timer, "verify", format_id, path)
    size = path.stat().st_size / 1e6
    for job, target in (("read", 1), ("write", 1), ("read-once", 3)):
        best = contest({name: inside(timer, name, format_id, path) for name in (job, "hand-" + job)}, 1)
        ours, hand = best.values()
        print(f"{path.name:24} {job:10} {size / ours:7.0f} MB/s, by hand {size / hand:7.0f}: {hand / ours:.2f}", flush=True)
