/* time_text JOB FORMAT FILE: times JSON export and import, and libyaml on its own. */
#include "monster_ref.h"
#include "oni_objc.h"
#include "stopwatch.h"

#include <bytewright/text.h>

#include <string.h>
#include <yaml.h>

/* What it takes to emit a YAML event again. */
typedef struct note {
    yaml_event_type_t type;
    int style, size;
    yaml_char_t *text;
} note;

BW_LIST(note_list, note);

typedef struct bench {
    const bw_format *format;
    const char *path;
    FILE *input, *nowhere;
    void *tree;
    note_list notes;
    bw_text text;
    bw_arena arena;
    bw_text_error error;
} bench;

static bool read_tree(void *state) {
    bench *self = state;
    const bw_bytes input = stopwatch_load(self->path);
    return self->format->read(&self->tree, input.data, input.size, &self->arena,
                              &self->error.cause) == BW_OK;
}

static bool export_json(void *state) {
    bench *self = state;
    return bw_export(&self->text, self->format, self->tree, BW_JSON, self->nowhere, &self->arena,
                     &self->error.cause) == BW_OK;
}

static bool import_json(void *state) {
    bench *self = state;
    const bw_import_options options = {.syntax = BW_JSON, .format = self->format};
    bw_imported imported;
    rewind(self->input);
    bw_arena_reset(&self->arena);
    return bw_import(&self->text, self->input, &options, &imported, &self->arena, &self->error) ==
           BW_OK;
}

static bool take_note(bench *self, const yaml_event_t *event) {
    note *item = note_list_push(&self->notes, &self->arena);
    if (!item)
        return false;
    item->type = event->type;
    if (event->type == YAML_MAPPING_START_EVENT)
        item->style = (int)event->data.mapping_start.style;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        item->style = (int)event->data.sequence_start.style;
    if (event->type != YAML_SCALAR_EVENT)
        return true;
    item->style = (int)event->data.scalar.style;
    item->size = (int)event->data.scalar.length;
    item->text = bw_arena_copy(&self->arena, event->data.scalar.value, event->data.scalar.length);
    return item->text != NULL;
}

static bool scan_yaml(bench *self, bool taking_notes) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    rewind(self->input);
    yaml_parser_set_input_file(&parser, self->input);
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        good = yaml_parser_parse(&parser, &event) && (!taking_notes || take_note(self, &event));
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return good;
}

static bool parse_yaml(void *state) {
    return scan_yaml(state, false);
}

static bool note_yaml(void *state) {
    return scan_yaml(state, true);
}

static int event_of(yaml_event_t *event, const note *item) {
    switch (item->type) {
    case YAML_STREAM_START_EVENT:
        return yaml_stream_start_event_initialize(event, YAML_UTF8_ENCODING);
    case YAML_DOCUMENT_START_EVENT:
        return yaml_document_start_event_initialize(event, NULL, NULL, NULL, 1);
    case YAML_MAPPING_START_EVENT:
        return yaml_mapping_start_event_initialize(event, NULL, NULL, 1,
                                                   (yaml_mapping_style_t)item->style);
    case YAML_SEQUENCE_START_EVENT:
        return yaml_sequence_start_event_initialize(event, NULL, NULL, 1,
                                                    (yaml_sequence_style_t)item->style);
    case YAML_SCALAR_EVENT:
        return yaml_scalar_event_initialize(event, NULL, NULL, item->text, item->size, 1, 1,
                                            (yaml_scalar_style_t)item->style);
    case YAML_SEQUENCE_END_EVENT: return yaml_sequence_end_event_initialize(event);
    case YAML_MAPPING_END_EVENT: return yaml_mapping_end_event_initialize(event);
    case YAML_DOCUMENT_END_EVENT: return yaml_document_end_event_initialize(event, 1);
    case YAML_STREAM_END_EVENT: return yaml_stream_end_event_initialize(event);
    default: return 0;
    }
}

static bool emit_yaml(void *state) {
    bench *self = state;
    yaml_emitter_t emitter;
    if (!yaml_emitter_initialize(&emitter))
        return false;
    yaml_emitter_set_output_file(&emitter, self->nowhere);
    yaml_emitter_set_unicode(&emitter, 1);
    bool good = true;
    for (size_t i = 0; good && i < self->notes.count; i++) {
        yaml_event_t event;
        good = event_of(&event, &self->notes.items[i]) && yaml_emitter_emit(&emitter, &event);
    }
    yaml_emitter_delete(&emitter);
    return good;
}

static const stopwatch_job jobs[] = {{"export", read_tree, export_json, 1},
                                     {"import", NULL, import_json, 1},
                                     {"libyaml-parse", NULL, parse_yaml, 1},
                                     {"libyaml-emit", note_yaml, emit_yaml, 1},
                                     {0}};

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    self.format = strcmp(arguments[2], "oni_objc") == 0 ? &oni_objc_format : &monster_ref_format;
    self.path = arguments[3];
    self.input = stopwatch_open(self.path, "rb");
    self.nowhere = stopwatch_open("/dev/null", "wb");
    return stopwatch_run(job, &self, &self.error.cause);
}
