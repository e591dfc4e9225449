/* What --memory takes, and the shuffle that tests it. */
#include "unit.h"

#include <stdalign.h>

#include "loads/memory_budget.h"
#include "loads/memory_shuffle.h"

#define MIB (INT64_C(1) << 20)

enum { BLOCKS = 12, BLOCK_WORDS = SHUFFLE_BLOCK_BYTES / sizeof(uint32_t) };

static alignas(64) uint32_t memory[BLOCKS][BLOCK_WORDS];

static void a_copy_checks_what_it_reads_and_may_invert_it(void **state)
{
    (void)state;
    enum { WORDS = 64, BYTES = WORDS * sizeof(uint32_t) };
    uint32_t *from = memory[0], *to = memory[1];
    struct memory_pattern pattern = memory_random_pattern(&(uint64_t){7});
    memory_fill(from, 0, BYTES, pattern);
    assert_true(memory_copy(to, from, BYTES, pattern, false));
    assert_memory_equal(to, from, BYTES);
    assert_true(memory_copy(to, to, BYTES, pattern, true));
    assert_true(memory_holds(to, 0, BYTES, memory_inverse(pattern)));
    for (uint32_t i = 0; i < WORDS; i++)
        assert_int_equal(to[i], (uint32_t)~from[i]);
    for (uint32_t i = 0; i < WORDS; i++) {
        from[i] ^= 1U << i % 32;
        assert_false(memory_copy(to, from, BYTES, pattern, i % 2));
        from[i] ^= 1U << i % 32;
    }
}

static struct memory_shuffle filled(size_t count)
{
    struct memory_shuffle shuffle;
    memory_shuffle_open(&shuffle, memory, BLOCKS, 7);
    memory_shuffle_resize(&shuffle, count);
    return shuffle;
}

static int wrong_in_two_passes(struct memory_shuffle *shuffle)
{
    int wrong = 0;
    for (size_t step = 0; step < 2 * shuffle->count; step++)
        wrong += !memory_shuffle_step(shuffle);
    return wrong;
}

static void a_flipped_bit_in_any_block_is_caught_once(void **state)
{
    (void)state;
    struct memory_shuffle shuffle = filled(BLOCKS);
    for (size_t block = 0; block < BLOCKS; block++) {
        do
            assert_int_equal(wrong_in_two_passes(&shuffle), 0);
        while (shuffle.gap == block);
        memory[block][block * (BLOCK_WORDS - 1) / (BLOCKS - 1)] ^= 1U << block * 5 % 32;
        assert_int_equal(wrong_in_two_passes(&shuffle), 1);
    }
    memory_shuffle_close(&shuffle);
}

static void two_addresses_that_reach_one_block_are_caught(void **state)
{
    (void)state;
    struct memory_shuffle shuffle = filled(BLOCKS);
    memcpy(memory[3], memory[7], sizeof memory[3]);
    assert_int_equal(wrong_in_two_passes(&shuffle), 1);
    memory_shuffle_close(&shuffle);
}

static void blocks_are_copied_and_inverted_out_of_order(void **state)
{
    (void)state;
    enum { STEPS = 200 };
    struct memory_shuffle shuffle = filled(BLOCKS);
    int copies = 0, inversions = 0, neighbours = 0;
    for (size_t step = 0, last = 0; step < STEPS; step++) {
        uint32_t before[BLOCKS];
        for (size_t block = 0; block < BLOCKS; block++)
            before[block] = memory[block][9];
        size_t gap = shuffle.gap;
        assert_true(memory_shuffle_step(&shuffle));
        size_t taken = shuffle.order[shuffle.taken - 1];
        copies += shuffle.gap == taken && memory[gap][9] == before[taken];
        inversions += memory[taken][9] == ~before[taken];
        neighbours += taken == last + 1;
        last = taken;
    }
    assert_int_equal(copies + inversions, STEPS);
    assert_in_range(copies, STEPS / 3, 2 * STEPS / 3);
    assert_true(neighbours < STEPS / 5);
    memory_shuffle_close(&shuffle);
}

static void blocks_that_were_given_back_are_left_alone(void **state)
{
    (void)state;
    struct memory_shuffle shuffle = filled(5);
    memory_shuffle_resize(&shuffle, BLOCKS);
    for (size_t count = BLOCKS - 1; count >= 2; count--) {
        assert_int_equal(wrong_in_two_passes(&shuffle), 0);
        memory_shuffle_resize(&shuffle, count);
        memory[count][0] = 0;
    }
    assert_int_equal(wrong_in_two_passes(&shuffle), 0);
    for (size_t block = 2; block < BLOCKS; block++)
        assert_int_equal(memory[block][0], 0);
    memory_shuffle_close(&shuffle);
}

static void a_size_is_shared_out_and_leaves_a_reserve(void **state)
{
    (void)state;
    struct error error;
    int64_t bytes, available = 3200 * MIB;
    assert_int_equal(memory_allot((struct memory_size){600 * MIB}, available, 4, &bytes, &error), 0);
    assert_int_equal(bytes, 150 * MIB);
    assert_int_equal(memory_allot((struct memory_size){.percent = 50}, available, 4, &bytes, &error), 0);
    assert_int_equal(bytes, 400 * MIB);
    assert_int_equal(memory_allot((struct memory_size){.percent = 100}, available, 1, &bytes, &error), 0);
    assert_int_equal(bytes, 3036 * MIB);
    assert_int_equal(memory_allot((struct memory_size){.percent = 100}, 32 * MIB, 1, &bytes, &error), 0);
    assert_int_equal(bytes, 23 * MIB);

    assert_true(memory_allot((struct memory_size){3037 * MIB}, available, 4, &bytes, &error) < 0);
    assert_contains(error.text, "3037 MiB, but 3200 MiB is available, of which a load may take 3036 MiB");
    assert_true(memory_allot((struct memory_size){2 * MIB}, available, 4, &bytes, &error) < 0);
    assert_contains(error.text, "512 KiB for each worker");
    assert_true(memory_allot((struct memory_size){.percent = 90}, 0, 4, &bytes, &error) < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_checks_what_it_reads_and_may_invert_it),
        cmocka_unit_test(a_flipped_bit_in_any_block_is_caught_once),
        cmocka_unit_test(two_addresses_that_reach_one_block_are_caught),
        cmocka_unit_test(blocks_are_copied_and_inverted_out_of_order),
        cmocka_unit_test(blocks_that_were_given_back_are_left_alone),
        cmocka_unit_test(a_size_is_shared_out_and_leaves_a_reserve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
