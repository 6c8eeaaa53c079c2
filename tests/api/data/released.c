/* Written for headers whose enums had no names, and whose members were plain integers. */
#include "enums.h"

#include <inttypes.h>

#if ENUMS_MASK_ALL != 0xffffffff
#error "a wide label is a macro"
#endif

int main(void) {
    static const char data[] = "\xc8\x34\x12\xff\xfe\xff\x80\xff\xff\xff\xff"
                               "\xfe\xff\xff\xff\xff\xff\xff\xff\1\0\0\0\1\0\0\0";
    static bw_arena arena;
    enums *e;
    bw_bytes out;
    if (enums_read(&e, data, sizeof data - 1, &arena, NULL) != BW_OK)
        return 1;
    uint8_t *pet = &e->pet, *narrow = &e->narrow;
    uint16_t *wide = &e->wide;
    int16_t *tilt = &e->tilt;
    uint64_t *huge = &e->huge;
    printf("%d %d %d %d %d %" PRIx32 " %" PRIx64 " %" PRIx64 "\n", *pet, *wide, *narrow, *tilt,
           e->plus, e->mask, *huge, e->small);
    printf("%d %d %d %d %d\n", e->huge == ENUMS_HUGE_TOP, e->small == ENUMS_SMALL_ONE,
           ENUMS_PET_CAT - ENUMS_PET_DOG < 0, ENUMS_MASK_LOW - 2 < 0, (int)offsetof(enums, small));
    e->pet = 99;
    e->pet |= ENUMS_PET_DOG << 1;
    if (enums_write(e, &out, &arena, NULL) != BW_OK)
        return 1;
    printf("%d %d\n", out.data[0], out.data[23]);
    bw_arena_free(&arena);
}
