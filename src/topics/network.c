/* The network ports. */
#include <math.h>

#include "topics/sheet.h"

static void add_count(struct words *words, double count, const char *noun)
{
    if (count > 0)
        words_add(words, ", %.0f %s%s", count, noun, count == 1 ? "" : "s");
}

static struct words link_words(struct sheet *sheet, const char *port)
{
    double up = sheet_number(sheet, ROLE_NET_UP, port), mbps = sheet_number(sheet, ROLE_NET_SPEED, port);
    double dbm = sheet_number(sheet, ROLE_NET_SIGNAL, port);
    double rated = model_fact_number(sheet->model, FACT_NET_RATED_MBPS, port);
    struct words words = words_of("%s", isnan(up) ? "link unknown" : up != 0 ? "up" : "no link");
    if (mbps < rated)
        words_add(&words, " at %.0f of %.0f Mb/s", mbps, rated);
    else if (!isnan(mbps))
        words_add(&words, " at %.0f Mb/s", mbps);
    if (!isnan(dbm))
        words_add(&words, ", Wi-Fi %.0f dBm", dbm);
    return words;
}

void tell_network(struct sheet *sheet, const struct model *model)
{
    for_each_series (series, model, ROLE_NET_ERRORS) {
        const char *port = series->instance;
        double errors = sheet_number(sheet, ROLE_NET_ERRORS, port);
        if (isnan(errors) && !model_fact(model, FACT_NET_KIND, port))
            continue;
        struct words words = link_words(sheet, port);
        double in = sheet_number(sheet, ROLE_NET_RX, port), out = sheet_number(sheet, ROLE_NET_TX, port);
        if (!isnan(in + out) && (in + out > 0 || model_number(model, ROLE_NET_UP, port) != 0))
            words_add(&words, ", in %.2f, out %.2f MB/s", in, out);
        add_count(&words, errors, "error");
        double drops = sheet_number(sheet, ROLE_NET_CARRIER_DROPS, port);
        if (drops == 1) /* many drivers count one as they start */
            words_add(&words, ", 1 link drop (usual at boot)");
        else if (drops > 1)
            words_add(&words, ", %.0f link drops since boot", drops);
        sheet_row(sheet, port, "%s", words.text);
    }
}
