#include "rig.h"

#include "topics/topics.h"

/* With none of the facts that a topic finds its devices by. A flag can hold no such number. */
RIG_TEST(every_kind_of_reading_is_shown_even_without_its_device)
{
    for (enum role role = ROLE_OTHER + 1; role < ROLE_COUNT; role++)
        set(role, "stray", 7000 + role);
    run_for(1);
    struct buffer text = {0};
    topics_write(&(struct page){&page_listing, &text}, rig.model);
    for (enum role role = ROLE_OTHER + 1; role < ROLE_COUNT; role++)
        if (role_infos[role].kind != KIND_FLAG)
            assert_contains(text.data, describe_number(7000 + role, 0, "").text);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {rig_test(every_kind_of_reading_is_shown_even_without_its_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
