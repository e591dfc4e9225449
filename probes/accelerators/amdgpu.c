/* AMD's graphics, built in or on a card. */
#include <string.h>

#include "base/text.h"
#include "probes/accelerators/accelerator.h"

#define CARDS "/sys/class/drm"

/* A reading could wake a card that sleeps. */
static void sample_amdgpu(struct accelerator *self, struct stream *stream)
{
    const char *power = kernel_file_text(self->power_file);
    if (power && text_starts(power, "suspend"))
        stream_set_value(stream, self->load, 0);
    else
        accelerator_read_files(self, stream);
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
    struct names chips = sysroot_list(all->root, "hwmon", CARDS "/%s/device/hwmon", card);
    if (chips.count) {
        one->clock_file =
            kernel_file_open(all->root, CARDS "/%s/device/hwmon/%s/freq1_input", card, chips.items[0]);
        one->clock = stream_series(stream, one->info->clock, one->instance, NULL);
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
