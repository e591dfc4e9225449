/* What every module uses: attributes, allocation, error text and exit codes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum exit_status { EXIT_DONE = 0, EXIT_TEST_FAILED = 1, EXIT_UNUSABLE = 2, EXIT_CANNOT_TELL = 3 };

/* For facts that may not be known. Zero-initialised means unknown. */
enum answer { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES };

/* One line for the user that names the cause. Functions return 0 or -errno, and fill this on failure. */
struct error {
    char text[512];
};

/* Returns -code, so that a caller can `return fail(...)`. `error` may be NULL. */
int fail(struct error *error, int code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Prints "soaktop: ..." on stderr, without control characters. Returns EXIT_UNUSABLE. */
int complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Complains and ends the process, from any thread, when the system has no more descriptors or threads for it.
 * The guardian then ends the loads. `before_giving_up` may be NULL, and is set before any thread starts. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);
extern void (*before_giving_up)(void);

/* These abort when memory runs out: the guardian then ends the loads, and ui/ restores the terminal. */
void *must_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *must_resize(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *must_copy(const char *text) __attribute__((returns_nonnull));
