#pragma once

#include "base/common.h"

/* Whether our pipeline holds a program, such as ssh, that may yet ask for a password on the terminal. */
bool login_may_be_pending(void);
