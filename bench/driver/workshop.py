"""The programs, sample files and optional peers that the parts share."""

import importlib.util
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from timing import run, works

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / "peers"
TOP = HERE.parents[1]
KAITAI_PACKAGES = ["kaitai-struct-compiler@0.11.0", "kaitai-struct@0.11.0", "js-yaml@4.1.0"]


@dataclass(frozen=True)
class Sample:
    format: str
    records: str  # the id of the root's list
    noun: str
    count: int

    def __str__(self):
        return f"{self.count:,} {self.noun}"

    def scaled(self, factor):
        return Sample(self.format, self.records, self.noun, self.count * factor)

    @property
    def schema(self):
        return TOP / "schemas" / f"{self.format}.ksy"


MONSTERS = Sample("monster_ref", "monsters", "monsters", 2000)
PROFILES = Sample("oni_objc", "objects", "profiles", 45)
USUAL = (MONSTERS, PROFILES)

# Both are far larger than a processor's caches.
LARGE = (MONSTERS.scaled(50), PROFILES.scaled(400))
USUAL_AND_LARGE = (MONSTERS, LARGE[0], PROFILES, LARGE[1])


def available(found, peer, remedy):
    if not found:
        print(f"Skipped {peer}: {remedy}.", flush=True)
    return found


class Workshop:
    """Files are made once a run, in `data`."""

    def __init__(self, build):
        self.build = build
        self.folder = build / "bench"
        self.tool = build / "bytewright"
        self.generator = build / "bytewright-gen"
        self.data = self.folder / "data"
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir(parents=True)

    def path(self, sample, suffix):
        return self.data / f"{sample.format}-{sample.count}{suffix}"

    def made(self, path, *command, statuses=(0,)):
        if not path.exists():
            with path.open("wb") as output:
                run(*command, output=output, statuses=statuses)
        return path

    def peak(self, *words, statuses=(0,)):
        """The most bytes that a command of the tool has resident."""
        return int(run(self.folder / "peak", self.tool, *words, statuses=statuses))

    def binary(self, sample):
        return self.made(self.path(sample, ".bin"), self.build / "make-sample", sample.format, sample.count)

    def text(self, sample, syntax):
        return self.made(self.path(sample, "." + syntax), self.tool, "export", self.binary(sample), "--to", syntax)

    def sorted_text(self, sample):
        """The JSON export as another program would save it, with its keys in alphabetical order."""
        path = self.path(sample, ".sorted.json")
        document = json.loads(self.text(sample, "json").read_bytes())
        path.write_text(json.dumps(document, sort_keys=True, indent=2), encoding="utf-8")
        return path

    def kaitai(self, job, *arguments):
        return ["node", "--max-old-space-size=8192", PEERS / "kaitai.js", job, self.folder / "kaitai", *arguments]

    @cached_property
    def has_kaitai(self):
        folder = self.folder / "kaitai"
        found = all((folder / "node_modules" / name.split("@")[0]).is_dir() for name in KAITAI_PACKAGES) or works(
            "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0",
            "--prefix", folder, *KAITAI_PACKAGES)
        return available(found and works("node", "--version"), "Kaitai Struct", "it needs node, and npm to fetch it")

    @cached_property
    def has_construct(self):
        return available(importlib.util.find_spec("construct") is not None, "construct", "install python3-construct")

    @cached_property
    def has_rapidjson(self):
        return available((self.folder / "time_rapidjson").exists(), "RapidJSON", "install rapidjson-dev and g++")

    @cached_property
    def has_simdjson(self):
        return available((self.folder / "time_simdjson").exists(), "simdjson", "install libsimdjson-dev and g++")
