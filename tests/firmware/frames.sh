# What the serial link is sent, and what it has to answer. The CRCs come from the loop below.

# frame HEX...: that between sync bytes and a CRC-16/MODBUS, as hex.
frame() {
    local hex crc=65535 i bit
    hex=$(printf %s "$@")
    for ((i = 0; i < ${#hex}; i += 2)); do
        crc=$((crc ^ 0x${hex:i:2}))
        for bit in 1 2 3 4 5 6 7 8; do crc=$((crc >> 1 ^ (crc & 1) * 0xa001)); done
    done
    printf aa55%s%02x%02x "$hex" $((crc & 255)) $((crc >> 8))
}

# log SEQUENCE LEVEL TEXT
log() {
    frame 03 "$1" "$(printf %02x $((${#3} + 1)))" "$2" "$(printf %s "$3" | hex_of -)"
}

# write_traffic: makes the files `sent`, `answered` and, for a link without messages, `quietly`.
write_traffic() {
    local reading=(81 01 07 e8030000 fbff 28) good
    good=$(frame "${reading[@]}")
    bytes "$good" 00aa13 "$(frame 82 02 06 b0040000 0500)" "$(frame 01 03 07 00000000 0000 00)" \
        "$(frame 82 04 06 ffffff7f 0500)" "${good:0:24}0000" "$(frame 81 05 02 0102)" \
        "$(frame 8f 06 ff "$(printf '11%.0s' {1..255})")" "$(frame 83 07 03 026869)" >sent
    answers() {
        bytes "$(log 01 00 ok)" "$(log 02 00 slow)" "$(log 00 01 "${1-}")" "$(log 00 01 "${2-}")" \
            "$(log 00 01 "${3-}")" "$(log 06 00 ok)" "$(log 07 00 ok)"
    }
    answers 'is 2147483647, but must be at most 115200' \
        "is 0x0, but the data gives 0x${good:26:2}${good:24:2}" \
        'needs 4 bytes, but the data ends after 2' >answered
    answers >quietly
}
