"""The peak memory of whole commands, as a multiple of the binary file's size."""

from report import Table, number, times, verdict
from workshop import LARGE


def measure(shop):
    rows = []
    for sample in LARGE:
        binary = shop.binary(sample)
        size = binary.stat().st_size
        for work, limit, words in (
                ("Read (`get`)", 2.5, ["get", binary, f"{sample.records}[0]"]),
                ("JSON export", 2.5, ["export", binary, "--to", "json"]),
                ("JSON import", 4, ["import", shop.text(sample, "json"), "-o", "-"])):
            peak = shop.peak(*words)
            rows.append([work, f"{sample}, {number(size / 1e6)} MB", f"{number(peak / 1e6)} MB",
                         times(peak / size), f"{limit}×", verdict(peak <= limit * size)])
    return [Table(["Work", "Input", ">Peak", ">Ratio", ">Limit", "Holds"], rows)]
