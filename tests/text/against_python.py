"""against_python.py PROGRAM grammar|seams|imports [EXPORT]: compares our JSON reader with Python's.

PROGRAM is json-verdicts. The texts are seeded; $JSON_ROUNDS multiplies their number."""

import json
import os
import random
import subprocess
import sys

ROUNDS = int(os.environ.get("JSON_ROUNDS", "1"))
WINDOW = 64 * 1024
PIECES = [*(bytes([byte]) for byte in b'{}[],:"\\/ \t\r\n\v\f\0\x1f\x7f0159-+.eEuxn\'#'),
          b"true", b"false", b"null", b"True", b"NaN", b"Infinity", b"00", b"1e5", b"12345678", b"0.5", b"//",
          b"\\u", b"\\u00e9", b"\\u0000", b"\\ud83d", b"\\uDE00", b"\\n", b"\\\"", b"\\\\", b"\xef\xbb\xbf",
          "늑".encode(), "😀".encode(), b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82", b"\xff"]
SEEDS = [b'{"a": [1, -0.5e+3, true, null], "b\\u00e9\\/": {"": "\\ud83d\\ude00 \\b\\f\\t\\"\\\\"}, "c": []}',
         '[0, -0, 10, 1E2, 0.0e-0, false, "늑대 é 😀", {}]'.encode(), b'"a long plain string"', b"-12", b"null"]


class Number(str):
    """As it was written."""


class Members(list):
    """In order, with any repeats."""


def refuse(name):
    raise ValueError(f"{name} is Python's own addition")


def parsed(text):
    """A list of the one value, or None if RFC 8259 refuses the text. Half a surrogate pair has no
    UTF-8, which the RFC leaves to the reader, and we refuse it."""
    try:
        value = json.loads(text.decode("utf-8-sig"), parse_int=Number, parse_float=Number, parse_constant=refuse,
                           object_pairs_hook=Members)
        list(tokens(value))
        return [value]
    except ValueError:
        return None


def tokens(value):
    if isinstance(value, list):
        yield "{" if isinstance(value, Members) else "["
        for item in value:
            if isinstance(value, Members):
                yield "k" + item[0].encode().hex()
                item = item[1]
            yield from tokens(item)
        yield "."
    elif isinstance(value, str):
        yield ("#" if isinstance(value, Number) else "s") + value.encode().hex()
    else:
        yield ("n" if value is None else "b") + json.dumps(value).encode().hex()


def spelt(value):
    """With a space after each value, which keeps the importer from its shortcut for numbers."""
    if isinstance(value, Members):
        return "{" + ",".join(f"{json.dumps(key)}:{spelt(item)} " for key, item in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spelt, value)) + "]"
    return value if isinstance(value, Number) else json.dumps(value)


def mutated(text, chance):
    for _ in range(chance.choice((1, 1, 2, 3))):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice([b"", *PIECES]) + text[at + chance.choice((0, 0, 1, 1, 4)):]
    return text


def verdicts(job, texts):
    given = b"".join(b"%d\n%s" % (len(text), text) for text in texts)
    lines = subprocess.run([sys.argv[1], job], input=given, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    assert len(lines) == len(texts)
    return [line.decode().strip() for line in lines]


def compare_tokens(texts):
    accepted = 0
    for text, ours in zip(texts, verdicts("tokens", texts)):
        theirs = parsed(text)
        accepted += theirs is not None
        assert ours == " ".join(tokens(theirs[0])) if theirs else "refused" in ours, (text.strip(), ours)
    return accepted


def grammar(chance):
    texts = [b"", *SEEDS, *PIECES, *(first + second for first in PIECES for second in PIECES)]
    texts += [b'"%s"' % text for text in texts]
    texts += [mutated(chance.choice(SEEDS), chance) for _ in range(8000 * ROUNDS)]
    assert len(texts) / 20 < compare_tokens(texts) < len(texts) / 2


def seams(_):
    """The reader's window ends at each byte in turn, and tokens are longer than the window."""
    texts = [b" " * (WINDOW - at) + seed for seed in SEEDS for at in range(len(seed) + 1)]
    texts += [b'["%s", %s]' % (b"a\\\\\\u00e9" * 30000, b"1" * 200000)]
    assert compare_tokens(texts) == len(texts)


def imports(chance):
    """The importer passes over much text without parsing it, and has to agree all the same."""
    with open(sys.argv[3], "rb") as file:
        export = file.read()
    numbers = [at for at in range(len(export)) if export[at - 2:at] == b": " and export[at] in b"-0123456789"]
    texts = [mutated(export, chance) for _ in range(150 * ROUNDS)]
    for _ in range(350 * ROUNDS):
        at = chance.choice(numbers)
        digits = "".join(chance.choices("0012345678999.-e", k=chance.choice((1, 2, 3, 6, 7, 8, 15))))
        texts.append(export[:at] + digits.encode() + export[at + chance.randrange(2):])
    texts += [b" " * (WINDOW - at) + export for at in range(numbers[-6], numbers[-1])]
    values = [parsed(text) for text in texts]
    plainly = iter(verdicts("import", [spelt(value[0]).encode() for value in values if value]))
    accepted = 0
    for text, value, ours in zip(texts, values, verdicts("import", texts)):
        accepted += not ours.startswith("refused")
        assert ours == next(plainly) if value else ours.startswith("refused"), (text.strip(), ours)
    assert len(texts) / 5 < accepted < len(texts)


{"grammar": grammar, "seams": seams, "imports": imports}[sys.argv[2]](random.Random(8259))
