/* Which machine this is. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/device_tree.h"
#include "probes/pi_revision.h"
#include "probes/platform.h"
#include "probes/probes.h"
#include "probes/proc_text.h"

#define DMI_FOLDER "/sys/class/dmi/id"

static void say_ram(struct stream *stream, double megabytes)
{
    if (megabytes >= 1024)
        stream_fact(stream, FACT_BOARD_RAM, NULL, "%.*fGB", (long long)megabytes % 1024 ? 1 : 0,
                    megabytes / 1024);
    else if (megabytes >= 1)
        stream_fact(stream, FACT_BOARD_RAM, NULL, "%.0fMB", megabytes);
}

static void say_pi(const struct pi_model *pi, struct stream *stream)
{
    stream_fact(stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    stream_fact(stream, FACT_BOARD_TYPE, NULL, "%s", pi->type);
    stream_fact(stream, FACT_BOARD_SOC, NULL, "%s", pi->soc);
    if (pi->code)
        stream_fact(stream, FACT_BOARD_REVISION, NULL, "%04x", pi->code);
    say_ram(stream, pi->ram_mb);
    if (pi->detects_undervoltage != ANSWER_UNKNOWN)
        stream_fact(stream, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL, "%s",
                    pi->detects_undervoltage == ANSWER_YES ? "yes" : "no");
}

/* The last entry of the "compatible" list names the SoC and its maker: "rockchip,rk3588". */
static bool say_tree_soc(struct sysroot *root, struct stream *stream)
{
    static const struct {
        const char *maker, *family;
    } families[] = {{"rockchip,", "rockchip"},
                    {"allwinner,", "allwinner"},
                    {"amlogic,", "amlogic"},
                    {"nvidia,", "jetson"}};
    char soc[ID_SIZE];
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (!device_tree_compatible(root, soc, sizeof soc, families[i].maker))
            continue;
        for (char *c = soc; *c; c++)
            *c = (char)(isascii(*c) ? toupper(*c) : *c);
        stream_fact(stream, FACT_BOARD_FAMILY, NULL, "%s", families[i].family);
        return stream_fact(stream, FACT_BOARD_SOC, NULL, "%s", soc);
    }
    return device_tree_compatible(root, soc, sizeof soc, "") &&
           stream_fact(stream, FACT_BOARD_SOC, NULL, "%s", soc);
}

static void say_processor(const char *cpuinfo, struct stream *stream)
{
    char text[ID_SIZE];
    proc_field_text(text, sizeof text, cpuinfo, "vendor_id");
    if (text_is(text, "GenuineIntel") || text_is(text, "AuthenticAMD"))
        stream_fact(stream, FACT_BOARD_FAMILY, NULL, "%s", text[0] == 'G' ? "intel" : "amd");
    if (proc_field_text(text, sizeof text, cpuinfo, "model name") ||
        proc_field_text(text, sizeof text, cpuinfo, "Processor"))
        stream_fact(stream, FACT_BOARD_SOC, NULL, "%s", text);
    /* On real hardware this field is the clock of the moment. */
    const char *mhz = strstr(cpuinfo, " hypervisor") ? proc_field(cpuinfo, "cpu MHz") : NULL;
    if (mhz && strtod(mhz, NULL) >= 1)
        stream_fact(stream, FACT_SOC_NOMINAL_MHZ, NULL, "%.0f", strtod(mhz, NULL));
}

/* Makers often leave the firmware's sample text in these fields. */
static bool read_dmi(struct sysroot *root, char out[ID_SIZE], const char *field)
{
    static const char *const blanks[] = {"To be filled", "Default string", "System Product",
                                         "System manufacturer", "O.E.M."};
    sysroot_text(root, out, ID_SIZE, DMI_FOLDER "/%s", field);
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (strcasestr(out, blanks[i]))
            out[0] = '\0';
    return out[0];
}

static bool say_dmi_model(struct sysroot *root, struct stream *stream, const char *name_field,
                          const char *maker_field)
{
    char name[ID_SIZE], maker[ID_SIZE];
    if (!read_dmi(root, name, name_field))
        return false;
    if (read_dmi(root, maker, maker_field) && !text_starts(name, maker))
        return stream_fact(stream, FACT_BOARD_MODEL, NULL, "%s %s", maker, name);
    return stream_fact(stream, FACT_BOARD_MODEL, NULL, "%s", name);
}

static void say_model(struct sysroot *root, const char *cpuinfo, struct stream *stream)
{
    char text[ID_SIZE];
    if (!device_tree_text(root, text, sizeof text, "model") &&
        !proc_field_text(text, sizeof text, cpuinfo, "Model")) {
        if (say_dmi_model(root, stream, "product_name", "sys_vendor") ||
            say_dmi_model(root, stream, "board_name", "board_vendor"))
            return;
        if (!proc_field_text(text, sizeof text, cpuinfo, "Hardware"))
            proc_field_text(text, sizeof text, cpuinfo, "model name");
    }
    stream_fact(stream, FACT_BOARD_MODEL, NULL, "%s", text);
}

static void say_other_board(struct sysroot *root, const char *cpuinfo, struct stream *stream)
{
    char text[ID_SIZE];
    if (!say_tree_soc(root, stream))
        say_processor(cpuinfo, stream);
    if (read_dmi(root, text, "bios_version"))
        stream_fact(stream, FACT_BOARD_FIRMWARE, NULL, "%s", text);
    if (device_tree_text(root, text, sizeof text, "chosen/u-boot,version"))
        stream_fact(stream, FACT_BOARD_BOOTLOADER, NULL, "U-Boot %s", text);
}

static void say_system(struct sysroot *root, struct stream *stream)
{
    char text[ID_SIZE];
    if (!model_fact(&stream->model, FACT_BOARD_RAM, NULL) &&
        sysroot_text(root, text, sizeof text, "/proc/meminfo")) {
        const char *kilobytes = proc_field(text, "MemTotal");
        say_ram(stream, kilobytes ? (double)strtoull(kilobytes, NULL, 10) / 1024 : 0);
    }
    if (sysroot_text(root, text, sizeof text, "/proc/sys/kernel/osrelease"))
        stream_fact(stream, FACT_BOARD_KERNEL, NULL, "%s", text);
    if (sysroot_text(root, text, sizeof text, "/proc/uptime") && isdigit((unsigned char)text[0]))
        stream_fact(stream, FACT_BOARD_UPTIME_S, NULL, "%lld", strtoll(text, NULL, 10));
}

static void *open_board(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    char cpuinfo[CPUINFO_SIZE];
    struct pi_model pi;
    sysroot_read(root, cpuinfo, sizeof cpuinfo, "/proc/cpuinfo");
    say_model(root, cpuinfo, stream);
    if (pi_identify(root, &pi))
        say_pi(&pi, stream);
    else
        say_other_board(root, cpuinfo, stream);
    say_system(root, stream);
    platform_say(root, cpuinfo, stream);
    return NULL;
}

const struct probe board_probe = {.name = "board", .open = open_board};
