#include "simulator/system.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum { FIRST_NOISE = 300, NETWORK_NOISE = 340, FIRST_WORKER_PID = 1502 };

static const struct process_row residents[] = {
    {1, false, "systemd", "root", 0, 11.6},
    {288, false, "systemd-journal", "root", 0.1, 15.2},
    {334, false, "systemd-udevd", "root", 0, 6.8},
    {561, false, "avahi-daemon", "avahi", 0, 3.1},
    {640, false, "NetworkManager", "root", 0.2, 19},
    {702, false, "mosquitto", "mosquitto", 0.4, 7.5},
    {845, false, "node-red", "pi", 1.6, 148},
    {1311, false, "sshd", "pi", 0.2, 6.4},
    {1312, false, "bash", "pi", 0, 4.9},
    {1490, true, "soaktop", "pi", 0.1, 4.3},
};

/* One worker for each busy CPU, named after the loads in turn. */
static struct process_rows make_rows(const struct physics *physics, const struct model *model)
{
    struct process_rows rows = {must_alloc(COUNT_OF(residents) + SIM_CPUS, sizeof *rows.items), 0};
    double others_percent = 0;
    for (unsigned i = 0; i < COUNT_OF(residents); i++) {
        struct process_row *row = &rows.items[rows.count++];
        *row = residents[i];
        row->cpu_percent *= fabs(1 + 0.3 * physics_noise(physics, FIRST_NOISE + i));
        others_percent += row->cpu_percent;
    }
    for (int cpu = 0; cpu < SIM_CPUS && model->load_count; cpu++) {
        if (physics->work.busy[cpu] <= 0)
            continue;
        struct process_row *row = &rows.items[rows.count++];
        *row =
            (struct process_row){FIRST_WORKER_PID + cpu, true, .user = "pi",
                                 .cpu_percent = physics->work.busy[cpu] * (100 - others_percent / SIM_CPUS),
                                 .memory_mib = 1.2 + physics->work.memory_mib / SIM_CPUS};
        text_copy(row->name, sizeof row->name, model->loads[(size_t)cpu % model->load_count].name);
    }
    return rows;
}

static void read_processes(struct sim_system *system, const struct physics *physics, struct stream *stream)
{
    struct process_rows rows = make_rows(physics, &stream->model);
    double own_percent = 0, others_percent = 0;
    for (size_t i = 0; i < rows.count; i++)
        *(rows.items[i].own ? &own_percent : &others_percent) += rows.items[i].cpu_percent;
    leaders_choose(&system->leaders, rows, stream);
    leaders_put(&system->leaders, stream);
    stream_put(stream, ROLE_PROCESS_OWN, NULL, own_percent);
    stream_put(stream, ROLE_PROCESS_OTHERS, NULL, others_percent / SIM_CPUS);
    process_list_replace(system->list, rows);
}

static void read_pressure(struct sim_system *system, const struct physics *physics, struct stream *stream)
{
    static const struct {
        const char *name;
        double ms;
    } spans[] = {{"1m", 60e3}, {"5m", 300e3}, {"15m", 900e3}};
    double tasks = 0.08 + physics->work.reading_disk;
    for (int cpu = 0; cpu < SIM_CPUS; cpu++)
        tasks += physics->work.busy[cpu];
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        double kept = system->opened ? exp((double)(system->read_ms - physics->t_ms) / spans[i].ms) : 0;
        system->load_averages[i] = system->load_averages[i] * kept + tasks * (1 - kept);
        stream_put(stream, ROLE_LOAD_AVERAGE, spans[i].name, system->load_averages[i]);
    }
    system->read_ms = physics->t_ms;
    double idle_cpus = fmax(SIM_CPUS - (tasks - 1), 0);
    stream_put(stream, ROLE_CPU_IOWAIT, NULL,
               physics->work.reading_disk ? 90 * fmin(idle_cpus, 1) / SIM_CPUS : 0);
}

static void tell_what_stays(struct stream *stream)
{
    static const struct {
        enum role role;
        const char *instance;
        double number;
    } readings[] = {
        {ROLE_SWAP_IN, NULL, 0},        {ROLE_SWAP_OUT, NULL, 0},     {ROLE_FS_USED, "/", 21.4},
        {ROLE_FS_FREE, "/", 44870},     {ROLE_FS_READ_ONLY, "/", 0},  {ROLE_NET_UP, "eth0", 1},
        {ROLE_NET_SPEED, "eth0", 1000}, {ROLE_NET_ERRORS, "eth0", 0}, {ROLE_NET_CARRIER_DROPS, "eth0", 0},
    };
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        stream_put(stream, readings[i].role, readings[i].instance, readings[i].number);
    stream_fact(stream, FACT_NET_KIND, "eth0", "wired");
    stream_fact(stream, FACT_NET_RATED_MBPS, "eth0", "1000");
}

void sim_system_read(struct sim_system *system, const struct physics *physics, struct stream *stream)
{
    if (!system->opened) {
        leaders_open(&system->leaders, stream);
        tell_what_stays(stream);
    }
    read_processes(system, physics, stream);
    read_pressure(system, physics, stream);
    stream_put(stream, ROLE_NET_RX, "eth0", fabs(0.04 + 0.01 * physics_noise(physics, NETWORK_NOISE)));
    stream_put(stream, ROLE_NET_TX, "eth0", fabs(0.12 + 0.03 * physics_noise(physics, NETWORK_NOISE + 1)));
    system->opened = true;
}
