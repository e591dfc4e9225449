#include "ui/burst.h"

#include <string.h>

#include "ui/bindings.h"
#include "ui/keys.h"

enum { LONGEST_HOLD_MS = 100, WARY_MS = 500, MOST_SCRIPTED_KEYS = 8 };

/* Scripts send these beside the key of a load. The other letters would let "yes" and "stress" through. */
static const char scripted_keys[] = "ysbmd+=- rqzt?1234567";

/* The rest of those in bindings.c. */
static const char other_keys[] = "neEhopPMT/:,.gGw";

static bool is_character(int key)
{
    return key >= ' ' && key <= UINT8_MAX && key != PRESS_DELETE;
}

void burst_add(struct burst *burst, int key, int64_t now_ms)
{
    if (!burst->count)
        burst->began_ms = burst->due_ms = now_ms;
    burst->keys[burst->count++] = key;
    if (is_character(key) && now_ms - burst->began_ms < LONGEST_HOLD_MS)
        burst->due_ms = now_ms + BURST_GAP_MS;
}

static bool is_all_alt(const struct burst *burst)
{
    for (int i = 0; i < burst->count; i += 2)
        if (burst->keys[i] != PRESS_ESCAPE || i + 1 == burst->count || !is_character(burst->keys[i + 1]))
            return false;
    return true;
}

/* What the keys would do, leaving out those that go into a typed line. A key that repeats counts once. */
struct effects {
    int keys;
    bool load, enter;
    bool unscripted, unknown;
};

static struct effects effects_of(const struct burst *burst, const struct scene *scene)
{
    struct effects effects = {0};
    bool typing = bindings_are_typing(scene);
    for (int i = 0; i < burst->count; i++) {
        int key = burst->keys[i];
        bool enter = key == '\r' || key == '\n';
        if (typing) {
            typing = !enter && key != PRESS_ESCAPE;
            continue;
        }
        bool continues_character = key <= UINT8_MAX && (key & 0xc0) == 0x80;
        effects.keys += !continues_character && (!i || key != burst->keys[i - 1]);
        effects.enter |= enter;
        if (bindings_load_of(scene, key)) {
            effects.load = true;
        } else if (is_character(key) && !strchr(scripted_keys, key)) {
            typing = key == '/' || key == (scene->options->replay ? ':' : 'n');
            effects.unscripted |= !typing || effects.load; /* "sync" is not s, y and a note */
            effects.unknown |= !strchr(other_keys, key);
        }
    }
    return effects;
}

enum burst_kind burst_judge(struct burst *burst, const struct scene *scene, int64_t now_ms)
{
    if (is_all_alt(burst))
        return BURST_ALT;
    struct effects effects = effects_of(burst, scene);
    bool text = (effects.unknown && effects.keys > 1) ||
                (effects.load && (effects.unscripted || effects.keys > MOST_SCRIPTED_KEYS)) ||
                ((effects.load || effects.enter) && burst->began_ms < burst->wary_until_ms);
    if (text)
        burst->wary_until_ms = now_ms + WARY_MS;
    return text ? BURST_TEXT : BURST_KEYS;
}
