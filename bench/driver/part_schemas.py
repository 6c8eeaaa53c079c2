"""What it costs to find a schema and to compile it as the tool runs."""

import os

from report import Table, duration
from subjects import png
from timing import contest, whole
from workshop import PROFILES

OWN_SCHEMA = """meta: {{id: own_{0}, endian: le}}
seq:
  - {{id: magic, contents: OWN{0:04}}}
  - {{id: values, type: u4, repeat: eos}}
"""


def among(shop, count, *words):
    """A contestant that has so many schemas of its own on BYTEWRIGHT_PATH."""
    folder = shop.data / f"schemas-{count}"
    folder.mkdir(exist_ok=True)
    for number in range(count):
        (folder / f"own_{number}.ksy").write_text(OWN_SCHEMA.format(number))
    return whole("env", f"BYTEWRIGHT_PATH={folder.resolve()}", shop.tool, *words)


def measure(shop):
    profiles, image, own = shop.binary(PROFILES), shop.data / "small.png", shop.data / "own.bin"
    image.write_bytes(png(3, 0))
    own.write_bytes(b"OWN0007" + bytes(40))
    jobs = {f"{PROFILES}, built in": whole(shop.tool, "check", profiles),
            "The same with `--schema`": whole(shop.tool, "check", profiles, "--schema", PROFILES.schema),
            "A PNG, by the standard schema": whole(shop.tool, "check", image),
            "One of 10 own schemas": among(shop, 10, "check", own),
            "One of 100 own schemas": among(shop, 100, "check", own)}
    gallery = os.environ.get("KAITAI_FORMATS")
    if gallery:
        jobs["A PNG, by the gallery's schema"] = whole(
            shop.tool, "check", image, "--schema", os.path.join(gallery, "image/png.ksy"), "-I", gallery)
    return [Table(["`check` on a small file", ">Time"],
                  [[name, duration(time)] for name, time in contest(jobs, 3).items()])]
