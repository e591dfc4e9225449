#include "ui/keys.h"

enum { LARGEST_NUMBER = 9999 };

static int numbered_key(int number)
{
    static const int keys[] = {[1] = PRESS_HOME,      [4] = PRESS_END,  [5] = PRESS_PAGE_UP,
                               [6] = PRESS_PAGE_DOWN, [7] = PRESS_HOME, [8] = PRESS_END};
    return number < (int)COUNT_OF(keys) && keys[number] ? keys[number] : PRESS_NOTHING;
}

static int key_ending_in(const struct key_decoder *decoder, unsigned char final)
{
    switch (final) {
    case 'A':
    case 'B':
    case 'C':
    case 'D':
        return PRESS_UP + (final - 'A');
    case 'H':
        return PRESS_HOME;
    case 'F':
        return PRESS_END;
    case 'Z':
        return PRESS_BACK_TAB;
    case 'R':
        return decoder->number_count == 1 ? PRESS_POSITION : PRESS_NOTHING;
    case '~':
        return numbered_key(decoder->numbers[0]);
    default:
        return PRESS_NOTHING;
    }
}

static int continue_sequence(struct key_decoder *decoder, unsigned char byte)
{
    if (byte >= '0' && byte <= '9') {
        int *number = &decoder->numbers[decoder->number_count > 0];
        *number = *number > LARGEST_NUMBER ? *number : *number * 10 + (byte - '0');
    } else if (byte == ';') {
        decoder->number_count += decoder->number_count < 2;
    } else if (byte == '[') {
        decoder->state = DECODING_CONSOLE_KEY; /* F1 to F5 on the Linux console */
    } else if (byte <= ' ' || byte >= '@') {
        decoder->state = DECODING_TEXT;
        return byte == ' ' ? ' ' : key_ending_in(decoder, byte); /* line noise must not swallow "stop" */
    }
    return PRESS_NOTHING;
}

int keys_decode(struct key_decoder *decoder, unsigned char byte, int keys[2])
{
    int count = 0;
    if (decoder->state == DECODING_ESCAPE) {
        if (byte == '[' || byte == 'O') {
            *decoder = (struct key_decoder){DECODING_SEQUENCE};
            return 0;
        }
        keys[count++] = keys_give_up(decoder);
    }
    if (byte == PRESS_ESCAPE)
        decoder->state = DECODING_ESCAPE;
    else if (decoder->state == DECODING_CONSOLE_KEY)
        decoder->state = DECODING_TEXT;
    else if (decoder->state == DECODING_TEXT)
        keys[count++] = byte;
    else if ((keys[count] = continue_sequence(decoder, byte)) != PRESS_NOTHING)
        count++;
    return count;
}

bool keys_unfinished(const struct key_decoder *decoder)
{
    return decoder->state != DECODING_TEXT;
}

int keys_give_up(struct key_decoder *decoder)
{
    bool escape = decoder->state == DECODING_ESCAPE;
    decoder->state = DECODING_TEXT;
    return escape ? PRESS_ESCAPE : PRESS_NOTHING;
}
