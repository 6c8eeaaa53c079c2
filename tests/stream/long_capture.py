"""long_capture.py FILTER: pipes 5 GiB through the capture filter, and checks its output and memory."""

import subprocess
import sys
import tempfile
import threading
import time

from captures import header, record, traffic, udp

SIZE, MOST_MEMORY = 5 << 30, 16_000_000

packets = list(traffic(2000, 1400))
block = b"".join(data for data, _ in packets)
kept = b"".join(data for data, port in packets if port == 53)
blocks = SIZE // len(block) + 1
last = record(udp(53))


def feed(pipe):
    with pipe:
        pipe.write(header())
        for _ in range(blocks):
            pipe.write(block)
        pipe.write(record(udp(53)[:35]) + last)


with tempfile.TemporaryFile() as errors:
    start = time.monotonic()
    child = subprocess.Popen(["time", "-f", "%M", sys.argv[1], "53"], stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE, stderr=errors)
    threading.Thread(target=feed, args=(child.stdin,), daemon=True).start()
    assert child.stdout.read(24) == header()
    for index in range(blocks):
        assert child.stdout.read(len(kept)) == kept, f"block {index} differs"
    assert child.stdout.read() == last
    assert child.wait() == 0
    errors.seek(0)
    message, kilobytes = errors.read().decode().splitlines()

port_at = 24 + blocks * len(block) + 16 + 34
assert message.startswith(f"packets[{blocks * len(packets)}].frame.ip.udp.source_port, at byte {port_at}:"), message
print(f"{blocks * len(block):,} bytes in {time.monotonic() - start:.1f} s, with a peak of {kilobytes} KiB\n{message}")
assert int(kilobytes) * 1024 < MOST_MEMORY
