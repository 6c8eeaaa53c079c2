# --from-c on templates and C++: each schema has to read the values of bytes made by hand.

# convert FILE [OPTION...] <SOURCE
convert() {
    cat >"$1"
    run 0 bytewright-gen --from-c "$@"
    echo "$out" >made.ksy
}

# reads HEX 'VALUES' PATH...
reads() {
    bytes $1 >input
    run 0 bytewright get --schema made.ksy input "${@:3}"
    expect_equal "$(tr '\n' ' ' <<<"$out")" "$2 "
}

# refused 'LINE:' WORDS [OPTION...] <SOURCE
refused() {
    cat >bad.bt
    run 1 bytewright-gen --from-c bad.bt "${@:3}"
    expect_in "$err" "bad.bt:$1" "$2"
    expect_equal "$out" ''
}

test_a_whole_template() {
    convert pets.bt <<'END'
BigEndian();
enum <ushort> Kind { CAT = 1, DOG, FISH = 10h };
typedef struct {
    char magic[2] <bgcolor=cRed>;
    ushort version <format=hex, name="Version", comment="Of the editor">;
    ubyte count;
} Header <read=Str("%d", this.count)>;
string Show(Header &h) { local string s; SPrintf(s, "%d;}", h.count); return s; }
struct Pet(int extra) {
    Kind kind;
    string name;
    if (header.version > 1) { short age; } else { byte age; }
    switch (kind) {
    case CAT:
    case DOG: ubyte legs; break;
    default: ubyte fins[age];
    }
    ubyte spare[extra];
};
Header header;
if (header.magic != "PT") { Warning("not pets"); return -1; }
local int i;
for (i = 0; i < header.count; i++)
    Pet pets(i);
while (!FEof()) { ubyte a; ushort b; }
END
    reads '5054 0002 02  0002 5200 fffe 04  0010 4e00 0002 0708 09  01 0203' \
        '2 "dog" "R" -2 4 "fish" "0x0708" "0x09" 515' header.version 'pets[0].'{kind,name,age,legs} \
        'pets[1].'{kind,fins,spare} 'items[0].b'
    reads '5054 0001 01  0010 00 01 07' '1 "0x07"' 'pets[0].age_2' 'pets[0].fins'
    expect_in "$(<made.ksy)" 'doc: Version Of the editor' 'kind == kind::cat' 'id: pets'
}

test_seeks_become_instances_and_skips_become_bytes() {
    convert seeks.bt --root File <<'END'
int Round(int value, int to) { return (value + to - 1) / to * to; }
void Pad(int to) { FSeek(Round(FTell(), to)); }
struct Entry {
    local int64 start = FTell();
    ubyte offset;
    local int64 back = FTell();
    FSeek(start + offset);
    ushort first, second;
    FSeek(back);
    ubyte after;
};
struct File {
    ubyte tag;
    FSkip(1);
    Entry entry;
    ubyte one;
    Pad(4);
    ubyte two;
    while (FTell() % 2 != 0) FSkip(1);
    ubyte rest[FileSize() - FTell() - sizeof(ushort)];
    ushort last;
};
END
    reads '09 ff 08 07  01 000000  02 00 3412 7856 0500' '4660 22136 7 1 2 "0x34127856" 5' \
        entry.{first,second,after} one two rest last
}

test_bit_fields_in_each_order() {
    local members='struct S { ushort a : 4; ushort : 2; ushort b : 7; ubyte c : 1; ubyte d; };'
    convert low.bt --root S <<<"$members"
    reads '4501 01 09' '5 5 true 9' a b c d
    convert high.bt --root S <<<"BigEndian(); $members"
    reads '5028 80 09' '5 5 true 9' a b c d
    convert mixed.bt --root S <<<"BitfieldLeftToRight(); $members"
    reads '2850 80 09' '5 5 true 9' a b c d
    convert tight.bt --root S <<<"BitfieldDisablePadding(); $members"
    reads '4521 09' '5 5 true 9' a b c d
}

test_bit_fields_of_c_lie_where_the_compiler_puts_them() {
    echo 'struct S { unsigned char k; unsigned short a : 3, b : 9; unsigned c : 20, d : 20; };' >s.h
    run 1 bytewright-gen --from-c s.h --root S --align
    expect_in "$err" --bit-order
    convert copy.h --root S --align --bit-order lsb <s.h
    printf '#include <stdio.h>\n#include "s.h"\nint main(void) { static struct S s = {1, 5, 300, 70000, 9};
        return fwrite(&s, sizeof s, 1, stdout) != 1; }' >write.c
    "$CC" -mms-bitfields write.c -o write 2>/dev/null || return 0
    reads "$(./write | od -An -v -tx1)" '1 5 300 70000 9' k a b c d
}

