"""Reading and writing a PNG file with its CRCs, beside zlib's crc32 alone."""

import random
import struct
import zlib

from part_gallery import build_timer
from report import Race, race_table
from timing import contest, inside
from workshop import HERE

TARGET = 0.9

# libpng writes chunks of 8 KiB. Animated files have many small ones.
INPUTS = {"4 MB in chunks of 8 KiB": (500, 8192), "64 MB in chunks of 8 KiB": (7800, 8192),
          "1 MB in chunks of 100 bytes": (9000, 100)}


def png(count, size):
    noise = random.Random(1)
    bodies = (b"IDAT" + noise.randbytes(size) for _ in range(count))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", size) + body + struct.pack(">I", zlib.crc32(body)) for body in bodies)


def measure(shop):
    timer = build_timer(shop, HERE.parent / "png_chunks.ksy", "time_checksum", "-lz")
    races, path = [], shop.data / "chunks.png"
    for subject, shape in INPUTS.items():
        size = path.write_bytes(png(*shape))
        best = contest({job: inside(timer, job, "png", path) for job in ("read", "write", "zlib")}, 3)
        races += [Race(f"{job.title()} a PNG", subject, best[job], "zlib's crc32", best["zlib"], TARGET, size)
                  for job in ("read", "write")]
    return [race_table(races)]
