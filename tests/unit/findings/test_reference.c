/* The reference pages must name everything that the program can say. */
#include "unit.h"

#include <stdio.h>

#include "base/text.h"
#include "findings/findings.h"

static char page[1 << 16];

static void load(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t length = fread(page, 1, sizeof page - 1, file);
    page[length] = '\0';
    fclose(file);
}

/* Counts a name that starts no row of a table, with or without an instance. */
static int lacks(const char *name)
{
    char plain[ID_SIZE], with_instance[ID_SIZE];
    if (strstr(page, text_format(plain, sizeof plain, "\n| `%s`", name)) ||
        strstr(page, text_format(with_instance, sizeof with_instance, "\n| `%s[", name)))
        return 0;
    print_error("%s has no row\n", name);
    return 1;
}

static void series_md_lists_the_vocabulary(void **state)
{
    (void)state;
    int missing = 0;
    load("../docs/series.md");
    for (size_t i = ROLE_OTHER + 1; i < ROLE_COUNT; i++)
        missing += lacks(role_infos[i].metric);
    for (size_t i = FACT_OTHER + 1; i < FACT_KIND_COUNT; i++)
        missing += lacks(fact_infos[i].name);
    assert_int_equal(missing, 0);
}

static void findings_md_lists_every_code(void **state)
{
    (void)state;
    int missing = 0;
    load("../docs/findings.md");
    for (size_t i = 0; findings_code(i); i++)
        missing += lacks(findings_code(i));
    assert_int_equal(missing, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(series_md_lists_the_vocabulary),
        cmocka_unit_test(findings_md_lists_every_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
