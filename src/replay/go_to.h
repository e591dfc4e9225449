/* The replay's go-to key. */
#pragma once

#include "model/model.h"
#include "replay/transport.h"

/* Seeks to a time as --from takes it, or to one such as "+90s" from the start. */
int go_to(struct transport *transport, const struct model *model, const char *text, struct error *error);
