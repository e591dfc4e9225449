/* Which vector instructions an x86 processor has, and its kernel saves the registers of. */
#pragma once

#include "base/common.h"

#if defined(__x86_64__) || defined(__i386__)
static inline bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static inline bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f");
}
#endif
