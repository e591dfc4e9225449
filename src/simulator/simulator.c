#include "simulator/simulator.h"

#include <errno.h>
#include <math.h>

#include "simulator/sensors.h"
#include "simulator/workload.h"

int simulator_open(const char *scenario, double ambient_c, struct source **source, struct loader **loader,
                   struct error *error)
{
    const struct scenario *found = scenario_find(scenario, error);
    if (!found)
        return -EINVAL;
    *source = sensors_open(found, isnan(ambient_c) ? found->ambient_c : ambient_c);
    *loader = workload_open(sensors_physics(*source));
    return 0;
}
