/* Finds `_format` and `_text`, which are needed before anything can be built but may come last. */
#include "../scalar/parse_number.h"
#include "../shared/lookup.h"
#include "events.h"

#include <bytewright/show.h>

typedef enum key { KEY_OTHER, KEY_FORMAT, KEY_TEXT, KEY_VERSION, KEY_ENCODING, KEY_SEAL } key;

typedef struct scanner {
    bw_listener listener;
    bw_preamble *preamble;
    bw_fault *fault;
    size_t depth;
    key key; /* of the value that comes next */
    bool in_text, has_text, has_version, failed;
} scanner;

static bool refuse(scanner *self, const char *path, bw_str given, const char *reason) {
    self->failed = true;
    self->fault->mark = bw_listener_mark(&self->listener);
    (void)bw_error_set(&self->fault->error, BW_ERROR_TEXT, "%s%s%s%s", given.size ? "`" : "",
                       bw_excerpt_of(given).text, given.size ? "` " : "", reason);
    bw_error_in_field(&self->fault->error, path);
    return false;
}

static bool take_key(scanner *self, bw_str name) {
    if (!self->in_text) {
        if (self->depth == 1 && bw_name_is(name, BW_FORMAT_KEY) && !*self->preamble->format)
            self->key = KEY_FORMAT;
        else if (self->depth == 1 && bw_name_is(name, BW_TEXT_KEY) && !self->has_text)
            self->key = KEY_TEXT;
        return true;
    }
    if (bw_name_is(name, "version") && !self->has_version)
        self->key = KEY_VERSION;
    else if (bw_name_is(name, "encoding") && !*self->preamble->encoding)
        self->key = KEY_ENCODING;
    else if (bw_name_is(name, "seal") && !*self->preamble->seal.text)
        self->key = KEY_SEAL;
    else
        return refuse(self, BW_TEXT_KEY, name,
                      "is not one of `version`, `encoding` and `seal`, once each");
    return true;
}

static bool take_name(scanner *self, const char *path, bw_event event, bw_str text, char *name,
                      size_t room) {
    if ((event != BW_EVENT_STRING && event != BW_EVENT_PLAIN) || text.size == 0 ||
        text.size >= room || memchr(text.data, '\0', text.size))
        return refuse(self, path, text, "is not a name");
    memcpy(name, text.data, text.size);
    return true;
}

static bool take_version(scanner *self, bw_str text) {
    bool negative;
    uint64_t version;
    self->has_version = true;
    if (bw_parse_integer(text, &negative, &version) == BW_PARSED && !negative &&
        version == BW_TEXT_VERSION)
        return true;
    return refuse(self, BW_TEXT_KEY ".version", text,
                  "is not a version of the text form that bytewright " BW_VERSION " reads");
}

static bool take_value(scanner *self, bw_event event, bw_str text) {
    bw_preamble *preamble = self->preamble;
    switch (self->key) {
    case KEY_FORMAT:
        preamble->format_mark = bw_listener_mark(&self->listener);
        return take_name(self, BW_FORMAT_KEY, event, text, preamble->format,
                         sizeof preamble->format);
    case KEY_ENCODING:
        preamble->encoding_mark = bw_listener_mark(&self->listener);
        return take_name(self, BW_TEXT_KEY ".encoding", event, text, preamble->encoding,
                         sizeof preamble->encoding);
    case KEY_SEAL:
        return take_name(self, BW_TEXT_KEY ".seal", event, text, preamble->seal.text,
                         sizeof preamble->seal.text);
    case KEY_VERSION: return take_version(self, text);
    default:
        self->in_text = self->has_text = true;
        return event == BW_EVENT_OBJECT ||
               refuse(self, BW_TEXT_KEY, text, "is not an object such as {\"version\": 1}");
    }
}

static bool take(bw_listener *listener, bw_event event, bw_str text) {
    scanner *self = (scanner *)listener;
    if (event == BW_EVENT_KEY)
        return (self->depth > 1 && !self->in_text) || take_key(self, text);
    if (self->depth == 0 && event != BW_EVENT_OBJECT)
        return refuse(self, "", (bw_str){0},
                      "the text has to be an object, with a key for a field");
    if (self->key != KEY_OTHER && !take_value(self, event, text))
        return false;
    self->key = KEY_OTHER;
    self->depth += bw_event_opens(event);
    if (event == BW_EVENT_END) {
        self->depth--;
        self->in_text = false;
    }
    return self->in_text || !self->has_text || !*self->preamble->format;
}

bw_status bw_source_preamble(const bw_source *source, bw_preamble *preamble, bw_fault *fault) {
    *preamble = (bw_preamble){0};
    scanner self = {
        .listener = {take, take, take, NULL, NULL}, .preamble = preamble, .fault = fault};
    const bw_status status = bw_source_parse(source, &self.listener, fault);
    return status != BW_ABSENT ? status : self.failed ? BW_ERROR_TEXT : BW_OK;
}
