"""compare.py PLCLI SCHEMA FILE [OPTION...]: runs a schema's pattern in ImHex's evaluator, and compares
each value with bytewright's export. A value that the pattern lacks has to be named at its top.
The options, such as -I DIR, go to both programs."""

import json
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote_to_bytes

MISSING = object()


def run(*command):
    done = subprocess.run(command, capture_output=True, timeout=600)
    if done.returncode != 0:
        sys.exit(f"{Path(command[0]).name} failed: {(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout


def member(theirs, name, siblings):
    """Bit fields lie in a bitfield, and inlined fields in a struct that the export does not name."""
    for key, inner in theirs.items():
        if key.lower() == name:
            return inner
    for key, inner in theirs.items():
        if isinstance(inner, dict) and key.lower() not in siblings:
            found = member(inner, name, siblings)
            if found is not MISSING:
                return found
    return MISSING


def same_scalar(ours, theirs):
    if isinstance(theirs, list):
        if isinstance(ours, str) and ours.startswith("0x"):
            return bytes(theirs).startswith(bytes.fromhex(ours[2:]))
        return None
    if isinstance(theirs, str):
        text = unquote_to_bytes(theirs)
        label = re.fullmatch(rb"\w+_u\d+::(\S+).*", text)
        if label and not isinstance(ours, list):
            name = label[1].decode()
            return name.lower() == ours if isinstance(ours, str) else name == "???"
        if not isinstance(ours, str) or not ours.isascii():
            return None
        return text.startswith(ours.encode())
    if isinstance(ours, str) and ours.lstrip("-").isdigit():
        ours = int(ours)
    if not isinstance(ours, (int, float)):
        return None
    single = lambda number: struct.pack("f", number) if abs(number) < 1e38 else number
    return ours == theirs or (isinstance(ours, float) and single(ours) == single(theirs))


class Comparison:
    def __init__(self, pattern):
        self.omitted = set(re.findall(r"^//   \S+\.(\w+):", pattern, re.M))
        self.stops = "all after" in pattern or "the fields of" in pattern
        self.equal = self.left_out = 0
        self.faults = []

    def value(self, ours, theirs, path, name):
        if isinstance(theirs, dict) and list(theirs)[-1:] == ["item"] and path.endswith("]"):
            theirs = theirs["item"]
        if isinstance(ours, dict) and isinstance(theirs, dict):
            for key, inner in ours.items():
                if not key.startswith("_"):
                    self.value(inner, member(theirs, key, ours), f"{path}.{key}", key)
        elif theirs is MISSING or (isinstance(ours, (dict, list)) and name in self.omitted):
            self.left_out += 1
            if name not in self.omitted and not self.stops and ours != []:
                self.faults.append(f"{path} is missing")
        elif isinstance(ours, list) and isinstance(theirs, list):
            if len(theirs) - len(ours) not in (0, 1):  # a terminator is an item there
                self.faults.append(f"{path} has {len(theirs)} items, not {len(ours)}")
            for index, pair in enumerate(zip(ours, theirs)):
                self.value(*pair, f"{path}[{index}]", name)
        else:
            same = same_scalar(ours, theirs)
            self.equal += bool(same)
            if same is None or (not same and name in self.omitted):
                self.left_out += 1
            elif not same:
                self.faults.append(f"{path} is {str(theirs)[:60]}, not {str(ours)[:60]}")


def main(plcli, schema, file, *options):
    with tempfile.TemporaryDirectory() as folder:
        run("bytewright-gen", "--emit", "imhex", "-o", folder, *options, schema)
        pattern = next(Path(folder).iterdir())
        ours = json.loads(run("bytewright", "export", "--to=json", "--schema", schema, *options, file))
        run(plcli, "format", "-f", "json", "-i", file, "-p", pattern, "-o", f"{folder}/out")
        text = re.sub(r"-?\b(nan|inf)(?=,?$)", "NaN", Path(folder, "out").read_text(), flags=re.M)
        comparison = Comparison(pattern.read_text())
    comparison.value(ours, next(iter(json.loads(text).values()), {}), "", "")
    print(f"{comparison.equal} equal, {comparison.left_out} left out, {len(comparison.faults)} wrong")
    sys.exit("\n".join(comparison.faults[:10]) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
