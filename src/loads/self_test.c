#include "loads/self_test.h"

#include <errno.h>
#include <zlib.h>

enum { REPEATS = 7 };

struct trial trial_of(const void *result, const void *answer, size_t bytes)
{
    return (struct trial){crc32_z(0, result, bytes), crc32_z(0, answer, bytes)};
}

int self_test(const char *kernel_name, struct trial (*try_kernel)(const void *kernel), const void *kernel,
              struct error *error)
{
    struct trial first = try_kernel(kernel);
    if (first.result == first.answer)
        return 0;
    for (int i = 0; i < REPEATS; i++) {
        struct trial again = try_kernel(kernel);
        if (again.result != first.result || again.answer != first.answer)
            return 0;
    }
    return fail(error, ENOTSUP,
                "the %s kernel fails its self-test alike every time, which points to a defect in this build "
                "of soaktop or an emulator, and not to an unstable board",
                kernel_name);
}
