/* Names that generated C cannot use as they are. */
#ifndef GENERATOR_RESERVED_H
#define GENERATOR_RESERVED_H

#include <stdbool.h>

/* A keyword of C or C++, a common macro, or a type that generated structs use. */
bool is_reserved_word(const char *name);

/* A function, variable, type or tag of the C library that common headers declare. */
bool is_library_name(const char *name);

/* A header, without its `.h`, that a program cannot do without. */
bool is_header_name(const char *name);

/* A function or tag of <sys/socket.h>. */
bool is_socket_name(const char *name);

/* The name of a parameter or variable in generated functions, with any number after it. */
bool is_local_name(const char *name);

#endif
