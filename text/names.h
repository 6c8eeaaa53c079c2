#include <bytewright/text.h>
