#include "unit.h"

#include "analysis/tracks.h"

static void add(struct tracks *tracks, int64_t t_ms, double temp_c)
{
    tracks_add(tracks, &(struct moment){t_ms, temp_c, NAN, NAN, NAN, NAN, NAN, NAN});
}

static struct bucket everything(const struct tracks *tracks)
{
    return tracks_range(tracks, INT64_MIN, INT64_MAX);
}

static void a_bucket_keeps_extremes_and_mean(void **state)
{
    (void)state;
    struct tracks *tracks = tracks_new(TRACKS_RECENT, 8, 1000);
    assert_true(tracks_first_ms(tracks) == TIME_UNKNOWN);
    assert_int_equal(everything(tracks).samples, 0);
    add(tracks, 1100, -20);
    add(tracks, 1500, NAN);
    add(tracks, 1900, 60);
    add(tracks, 4000, 50);

    struct bucket bucket = tracks_range(tracks, 1000, 1001);
    assert_int_equal(bucket.samples, 3);
    assert_near(bucket.tracks[TRACK_TEMP].min, -20, 0);
    assert_near(bucket.tracks[TRACK_TEMP].max, 60, 0);
    assert_near(bucket.tracks[TRACK_TEMP].mean, 20, 0);
    assert_true(isnan(bucket.tracks[TRACK_CLOCK].mean));
    assert_int_equal(tracks_range(tracks, 1001, 4000).samples, 0);
    assert_near(everything(tracks).tracks[TRACK_TEMP].mean, 30, 1e-5);
    assert_int_equal(tracks_first_ms(tracks), 1100);
    tracks_free(tracks);
}

static void recent_tracks_forget(void **state)
{
    (void)state;
    struct tracks *tracks = tracks_new(TRACKS_RECENT, 10, 1000);
    for (int second = 0; second < 25; second++)
        add(tracks, second * 1000, second);
    assert_int_equal(tracks_first_ms(tracks), 15000);
    assert_int_equal(everything(tracks).samples, 10);
    assert_near(tracks_range(tracks, 17000, 18000).tracks[TRACK_TEMP].mean, 17, 0);

    add(tracks, MAX_TIME_MS, 1);
    assert_int_equal(everything(tracks).samples, 1);
    assert_int_equal(tracks_first_ms(tracks), MAX_TIME_MS);
    tracks_free(tracks);
}

static void whole_tracks_lose_no_sample_spike_or_mark(void **state)
{
    (void)state;
    struct tracks *tracks = tracks_new(TRACKS_WHOLE, 7, 1000);
    for (int second = -33; second < 100000; second++) {
        struct moment moment = {second * 1000LL, second == 5 ? 90 : 50.1, NAN, NAN, NAN, NAN, NAN, NAN};
        moment.brief[CAUSE_UNDERVOLTAGE] = second == 70000;
        tracks_add(tracks, &moment);
    }
    assert_int_equal(everything(tracks).samples, 100033);
    assert_int_equal(tracks_width_ms(tracks), 32768000);
    assert_near(tracks_range(tracks, 0, 1).tracks[TRACK_TEMP].max, 90, 0);
    assert_near(tracks_range(tracks, 1, INT64_MAX).tracks[TRACK_TEMP].mean, 50.1, 1e-4);
    assert_int_equal(tracks_range(tracks, 65536000, 65536001).marks, MARK_UNDERVOLTAGE);
    assert_int_equal(tracks_range(tracks, INT64_MIN, 65536000).marks, 0);

    add(tracks, MAX_TIME_MS, 1);
    assert_int_equal(everything(tracks).samples, 100034);
    assert_int_equal(tracks_first_ms(tracks), -33000);
    tracks_free(tracks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bucket_keeps_extremes_and_mean),
        cmocka_unit_test(recent_tracks_forget),
        cmocka_unit_test(whole_tracks_lose_no_sample_spike_or_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
