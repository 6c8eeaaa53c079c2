/* Finds `_format` and `_text`, which are needed before anything can be built but may come last. */
#include "../common/lookup.h"
#include "../scalar/parse_number.h"
#include "events.h"

#include <bytewright/show.h>

#include <stdlib.h>

/* About the present token. */
static bool refuse(bw_parser *parser, const char *path, const char *reason) {
    const bw_str given = parser->token.text;
    (void)bw_parser_refuse(parser, BW_ERROR_TEXT, "%s%s%s%s", given.size ? "`" : "",
                           bw_excerpt_of(given).text, given.size ? "` " : "", reason);
    bw_error_in_field(&parser->fault->error, path);
    return false;
}

static bool take_name(bw_parser *parser, const char *path, char *name, size_t room) {
    if (!bw_parser_next(parser))
        return false;
    const bw_token *token = &parser->token;
    if ((token->event != BW_EVENT_STRING && token->event != BW_EVENT_PLAIN) ||
        token->text.size == 0 || token->text.size >= room ||
        memchr(token->text.data, '\0', token->text.size))
        return refuse(parser, path, "is not a name");
    memcpy(name, token->text.data, token->text.size);
    return true;
}

static bool take_version(bw_parser *parser) {
    bool negative;
    uint64_t version;
    if (!bw_parser_next(parser))
        return false;
    if (bw_parse_integer(parser->token.text, &negative, &version) == BW_PARSED && !negative &&
        version == BW_TEXT_VERSION)
        return true;
    return refuse(parser, BW_TEXT_KEY ".version",
                  "is not a version of the text form that bytewright " BW_VERSION " reads");
}

static bool take_relations(bw_parser *parser, bw_preamble *preamble) {
    if (!bw_parser_next(parser))
        return false;
    const bw_str text = parser->token.text;
    if (parser->token.event != BW_EVENT_STRING && parser->token.event != BW_EVENT_PLAIN)
        return refuse(parser, BW_TEXT_KEY ".relations", "is not a string");
    preamble->relations = calloc(text.size + 1, 1);
    if (!preamble->relations)
        return bw_parser_out_of_memory(parser);
    if (text.size > 0)
        memcpy(preamble->relations, text.data, text.size);
    return true;
}

static bool take_about(bw_parser *parser, bw_preamble *preamble) {
    if (!bw_parser_next(parser))
        return false;
    if (parser->token.event != BW_EVENT_OBJECT)
        return refuse(parser, BW_TEXT_KEY, "is not an object such as {\"version\": 1}");
    bool good = true, has_version = false;
    while (good && bw_parser_next(parser) && parser->token.event == BW_EVENT_KEY) {
        const bw_str name = parser->token.text;
        if (bw_name_is(name, "version") && !has_version) {
            good = has_version = take_version(parser);
        } else if (bw_name_is(name, "encoding") && !*preamble->encoding) {
            good = take_name(parser, BW_TEXT_KEY ".encoding", preamble->encoding,
                             sizeof preamble->encoding);
            preamble->encoding_mark = parser->token.mark;
        } else if (bw_name_is(name, "seal") && !*preamble->seal.text) {
            good = take_name(parser, BW_TEXT_KEY ".seal", preamble->seal.text,
                             sizeof preamble->seal.text);
        } else if (bw_name_is(name, "relations") && !preamble->relations) {
            good = take_relations(parser, preamble);
        } else {
            good = refuse(parser, BW_TEXT_KEY,
                          "is not one of `version`, `encoding`, `seal` and `relations`, once each");
        }
    }
    return parser->status == BW_OK;
}

static void scan_root(bw_parser *parser, bw_preamble *preamble) {
    bool good = true, has_text = false;
    while (good && !(has_text && *preamble->format) && bw_parser_next(parser) &&
           parser->token.event == BW_EVENT_KEY) {
        if (bw_name_is(parser->token.text, BW_FORMAT_KEY) && !*preamble->format) {
            good = take_name(parser, BW_FORMAT_KEY, preamble->format, sizeof preamble->format);
            preamble->format_mark = parser->token.mark;
        } else if (bw_name_is(parser->token.text, BW_TEXT_KEY) && !has_text) {
            good = has_text = take_about(parser, preamble);
        } else {
            good = bw_parser_next(parser) && bw_parser_skip(parser);
        }
    }
}

bw_status bw_source_preamble(const bw_source *source, bw_preamble *preamble, bw_fault *fault) {
    *preamble = (bw_preamble){0};
    bw_parser *parser = bw_parser_open(source, fault);
    if (!parser)
        return fault->error.status;
    if (bw_parser_next(parser) && parser->token.event == BW_EVENT_OBJECT)
        scan_root(parser, preamble);
    else if (parser->status == BW_OK)
        (void)bw_parser_refuse(parser, BW_ERROR_TEXT,
                               "the text has to be an object, with a key for a field");
    return bw_parser_close(parser);
}
