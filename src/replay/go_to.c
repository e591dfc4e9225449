#include "replay/go_to.h"

#include <errno.h>

#include "importers/span.h"

int go_to(struct transport *transport, const struct model *model, const char *text, struct error *error)
{
    int64_t last_ms = transport->last_ms != TIME_UNKNOWN ? transport->last_ms : transport->furthest_ms;
    int64_t zero_ms = model->begin.wall_ms, from_ms, to_ms;
    if (last_ms == TIME_UNKNOWN)
        return fail(error, ENODATA, "there is no sample yet");
    if ((text[0] == '+' || text[0] == '-') && duration_parse(text + 1, &to_ms)) {
        transport_go_to(transport, text[0] == '+' ? transport->first_ms + to_ms : last_ms - to_ms);
        return 0;
    }
    if (zero_ms == TIME_UNKNOWN)
        return fail(error, EINVAL, "this file has no times of day; go to one such as +90s or -2h");

    struct extent extent = {zero_ms + transport->first_ms, zero_ms + last_ms, model->begin.utc_offset_s};
    if (when_parse(text, &extent, &from_ms, &to_ms, error) < 0)
        return -EINVAL;
    char first[DATE_TEXT], last[DATE_TEXT];
    /* A time typed to the minute stands for all of it. */
    if (to_ms + 60000 <= extent.first_ms || from_ms > extent.last_ms)
        return fail(error, ERANGE, "the run covers %s to %s", when_text(first, extent.first_ms, &extent),
                    when_text(last, extent.last_ms, &extent));
    transport_go_to(transport, from_ms - zero_ms);
    return 0;
}
