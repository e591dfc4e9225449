/* Alters each reading at the end of a recording in turn, and prints "shown ID" if the text of status changes
 * with it, else "hidden ID". Usage: hidden_readings FILE
 */
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "importers/reader.h"
#include "topics/topics.h"

static struct buffer page_of(const struct model *model)
{
    struct buffer text = {0};
    topics_write(&(struct page){&page_listing, &text, PAGE_SERIAL_WIDTH}, model);
    return text;
}

static void try_each(struct model *model)
{
    struct buffer before = page_of(model);
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        value_t value = model->values[i];
        if (!value_known(value))
            continue;
        model->values[i] =
            series->kind == KIND_FLAG ? !value : value + value_from_number(1, series->decimals);
        struct buffer after = page_of(model);
        printf("%s %s\n", text_is(before.data, after.data) ? "hidden" : "shown", series->id);
        buffer_free(&after);
        model->values[i] = value;
    }
    buffer_free(&before);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    struct model model;
    struct error error = {0};
    struct reader_options options = {.ambient_c = NAN, .throttle_temp_c = NAN};
    model_init(&model);
    struct reader *reader = reader_open(argv[1], &options, model_sink(&model), &error);
    int result = reader ? 1 : -1;
    while (result > 0)
        result = reader_next(reader, &error);
    reader_close(reader);
    try_each(&model);
    model_free(&model);
    return result < 0;
}
