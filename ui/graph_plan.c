#include "ui/graph_plan.h"

static void add(struct graph_plan *plan, const char *id, int weight, int from_rows)
{
    plan->strips[plan->count++] = (struct planned_strip){id, weight, from_rows};
}

static void add_if_read(struct graph_plan *plan, const char *id, int weight, int from_rows)
{
    plan->strips[plan->count++] = (struct planned_strip){id, weight, from_rows, true};
}

static void add_fan(struct graph_plan *plan, const struct model *model, int from_rows)
{
    const struct series *fan = model_next_series(model, ROLE_FAN_SPEED, NULL);
    if (fan)
        add_if_read(plan, fan->id, 3, from_rows);
}

/* The headline clock is the fastest cluster's, and would hide one that is held back. With few rows the last
 * clusters are drawn, which are the big cores. */
static void add_clocks(struct graph_plan *plan, const struct model *model)
{
    const struct series *clocks[MOST_CLUSTERS_DRAWN];
    int count = cluster_clocks(model, clocks);
    for (int i = 0; i < count; i++)
        add(plan, clocks[i]->id, 3, 3 + (count - 1 - i));
    if (!count)
        add(plan, "soc.clock", 5, 3);
}

static void plan_picks(struct graph_plan *plan, const struct graph_list *picks)
{
    plan->title = "Graphs";
    for (int i = 0; i < picks->count; i++)
        add(plan, picks->ids[i], headline_track(picks->ids[i]) == TRACK_TEMP ? 8 : 4, 0);
}

static void plan_without_sensors(struct graph_plan *plan)
{
    plan->title = "Load and traffic";
    add(plan, "cpu.load", 7, 0);
    add_if_read(plan, "soc.clock", 4, 3);
    add_if_read(plan, "power", 3, 12);
    add_if_read(plan, "memory.used", 3, 4);
    add_if_read(plan, "disk.read", 3, 5);
    add_if_read(plan, "disk.write", 3, 5);
    add_if_read(plan, "net.rx", 3, 6);
    add_if_read(plan, "net.tx", 3, 6);
}

static void plan_cpus_without_sensors(struct graph_plan *plan, const struct watch *watch)
{
    struct graph_list cpus;
    graph_list_of_cpus(&cpus, watch->model);
    plan->title = "CPU and memory";
    add(plan, "cpu.load", 5, 0);
    add_if_read(plan, "soc.clock", 4, 3);
    add_if_read(plan, "memory.used", 3, 3);
    for (int i = 0; i < cpus.count; i++) {
        const struct trace *trace = traces_find(&watch->traces, cpus.ids[i]);
        if (trace)
            add_if_read(plan, trace->id, 3, 4);
    }
}

static void plan_overview(struct graph_plan *plan, const struct model *model)
{
    plan->title = "Heat and speed";
    add(plan, "soc.temp", 10, 0);
    add_clocks(plan, model);
    add_if_read(plan, "power.input", 5, 7);
    add_if_read(plan, "power", 3, 16);
    add_fan(plan, model, 16);
    /* The voltage needs two rows for its limit, and the CPUs' bars show the load too. */
    add(plan, "cpu.load", 2, model_next_series(model, ROLE_POWER_INPUT, NULL) ? 9 : 6);
}

struct graph_plan graph_plan_for(const struct watch *watch, enum view view)
{
    const struct model *model = watch->model;
    struct graph_plan plan = {0};
    if (view == VIEW_CPU && watch_lacks_sensors(watch)) {
        plan_cpus_without_sensors(&plan, watch);
    } else if (view == VIEW_CPU) {
        plan.title = "CPU and thermal";
        add(&plan, "soc.temp", 8, 0);
        add_clocks(&plan, model);
        add_fan(&plan, model, 5);
        add(&plan, "cpu.load", 2, 5);
    } else if (view == VIEW_POWER) {
        plan.title = "Power and USB";
        add(&plan, "power", 6, 0);
        add_if_read(&plan, "power.input", 7, 2);
        if (watch_lacks_power(watch))
            add_clocks(&plan, model);
        else
            add(&plan, "soc.clock", 3, 5);
        add(&plan, "cpu.load", 2, 8);
    } else if (view == VIEW_STORAGE) {
        plan.title = "Storage and network";
        add(&plan, "disk.read", 3, 0);
        add(&plan, "disk.write", 2, 2);
        add_if_read(&plan, "net.rx", 2, 4);
        add_if_read(&plan, "net.tx", 2, 4);
        add(&plan, "cpu.load", 1, 12);
    } else if (watch->picks.count) {
        plan_picks(&plan, &watch->picks);
    } else if (watch_lacks_sensors(watch)) {
        plan_without_sensors(&plan);
    } else {
        plan_overview(&plan, model);
    }
    return plan;
}
