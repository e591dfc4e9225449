#include "model/event_groups.h"

#include <string.h>

#include "base/text.h"

/* Groups of one kind. A storm of one kind, or on one bus, thus leaves room for the others. */
enum { MOST_SUBJECTS = 32, MOST_WITH_FAMILIES = 48 };

/* Returns false if there is no such group, and the kind has `most` already. */
static bool find_or_add(struct event_groups *groups, const struct event_group *wanted, size_t most,
                        size_t *at)
{
    size_t of_kind = 0;
    for (*at = 0; *at < groups->count; ++*at) {
        const struct event_group *group = &groups->items[*at];
        if (group->kind != wanted->kind || group->loaded != wanted->loaded)
            continue;
        if (text_is(group->subject, wanted->subject))
            return true;
        of_kind++;
    }
    if (of_kind >= most)
        return false;
    groups->items = must_resize(groups->items, ++groups->count, sizeof *groups->items);
    groups->items[*at] = *wanted;
    return true;
}

size_t event_groups_find(struct event_groups *groups, const struct event *event, bool loaded)
{
    struct event_group wanted = {event->kind, loaded};
    size_t at = 0;
    if (event_infos[event->kind].merge != MERGE_KIND) {
        text_copy(wanted.subject, sizeof wanted.subject, event->subject);
        if (find_or_add(groups, &wanted, MOST_SUBJECTS, &at))
            return at;
        char *colon = strchr(wanted.subject, ':');
        if (colon)
            colon[1] = '\0';
        if (colon && find_or_add(groups, &wanted, MOST_WITH_FAMILIES, &at))
            return at;
    }
    wanted.subject[0] = '\0';
    find_or_add(groups, &wanted, SIZE_MAX, &at);
    return at;
}
