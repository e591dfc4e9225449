/* How a graph is named, coloured and scaled. */
#pragma once

#include "ui/panels/plot.h"
#include "ui/watch.h"

enum scale { SCALE_FROM_ZERO, SCALE_TEMPERATURE, SCALE_CLOCK, SCALE_VOLTS };

struct quantity {
    char name[12]; /* these two are for the gutter */
    const char *unit;
    enum gradient gradient;
    enum scale scale;
    double full;           /* the top of the scale while the readings stay under it, or NAN */
    double limit;          /* where a line is drawn, or NAN */
    char caption[ID_SIZE]; /* written over the plot, where the name does not say enough */
};

/* `id` is as in a struct graph_list. */
struct quantity quantity_of(const struct watch *watch, const char *id);

/* Sets the plot's range to hold `extent`. Scales move in steps, since each move redraws the strip. */
void quantity_scale(struct plot *plot, const struct quantity *quantity, struct spread extent);