test_cxx_and_macros() {
    mkdir include
    echo 'using Id = std::uint16_t;' >include/ids.h
    cat >source <<'END'
#include "ids.h"
#define FIELD(type, name) type name##_value;
namespace game {
struct Base { Id id; static constexpr int Slots = 2; };
struct PACKED Item final : public Base {
    enum class Kind : uint8_t { Sword, Axe } kind;
#if defined(SERVER) && SERVER > 1
    uint8_t secret;
#endif
    FIELD(__be16, big)
    std::array<uint8_t, Slots> slots;
    union { uint16_t word; uint8_t low; } either;
    uint8_t pad[sizeof(Base) - 1];
    bool operator==(const Item &other) const { return id == other.id; }
    int16_t tail[];
};
}
END
    convert item.hpp --root Item -I include <source
    expect_in "$out" 'macro SERVER is taken to be undefined' 'macro PACKED'
    reads '0700 01 0102 0304 0506 00 ffff 0200' '7 "axe" 258 "0x0304" 1541 5 [-1, 2]' \
        id kind big_value slots either.word either.low tail
    convert item.hpp --root Item -I include -D SERVER=2 --endian be <source
    reads '0007 01 63 0102 0304 0506 00' '7 99 1286 []' id secret either.word tail

    run 1 bytewright-gen --from-c item.hpp --root Item
    expect_in "$err" 'the size of `Id` is not known' 'folder of `ids.h` with -I'
    run 1 bytewright-gen --from-c item.hpp --root Item -I include --align
    expect_in "$err" 'the macro `PACKED` may change the layout; define it with -D'
    run 0 bytewright-gen --from-c item.hpp --root Item -I include --align -D PACKED=
}

test_a_struct_that_stands_wholly_under_a_condition_is_found() {
    convert whole.h --root S <<<$'#ifdef _WIN32\nstruct T { short a; };\n#endif\n#if PART(X)\nstruct S { T t; };\n#endif'
    reads 0500 5 t.a
    printf 'struct S {\nint a;\n#if PART(X)\nint b;\n#endif\n};' >divided.h
    run 1 bytewright-gen --from-c divided.h --root S
    expect_in "$err" 'divided.h:4:1: error: this depends on the `#if` on line 3'
    convert copy.h --root S -D 'PART(x)=1' <divided.h
    reads '01000000 02000000' 2 b
}

test_a_count_from_another_struct() {
    for count in count Head.count head.count; do
        convert post.txt --root File <<END
struct Head { BYTE count, width; };
struct Row { BYTE cells[width]; };
struct File { Head head; Row rows[$count]; BYTE end; };
END
        reads '02 01 0a 0b 09' '"0x0b" 9' 'rows[1].cells' end
    done
}

test_a_program_is_refused_at_its_line() {
    refused 2: 'this loop is a program' <<<$'ubyte a;\ndo { ubyte b; } while (b);'
    refused 2: '`ReadUInt` looks at bytes' <<<$'ubyte a;\nif (ReadUInt() > 0) ubyte b;'
    refused 3: 'which this loop works out' <<<$'local int i, n = 0;\nubyte a[4];\nfor (i = 0; i < 4; i++) n += a[i];\nubyte b[n];'
    refused 2: '`Take` moves in the file' <<<$'int Take() { ubyte b; return b; }\nlocal int n = Take();\nubyte c;'
    refused 3: 'which this call may change' <<<$'void Set(int &n) { n = 2; }\nlocal int n = 1;\nSet(n);\nubyte c[n];'
    refused 2: 'changes as the program runs' <<<$'local int n = 1; struct A { ubyte a; n = a; } a;\nubyte c[n];'
    refused 2: 'depends on its branch' <<<$'ubyte a;\nif (a) FSeek(9);\nubyte b;'
    refused 2: 'ends after a seek' <<<$'struct A { ubyte a; FSeek(a); ubyte b; };\nA many[2];'
    refused 1: 'nothing can follow it' <<<$'ushort all[];\nubyte b;'
    refused 2: 'both byte orders' <<<$'struct A { ushort a; };\nA one; BigEndian(); A two;'
    refused 2: 'was not found' <<<$'#include "tools.bt"\nubyte a; Jump(a); ubyte b;'
}

test_a_byte_order_that_the_file_chooses_has_to_be_given() {
    local source=$'ubyte big;\nif (big) BigEndian();\nushort n;'
    refused 2: --endian <<<"$source"
    convert either.bt --endian be <<<"$source"
    reads '01 0102' 258 n
}

test_the_page() {
    run_page docs/from-c.md
}
