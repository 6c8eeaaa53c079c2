/* Finds a schema's id and base without loading it, so that a folder of many costs little. */
#include "compile/scratch.h"
#include "folders.h"
#include "os.h"

#include <errno.h>
#include <string.h>
#include <yaml.h>

enum { PIECE = 256, DEEPEST = 256 };

/* libyaml decodes all that it is given, and the id is mostly in the second line. */
static int read_piece(void *stream, unsigned char *buffer, size_t room, size_t *size) {
    *size = fread(buffer, 1, room < PIECE ? room : PIECE, stream);
    return !ferror(stream);
}

static bool next_event(yaml_parser_t *parser, yaml_event_t *event) {
    yaml_event_delete(event);
    if (!yaml_parser_parse(parser, event) && parser->error <= YAML_MEMORY_ERROR)
        scratch_give_up();
    return event->type != YAML_NO_EVENT && event->type != YAML_STREAM_END_EVENT;
}

static const char *text_of(const yaml_event_t *event) {
    return event->type == YAML_SCALAR_EVENT ? (const char *)event->data.scalar.value : "";
}

static void skip_node(yaml_parser_t *parser, yaml_event_t *event) {
    int open = 0;
    do {
        const yaml_event_type_t type = event->type;
        open += (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) -
                (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
    } while (open > 0 && open < DEEPEST && next_event(parser, event));
}

static void read_map(bw_arena *memory, yaml_parser_t *parser, schema_heading *found, bool whole,
                     bool in_meta) {
    yaml_event_t event = {0};
    while ((whole || !found->id) && next_event(parser, &event) && event.type == YAML_SCALAR_EVENT) {
        const bool wanted = strcmp(text_of(&event), in_meta ? "id" : "extends") == 0;
        const bool meta = !in_meta && strcmp(text_of(&event), "meta") == 0;
        if (!next_event(parser, &event))
            break;
        if (wanted && *text_of(&event))
            *(in_meta ? &found->id : &found->base) = scratch_format(memory, "%s", text_of(&event));
        else if (meta && event.type == YAML_MAPPING_START_EVENT)
            read_map(memory, parser, found, whole, true);
        else
            skip_node(parser, &event);
    }
    yaml_event_delete(&event);
}

schema_heading heading_of(bw_arena *memory, const char *path, bool whole) {
    schema_heading found = {0};
    FILE *stream = NULL;
    yaml_parser_t parser;
    const int cause = os_open(path, &stream);
    if (cause == ENOMEM || (!cause && !yaml_parser_initialize(&parser)))
        scratch_give_up();
    if (cause)
        return found;
    yaml_parser_set_input(&parser, read_piece, stream);
    yaml_event_t event = {0};
    while (next_event(&parser, &event) && event.type < YAML_ALIAS_EVENT) {
    }
    if (event.type == YAML_MAPPING_START_EVENT)
        read_map(memory, &parser, &found, whole, false);
    yaml_event_delete(&event);
    yaml_parser_delete(&parser);
    fclose(stream);
    return found;
}
