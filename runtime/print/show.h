#include <bytewright/show.h>
