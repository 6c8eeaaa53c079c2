"""A packet capture a record at a time, beside libpcap and hand-written C."""

import os
import runpy
import shlex
from pathlib import Path

from part_gallery import build_timer
from report import Race, grouped, race_table
from timing import Failed, contest, inside, run, works
from workshop import PEERS, TOP, available

LIBPCAP_TARGET, HAND_TARGET = 2.0, 0.5

# The count of packets, and the most bytes of payload in one.
INPUTS = {"1,000,000 small packets": (1_000_000, 32), "100,000 packets up to 1.5 KB": (100_000, 1440)}


def timers(shop):
    found = {"capture.ksy": build_timer(shop, TOP / "examples/capture/capture.ksy", "time_capture")}
    gallery = os.environ.get("KAITAI_FORMATS")
    if available(gallery, "the gallery's pcap.ksy", "set KAITAI_FORMATS"):
        found["pcap.ksy"] = build_timer(shop, Path(gallery, "network/pcap.ksy"), "time_capture", "-DGALLERY_PCAP",
                                        imports=gallery)
    return found


def libpcap_timer(shop):
    timer = shop.data / "time_libpcap"
    built = works(*shlex.split(f"{os.environ['CC']} {os.environ['CFLAGS']}"), f"-I{TOP}/runtime/include", "-o", timer,
                  PEERS / "time_libpcap.c", PEERS.parent / "stopwatch.c", "-lpcap")
    return timer if available(built, "libpcap", "install libpcap-dev") else None


def save(path, shape):
    """Gives the sums of the packets' seconds and of their UDP ports."""
    captures = runpy.run_path(TOP / "tests/stream/captures.py")
    records, ports = zip(*captures["traffic"](*shape))
    path.write_bytes(captures["header"]() + b"".join(records))
    return sum(range(len(records))), sum(filter(None, ports))


def require_sums(wanted, *command):
    if [int(word) for word in run(*command).split()[:-1]] != wanted:
        raise Failed(f"{command[0]} does not find the sums {wanted}")


def measure(shop):
    ours, libpcap, path, races = timers(shop), libpcap_timer(shop), shop.data / "capture.pcap", []
    for subject, shape in INPUTS.items():
        seconds, ports = save(path, shape)
        jobs = {"hand": inside(ours["capture.ksy"], "hand-ports", "pcap", path)}
        for schema, timer in ours.items():
            require_sums([seconds, ports, ports], timer, "sums", "pcap", path)
            jobs.update({job + schema: inside(timer, job, "pcap", path) for job in ("seconds", "ports")})
        if libpcap:
            require_sums([seconds], libpcap, "sum", "pcap", path)
            jobs["libpcap"] = inside(libpcap, "seconds", "pcap", path)
        best, size = contest(jobs, 6), path.stat().st_size
        for schema in ours:
            if libpcap:
                races.append(Race(f"From a file, {schema}", subject, best["seconds" + schema], "libpcap",
                                  best["libpcap"], LIBPCAP_TARGET, size))
            races.append(Race(f"To the UDP port, {schema}", subject, best["ports" + schema], "hand-written C",
                              best["hand"], HAND_TARGET, size))
    return [race_table(grouped(races))]
