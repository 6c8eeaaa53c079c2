# Real files, through the gallery's unchanged schemas. Other programs say what the values are, and
# whether an edited file is sound.

WAD=/usr/share/games/doom/freedoom1.wad
PATH=$PATH:/usr/games

# bw COMMAND ARGUMENT...: the tool, with $schema.
bw() { bytewright "$1" --schema "$schema" -I "$GALLERY" -I "${base%/*}" "${@:2}"; }

use() { base=$GALLERY/$1.ksy schema=$base; }

# overlay FIELD KEYS: adds keys to one field of the schema in use.
overlay() {
    printf '%s\n' "extends: ${base##*/}" "edits: [{field: $1, set: {$2}}]" >overlay.ksy
    schema=overlay.ksy
}

# expect_written_back FILE PATH: the path is any value, which is set to what it is.
expect_written_back() {
    run 0 bw check "$1"
    run 0 bw set "$1" "$2=$(bw get "$1" "$2")" -o direct
    cmp "$1" direct
    bw export "$1" --to json -o export.json
    run 0 bw import export.json -o imported
    cmp "$1" imported
}

# A line for each lump: its name and size. DeuTex pads both, and prints other lines too.
lumps_by_deutex() {
    mkdir -p iwad && ln -sf "$WAD" iwad/doom.wad
    deutex -doom iwad -wadir "$1" | sed -En 's/^([^ ]+) +([0-9]+)\t.*/\1 \2/p'
}

lumps() {
    bw get "$1" 'index[*].name' 'index[*].size' | jq -rs 'transpose[] | "\(.[0]) \(.[1])"'
}

test_wad() {
    use game/doom_wad
    expect_written_back $WAD magic
    lumps $WAD >ours
    [ "$(wc -l <ours)" -gt 1000 ]
    lumps_by_deutex $WAD | diff - ours
}

test_a_wad_lump_grows() {
    use game/doom_wad
    overlay index_entry.contents '-bw-movable: true'
    expect_written_back $WAD magic
    bw export $WAD --to json |
        jq '.index[1].contents.entries += [{x: 1, y: 2, angle: 90, type: 2001, flags: 7}]' >edited.json
    run 0 bw import edited.json -o grown.wad

    lumps_by_deutex $WAD | awk 'NR == 2 { $2 += 10 } 1' >wanted
    lumps_by_deutex grown.wad | diff wanted -
    use game/doom_wad
    expect_equal "$(bw get grown.wad 'index[1].contents.entries' | jq -c last)" \
        '{"x":1,"y":2,"angle":90,"type":2001,"flags":7}'

    # DeuTex decodes every picture and sound, all of which have moved.
    mkdir before after
    deutex -doom iwad -dir before -xtract $WAD >/dev/null 2>&1
    deutex -doom iwad -dir after -xtract grown.wad >/dev/null 2>&1
    expect_equal "$(diff -rq -I '^#' before after)" 'Files before/levels/e1m1.wad and after/levels/e1m1.wad differ'
    [ "$(find after -type f | wc -l)" -gt 1000 ]
}

test_elf() {
    use executable/elf
    expect_written_back /bin/ls abi_version
    expect_equal "$(printf 0x%x "$(bw get /bin/ls header.entry_point)")" \
        "$(readelf -h /bin/ls | awk '/Entry point/ { print $NF }')"

    local name address offset size
    bw get /bin/ls header.section_headers'[*].'{name,addr,ofs_body,len_body} |
        jq -rs 'transpose[1:][] | join(" ")' | while read -r name address offset size; do
        printf '%s %016x %06x %06x\n' "$name" "$address" "$offset" "$size"
    done >ours
    grep -q '^\.text ' ours
    readelf -SW /bin/ls | sed -En 's/^ *\[ *[1-9][0-9]*\]//p' | awk '{ print $1, $3, $4, $5 }' | diff - ours

    bw get /bin/ls 'header.section_headers[name=".dynsym"].body.entries[*].name' | jq -r '.[1:][]' >ours
    grep -qx malloc ours
    readelf --dyn-syms -W /bin/ls | awk '$1 ~ /^[1-9][0-9]*:/ { sub(/@.*/, "", $8); print $8 }' | diff - ours
}

# An icon from Freedoom's package.
PNG=/usr/share/icons/freedoom1.png

test_png() {
    use image/png
    expect_written_back $PNG ihdr.width
    run 0 pngcheck -v $PNG
    expect_in "$out" "$(bw get $PNG ihdr.width) x $(bw get $PNG ihdr.height) image"
    expect_equal "$(bw get $PNG 'chunks[*].type' 'chunks[*].len' | jq -rs 'transpose[] | join(" ")')" \
        "$(sed -En 's/^  chunk (....) at offset .*, length ([0-9]+).*/\1 \2/p' <<<"$out" | tail -n +2)"
}

test_a_png_text_chunk_changes() {
    use image/png
    overlay chunk.crc '-bw-write: "crc32(type_raw, body)"'
    bw export $PNG --to json |
        jq '.chunks |= [{type_raw: "0x74455874", body: {keyword: "Title", text: "Old"}}] + .' >added.json
    run 0 bw import added.json -o added.png
    run 0 bw set added.png 'chunks[0].body.text=A much longer title' -o changed.png
    run 0 pngcheck -t changed.png
    expect_in "$out" $'Title:\n    A much longer title' 'OK: changed.png'
}

test_gzip() {
    use archive/gzip
    cp /bin/ls program && touch -d @1000000000 program && gzip -k program
    expect_written_back program.gz mod_time
    local crc size
    read -r crc size < <(gzip -lv program.gz | awk 'NR == 2 { print $2, $7 }')
    expect_equal "$(bw get program.gz mod_time body_crc32 len_uncompressed name | xargs)" \
        "1000000000 $((16#$crc)) $size 0x$(printf program >name && hex_of name)"
}
