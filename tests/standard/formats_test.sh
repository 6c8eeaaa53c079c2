# The schemas of schemas/standard. The files in files/ were packed field by field with Python's
# struct and zlib. `make test-real` has larger ones, from each format's own tools.

# sample ID: saves that format's file under its id.
sample() {
    if [ "$1" != tar ]; then
        bytes "$(<"$HERE/files/$1.hex")" >"$1"
        return
    fi
    python3 -c 'import sys
fields = [(b"a", 100), (b"0000644", 8), (b"0000000", 8), (b"0000000", 8), (b"00000000002", 12),
          (b"00000000000", 12), (b"006100", 8), (b"0", 101), (b"ustar\x0000", 255), (b"hi", 1536)]
sys.stdout.buffer.write(b"".join(text.ljust(size, b"\0") for text, size in fields))' >tar
}

# edit ID EDIT...: the result is `new`.
edit() {
    sample "$1"
    run 0 bytewright set "$@" -o new
    run 0 bytewright check new
    expect_equal "$out$err" "new: ok ($1)"
}

expect_hex() { expect_equal "$(hex_of new)" "$(tr -d ' \n' <<<"$*")"; }

expect_refused() {
    run 1 bytewright set "${@:2}" -o refused
    expect_in "$err" "$1"
    [ ! -e refused ]
}

