/* Rules about the network ports. */
#include "base/text.h"
#include "findings/rules.h"

#define WEAK_DBM (-75.0)

void rule_net_slow_link(struct inquiry *inquiry)
{
    const struct incident *slowed = &inquiry->summary->incidents[INCIDENT_NET_SLOWED];
    for_each_series (speed, inquiry->model, ROLE_NET_SPEED) {
        double mbps = inquiry_range(inquiry, speed).min;
        double rated = model_fact_number(inquiry->model, FACT_NET_RATED_MBPS, speed->instance);
        if (mbps < rated && !text_is(slowed->subject, speed->instance)) /* that has its own finding */
            finding_advise(finding_open(inquiry,
                                        "%s came up at %.0f Mb/s, and this board's port can do %.0f.",
                                        speed->instance, mbps, rated),
                           "Gigabit needs all four pairs of the cable, and a gigabit port at the other end.");
    }
}

void rule_net_carrier_lost(struct inquiry *inquiry)
{
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_CARRIER_LOST, "The network dropped out");
    if (finding)
        finding_advise(finding,
                       "Unless you unplugged it, check the cable, the other end and the board's supply.");
}

void rule_net_slowed(struct inquiry *inquiry)
{
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_NET_SLOWED, "The network lost speed");
    if (finding)
        finding_advise(finding,
                       "A supply that sags under load can cause it. Else try another cable or port.");
}

void rule_net_errors(struct inquiry *inquiry)
{
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_NET_ERRORS, "The network had errors");
    if (finding)
        finding_advise(finding, "Try another cable or port. `ip -s -s link` tells the kinds of error apart.");
}

void rule_wifi_weak(struct inquiry *inquiry)
{
    for_each_series (signal, inquiry->model, ROLE_NET_SIGNAL) {
        double dbm = inquiry_range(inquiry, signal).mean;
        if (dbm < WEAK_DBM)
            finding_advise(
                finding_open(inquiry, "The Wi-Fi signal of %s is weak: %.0f dBm%s.", signal->instance, dbm,
                             inquiry->final ? " on average" : ""),
                "A metal case or a USB 3 device beside the antenna can cause it. Else move nearer.");
    }
}
