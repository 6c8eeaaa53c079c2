/* Fuzzes the JSON and YAML importers. An input is a text that names its format. */
#include "targets.h"

#include "text/document/events.h"
#include "text/scalar/quote.h"

#include <string.h>

static const bw_format *find_format(void *user, const char *id) {
    subject *self = user;
    for (size_t index = 0; index < FORMAT_COUNT; index++) {
        const subject known = subject_at(index);
        if (strcmp(known.format->id, id) == 0) {
            self->trace = known.trace;
            return self->format = known.format;
        }
    }
    return NULL;
}

/* The same tokens with white space that keeps changing, so that the importer cannot pass over any
 * of it unparsed. Empty unless the text is valid. */
static bw_bytes respaced(subject *self, bw_bytes json) {
    const bw_source source = {.syntax = BW_JSON, .text = {(const char *)json.data, json.size}};
    bw_fault fault = {0};
    bw_sink sink = {0};
    bw_parser *parser = bw_parser_open(&source, &fault);
    char closers[BW_MAX_TEXT_DEPTH];
    bool after_value = false;
    for (size_t depth = 0, count = 0; parser && bw_parser_next(parser); count++) {
        const bw_token token = parser->token;
        bw_sink_spaces(&sink, count % 7);
        bw_sink_text(&sink, after_value && token.event != BW_EVENT_END ? "," : "");
        if (token.event == BW_EVENT_KEY || token.event == BW_EVENT_STRING)
            bw_quote(&sink, token.text);
        else
            bw_sink_write(&sink, token.text.data, token.text.size);
        if (bw_event_opens(token.event)) {
            bw_sink_char(&sink, token.event == BW_EVENT_OBJECT ? '{' : '[');
            closers[depth++] = token.event == BW_EVENT_OBJECT ? '}' : ']';
        } else if (token.event == BW_EVENT_END && depth > 0) {
            bw_sink_char(&sink, closers[--depth]);
        }
        after_value = token.event != BW_EVENT_KEY && !bw_event_opens(token.event);
        bw_sink_text(&sink, token.event == BW_EVENT_KEY ? ":" : " ");
    }
    const bw_str text = bw_sink_contents(&sink);
    const bool valid = parser && bw_parser_close(parser) == BW_OK;
    const void *copy = bw_arena_copy(&self->arena, text.data, text.size);
    (void)bw_sink_close(&sink, NULL);
    return bw_bytes_from(copy, valid && copy ? text.size : 0);
}

static void require_same_when_respaced(bw_bytes json, bw_bytes expected) {
    subject self = {0};
    const bw_import_options options = {.syntax = BW_JSON, .find = find_format, .user = &self};
    bw_imported imported = {0};
    const bw_bytes text = respaced(&self, json);
    if (text.size == 0)
        broken("the importer took a text that its own reader refuses");
    require_ok(&self, "the text with other white space",
               import_text(&self, text, &options, &imported));
    if (imported.bytes.size != expected.size ||
        memcmp(imported.bytes.data, expected.data, expected.size) != 0)
        broken("other white space gives other bytes");
    subject_free(&self);
}

static bool run_import(bw_bytes input, bw_syntax syntax) {
    subject self = {0};
    const bw_import_options options = {.syntax = syntax, .find = find_format, .user = &self};
    bw_imported imported = {0};
    const bw_status status = import_text(&self, input, &options, &imported);
    if (status == BW_OK) {
        require_reads_back(&self, imported.root, imported.bytes);
        if (syntax == BW_JSON)
            require_same_when_respaced(input, imported.bytes);
        (void)check_file(&self, imported.bytes);
    } else {
        require_explained(&self.error, status);
    }
    subject_free(&self);
    return status == BW_OK;
}

static void seed_exports(input_sink *add, void *user, bw_syntax syntax) {
    for (size_t index = 0; index < FORMAT_COUNT; index++) {
        subject self = subject_at(index);
        add(user, export_text(&self, require_read(&self, "sample", sample_of(&self, 0)), syntax));
        subject_free(&self);
    }
}

static bool run_json(bw_bytes input) {
    return run_import(input, BW_JSON);
}

static void seed_json(input_sink *add, void *user) {
    seed_exports(add, user, BW_JSON);
}

static bool run_yaml(bw_bytes input) {
    return run_import(input, BW_YAML);
}

static void seed_yaml(input_sink *add, void *user) {
    seed_exports(add, user, BW_YAML);
}

const target json_target = {"json", run_json, seed_json};
const target yaml_target = {"yaml", run_yaml, seed_yaml};
