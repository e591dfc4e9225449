#include "probes/sensor_names.h"

#include <string.h>

#include "base/text.h"
#include "model/record.h"

/* A Jetson Nano's "PMIC-Die" always reads 100 C, and Intel's "INT3400" 20 C. */
static const char *const elsewhere[] = {
    "batt",     "bat0",     "bat1", "vbat", "ibat",    "bms",     "bcl",     "charg",
    "pmic",     "axp",      "wifi", "wlan", "phy0",    "phy1",    "ath1",    "modem",
    "nvme",     "ssd",      "disk", "skin", "ambient", "board",   "tdiode",  "quiet",
    "xo-therm", "xo_therm", "pch",  "usb",  "camera",  "fan-est", "int3400", "rp1",
};

static const char *const on_cpu[] = {
    "cpu",         "soc",      "core",         "cluster",     "big",      "little",  "pkg",   "package",
    "aml_thermal", "bcm2835",  "k10temp",      "k8temp",      "zenpower", "sfctemp", ".tmon", "_tmon",
    "armada",      "kirkwood", "dove_thermal", "imx_thermal", "sun4i_ts", "s5_temp",
};

/* What chip makers call the sensor block on a die. */
static const char *const on_a_die[] = {"thermal", "tsadc", "tsens", "pvt"};

static bool holds_any(const char *name, const char *const *words, size_t count)
{
    /* This runs for every sensor at every look, and strcasestr() takes several times as long. */
    char lower[ID_SIZE];
    for (char *c = text_copy(lower, sizeof lower, name); *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    for (size_t i = 0; i < count; i++)
        if (strstr(lower, words[i]))
            return true;
    return false;
}

enum sensor_place sensor_place_of(const char *name)
{
    if (holds_any(name, elsewhere, COUNT_OF(elsewhere)))
        return SENSOR_ELSEWHERE;
    return holds_any(name, on_cpu, COUNT_OF(on_cpu)) ? SENSOR_ON_CPU : SENSOR_MAYBE_SOC;
}

bool sensor_chip_may_be_soc(const char *driver)
{
    enum sensor_place place = sensor_place_of(driver);
    return place == SENSOR_ON_CPU ||
           (place == SENSOR_MAYBE_SOC && holds_any(driver, on_a_die, COUNT_OF(on_a_die)));
}
