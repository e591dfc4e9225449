/* Series and facts about what the operating system is doing. Columns: see vocabulary.h. */
#pragma once

/* clang-format off */
#define SYSTEM_ROLES(X) \
    /* [slot]: see model/busy.h. 100 is one CPU. */ \
    X(PROCESS_CPU, "process.cpu", "%", 0, GAUGE, MEASURED, "Share of one CPU that a busy program uses") \
    X(PROCESS_OWN, "process.own", "%", 0, GAUGE, MEASURED, "Share of one CPU that soaktop and its loads use") \
    X(PROCESS_OTHERS, "process.others", "%", 1, GAUGE, MEASURED, "Share of the whole machine that other programs use") \
    X(SWAP_IN, "swap.in", "MB/s", 2, GAUGE, MEASURED, "Rate of reading pages back from swap") \
    X(SWAP_OUT, "swap.out", "MB/s", 2, GAUGE, MEASURED, "Rate of writing pages to swap")

#define SYSTEM_FACTS(X) \
    X(PROCESS_NAME, "process.name", "Program") /* [slot]; it stays after the program has gone quiet */
/* clang-format on */
