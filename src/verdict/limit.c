#include "verdict/limit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "verdict/figures.h"

bool limit_allows(const struct limit *limit, double number)
{
    if (number == limit->bound)
        return limit->inclusive;
    return limit->upper ? number < limit->bound : number > limit->bound;
}

/* No exponent, hex or infinity. */
static bool read_bound(const char *text, double *bound)
{
    char *end;
    *bound = strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "+-.0123456789")];
}

static int parse(struct limit *limit, const char *text, struct error *error)
{
    char copy[LIMIT_TEXT];
    if (strlen(text) >= sizeof copy)
        return fail(error, EINVAL, "\"%.40s...\" is longer than %d bytes", text, LIMIT_TEXT - 1);
    if (strchr(text, ';'))
        return fail(error, EINVAL, "\"%s\" holds a semicolon; give each limit by itself", text);
    text_clean(text_copy(copy, sizeof copy, text));
    char *bracket = strrchr(copy, ']'); /* a sensor's name may hold a sign */
    char *sign = strpbrk(bracket ? bracket : copy, "<>");
    if (!sign)
        return fail(error, EINVAL,
                    "\"%s\" has no <, <=, > or >=; write it as 'soc.temp<70', quoted in a shell", text);
    limit->upper = sign[0] == '<';
    limit->inclusive = sign[1] == '=';
    const char *number = text_trim(sign + 1 + limit->inclusive);
    *sign = '\0';
    const char *name = text_trim(copy);
    if (!name[0])
        return fail(error, EINVAL, "\"%s\" does not start with the name of a series or a figure", text);
    if (!read_bound(number, &limit->bound))
        return fail(error, EINVAL, "\"%s\" does not end in a number such as 70 or 4.8, with no unit", text);
    text_copy(limit->name, sizeof limit->name, name);
    text_format(limit->text, sizeof limit->text, "%s%s%s%s", name, limit->upper ? "<" : ">",
                limit->inclusive ? "=" : "", number);
    return 0;
}

bool limits_next(const char **list, struct limit *limit)
{
    const char *start = *list ? *list + strspn(*list, "; ") : "";
    size_t length = strcspn(start, ";");
    if (!length)
        return false;
    *list = start + length;
    char text[TEXT_SIZE];
    text_format(text, sizeof text, "%.*s", (int)length, start);
    *limit = (struct limit){0};
    if (parse(limit, text, NULL) < 0)
        text_clean(text_copy(limit->text, sizeof limit->text, text));
    return true;
}

int limits_add(char list[TEXT_SIZE], const char *text, struct error *error)
{
    struct limit limit = {0}, other;
    int result = parse(&limit, text, error);
    if (result < 0)
        return result;
    size_t count = 0;
    for (const char *rest = list; limits_next(&rest, &other); count++)
        if (text_is(other.text, limit.text))
            return 0;
    if (count == MAX_LIMITS || strlen(list) + strlen(limit.text) + 2 >= TEXT_SIZE)
        return fail(error, E2BIG, "\"%s\" is one too many: there is room for %d limits, of %d bytes in all",
                    text, MAX_LIMITS, TEXT_SIZE - 1);
    text_append(list, TEXT_SIZE, "%s%s", count ? "; " : "", limit.text);
    return 0;
}

int limits_check_names(const char *list, const struct model *const *models, size_t count, struct error *error)
{
    for (struct limit limit; limits_next(&list, &limit);) {
        bool known = figure_named(limit.name) || role_of_id(limit.name) != ROLE_OTHER;
        for (size_t i = 0; i < count && !known; i++)
            known = model_find_id(models[i], limit.name) >= 0;
        if (!known)
            return fail(
                error, EINVAL,
                "limit %s: \"%s\" is neither a series, as in status --json, nor a number in report --json",
                limit.text, limit.name);
    }
    return 0;
}
