/* AMD's graphics, built in or on a card. */
#include <string.h>

#include "base/text.h"
#include "probes/accelerators/accelerator.h"
#include "probes/accelerators/amdgpu_metrics.h"
#include "probes/readings.h"

#define CARDS "/sys/class/drm"

static struct amdgpu_limits read_limits(struct accelerator *self)
{
    uint8_t table[AMDGPU_METRICS_BYTES];
    ssize_t length =
        sysroot_read(self->amdgpu.root, table, sizeof table, CARDS "/%s/device/gpu_metrics", self->name);
    struct amdgpu_limits limits =
        amdgpu_limits_of(table, length < 0 ? 0 : (size_t)length, self->amdgpu.hotspot_limit);
    if (limits.other_version) /* each reading is a request to the GPU's firmware */
        self->amdgpu.has_metrics = false;
    return limits;
}

/* A reading could wake a card that sleeps. */
static void sample_amdgpu(struct accelerator *self, struct stream *stream)
{
    const char *power = kernel_file_text(self->power_file);
    struct amdgpu_limits limits = {VALUE_ABSENT, VALUE_ABSENT};
    if (power && text_starts(power, "suspend")) {
        stream_set_value(stream, self->load, 0);
    } else {
        accelerator_read_files(self, stream);
        if (self->amdgpu.has_metrics)
            limits = read_limits(self);
    }
    stream_set_value(stream, self->amdgpu.heat, limits.heat);
    stream_set_value(stream, self->amdgpu.power, limits.power);
    accelerator_follow_heat(self, limits.heat, stream);
}

static void add_card(struct accelerators *all, const char *card, struct stream *stream)
{
    struct accelerator *one = accelerator_add(all, ACCELERATOR_GPU, card);
    if (!one)
        return;
    one->sample = sample_amdgpu;
    one->power_file = kernel_file_open(all->root, CARDS "/%s/device/power/runtime_status", card);
    one->load_file = kernel_file_open(all->root, CARDS "/%s/device/gpu_busy_percent", card);
    one->load = stream_series(stream, one->info->load, one->instance, NULL);
    one->amdgpu.root = all->root;
    one->amdgpu.has_metrics = sysroot_exists(all->root, CARDS "/%s/device/gpu_metrics", card);
    one->amdgpu.heat = stream_series(stream, ROLE_GPU_HEAT_LIMITED, one->instance, NULL);
    one->amdgpu.power = stream_series(stream, ROLE_GPU_POWER_LIMITED, one->instance, NULL);
    one->amdgpu.hotspot_limit = VALUE_ABSENT;
    struct names chips = sysroot_list(all->root, "hwmon", CARDS "/%s/device/hwmon", card);
    if (chips.count) {
        one->clock_file =
            kernel_file_open(all->root, CARDS "/%s/device/hwmon/%s/freq1_input", card, chips.items[0]);
        one->clock = stream_series(stream, one->info->clock, one->instance, NULL);
        /* The driver answers this from memory, without the card. */
        one->amdgpu.hotspot_limit = reading_limit(
            sysroot_number(all->root, CARDS "/%s/device/hwmon/%s/temp2_crit", card, chips.items[0]));
    }
    names_free(&chips);
}

void amdgpu_find(struct accelerators *all, struct stream *stream)
{
    struct names cards = sysroot_list(all->root, "card", CARDS);
    for (size_t i = 0; i < cards.count; i++) {
        const char *card = cards.items[i];
        bool is_connector = strchr(card, '-');
        if (!is_connector && !accelerator_named(all, card) &&
            sysroot_exists(all->root, CARDS "/%s/device/gpu_busy_percent", card))
            add_card(all, card, stream);
    }
    names_free(&cards);
}
