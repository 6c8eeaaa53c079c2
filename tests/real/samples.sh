# Makes files of each standard format with the programs that people use, in the current folder.

python() { /usr/bin/python3 "$@"; }

make_texts() {
    LONG_NAME=$(printf 'long%.0s' {1..30}).txt
    echo hello >a.txt && seq 300 >b.txt && echo far >"$LONG_NAME"
    mkdir -p folder && : >folder/empty
}

make_zip() {
    make_texts
    zip -qr default.zip a.txt b.txt folder
    zip -q - a.txt b.txt | cat >streamed.zip
    zip -q -fz zip64.zip a.txt b.txt
    zip -q comment.zip a.txt b.txt && echo 'a note' | zip -qz comment.zip
    jar -J-XX:TieredStopAtLevel=1 cf java.zip a.txt b.txt
    local script='
import sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w", int(sys.argv[1])) as archive:
    for name in "a.txt", "b.txt":
        with archive.open(name, "w", force_zip64=len(sys.argv) > 2) as file:
            file.write(open(name, "rb").read())'
    python -c "$script" 8 >python.zip
    python -c "$script" 0 | cat >python_streamed.zip
    python -c "$script" 8 zip64 | cat >python_zip64.zip
}

make_gzip() {
    make_texts
    gzip -c b.txt >named.gz
    gzip -n9 <b.txt >bare.gz
    cat named.gz bare.gz >joined.gz
    python -c 'import gzip; gzip.open("python.gz", "w").write(b"hello")'
}

make_tar() {
    make_texts
    ln -sf "$LONG_NAME" link
    tar --format=ustar -cf ustar.tar a.txt b.txt folder
    tar --format=gnu -cf gnu.tar a.txt "$LONG_NAME" b.txt link folder
    tar --format=pax -cf pax.tar a.txt "$LONG_NAME" b.txt link folder
    python -m tarfile -c python.tar a.txt "$LONG_NAME" b.txt link folder
}

make_png() {
    convert rose: -set comment hello png24:rgb.png
    convert rose: -colors 16 -interlace png -set comment hello png8:indexed.png
    convert -size 200x200 -seed 1 plasma: -set comment hello png48:many_chunks.png
}

make_bmp() {
    local rose='rose: -resize 32x24!'
    convert $rose bmp:v5.bmp
    convert $rose bmp3:v3.bmp
    convert $rose bmp2:core.bmp
    convert $rose -alpha on bmp:alpha.bmp
    convert $rose -colors 16 -compress none bmp3:indexed.bmp
    convert $rose -profile /usr/share/color/icc/sRGB.icc bmp:profile.bmp
    ffmpeg -v error -i v3.bmp -pix_fmt rgb565le masks.bmp
}

make_ico() {
    convert rose: -define icon:auto-resize=32,16 magick.ico
    convert rose: -resize '32x32!' png32:32.png && convert rose: -resize '16x16!' png32:16.png
    icotool -c -o icotool.ico 32.png 16.png
    convert rose: -resize '48x48!' png32:48.png
}

make_wav() {
    local tone='synth 0.2 sine 440 vol 0.5'
    sox -r 8000 -n -c 1 -b 16 sox.wav $tone
    sox -r 8000 -n -c 2 -b 24 extensible.wav $tone
    sox -r 8000 -n -c 1 -e float -b 32 float.wav $tone
    sox -V1 -r 8000 -n -c 1 -b 16 -t wav - $tone | cat >sox_piped.wav
    ffmpeg -v error -i sox.wav -metadata title=hello ffmpeg.wav
    ffmpeg -v error -i sox.wav -f wav - | cat >ffmpeg_piped.wav
    python -c 'import wave; w = wave.open("odd.wav", "w"); w.setparams((1, 1, 8000, 0, "NONE", ""))
w.writeframes(b"abc")'
}

make_gettext_mo() {
    cat >pets.po <<'END'
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
msgid "cat"
msgstr "Katze"
msgid "dog"
msgstr "Hund"
msgid "mouse"
msgid_plural "mice"
msgstr[0] "Maus"
msgstr[1] "Mäuse"
END
    msgfmt pets.po -o little.mo
    msgfmt pets.po --endianness=big -o big.mo
    msgfmt pets.po --no-hash --alignment=4 -o unhashed.mo
    printf '#, c-format\nmsgid "%%<PRIu64> bees"\nmsgstr "%%<PRIu64> Bienen"\n' | cat pets.po - |
        msgfmt - -o macros.gmo
}

make_midi() {
    printf '%s\n' 0,0,Header,1,1,96 1,0,Start_track '1,0,Title_t,"hello"' 1,0,Note_on_c,2,60,90 \
        1,96,Note_on_c,2,64,90 1,200,Note_on_c,2,67,90 1,200,Program_c,2,5 1,200,Pitch_bend_c,2,9000 \
        1,200,System_exclusive,2,1,247 1,20000,End_track 0,0,End_of_file >song.csv
    csvmidi song.csv running.mid
    csvmidi -x song.csv plain.mid
}

make_pcap() {
    printf '0 68 65 6c 6c 6f\n0 62 79 65\n' >packets.txt
    text2pcap -q -F pcap packets.txt -l 147 micro.pcap >/dev/null 2>&1
    editcap -F nsecpcap micro.pcap nano.pcap
    local name
    for name in micro nano; do
        python - $name.pcap >big_$name.pcap <<'END'
import struct, sys
data = open(sys.argv[1], "rb").read()
out, at = struct.pack(">IHH4I", *struct.unpack_from("<IHH4I", data)), 24
while at < len(data):
    head = struct.unpack_from("<4I", data, at)
    out += struct.pack(">4I", *head) + data[at + 16:at + 16 + head[2]]
    at += 16 + head[2]
sys.stdout.buffer.write(out)
END
    done
}
