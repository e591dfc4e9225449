/* Rules about the supply. */
#include <math.h>
#include <string.h>

#include "findings/rules.h"

static const double FULL_CELL_V = 4.35;

static void say_supply(struct finding *finding, const struct inquiry *inquiry)
{
    struct words supply = describe_supply(inquiry->model);
    if (supply_is_assumed(inquiry->model))
        finding_say(finding, " The supply made no USB-PD offer, so the Pi assumes 3 A.");
    else if (supply.text[0])
        finding_say(finding, " The %s.", supply.text);
}

static void advise_supply(struct finding *finding, const struct inquiry *inquiry)
{
    bool claims_enough = model_fact_number(inquiry->model, FACT_SUPPLY_MAX_MA, NULL) >= 5000;
    if (claims_enough)
        finding_advise(finding, "Try a shorter, thicker cable with no adapter in it, then another supply.");
    else if (inquiry_on_pi5(inquiry))
        finding_advise(finding, "Use a 5.1 V 5 A supply with a short, thick cable.");
    else if (inquiry_on_pi(inquiry))
        finding_advise(finding, "Use a stronger 5.1 V supply with a short, thick cable.");
    else
        finding_advise(finding, "Use a stronger supply with a short, thick cable.");
    if (model_number(inquiry->model, ROLE_USB_DECLARED, NULL) >= 500)
        finding_advise(finding, " Move hungry USB devices to a powered hub.");
}

void rule_undervoltage_now(struct inquiry *inquiry)
{
    const struct moment *now = &inquiry->summary->now;
    if (now->throttled[CAUSE_UNDERVOLTAGE] != ANSWER_YES)
        return;
    struct finding *finding =
        finding_open(inquiry, inquiry->final ? "At the end, the board reported under-voltage"
                                             : "The board reports under-voltage");
    if (now->input_v < LOW_INPUT_V)
        finding_say(finding, ", with %.2f V at its input", now->input_v);
    else if (!isnan(now->input_v))
        finding_say(finding, "; its input reads %.2f V, but dips fall between readings", now->input_v);
    finding_say(finding, ".");
    finding_say_tally(finding, inquiry, CAUSE_UNDERVOLTAGE);
    say_supply(finding, inquiry);
    advise_supply(finding, inquiry);
}

void rule_undervoltage_past(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct cause_tally *tally = &summary->causes[CAUSE_UNDERVOLTAGE];
    if (summary->now.throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES || tally->latest.over_current ||
        (!tally->episodes && !tally->before_run))
        return;
    struct finding *finding = finding_open(inquiry, "The board reported under-voltage %s.",
                                           inquiry_when(inquiry, CAUSE_UNDERVOLTAGE));
    finding_say_tally(finding, inquiry, CAUSE_UNDERVOLTAGE);
    if (tally->episodes && !isnan(summary->lowest_input_v))
        finding_say(finding, " The lowest input read was %.2f V.", summary->lowest_input_v);
    say_supply(finding, inquiry);
    advise_supply(finding, inquiry);
}

/* Analysis files a Jetson's over-current events with under-voltage, as the other trouble with power. */
void rule_soc_over_current(struct inquiry *inquiry)
{
    if (!inquiry->summary->causes[CAUSE_UNDERVOLTAGE].latest.over_current)
        return;
    struct finding *finding =
        finding_open(inquiry, "The SoC drew more than its current limit, and was slowed for it.");
    finding_say_tally(finding, inquiry, CAUSE_UNDERVOLTAGE);
    finding_advise(finding, "Choose a lower power mode (nvpmodel on a Jetson), or check the supply.");
}

/* A UPS board's meter sits on its lithium cell, ahead of the converter that makes the 5 V. */
static bool input_is_a_cell(const struct inquiry *inquiry)
{
    const char *meter = model_fact(inquiry->model, FACT_POWER_METER_SENSOR, NULL);
    return meter && model_number(inquiry->model, ROLE_SENSOR_VOLTAGE, meter) <= FULL_CELL_V &&
           model_find(inquiry->model, ROLE_POWER_RAILS, NULL) < 0;
}

/* Only a Pi is known to run on 5 V. */
void rule_input_low(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    if (!(summary->lowest_input_v < LOW_INPUT_V) || summary->causes[CAUSE_UNDERVOLTAGE].episodes ||
        !inquiry_on_pi(inquiry) || input_is_a_cell(inquiry))
        return;
    struct finding *finding =
        finding_open(inquiry, "The input fell to %.2f V, and a Raspberry Pi should have 4.8 V or more.",
                     summary->lowest_input_v);
    say_supply(finding, inquiry);
    advise_supply(finding, inquiry);
}

static bool last_reset_by(const struct inquiry *inquiry, const char *cause)
{
    const char *causes = model_fact(inquiry->model, FACT_SUPPLY_LAST_RESET, NULL);
    return causes && strstr(causes, cause);
}

void rule_brownout_reset(struct inquiry *inquiry)
{
    if (!last_reset_by(inquiry, "under-voltage"))
        return;
    struct finding *finding =
        finding_open(inquiry, "The board's last reset was caused by under-voltage, says its PMIC.");
    say_supply(finding, inquiry);
    advise_supply(finding, inquiry);
}

void rule_protective_reset(struct inquiry *inquiry)
{
    if (last_reset_by(inquiry, "over-voltage"))
        finding_advise(
            finding_open(inquiry, "The board's last reset was caused by over-voltage, says its PMIC."),
            "Measure the supply before you use it again: it should give 5.1 V.");
    if (last_reset_by(inquiry, "over-temperature"))
        finding_advise(
            finding_open(inquiry, "The board's last reset was caused by its PMIC overheating."),
            "Cool the PMIC as well as the SoC, with a cooler that covers both or with moving air.");
}

void rule_no_voltage_detector(struct inquiry *inquiry)
{
    if (model_fact_answer(inquiry->model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) != ANSWER_NO)
        return;
    finding_advise(
        finding_open(inquiry, "This board cannot detect under-voltage, so a weak supply raises no flag."),
        "If it resets or drops USB devices under load, measure its input with a meter.");
}

void rule_meter_unread(struct inquiry *inquiry)
{
    static const char *const options[] = {"meter-command", "ambient-command"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *problem = model_fact(inquiry->model, FACT_PROBE_PROBLEM, options[i]);
        if (problem)
            finding_advise(finding_open(inquiry, "--%s gives no reading: %s.", options[i], problem),
                           "Run the command in a shell. It must print a line with one number, such as 7.5.");
    }
}
