# The capture filter of examples/capture.

# capture FILE EXPRESSION: saves the bytes of a Python expression over captures.py.
capture() {
    PYTHONPATH=$HERE python3 -B -c "from captures import *; open('$1', 'wb').write($2)"
}

filter() {
    capture-filter "$1" <in.pcap >out.pcap
}

test_it_keeps_the_packets_of_one_port_in_either_byte_order() {
    for order in '"<"' '">"'; do
        capture in.pcap "header($order) + b''.join(r for r, _ in traffic(2000, 1400, $order))"
        capture wanted.pcap "header($order) + b''.join(r for r, p in traffic(2000, 1400, $order) if p == 53)"
        run 0 filter 53
        expect_equal "$err" ''
        cmp out.pcap wanted.pcap
    done
}

test_a_cut_packet_spoils_only_itself() {
    capture in.pcap 'header() + record(udp(53)[:20]) + record(udp(53, b"x", bytes(4)))'
    capture wanted.pcap 'header() + record(udp(53, b"x", bytes(4)))'
    run 0 filter 53
    expect_equal "$err" 'packets[0].frame.ip.flags, at byte 60: needs 1 byte, but the data ends after 0'
    cmp out.pcap wanted.pcap
}

test_a_capture_that_is_cut_or_has_a_wild_length_fails() {
    capture in.pcap 'header() + record(udp(53))[:-1]'
    run 1 filter 53
    expect_equal "$err" 'packets[0].frame, at byte 40: needs 42 bytes, but the data ends after 41'
    capture in.pcap 'header() + b"\xff" * 16'
    run 1 filter 53
    expect_in "$err" 'packets[0].len_frame, at byte 32: is 4294967295'
    capture in.pcap 'header()[:5]'
    run 1 filter 53
    expect_in "$err" 'header.unused, at byte 4'
}
