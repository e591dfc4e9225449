#include "base/config_dir.h"

#include <stdlib.h>

#include "base/text.h"

bool config_path(char *out, size_t size, const char *name)
{
    const char *base = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (base && base[0])
        text_format(out, size, "%s/soaktop/%s", base, name);
    else if (home && home[0])
        text_format(out, size, "%s/.config/soaktop/%s", home, name);
    else
        return false;
    return true;
}
