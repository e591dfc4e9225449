/* Small files of the host's /proc and /sys. Our own processes run there, so no sysroot applies. */
#pragma once

#include "base/common.h"

/* Reads what fits of the file at a formatted path, without trailing white space. */
bool host_file_read(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
