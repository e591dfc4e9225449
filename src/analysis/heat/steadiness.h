/* Whether a temperature has stopped moving, allowing for the noise and the steps of its sensor. */
#pragma once

#include "analysis/heat/curve.h"

enum steady_test { STEADY_NOT_RISING, STEADY_LEVEL };

/* Judges the curve as it was `end_s` after its start. */
enum answer steadiness_judge(const struct curve *curve, double end_s, enum steady_test test);
