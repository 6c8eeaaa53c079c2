/* Characters that spreadsheets drop, change or hide, as Unicode's pictures of them. A line feed
 * inside the text stays a line break; a carriage return is U+240D, a tab U+2409, and a space at
 * either end U+2420. U+2425 and four hex digits stand for any other, the pictures included. */
#ifndef BYTEWRIGHT_TEXT_CSV_PICTURES_H
#define BYTEWRIGHT_TEXT_CSV_PICTURES_H

#include "../common/tree.h"

bool bw_needs_pictures(bw_str text);
void bw_pictures_write(bw_sink *sink, bw_str text);

/* Whether a cell has a picture or a line break, and so may differ from its text. */
bool bw_has_pictures(bw_str cell);

/* Writes a cell's text. Its line breaks take the form that `old`, the text it replaces, has. */
void bw_pictures_read(bw_sink *sink, bw_str cell, bw_str old);

#endif
