/* Tells a file's format by its content. */
#pragma once

#include "importers/import.h"

/* Looks at the first lines, and leaves them to be read again. */
int recognise_format(struct import *import, const struct importer **importer, struct error *error);
