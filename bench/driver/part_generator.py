"""The generator beside Kaitai's compiler, and its growth with the size of a schema."""

from report import GROWTH_LIMIT, Race, Table, duration, race_table, times, verdict
from timing import contest, whole
from workshop import USUAL

SIZES = (1000, 10000)


def fields(count):
    return ["seq:", *(f"- {{id: f{i}, type: u4, doc: Field {i}.}}" for i in range(count))]


def lengths(count):
    return ["seq:", *(f"- {{id: n{i}, type: u1}}\n- {{id: s{i}, size: n{i}, if: n{i} > 0}}" for i in range(count))]


def types(count):
    return ["seq:", *(f"- {{id: f{i}, type: t{i}}}" for i in range(count)), "types:",
            *(f"  t{i}: {{seq: [{{id: n, type: u2}}, {{id: v, type: f4, repeat: expr, repeat-expr: n}}]}}"
              for i in range(count))]


def cases(count):
    return ["seq:", "- {id: tag, type: u4, enum: kind}", "- id: body", "  type:", "    switch-on: tag", "    cases:",
            *(f"      kind::k{i}: t{i}" for i in range(count)),
            "enums:", "  kind:", *(f"    {i}: k{i}" for i in range(count)),
            "types:", *(f"  t{i}: {{seq: [{{id: v, type: u4}}]}}" for i in range(count))]


def instances(count):
    return ["seq: [{id: base, type: u4}]", "instances:",
            *(f"  p{i}: {{pos: base + {i}, type: u1}}\n  v{i}: {{value: p{i} * 2}}" for i in range(count))]


SHAPES = {"Fields of one type": fields, "Lengths and optional fields": lengths, "Types": types,
          "Enum labels and switch cases": cases, "Pairs of instances": instances}


def generate(shop, schema):
    """Files that would not change are left alone, so each run starts without them."""
    output = shop.data / "generated"
    command = whole(shop.generator, "-o", output, schema)

    def measure_afresh():
        for file in output.glob("*"):
            file.unlink()
        return command()

    return measure_afresh


def beside_kaitai(shop):
    races = []
    for sample in USUAL:
        best = contest({"ours": generate(shop, sample.schema),
                        "theirs": whole(*shop.kaitai("compile", sample.schema))}, 3)
        races.append(Race("Schema to code", sample.schema.name, best["ours"], "Kaitai's compiler", best["theirs"], 40))
    return race_table(races)


def growth(shop):
    rows = []
    for name, shape in SHAPES.items():
        contestants = {}
        for count in SIZES:
            schema = shop.data / f"{shape.__name__}-{count}.ksy"
            schema.write_text("\n".join(["meta: {id: big, endian: le}", *shape(count), ""]))
            contestants[count] = generate(shop, schema)
        small, large = contest(contestants, 1.5).values()
        rows.append([name, duration(small), duration(large), times(large / small), f"{GROWTH_LIMIT}×",
                     verdict(large <= GROWTH_LIMIT * small)])
    return Table(["Schema made of", *(f">{count:,}" for count in SIZES), ">Growth", ">Limit", "Holds"], rows)


def measure(shop):
    return [*([beside_kaitai(shop)] if shop.has_kaitai else []), growth(shop)]
