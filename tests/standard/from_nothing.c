/* Builds a small file of each standard format from its defaults, and saves it under its id. */
#include "bmp.h"
#include "doom_wad.h"
#include "gettext_mo.h"
#include "gzip.h"
#include "ico.h"
#include "midi.h"
#include "pcap.h"
#include "png.h"
#include "tar.h"
#include "wav.h"
#include "zip.h"

#include <stdio.h>
#include <stdlib.h>

#define BYTES(literal) ((bw_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static bw_arena arena;
static bw_error error;
static bw_bytes out;

static void save(const char *name, bw_status status) {
    FILE *file = status == BW_OK ? fopen(name, "wb") : NULL;
    if (!file || fwrite(out.data, 1, out.size, file) != out.size || fclose(file) != 0) {
        (void)fprintf(stderr, "%s: %s: %s\n", name, error.path, error.message);
        exit(1);
    }
}

static void build_zip(void) {
    zip file;
    zip_init(&file);
    zip_entry *entry = zip_entry_list_push(&file.entries, &arena);
    entry->name = bw_str_from("a");
    zip_file_set_body_deflated(&entry->file, &arena)->data = BYTES("hi");
    save("zip", zip_write(&file, &out, &arena, &error));
}

static void build_gzip(void) {
    gzip file;
    gzip_init(&file);
    gzip_member *member = gzip_member_list_push(&file.members, &arena);
    member->data = BYTES("hi");
    save("gzip", gzip_write(&file, &out, &arena, &error));
}

static void build_tar(void) {
    tar file;
    tar_init(&file);
    tar_entry *entry = tar_entry_list_push(&file.entries, &arena);
    entry->name = bw_str_from("a");
    entry->data = BYTES("hi");
    save("tar", tar_write(&file, &out, &arena, &error));
}

/* One red pixel, which the icon then holds. */
static void build_png_and_ico(void) {
    png image;
    png_init(&image);
    png_chunk *chunk = png_chunk_list_push(&image.chunks, &arena);
    chunk->type = PNG_CHUNK_TYPE_IDAT;
    *png_chunk_set_body_raw(chunk, &arena) =
        BYTES("\x78\x9c\x63\xf8\xcf\xc0\x00\x00\x03\x01\x01\x00");
    save("png", png_write(&image, &out, &arena, &error));

    ico icon;
    ico_init(&icon);
    ico_image *entry = ico_image_list_push(&icon.images, &arena);
    entry->data = out;
    save("ico", ico_write(&icon, &out, &arena, &error));
}

static void build_bmp(void) {
    bmp file;
    bmp_init(&file);
    bw_bytes row = BYTES("\0\0\xff\0");
    file.width = 1;
    file.rows.items = &row;
    file.rows.count = 1;
    save("bmp", bmp_write(&file, &out, &arena, &error));
}

static void build_wav(void) {
    wav file;
    wav_init(&file);
    wav_chunk *chunk = wav_chunk_list_push(&file.chunks, &arena);
    (void)wav_chunk_set_body_layout(chunk, &arena);
    chunk = wav_chunk_list_push(&file.chunks, &arena);
    chunk->id = bw_str_from("data");
    *wav_chunk_set_body_raw(chunk, &arena) = BYTES("hi");
    save("wav", wav_write(&file, &out, &arena, &error));
}

static void build_midi(void) {
    midi file;
    midi_init(&file);
    midi_track *track = midi_track_list_push(&file.tracks, &arena);
    midi_event *event = midi_event_list_push(&track->events, &arena);
    midi_event_set_body_note(event, &arena)->key = 60;
    event->status = 0x90;
    event = midi_event_list_push(&track->events, &arena);
    event->delta = 200;
    event->status = 0xff;
    midi_event_set_body_meta(event, &arena)->type = MIDI_META_TYPE_END_OF_TRACK;
    save("midi", midi_write(&file, &out, &arena, &error));
}

static void build_gettext_mo(void) {
    gettext_mo file;
    gettext_mo_init(&file);
    gettext_mo_catalogue_message *message =
        gettext_mo_catalogue_message_list_push(&file.messages, &arena);
    message->original.text = bw_str_from("a");
    message->translation.text = bw_str_from("hi");
    save("gettext_mo", gettext_mo_write(&file, &out, &arena, &error));
}

static void build_doom_wad(void) {
    doom_wad file;
    doom_wad_init(&file);
    doom_wad_lump *lump = doom_wad_lump_list_push(&file.lumps, &arena);
    lump->name = bw_str_from("A");
    lump->data = BYTES("hi");
    save("doom_wad", doom_wad_write(&file, &out, &arena, &error));
}

static void build_pcap(void) {
    pcap file;
    pcap_init(&file);
    pcap_packet_list_push(&file.packets, &arena)->data = BYTES("hi");
    save("pcap", pcap_write(&file, &out, &arena, &error));
}

int main(void) {
    build_zip();
    build_gzip();
    build_tar();
    build_png_and_ico();
    build_bmp();
    build_wav();
    build_midi();
    build_gettext_mo();
    build_doom_wad();
    build_pcap();
    bw_arena_free(&arena);
}
