/* A board made of records, fed through the real analysis. Each test gets a fresh one, in `rig`. */
#pragma once

#include "unit.h"

#include "analysis/analysis.h"
#include "base/text.h"
#include "findings/describe.h"
#include "findings/findings.h"
#include "model/stream.h"

#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)
#define RIG_TEST(name) static void name(void **state __attribute__((unused)))

static struct {
    struct stream stream;
    struct analysis *analysis;
    const struct model *model;
    struct sink downstream;
    struct summary summary;
    struct findings findings;
    enum findings_scope scope;
} rig;

static inline void rig_pass_on(void *context, const struct record *record)
{
    (void)context;
    sink_put(rig.downstream, record);
}

/* The run begins at 22:43:00 on 2026-03-01, an hour east of Greenwich. */
static inline int rig_open(void **state)
{
    (void)state;
    memset(&rig, 0, sizeof rig);
    rig.analysis = analysis_new((struct sink){rig_pass_on});
    rig.model = analysis_model(rig.analysis);
    stream_init(&rig.stream, analysis_sink(rig.analysis));
    stream_begin(&rig.stream, (struct begin){INT64_C(1772401380000), 3600});
    return 0;
}

static inline int rig_close(void **state)
{
    (void)state;
    findings_free(&rig.findings);
    stream_free(&rig.stream);
    analysis_free(rig.analysis);
    return 0;
}

static inline void fact(enum fact_kind kind, const char *instance, const char *value)
{
    stream_fact(&rig.stream, kind, instance, "%s", value);
}

static inline void set(enum role role, const char *instance, double number)
{
    stream_put(&rig.stream, role, instance, number);
}

static inline void event(enum event_kind kind, const char *subject, int64_t value, const char *text)
{
    stream_event(&rig.stream, kind, subject, value, "%s", text);
}

/* Takes a sample each second. */
static inline void run_for(int seconds)
{
    for (int i = 0; i < seconds; i++) {
        stream_sample(&rig.stream, false);
        rig.stream.now_ms += 1000;
    }
    analysis_summarise(rig.analysis, &rig.summary);
}

static inline void pi_state(double temp_c, double clock_mhz, unsigned flags)
{
    set(ROLE_SOC_TEMP, NULL, temp_c);
    set(ROLE_SOC_CLOCK, NULL, clock_mhz);
    set(ROLE_THROTTLE_RAW, NULL, flags);
}

static inline void healthy_pi5(void)
{
    fact(FACT_BOARD_MODEL, NULL, "Raspberry Pi 5 Model B Rev 1.0");
    fact(FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    fact(FACT_BOARD_SOC, NULL, "BCM2712");
    fact(FACT_BOARD_TYPE, NULL, "5");
    fact(FACT_BOARD_RAM, NULL, "8GB");
    fact(FACT_SOC_MAX_MHZ, NULL, "2400");
    fact(FACT_SOC_THROTTLE_C, NULL, "80");
    fact(FACT_SOC_SENSOR, NULL, "cpu-thermal");
    fact(FACT_SUPPLY_MAX_MA, NULL, "5000");
    fact(FACT_SUPPLY_USB_HIGH_LIMIT, NULL, "yes");
    set(ROLE_POWER_INPUT, NULL, 5.07);
    pi_state(56, 2400, 0);
}

static inline void start_load(void)
{
    event(EVENT_LOAD_START, "yes", 4, "yes x4 started");
}

/* Each of `ends` is a generation and a width: now, the device's best, the port's best. NAN leaves one out. */
static inline void pcie_device(const char *address, const char *kind, const double ends[6])
{
    static const enum fact_kind facts[] = {FACT_PCIE_MAX_GEN, FACT_PCIE_MAX_WIDTH, FACT_PCIE_PORT_MAX_GEN,
                                           FACT_PCIE_PORT_MAX_WIDTH};
    fact(FACT_PCIE_NAME, address, "Card");
    fact(FACT_PCIE_KIND, address, kind);
    set(ROLE_PCIE_GEN, address, ends[0]);
    set(ROLE_PCIE_WIDTH, address, ends[1]);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        fact(facts[i], address, isnan(ends[2 + i]) ? "" : describe_number(ends[2 + i], 0, "").text);
}

/* The codes that hold, most severe first, with a space between them. */
static inline const char *codes(void)
{
    static char list[512];
    list[0] = '\0';
    analysis_summarise(rig.analysis, &rig.summary);
    findings_collect(&rig.findings, rig.model, &rig.summary, rig.scope);
    for (size_t i = 0; i < rig.findings.count; i++) {
        const struct finding *finding = &rig.findings.items[i];
        assert_true(text_ends(finding->message, "."));
        assert_true(finding->advice[0] && strlen(finding->advice) < sizeof finding->advice - 1);
        assert_null(strstr(finding->message, "nan"));
        text_append(list, sizeof list, "%s%s", i ? " " : "", finding->code);
    }
    return list;
}

static inline const struct finding *finding_of(const char *code)
{
    static const struct finding none;
    assert_contains(codes(), code);
    for (size_t i = 0; i < rig.findings.count; i++)
        if (text_is(rig.findings.items[i].code, code))
            return &rig.findings.items[i];
    return &none;
}

#define assert_codes(expected) assert_string_equal(codes(), expected)
#define assert_says(code, part) assert_contains(finding_of(code)->message, part)
#define assert_advises(code, part) assert_contains(finding_of(code)->advice, part)
#define assert_severity(code, level) assert_int_equal(finding_of(code)->severity, level)
