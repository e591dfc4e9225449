#include "importers/gunzip.h"

#include <errno.h>
#include <stdlib.h>

#include "base/text.h"

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    LONGEST_TRAILER = 16, /* of NULs that can end a whole file */
    MAX_UNPACKED_GIB = 16,
    MAX_RATIO = 300, /* logs pack by 5 to 20, and one in which only the time moves by about 100 */
    RATIO_FROM = 64 << 20,
};

static const unsigned char nuls[256];

bool gunzip_recognises(const unsigned char *start, size_t length)
{
    return length >= 2 && start[0] == 0x1f && start[1] == 0x8b;
}

void gunzip_open(struct gunzip *gunzip)
{
    *gunzip = (struct gunzip){0};
    if (inflateInit2(&gunzip->zip, GZIP_WINDOW) != Z_OK)
        abort(); /* out of memory */
}

void gunzip_close(struct gunzip *gunzip)
{
    inflateEnd(&gunzip->zip);
}

bool gunzip_wants_input(const struct gunzip *gunzip)
{
    return !gunzip->ended && !gunzip->output_pending && !gunzip->zip.avail_in && !gunzip->input_length;
}

static void feed(struct gunzip *gunzip, const unsigned char *bytes, size_t length)
{
    gunzip->zip.next_in = (unsigned char *)bytes;
    gunzip->zip.avail_in = (unsigned)length;
}

/* NULs are valid deflate codes, and would unpack to text that was never written. Those at the end of the file
 * may only finish its trailer.
 */
static void finish(struct gunzip *gunzip)
{
    unsigned char none;
    gunzip->zip.next_out = &none;
    gunzip->zip.avail_out = 0;
    feed(gunzip, nuls, gunzip->nuls_held < LONGEST_TRAILER ? (size_t)gunzip->nuls_held : LONGEST_TRAILER);
    gunzip->cut_short = !gunzip->between_members && inflate(&gunzip->zip, Z_SYNC_FLUSH) != Z_STREAM_END;
    gunzip->ended = true;
}

void gunzip_give(struct gunzip *gunzip, const unsigned char *bytes, size_t length)
{
    size_t sound = length;
    while (sound && !bytes[sound - 1])
        sound--;
    if (sound) {
        gunzip->nuls_due = gunzip->nuls_held;
        gunzip->nuls_held = 0;
    }
    gunzip->input = bytes;
    gunzip->input_length = sound;
    gunzip->nuls_held += (int64_t)(length - sound);
    gunzip->packed += (int64_t)length;
    if (!length)
        finish(gunzip);
}

static void feed_next(struct gunzip *gunzip)
{
    size_t count = gunzip->nuls_due < (int64_t)sizeof nuls ? (size_t)gunzip->nuls_due : sizeof nuls;
    gunzip->nuls_due -= (int64_t)count;
    feed(gunzip, count ? nuls : gunzip->input, count ? count : gunzip->input_length);
    if (!count)
        gunzip->input_length = 0;
}

static int check_size(const struct gunzip *gunzip, struct error *error)
{
    if (gunzip->unpacked > (int64_t)MAX_UNPACKED_GIB << 30)
        return fail(error, E2BIG, "unpacks to more than %d GiB, which is the limit", MAX_UNPACKED_GIB);
    if (gunzip->unpacked > RATIO_FROM && gunzip->unpacked / MAX_RATIO > gunzip->packed)
        return fail(error, E2BIG, "unpacks to more than %d times its size, which is the limit", MAX_RATIO);
    return 0;
}

int gunzip_take(struct gunzip *gunzip, char *out, size_t size, struct error *error)
{
    z_stream *zip = &gunzip->zip;
    if (gunzip->ended)
        return 0;
    if (!zip->avail_in)
        feed_next(gunzip);
    zip->next_out = (unsigned char *)out;
    zip->avail_out = (unsigned)size;
    int status = inflate(zip, Z_SYNC_FLUSH), length = (int)(size - zip->avail_out);
    gunzip->unpacked += length;
    gunzip->output_pending = status == Z_OK && !zip->avail_out;
    gunzip->between_members = status == Z_STREAM_END || (gunzip->between_members && !zip->total_in);

    if (status == Z_STREAM_END) {
        inflateReset(zip);
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
        /* The fault may lie far before the place that shows it, so nothing that came out can be trusted. */
        if (!text_is(zip->msg, "incorrect header check"))
            return fail(error, EBADMSG, "the gzip data is damaged (%s); zcat may save some of it",
                        zip->msg ? zip->msg : "no reason given");
        gunzip->ended = gunzip->cut_short = true; /* something else follows a whole member */
    }
    int result = check_size(gunzip, error);
    return result < 0 ? result : length;
}
