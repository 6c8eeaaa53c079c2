/* What a schema may not exceed, so that every pass can recurse and take linear time. */
#ifndef GENERATOR_BOUNDS_H
#define GENERATOR_BOUNDS_H

enum {
    LIMIT_NESTING = 256,   /* of YAML, an expression, types in types, imports and overlays */
    LIMIT_CHAIN = 1024,    /* of an expression together with the instances that it goes through */
    LIMIT_NAME = 200,      /* characters in an id, which may become part of a file's name */
    LIMIT_COPIED = 4 << 20 /* the weight of what aliases, or inlined types, may repeat */
};

#endif
