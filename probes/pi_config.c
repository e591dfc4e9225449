/* How a Pi was set up at boot: firmware and bootloader versions, clock settings and temperature limits. */
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "probes/cpu_set.h"
#include "probes/device_tree.h"
#include "probes/mailbox.h"
#include "probes/pi_revision.h"
#include "probes/probes.h"

enum { CAP_FROM_C = 80, SOFT_LIMIT_C = 60, HIGHEST_SOFT_LIMIT_C = 70, SHORT_HASH = 8 };

static const char *const setting_names[] = {
    "temp_limit",         "temp_soft_limit", "arm_freq",  "arm_freq_min", "arm_boost",  "over_voltage",
    "over_voltage_delta", "force_turbo",     "core_freq", "gpu_freq",     "sdram_freq", "avoid_warnings",
};

/* The firmware reads 0 for a setting that was left at its default, and so does this. */
static double setting(const struct stream *stream, const char *name)
{
    const struct model *said = &stream->model;
    return model_fact(said, FACT_BOARD_SETTING, name) ? model_fact_number(said, FACT_BOARD_SETTING, name) : 0;
}

static void read_settings(struct mailbox *mailbox, struct stream *stream)
{
    for (size_t i = 0; i < COUNT_OF(setting_names); i++) {
        char command[48], text[VALUE_TEXT];
        value_t value = mailbox_number(
            mailbox, text_format(command, sizeof command, "get_config %s", setting_names[i]), 0);
        if (value > INT32_MAX && value <= UINT32_MAX) /* a negative voltage, printed in hex */
            value -= (value_t)UINT32_MAX + 1;
        if (value)
            stream_fact(stream, FACT_BOARD_SETTING, setting_names[i], "%s", value_text(text, value, 0));
    }
}

/* These limits are in no trip point. */
static void say_limit(const struct pi_model *pi, struct stream *stream)
{
    double limit = CAP_FROM_C, hard = setting(stream, "temp_limit"),
           soft = setting(stream, "temp_soft_limit");
    if (text_is(pi->type, "3B+") || text_is(pi->type, "3A+"))
        limit = soft <= 0 ? SOFT_LIMIT_C : soft < HIGHEST_SOFT_LIMIT_C ? soft : HIGHEST_SOFT_LIMIT_C;
    stream_fact(stream, FACT_SOC_THROTTLE_C, NULL, "%.0f", hard > 0 && hard < limit ? hard : limit);
}

static void say_overclock(const struct pi_model *pi, struct sysroot *root, struct stream *stream)
{
    double mhz = setting(stream, "arm_freq"), steps = setting(stream, "over_voltage");
    double microvolts = setting(stream, "over_voltage_delta");
    if (mhz > 0)
        stream_fact(stream, FACT_SOC_MAX_MHZ, NULL, "%.0f", mhz);
    else
        mhz = value_to_number(sysroot_number(root, CPU_FOLDER "/cpu0/cpufreq/cpuinfo_max_freq"), 3);

    char words[TEXT_SIZE] = "";
    if (pi->stock_mhz && mhz > pi->stock_mhz)
        text_append(words, sizeof words, ", %.0f MHz instead of %d", mhz, pi->stock_mhz);
    if (steps > (text_starts(pi->type, "Zero") ? 6 : 0)) /* a Zero is sold at 6 */
        text_append(words, sizeof words, ", over_voltage=%.0f", steps);
    if (microvolts > 0)
        text_append(words, sizeof words, ", over_voltage_delta=%.0f", microvolts);
    if (words[0] && setting(stream, "force_turbo") > 0)
        text_append(words, sizeof words, ", force_turbo");
    if (words[0])
        stream_fact(stream, FACT_BOARD_OVERCLOCK, NULL, "%s", words + 2);
}

/* A date on the first line, and a later one that starts with "version" and a commit's hash. */
static void say_version(struct stream *stream, enum fact_kind kind, const char *reply)
{
    static const char marker[] = "\nversion ";
    if (!reply)
        return;
    char date[64];
    text_format(date, sizeof date, "%.*s", (int)strcspn(reply, "\n"), reply);
    const char *hash = strstr(reply, marker);
    if (!hash) {
        stream_fact(stream, kind, NULL, "%s", text_trim(date));
        return;
    }
    hash += strlen(marker);
    size_t length = strcspn(hash, " \n");
    stream_fact(stream, kind, NULL, "%s (%.*s)", text_trim(date),
                length < SHORT_HASH ? (int)length : SHORT_HASH, hash);
}

static bool say_bootloader_from_tree(struct sysroot *root, struct stream *stream)
{
    char hash[SHORT_HASH + 1], date[32];
    uint32_t built = 0;
    if (!device_tree_text(root, hash, sizeof hash, "chosen/bootloader/version"))
        return false;
    device_tree_words(root, &built, 1, "chosen/bootloader/build-timestamp");
    time_t seconds = (time_t)built;
    struct tm parts;
    if (seconds > 0 && gmtime_r(&seconds, &parts) && strftime(date, sizeof date, "%Y/%m/%d %H:%M:%S", &parts))
        return stream_fact(stream, FACT_BOARD_BOOTLOADER, NULL, "%s (%s)", date, hash);
    return stream_fact(stream, FACT_BOARD_BOOTLOADER, NULL, "%s", hash);
}

static void *open_pi_config(const struct probe_settings *settings, struct stream *stream)
{
    struct pi_model pi;
    if (!pi_identify(settings->root, &pi) && !mailbox_exists(settings->root))
        return NULL;
    say_limit(&pi, stream); /* the default stands if the firmware never answers */

    struct mailbox *mailbox = mailbox_open(settings->root);
    read_settings(mailbox, stream);
    say_limit(&pi, stream);
    say_overclock(&pi, settings->root, stream);
    say_version(stream, FACT_BOARD_FIRMWARE, mailbox_ask(mailbox, "version"));
    bool has_eeprom = text_starts(pi.soc, "BCM271");
    if (!say_bootloader_from_tree(settings->root, stream) && has_eeprom)
        say_version(stream, FACT_BOARD_BOOTLOADER, mailbox_ask(mailbox, "bootloader_version"));
    mailbox_close(mailbox);
    return NULL;
}

const struct probe pi_config_probe = {.name = "config", .open = open_pi_config};