test_each_is_built_from_nothing_in_c() {
    [ -z "$SANITIZED" ] || return 0
    local schema id
    for schema in "$ROOT"/schemas/standard/*.ksy; do bytewright-gen -o . "$schema"; done
    rm ./*_print.c
    $CC $CFLAGS -O0 -std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror -I. -I"$ROOT/runtime/include" \
        "$HERE/from_nothing.c" ./*.c "$BUILD/libbytewright.a" -lz -o from_nothing
    mkdir built && (cd built && ../from_nothing)
    for schema in "$ROOT"/schemas/standard/*.ksy; do
        id=$(basename "$schema" .ksy)
        sample "$id"
        expect_equal "$id $(hex_of "built/$id")" "$id $(hex_of "$id")"
    done
}

test_zip() {
    edit zip 'entries[0].name=längér' 'entries[0].file.body.data=0x616263' comment=note \
        'entries+={"name": "b", "file": {"method": "stored", "body": {"data": "0x78"}}}'
    expect_equal "$(python3 -c 'import zipfile
archive = zipfile.ZipFile("new")
print(ascii([(name, archive.read(name)) for name in archive.namelist()]), archive.comment)')" \
        "[('l\\xe4ng\\xe9r', b'abc'), ('b', b'x')] b'note'"
    bytewright export new --to json | jq '.comment = "" | del(.entries[1]) | .entries[0].name = "a" |
        .entries[0].file.body.data = "0x6869"' | bytewright import - -o back
    cmp back zip
}

test_zip_extras_with_padding() {
    python3 -c 'import zipfile
with zipfile.ZipFile("aligned.zip", "w") as archive:
    for size in range(8):
        entry = zipfile.ZipInfo(str(size))
        entry.extra = bytes(size)
        archive.writestr(entry, "hi")
        entry.extra = b""'
    expect_equal "$(bytewright get aligned.zip 'entries[7].file.extras.padding' | xargs)" 0x000000
    bytewright export aligned.zip --to json | bytewright import - -o back
    cmp back aligned.zip
    run 0 bytewright set aligned.zip 'entries[1].name=b' 'entries[4].file.extras={}' \
        'entries[2].file.extras.items+={"id": 7, "body": "0x01"}' -o new
    expect_equal "$(python3 -c 'import zipfile
archive = zipfile.ZipFile("new")
print(*archive.namelist(), {archive.read(name) for name in archive.namelist()})')" "0 b 2 3 4 5 6 7 {b'hi'}"
}

test_zip_refuses_a_change_of_data_that_it_cannot_unpack() {
    bytes "$(tr -d '\n' <"$HERE/files/zip.hex" | sed 's/140000000800/140000000c00/g')" >bzip2.zip
    run 0 bytewright set bzip2.zip 'entries[0].name=b' -o renamed.zip
    expect_refused 'entries[0].len_data' bzip2.zip 'entries[0].file.body=0x01020304'
}

test_gzip() {
    edit gzip 'members[0].data=0x616263' 'members[0].flags+=name' 'members[0].name=n'
    expect_hex 1f8b08 08 00000000 00ff 6e00 4b4c4a0600 c2412435 03000000
}

test_gzip_extras_that_describe_the_data() {
    local data='cbc80400 ac2a93d8 02000000'
    bytes 1f8b0804 00000000 00ff 0600 4243 0200 1d00 "$data" >bgzip.gz
    run 0 bytewright set bgzip.gz 'members[0].data=0x616263' -o new
    expect_hex 1f8b0804 00000000 00ff 0600 4243 0200 1e00 4b4c4a0600 c2412435 03000000
    bytes 1f8b0804 00000000 00ff 0c00 5241 0800 0100 0200 0100 0400 "$data" >dictzip.gz
    expect_refused 'remove its extra' dictzip.gz 'members[0].data=0x616263'
    run 0 bytewright set dictzip.gz 'members[0].data=0x616263' --remove 'members[0].extras.items[0]' -o new
}

test_tar() {
    edit tar "entries[0].data=0x$(printf '78%.0s' {1..513})" 'entries+={"name": "short...", "extensions":
        [{"name": "x", "type": "pax", "pax": {"records": [{"key": "path", "value": "long"}]}}]}'
    expect_equal "$(python3 -c 'import tarfile
print([(entry.name, entry.size) for entry in tarfile.open("new")])')" "[('a', 513), ('long', 0)]"
    expect_equal "$(stat -c %s new)" $((8 * 512))
}

test_tar_name_under_a_long_name() {
    local form long
    for form in GNU:long.name 'PAX:pax.records[key=path].value'; do
        python3 -c 'import sys, tarfile
with tarfile.open("long.tar", "w", format=getattr(tarfile, sys.argv[1] + "_FORMAT")) as archive:
    archive.addfile(tarfile.TarInfo("n" * 120))' "${form%:*}"
        long="entries[0].extensions[0].${form#*:}"
        expect_refused 'it here' long.tar 'entries[0].name=short'
        expect_refused 'it here' long.tar "entries[0].name=$(printf %0100d 0)"
        expect_refused 'it here' long.tar 'entries[0].prefix=folder'
        run 0 bytewright set long.tar "$long=short" -o alone.tar
        run 0 bytewright set long.tar "$long=short" 'entries[0].name=short' -o both.tar
        expect_equal "$(tar -tf alone.tar) $(tar -tf both.tar)" 'short short'
        expect_refused 'it here' both.tar 'entries[0].name=other'
    done
}

# bsdtar and npm end a number with a space.
test_tar_numbers_that_end_in_a_space() {
    sample tar
    python3 -c 'data = bytearray(open("tar", "rb").read())
data[124:136] = b"00000000002 "
data[148:156] = b"%06o\0 " % (sum(data[:148] + data[156:512]) + 256)
open("bsd.tar", "wb").write(data)'
    run 0 bytewright set bsd.tar 'entries[0].data=0x616263' -o new
    expect_equal "$(tar -xOf new) $(head -c 136 new | tail -c 12)." 'abc 00000000003 .'
}

test_png() {
    edit png 'chunks+={"type": "text", "body": {"keyword": "a", "text": "b"}}'
    expect_hex "$(hex_of png | sed 's/0000000049454e44/00000003 74455874 610062 dc49a23b &/')"
}

test_png_header_and_pixels_agree() {
    sample png
    local field
    for field in width=2 height=2 bit_depth=16 color_type=gray interlace=1; do
        expect_refused 'a changed header needs new pixels' png "header.$field"
    done
    bytewright export png --to json | sed 's/"width": 1/"width": 2/' >wide.json
    run 1 bytewright import wide.json -o wide
    expect_in "$err" 'a changed header needs new pixels'
    run 0 bytewright set png header.color_type=indexed 'chunks[0].body=0x789c6360000000020001' -o indexed
    expect_in "$err" 'needs a plte chunk'

    # The pixels of 2 by 2 under Adam7: a row of one in each of two passes, and a row of two.
    local pixels
    pixels=$(python3 -c 'import zlib; print(zlib.compress(bytes(15)).hex())')
    local change=(header.{width=2,height=2,interlace=1} "chunks[0].body=0x$pixels")
    edit png "${change[@]}"

    python3 -c 'import struct, sys, zlib
chunk = lambda data: struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
whole = open("png", "rb").read()
open("cut", "wb").write(whole[:33] + chunk(whole[37:45]) + chunk(b"IDAT" + whole[45:53]) + whole[57:])'
    run 0 bytewright set cut 'chunks+={"type": "text", "body": {"keyword": "a", "text": "b"}}' -o noted
    expect_refused 'a changed header needs new pixels' cut header.width=2
    run 0 bytewright set cut --remove 'chunks[1]' "${change[@]}" -o joined
    cmp joined new
}

test_png_pixels_are_not_unpacked() {
    python3 -c 'import struct, zlib
chunk = lambda data: struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
head = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 8000, 8000, 8, 0, 0, 0, 0))
for name, pixels in ("large", zlib.compress(bytes(8001 * 8000))), ("damaged", b"not zlib"):
    open(name, "wb").write(head + chunk(b"IDAT" + pixels) + chunk(b"IEND"))'
    local name
    for name in large damaged; do
        run 0 bytewright check $name
        expect_equal "$out$err" "$name: ok (png)"
        bytewright export $name --to json | bytewright import - -o $name.back
        cmp $name.back $name
        run 0 bytewright set $name 'chunks+={"type": "text", "body": {"keyword": "a", "text": "b"}}' -o $name.new
        expect_equal "$(bytewright get $name.new 'chunks[1].body.text' | xargs)" b
    done
}

test_ico() {
    edit ico --copy 'images[0]' 'images[1].bits=24'
    expect_hex 0000 0100 0200 01010000 0100 2000 45000000 26000000 01010000 0100 1800 45000000 6b000000 \
        "$(cat "$HERE"/files/{png,png}.hex)"
}

test_ico_sizes_follow_the_image() {
    local bitmap png
    bitmap=0x280000000300000004000000$(printf %0120d 0)
    png=0x$(tr -d '\n' <"$HERE/files/png.hex" | sed 's/4948445200000001000000/494844520000012c000000/')
    edit ico "images[0].data=$bitmap" 'images+={"data": "'"$png"'"}'
    expect_equal "$(od -An -tu1 -j6 -N2 new | xargs), $(od -An -tu1 -j22 -N2 new | xargs)" '3 2, 0 1'
    expect_refused 'change the data' ico 'images[0].width=2'
}

test_bmp() {
    edit bmp 'rows+="0x01020300"' 'palette+={"red": 9, "green": 8, "blue": 7}'
    expect_hex 424d 42000000 00000000 3a000000 28000000 01000000 02000000 0100 1800 00000000 08000000 \
        130b0000 130b0000 01000000 00000000 07080900 0000ff00 01020300
    expect_refused rows bmp width=2
}

test_wav() {
    edit wav 'chunks[0].body.'{bits=8,channels=3,sample_rate=16} 'chunks[1].body=0x010203' \
        'chunks+={"id": "fact", "body": {}}'
    expect_hex 52494646 34000000 57415645 666d7420 10000000 0100 0300 10000000 30000000 0300 0800 \
        64617461 03000000 010203 00 66616374 04000000 01000000
}

test_midi_running_status() {
    local header='4d546864 00000006 0000 0001 0060 4d54726b'
    bytes "$header" 0000000e 00913c40 103e40 104040 00ff2f00 >midi
    expect_equal "$(bytewright get midi 'tracks[0].events[*].status')" '[145, 145, 145, 255]'
    run 0 bytewright set midi --remove 'tracks[0].events[0]' 'tracks[0].events[1].delta=128' -o new
    expect_hex "$header" 0000000c 10913e40 81004040 00ff2f00
    run 0 bytewright set midi 'tracks[0].events[0].status=0x92' -o new
    expect_hex "$header" 0000000f 00923c40 10913e40 104040 00ff2f00
    bytes "$header" 00000007 003c40 00ff2f00 >no_status
    run 1 bytewright check no_status
    expect_in "$err" 'must be a status'
    expect_refused events midi --remove 'tracks[0].events[-1]'
    expect_refused num_tracks midi --copy 'tracks[0]'
}

test_gettext_mo() {
    # Big-endian, with a hash table of three buckets.
    bytes 950412de 00000000 00000001 0000001c 00000024 00000003 0000002c 00000001 00000038 \
        00000001 0000003a 00000000 00000001 00000000 6100 6200 >hashed.mo
    run 0 bytewright set hashed.mo 'messages[0].translation.text=bcd' -o new
    expect_hex 950412de 00000000 00000001 0000001c 00000024 00000003 0000002c 00000001 00000038 \
        00000003 0000003a 00000000 00000001 00000000 6100 62636400
    run 0 bytewright set hashed.mo 'messages+={"original": {"text": "c"}, "translation": {"text": "de"}}' -o new
    expect_equal "$(bytewright get new num_buckets)" 0
    expect_equal "$(python3 -c 'import gettext
print(*map(gettext.GNUTranslations(open("new", "rb")).gettext, "ac"))')" 'b de'
    expect_refused 'has to sort after' new 'messages[0].original.text=d'
}

test_doom_wad() {
    edit doom_wad 'lumps[0].data=0x616263' 'lumps+={"name": "END"}'
    expect_hex 50574144 02000000 0f000000 616263 0c000000 03000000 4100000000000000 \
        2f000000 00000000 454e440000000000
}

test_pcap() {
    local header='a1b23c4d 0002 0004 00000000 00000000 0000ffff 00000001'
    bytes "$header" 00000007 00000009 00000001 00000040 aa >pcap
    expect_equal "$(bytewright get pcap variant 'packets[0].'{fraction,len_on_wire} | xargs)" 'be_nanoseconds 9 64'
    run 0 bytewright set pcap 'packets+={"data": "0x6869"}' -o new
    expect_hex "$header" 00000007 00000009 00000001 00000040 aa 00000000 00000000 00000002 00000002 6869
}

test_files_that_only_start_alike_are_not_claimed() {
    local file
    echo 'BMW and Mercedes are makers of cars, and this line is long enough for a header.' >text
    printf 'RIFF\x0c\0\0\0WEBPVP8 \0\0\0\0' >webp
    { bytes 000002 0000000000 00000000 0100 0100 18 00 && head -c 3 /dev/zero; } >tga
    { bytes 0000 0100 0100 && head -c 64 /dev/zero; } >table
    for file in text webp tga table; do
        run 1 bytewright check $file
        expect_in "$err" 'no known format fits'
    done
}

test_the_page() { run_page docs/standard.md; }
