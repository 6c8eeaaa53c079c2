"""Runs the parts of the benchmark, prints their tables and draws the chart."""

import argparse
import os
import platform
import re
import shlex
import sys
from pathlib import Path

import chart
import part_binary
import part_capture
import part_checksum
import part_commands
import part_gallery
import part_generator
import part_growth
import part_memory
import part_schemas
import part_text
from report import excerpt
from timing import Failed, run
from workshop import TOP, Workshop

PARTS = {"binary": part_binary, "text": part_text, "commands": part_commands, "growth": part_growth,
         "memory": part_memory, "checksum": part_checksum, "capture": part_capture, "generator": part_generator,
         "schemas": part_schemas, "gallery": part_gallery}


def machine():
    processors = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", processors.read_text()) if processors.exists() else None
    pages = Path("/sys/kernel/mm/transparent_hugepage/enabled")
    mode = re.search(r"\[(\w+)\]", pages.read_text())[1] if pages.exists() else "none"
    compiler = run(*shlex.split(os.environ["CC"]), "--version").decode().splitlines()[0]
    return (f"Measured on {model[1] if model else 'a processor'} ({platform.machine()}, {os.cpu_count()} cores), "
            f"{platform.system()} with transparent huge pages set to `{mode}`,\n"
            f"`{compiler}` with `{os.environ['CFLAGS']}`, and Python {platform.python_version()}.")


def refreshed(text, sections):
    """The page marks each table with `<!-- PART -->` and `<!-- end -->`, and keeps its own choice of
    rows and columns."""

    def refresh(found):
        section = sections[found[1]]
        try:
            body = section if isinstance(section, str) else excerpt(section, found[2])
        except LookupError as missing:
            raise Failed(f"the page has figures that this run lacks: {missing}") from None
        return f"<!-- {found[1]} -->\n{body}\n<!-- end -->"

    return re.sub(r"<!-- (\w+) -->\n(.*?)<!-- end -->", refresh, text, flags=re.DOTALL)


def update_docs(sections, drawing):
    page = TOP / "docs/performance.md"
    page.write_text(refreshed(page.read_text(encoding="utf-8"), sections), encoding="utf-8")
    page.with_suffix(".svg").write_text(drawing, encoding="utf-8")
    print("Updated docs/performance.md and its chart.")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the figures in docs/")
    parser.add_argument("build", type=Path)
    parser.add_argument("parts", nargs="*")
    given = parser.parse_args()
    if not set(given.parts) <= set(PARTS):
        parser.error("the parts are: " + " ".join(PARTS))
    if given.update and (given.parts or not os.environ.get("KAITAI_FORMATS")):
        parser.error("the docs take all their figures from one full run: give KAITAI_FORMATS and no PARTS")
    return given


def main():
    given = arguments()
    shop = Workshop(given.build)
    sections, races = {"machine": machine()}, []
    print(sections["machine"], flush=True)
    for name in given.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}\n", flush=True)
        tables = sections[name] = PARTS[name].measure(shop)
        print("\n\n".join(map(str, tables)).replace("**no**", "NO    "), flush=True)
        races += [race for table in tables for race in table.races]
    drawing = chart.draw(races)
    (shop.folder / "chart.svg").write_text(drawing, encoding="utf-8")
    print(f"\nThe chart is {shop.folder / 'chart.svg'}.")
    if given.update:
        update_docs(sections, drawing)


if __name__ == "__main__":
    try:
        main()
    except Failed as failure:
        sys.exit(f"bench: {failure}")
