#include "simulator/scenario.h"

#include <errno.h>
#include <math.h>

#include "base/text.h"

static const struct scenario scenarios[] = {
    {"heatsink", 22, {11.5, 0.034, 0.003, 0, 1}, {0.11, 55}, false},
    {"fan", 22, {22, 0.092, 0, 0.355, 0}, {0.11, 120}, false},
    {"weak-supply", 21, {22, 0.092, 0, 0.355, 0}, {0.29, 120}, true},
    {"cooled", 22, {30, 0.16, 0, 0.7, 0}, {0.05, INFINITY}, false},
};

const struct scenario *scenario_find(const char *name, struct error *error)
{
    if (!name || !name[0])
        return &scenarios[0];
    char names[64] = "";
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        if (text_is(name, scenarios[i].name))
            return &scenarios[i];
        text_append(names, sizeof names, "%s%s", i ? ", " : "", scenarios[i].name);
    }
    fail(error, EINVAL, "--demo: there is no scenario \"%s\"; choose from %s", name, names);
    return NULL;
}
