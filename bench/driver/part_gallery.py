"""Schemas of Kaitai's gallery on real files, beside Kaitai's JavaScript."""

import os
import shlex
import shutil
from pathlib import Path

from report import Race, Table, duration, number, race_table
from timing import Failed, contest, inside, run, whole
from workshop import HERE, TOP, available


def build_timer(shop, schema, name="time_gallery", *flags, imports=None):
    folder = shop.data / schema.stem
    run(shop.generator, "-I", imports or schema.parent, "-o", folder, schema)
    run(*shlex.split(f"{os.environ['CC']} {os.environ['CFLAGS']}"), f"-I{TOP}/runtime/include", f"-I{folder}",
        f"-DGALLERY_FORMAT={schema.stem}_format", "-o", folder / name, HERE.parent / f"{name}.c",
        HERE.parent / "stopwatch.c", *folder.glob("*.c"), shop.build / "libbytewright.a", *flags)
    return folder / name


def beside_kaitai(shop, schema, file, subject):
    timer = build_timer(shop, schema)
    run(*shop.kaitai("compile", schema))
    ours = int(run(timer, "count", schema.stem, file).split()[0])
    theirs = int(run(*shop.kaitai("count", schema, file)))
    if ours != theirs:
        raise Failed(f"we read {ours} structs from {file}, and Kaitai reads {theirs}")
    best = contest({"ours": inside(timer, "read", schema.stem, file),
                    "theirs": inside(*shop.kaitai("read", schema, file))}, 3)
    return Race(f"Read {ours:,} structs", subject, best["ours"], "Kaitai's JavaScript", best["theirs"])


def commands(shop, schema, file):
    """Each includes compiling the schema in memory. A build without libtcc has it cached by the first."""
    given = ["--schema", schema]
    text = shop.made(shop.data / f"{schema.stem}.json", shop.tool, "export", file, "--to", "json", *given)
    return contest({"check": whole(shop.tool, "check", file, *given),
                    "dump": whole(shop.tool, "dump", file, *given),
                    "export": whole(shop.tool, "export", file, "--to", "json", *given),
                    "import": whole(shop.tool, "import", text, "-o", "-", *given),
                    "diff": whole(shop.tool, "diff", file, file, *given)}, 3)


def measure(shop):
    gallery = os.environ.get("KAITAI_FORMATS")
    if not available(gallery, "the gallery", "give KAITAI_FORMATS=DIR, a copy of kaitai_struct_formats"):
        return []
    os.environ["XDG_CACHE_HOME"] = str((shop.data / "cache").resolve())
    races, rows, names = [], [], []
    for variable, name, usual in (("WAD", "game/doom_wad.ksy", "/usr/share/games/doom/freedoom1.wad"),
                                  ("ELF", "executable/elf.ksy", shutil.which("node"))):
        schema, file = Path(gallery, name), Path(os.environ.get(variable) or usual or "")
        if not available(file.is_file(), schema.name, f"give {variable}=FILE"):
            continue
        subject = f"{schema.name} on {file.name}, {number(file.stat().st_size / 1e6)} MB"
        if shop.has_kaitai:
            races.append(beside_kaitai(shop, schema, file, subject))
        best = commands(shop, schema, file)
        names = [f">`{command}`" for command in best]
        rows.append([subject, *map(duration, best.values())])
    return [table for table in (race_table(races), Table(["Input", *names], rows)) if table.rows]
