#include <bytewright/sink.h>
