"""construct_monsters.py FILE: prints the seconds that a compiled construct parser takes."""

import re
import sys
import time
from pathlib import Path

from construct import (Bytes, Float32l, Int8sl, Int8ul, Int16sl, Int16ul, Int32sl, Int32ul,
                       RepeatUntil, StopIf, Struct, obj_, this)

TYPES = {"int8_t": Int8sl, "uint8_t": Int8ul, "int16_t": Int16sl, "uint16_t": Int16ul,
         "int32_t": Int32sl, "uint32_t": Int32ul, "float": Float32l}
HEADER = (Path(__file__).parent.parent / "monster_fields.h").read_text()


def fields(macro):
    body = HEADER.split(f"#define {macro}(X)")[1].split("#define")[0]
    return [name / TYPES[kind] for kind, name in re.findall(r"X\((\w+), (\w+)\)", body)]


type_id, *before_name = fields("FIELDS_BEFORE_NAME")
record = Struct(type_id, StopIf(this.type_id == 0xFFFF), *before_name, "name" / Bytes(this.length),
                *fields("FIELDS_AFTER_NAME"), "c_unk" / Bytes(46), *fields("FIELDS_BEFORE_DROPS"),
                "mon_loop" / Struct(*fields("DROP_FIELDS"))[60], *fields("FIELDS_AFTER_DROPS"))
table = Struct("header" / Bytes(104),
               "monsters" / RepeatUntil(obj_.type_id == 0xFFFF, record)).compile()

data = Path(sys.argv[1]).read_bytes()
start = time.process_time()
parsed = table.parse(data)
print(time.process_time() - start)
assert 104 + sum(898 + monster.length for monster in parsed.monsters[:-1]) + 2 == len(data)
