#include "ui/keys.h"

enum { LARGEST_NUMBER = 9999, FAR_LINES = 1 << 20, PASTE_BEGINS = 200, PASTE_ENDS = 201 };
enum { BUTTON_LEFT = 0, BUTTON_RELEASED = 3, BUTTON_MODIFIERS = 4 | 8 | 16, WHEEL_UP = 64, WHEEL_DOWN = 65 };

static int numbered_key(int number)
{
    static const int keys[] = {
        [1] = PRESS_HOME, [4] = PRESS_END, [5] = PRESS_PAGE_UP, [6] = PRESS_PAGE_DOWN, [7] = PRESS_HOME,
        [8] = PRESS_END,  [11] = PRESS_F1, [12] = PRESS_F2,     [15] = PRESS_F5,       [21] = PRESS_F10};
    if (number == PASTE_BEGINS || number == PASTE_ENDS)
        return number == PASTE_BEGINS ? PRESS_PASTE_BEGINS : PRESS_PASTE_ENDS;
    return number < (int)COUNT_OF(keys) && keys[number] ? keys[number] : PRESS_NOTHING;
}

static int key_ending_in(const struct key_decoder *decoder, unsigned char final)
{
    switch (final) {
    case 'A':
    case 'B':
        return PRESS_UP + (final - 'A');
    case 'C':
    case 'D':
        return (decoder->numbers[1] > 1 ? PRESS_FAR_RIGHT : PRESS_RIGHT) + (final - 'C');
    case 'P':
        return PRESS_F1;
    case 'Q':
        return PRESS_F2;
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

/* A click counts when the button comes up, so that none of it is left for the shell if it quits. */
static int mouse_key(const struct key_decoder *decoder, bool released)
{
    int button = decoder->numbers[0] & ~BUTTON_MODIFIERS;
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return released ? PRESS_NOTHING : button == WHEEL_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN;
    return (released && button == BUTTON_LEFT) || button == BUTTON_RELEASED ? PRESS_CLICK : PRESS_NOTHING;
}

/* Three bytes, which may be any letter. */
static int continue_old_mouse(struct key_decoder *decoder, unsigned char byte)
{
    decoder->numbers[decoder->number_count++] = byte - ' ';
    if (decoder->number_count < (int)COUNT_OF(decoder->numbers))
        return PRESS_NOTHING;
    decoder->state = DECODING_TEXT;
    return mouse_key(decoder, false);
}

static int continue_sequence(struct key_decoder *decoder, unsigned char byte)
{
    bool mouse = decoder->state == DECODING_MOUSE, bare = !decoder->number_count && !decoder->numbers[0];
    if (byte >= '0' && byte <= '9') {
        int *number = &decoder->numbers[decoder->number_count];
        *number = *number > LARGEST_NUMBER ? *number : *number * 10 + (byte - '0');
    } else if (byte == ';') {
        decoder->number_count += decoder->number_count < 2;
    } else if (byte == '<' || (byte == 'M' && bare && !mouse && !decoder->keypad)) {
        decoder->state = byte == '<' ? DECODING_MOUSE : DECODING_OLD_MOUSE;
    } else if (byte == '[') {
        decoder->state = DECODING_CONSOLE_KEY; /* F1 to F5 on the Linux console */
    } else if (byte <= ' ' || byte >= '@') {
        decoder->state = DECODING_TEXT;
        if (byte == ' ') /* line noise must not swallow "stop" */
            return ' ';
        if (mouse)
            return byte == 'M' || byte == 'm' ? mouse_key(decoder, byte == 'm') : PRESS_NOTHING;
        return key_ending_in(decoder, byte);
    }
    return PRESS_NOTHING;
}

/* A slow link can split a report of the mouse, whose rest would then be taken for keys: `m` starts a load. */
static int continue_text(struct key_decoder *decoder, unsigned char byte)
{
    bool resumes = decoder->late == LATE_REST && (byte == '<' || byte == 'M');
    decoder->late = decoder->late == LATE_BRACKET && byte == '[' ? LATE_REST : LATE_NOTHING;
    if (!resumes)
        return byte;
    *decoder = (struct key_decoder){byte == '<' ? DECODING_MOUSE : DECODING_OLD_MOUSE};
    return PRESS_NOTHING;
}

static int continue_decoding(struct key_decoder *decoder, unsigned char byte)
{
    switch (decoder->state) {
    case DECODING_TEXT:
        return continue_text(decoder, byte);
    case DECODING_OLD_MOUSE:
        return continue_old_mouse(decoder, byte);
    case DECODING_CONSOLE_KEY:
        decoder->state = DECODING_TEXT;
        return byte == 'A' ? PRESS_F1 : byte == 'B' ? PRESS_F2 : byte == 'E' ? PRESS_F5 : PRESS_NOTHING;
    default:
        return continue_sequence(decoder, byte);
    }
}

int keys_decode(struct key_decoder *decoder, unsigned char byte, int keys[2])
{
    int count = 0;
    if (decoder->state == DECODING_ESCAPE) {
        if (byte == '[' || byte == 'O') {
            *decoder = (struct key_decoder){DECODING_SEQUENCE, .keypad = byte == 'O'};
            return 0;
        }
        keys[count++] = keys_give_up(decoder);
    }
    if (byte == PRESS_ESCAPE)
        decoder->state = DECODING_ESCAPE;
    else if ((keys[count] = continue_decoding(decoder, byte)) != PRESS_NOTHING)
        count++;
    return count;
}

/* The rest of a report of the mouse is waited for however long it takes. */
bool keys_unfinished(const struct key_decoder *decoder)
{
    return decoder->state != DECODING_TEXT && decoder->state != DECODING_MOUSE &&
           decoder->state != DECODING_OLD_MOUSE;
}

int keys_give_up(struct key_decoder *decoder)
{
    bool escape = decoder->state == DECODING_ESCAPE;
    decoder->state = DECODING_TEXT;
    decoder->late = escape ? LATE_BRACKET : LATE_REST;
    return escape ? PRESS_ESCAPE : PRESS_NOTHING;
}

int keys_lines_moved(int key, int page_lines)
{
    int lines = key == PRESS_UP || key == PRESS_DOWN             ? 1
                : key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN ? page_lines
                : key == PRESS_HOME || key == PRESS_END          ? FAR_LINES
                                                                 : 0;
    return key == PRESS_UP || key == PRESS_PAGE_UP || key == PRESS_HOME ? -lines : lines;
}
