/* Checks a file's name against its schema's `-bw-file-name`. */
#ifndef BYTEWRIGHT_TEXT_SAVE_FILE_NAME_H
#define BYTEWRIGHT_TEXT_SAVE_FILE_NAME_H

#include <bytewright/save.h>

/* Gives `on_breach` a `file_name` that has the format's extension and will not do. */
void bw_audit_file_name(const bw_format *format, bw_tree tree, const bw_save_options *options);

#endif
