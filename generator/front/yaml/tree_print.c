/* Prints a tree through libyaml's emitter, in the styles that it was written in. */
#include "front/yaml/located_tree.h"
#include "support/buffer.h"

#include <yaml.h>

typedef struct tree_printer {
    yaml_emitter_t emitter;
    yaml_event_t event;
    buffer out;
} tree_printer;

static int collect(void *target, unsigned char *text,
                   size_t size) { /* NOLINT: libyaml's signature */
    buffer_append(target, (const char *)text, size);
    return 1;
}

/* The tree came from valid YAML, so only memory can run out. */
static void emit(tree_printer *self, int initialized) {
    if (!initialized || !yaml_emitter_emit(&self->emitter, &self->event))
        self->out.memory->exhausted(self->out.memory);
}

static void print_scalar(tree_printer *self, const node *scalar) {
    const yaml_scalar_style_t style = scalar->style == STYLE_BLOCK ? YAML_LITERAL_SCALAR_STYLE
                                      : scalar->style == STYLE_QUOTED
                                          ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                          : YAML_PLAIN_SCALAR_STYLE;
    const bool empty = scalar->kind == NODE_NULL && !scalar->size;
    emit(self, yaml_scalar_event_initialize(&self->event, NULL, NULL,
                                            (yaml_char_t *)(empty ? "null" : scalar->text),
                                            empty ? 4 : (int)scalar->size, 1, 1, style));
}

static void print_node(tree_printer *self, const node *tree) {
    const bool flow = tree->style == STYLE_FLOW;
    if (tree->kind == NODE_LIST) {
        emit(self, yaml_sequence_start_event_initialize(&self->event, NULL, NULL, 1,
                                                        flow ? YAML_FLOW_SEQUENCE_STYLE
                                                             : YAML_BLOCK_SEQUENCE_STYLE));
        EACH_CHILD(item, tree)
            print_node(self, item);
        emit(self, yaml_sequence_end_event_initialize(&self->event));
    } else if (tree->kind == NODE_MAP) {
        emit(self, yaml_mapping_start_event_initialize(&self->event, NULL, NULL, 1,
                                                       flow ? YAML_FLOW_MAPPING_STYLE
                                                            : YAML_BLOCK_MAPPING_STYLE));
        EACH_CHILD(value, tree) {
            print_scalar(self, value->key);
            print_node(self, value);
        }
        emit(self, yaml_mapping_end_event_initialize(&self->event));
    } else {
        print_scalar(self, tree);
    }
}

static void close_emitter(void *held) {
    yaml_emitter_delete(held);
}

const char *tree_print(pool *memory, const node *tree) {
    tree_printer self = {.out = {.memory = memory}};
    if (!yaml_emitter_initialize(&self.emitter))
        memory->exhausted(memory);
    pool_hold(memory, &self.emitter, close_emitter);
    yaml_emitter_set_output(&self.emitter, collect, &self.out);
    yaml_emitter_set_unicode(&self.emitter, 1);
    yaml_emitter_set_width(&self.emitter, -1);
    emit(&self, yaml_stream_start_event_initialize(&self.event, YAML_UTF8_ENCODING));
    emit(&self, yaml_document_start_event_initialize(&self.event, NULL, NULL, NULL, 1));
    print_node(&self, tree);
    emit(&self, yaml_document_end_event_initialize(&self.event, 1));
    emit(&self, yaml_stream_end_event_initialize(&self.event));
    pool_release_held(memory);
    return buffer_text(&self.out);
}
