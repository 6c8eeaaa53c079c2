"""Files of other shapes than monsters and profiles, at any size, each with two edited copies."""

import io
import random
import struct
import zipfile
import zlib
from dataclasses import dataclass
from typing import Callable

from workshop import HERE


@dataclass(frozen=True)
class Subject:
    noun: str
    count: int
    suffix: str
    make: Callable  # (count, side) gives the bytes; sides 1 and 2 have edits that do not conflict
    edit: str
    tables: tuple
    options: tuple = ()


def edited(items, side, change, new):
    """Of every 40 items, a side removes one, changes one and adds one."""
    for index, item in enumerate(items):
        place = index % 40 - 20 * (side - 1) if side else None
        if place != 2:
            yield change(item) if place == 6 else item
        if place == 10:
            yield new(index)


def narrow_tables(count, side):
    keyed = list(edited(((i, b"n%d" % i, i % 977, i % 89) for i in range(count)), side,
                        lambda item: (*item[:3], 100), lambda i: (10**8 + i, b"new%d" % i, 9, 9)))
    plain = list(edited(((i % 7, 3 * i, 5 * i, 7 * i) for i in range(count)), side,
                        lambda item: (*item[:3], 1), lambda i: (9, 10**8 + i, 1, 1)))
    numbers = list(edited(range(count), side, lambda number: number + 10**8, lambda i: 10**9 + i))
    return b"".join([
        struct.pack("<I", len(keyed)),
        *(struct.pack(f"<I{len(name) + 1}sII", key, name, *rest) for key, name, *rest in keyed),
        struct.pack("<I", len(plain)), *(struct.pack("<4I", *item) for item in plain),
        struct.pack(f"<{len(numbers)}I", *numbers)])


def members(count, side, largest):
    """Names with contents, which compress to about half."""
    dice = random.Random(1)
    items = ((b"M%d" % i, dice.randbytes(dice.randint(8, largest // 2)).hex().encode()) for i in range(count))
    return edited(items, side, lambda item: (item[0], item[1] + b"!"), lambda i: (b"N%d" % i, b"new %d" % i))


def png(count, side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return b"".join([b"\x89PNG\r\n\x1a\n", chunk(b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)),
                     *(chunk(b"tEXt" + name + b"\0" + text) for name, text in members(count, side, 400)),
                     chunk(b"IEND")])


def wad(count, side):
    lumps, index, position = list(members(count, side, 1000)), [], 12
    for name, data in lumps:
        index.append(struct.pack("<II8s", position, len(data), name))
        position += len(data)
    return b"".join([struct.pack("<4sII", b"PWAD", len(lumps), position), *(data for _, data in lumps), *index])


def pcap(count, side):
    return struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 262144, 1) + b"".join(
        struct.pack("<4I", int(name[1:]), name[0], len(data), len(data)) + data
        for name, data in members(count, side, 200))


def archive(count, side):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as output:
        for name, data in members(count, side, 1000):
            output.writestr(zipfile.ZipInfo(name.decode()), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


SUBJECTS = (
    Subject("narrow rows", 20000, ".bin", narrow_tables, "keyed[*].price+=1", ("keyed", "plain"),
            ("--schema", HERE.parent / "narrow_tables.ksy")),
    Subject("PNG chunks", 4000, ".png", png, "chunks[1].body.text=longer", ("chunks",)),
    Subject("WAD lumps", 2000, ".wad", wad, "lumps[1].data=0x0102", ("lumps",)),
    Subject("packets", 10000, ".pcap", pcap, "packets[*].seconds+=1", ("packets",)),
    Subject("ZIP entries", 500, ".zip", archive, "entries[1].name=renamed", ("entries",)),
)
