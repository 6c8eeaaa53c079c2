"""Builds pcap captures for the filter's tests and for the benchmark."""

import random
import struct


def header(order="<"):
    return struct.pack(order + "IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 262144, 1)


def record(frame, seconds=0, order="<"):
    return struct.pack(order + "IIII", seconds, 0, len(frame), len(frame)) + frame


def ip_frame(protocol, body, options=b""):
    words = 5 + len(options) // 4
    ip = struct.pack(">BBHHHBBHII", 0x40 + words, 0, 4 * words + len(body), 1, 0x4000, 64, protocol, 0,
                     0xC0000201, 0xC0000202)
    return bytes(range(2, 14)) + b"\x08\x00" + ip + options + body


def udp(port, payload=b"", options=b""):
    return ip_frame(17, struct.pack(">HHHH", 40000, port, 8 + len(payload), 0) + payload, options)


def tcp(port, payload=b""):
    return ip_frame(6, struct.pack(">HHIIBBHHH", 40000, port, 1, 1, 0x50, 0x10, 512, 0, 0) + payload)


def traffic(count, largest_payload, order="<"):
    """Records, each with the port that it goes to if it is UDP. One in four is TCP."""
    dice = random.Random(1)
    for second in range(count):
        port, payload = dice.choice((53, 123, 443, 5353)), dice.randbytes(dice.randint(0, largest_payload))
        is_udp = dice.random() < 0.75
        yield record((udp if is_udp else tcp)(port, payload), second, order), port if is_udp else None
