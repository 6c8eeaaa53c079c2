/* Marks the functions that need another library. Those of NAME.h are defined in NAME.c, and no
 * other part of the runtime calls them. A linker takes that file from an archive only if it is
 * used. In the drop-in runtime it is part of its header instead, to the same effect. */
#ifndef BYTEWRIGHT_LINKAGE_H
#define BYTEWRIGHT_LINKAGE_H

#ifdef BW_DROP_IN
#define BW_OPTIONAL static inline
#else
#define BW_OPTIONAL
#endif

#endif
