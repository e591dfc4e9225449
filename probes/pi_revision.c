#include "probes/pi_revision.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/device_tree.h"
#include "probes/proc_text.h"

enum { NEW_STYLE = 1 << 23 };
enum soc { BCM2835, BCM2836, BCM2837, BCM2711, BCM2712 };
enum early_type { TYPE_A, TYPE_B, TYPE_A_PLUS, TYPE_B_PLUS, TYPE_CM1 = 6 };

static const char *const socs[] = {"BCM2835", "BCM2836", "BCM2837", "BCM2711", "BCM2712"};

/* By the type field of a revision code. `model` follows "Raspberry Pi " in the device tree. */
static const struct pi_type {
    const char *name, *model;
    enum soc soc;
    int stock_mhz;
    enum answer detects_undervoltage;
} types[] = {
    [0x00] = {"A", "Model A", BCM2835, 700, ANSWER_NO},
    [0x01] = {"B", "Model B", BCM2835, 700, ANSWER_NO},
    [0x02] = {"A+", "Model A Plus", BCM2835, 700, ANSWER_YES},
    [0x03] = {"B+", "Model B Plus", BCM2835, 700, ANSWER_YES},
    [0x04] = {"2B", "2", BCM2836, 900, ANSWER_YES},
    [0x06] = {"CM1", "Compute Module", BCM2835, 700, ANSWER_UNKNOWN},
    [0x08] = {"3B", "3", BCM2837, 1200, ANSWER_YES},
    [0x09] = {"Zero", "Zero", BCM2835, 1000, ANSWER_NO},
    [0x0a] = {"CM3", "Compute Module 3", BCM2837, 1200, ANSWER_UNKNOWN},
    [0x0c] = {"Zero W", "Zero W", BCM2835, 1000, ANSWER_NO},
    [0x0d] = {"3B+", "3 Model B Plus", BCM2837, 1400, ANSWER_YES},
    [0x0e] = {"3A+", "3 Model A Plus", BCM2837, 1400, ANSWER_YES},
    [0x10] = {"CM3+", "Compute Module 3 Plus", BCM2837, 1200, ANSWER_UNKNOWN},
    [0x11] = {"4B", "4", BCM2711, 1800, ANSWER_YES},
    [0x12] = {"Zero 2 W", "Zero 2", BCM2837, 1000, ANSWER_NO},
    [0x13] = {"400", "400", BCM2711, 1800, ANSWER_YES},
    [0x14] = {"CM4", "Compute Module 4", BCM2711, 1500, ANSWER_YES},
    [0x15] = {"CM4S", "Compute Module 4S", BCM2711, 1500, ANSWER_UNKNOWN},
    [0x17] = {"5", "5", BCM2712, 2400, ANSWER_YES},
    [0x18] = {"CM5", "Compute Module 5", BCM2712, 2400, ANSWER_YES},
    [0x19] = {"500", "500", BCM2712, 2400, ANSWER_YES},
    [0x1a] = {"CM5 Lite", "Compute Module 5 Lite", BCM2712, 2400, ANSWER_YES},
    [0x1b] = {"CM0", "Compute Module 0", BCM2837, 1000, ANSWER_UNKNOWN},
};

/* Until 2014 a code was a serial number of the design. */
static const struct {
    uint32_t first, last;
    enum early_type type;
    int ram_mb;
} old_codes[] = {
    {0x02, 0x06, TYPE_B, 256},      {0x07, 0x09, TYPE_A, 256},   {0x0d, 0x0f, TYPE_B, 512},
    {0x10, 0x10, TYPE_B_PLUS, 512}, {0x11, 0x11, TYPE_CM1, 512}, {0x12, 0x12, TYPE_A_PLUS, 256},
    {0x13, 0x13, TYPE_B_PLUS, 512}, {0x14, 0x14, TYPE_CM1, 512}, {0x15, 0x15, TYPE_A_PLUS, 0},
};

static void take_type(struct pi_model *model, size_t type)
{
    if (type >= COUNT_OF(types) || !types[type].name)
        return;
    model->type = types[type].name;
    model->soc = socs[types[type].soc];
    model->stock_mhz = types[type].stock_mhz;
    model->detects_undervoltage = types[type].detects_undervoltage;
}

static void decode(struct pi_model *model, uint32_t code)
{
    model->code = code & 0xffffff; /* the top byte holds warranty and OTP flags */
    if (code & NEW_STYLE) {
        uint32_t soc = code >> 12 & 0xf, ram = code >> 20 & 7;
        take_type(model, code >> 4 & 0xff);
        model->soc = soc < COUNT_OF(socs) ? socs[soc] : "";
        model->ram_mb = ram < 7 ? 256 << ram : 0;
        if (text_is(model->type, "4B") && (code & 0xf) < 4) /* arm_boost needs revision 1.4 */
            model->stock_mhz = 1500;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(old_codes); i++) {
        if (model->code >= old_codes[i].first && model->code <= old_codes[i].last) {
            take_type(model, old_codes[i].type);
            model->ram_mb = old_codes[i].ram_mb;
        }
    }
}

/* The longest match wins. Mainline kernels write "B+" where the firmware writes "B Plus". */
static void take_model_name(struct pi_model *model, const char *name)
{
    char words[128];
    size_t before_plus = strcspn(name, "+"), longest = 0;
    text_format(words, sizeof words, "%.*s%s ", (int)before_plus, name, name[before_plus] ? " Plus" : "");
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        size_t length = types[type].model ? strlen(types[type].model) : 0;
        if (length > longest && text_starts(words, types[type].model) && words[length] == ' ' &&
            !isdigit((unsigned char)words[length + 1])) {
            longest = length;
            take_type(model, type);
        }
    }
}

bool pi_identify(struct sysroot *root, struct pi_model *model)
{
    static const char brand[] = "Raspberry Pi ";
    char cpuinfo[CPUINFO_SIZE], name[128], field[64];
    *model = (struct pi_model){.type = "", .soc = ""};
    bool has_tree = device_tree_text(root, name, sizeof name, "model");
    bool by_tree =
        text_starts(name, brand) || device_tree_compatible(root, field, sizeof field, "raspberrypi,");
    if (has_tree && !by_tree)
        return false;

    /* Other ARM boards have a Revision line too, which means something else. */
    sysroot_read(root, cpuinfo, sizeof cpuinfo, "/proc/cpuinfo");
    if (!has_tree)
        proc_field_text(name, sizeof name, cpuinfo, "Model");
    proc_field_text(field, sizeof field, cpuinfo, "Hardware");
    if (!by_tree && !text_starts(name, brand) && !text_starts(field, "BCM27") &&
        !text_starts(field, "BCM283"))
        return false;

    uint32_t code = 0;
    if (proc_field_text(field, sizeof field, cpuinfo, "Revision"))
        code = (uint32_t)strtoul(field, NULL, 16);
    if (!code)
        device_tree_words(root, &code, 1, "system/linux,revision");
    decode(model, code);
    if (!model->type[0] && text_starts(name, brand))
        take_model_name(model, name + strlen(brand));
    return true;
}
