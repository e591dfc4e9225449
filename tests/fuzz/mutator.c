/* Blind changes seldom make a number that overflows, so every other mutation puts one in place of a number.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/common.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* clang-format off */
static const char *const edges[] = {
    "0", "-1", "2147483647", "-2147483648", "4294967296", "999999999999", "9007199254740991",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615", "99999999999999999999999",
    "1e308", "-1e308", "1e-308", "nan", "inf"};
/* clang-format on */

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    size_t start = size, numbers = 0;
    for (size_t at = 0; at < size; at++)
        if (isdigit(data[at]) && (!at || !isalnum(data[at - 1])) && (size_t)rand_r(&seed) % ++numbers == 0)
            start = at;
    size_t end = start;
    while (end < size && (isdigit(data[end]) || data[end] == '.'))
        end++;

    const char *edge = edges[(size_t)rand_r(&seed) % COUNT_OF(edges)];
    size_t length = strlen(edge), new_size = size - (end - start) + length;
    if (!numbers || new_size > room || rand_r(&seed) % 2)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, edge, length); /* NOLINT(bugprone-not-null-terminated-result): bytes, not a string */
    return new_size;
}
