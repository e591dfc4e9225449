#include "base/config_dir.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

bool config_path(char *out, size_t size, const char *name)
{
    const char *base = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (base && base[0])
        text_format(out, size, "%s/soaktop", base);
    else if (home && home[0])
        text_format(out, size, "%s/.config/soaktop", home);
    else
        return false;
    /* After su or sudo -u, HOME can still be that of another user. */
    bool reachable = access(out, F_OK) == 0 || errno != EACCES;
    text_append(out, size, "/%s", name);
    return reachable;
}
