#include "ui/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "ui/dashboard.h"

enum { USUAL_COLS = 80, USUAL_ROWS = 24, GOODBYE_MS = 500, SURELY_FITS = 256 };

/* Signal handlers and other threads read this, once `taken` is set. */
static struct {
    atomic_int taken;
    pid_t process; /* a forked child inherits the handlers, but the terminal is not its to restore */
    int fds[2];
    struct termios modes[2];
    struct terminal_codes codes;
} before;

static int baud_of(const struct termios *modes)
{
    static const struct {
        speed_t code;
        int baud;
    } speeds[] = {{B300, 300},     {B600, 600},       {B1200, 1200},    {B2400, 2400},
                  {B4800, 4800},   {B9600, 9600},     {B19200, 19200},  {B38400, 38400},
                  {B57600, 57600}, {B115200, 115200}, {B230400, 230400}};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        if (speeds[i].code == cfgetospeed(modes))
            return speeds[i].baud;
    return 0;
}

/* Only a real port has modem lines or a UART to tell of. Consoles and pseudo-terminals have neither. */
static bool is_serial_port(int fd)
{
    unsigned status;
    return ioctl(fd, TIOCSERGETLSR, &status) == 0 || ioctl(fd, TIOCMGET, &status) == 0;
}

static int open_afresh(void)
{
    const int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    int fd = open("/proc/self/fd/1", flags);
    if (fd < 0 && tcgetsid(STDOUT_FILENO) == getsid(0))
        fd = open("/dev/tty", flags); /* after su, the node is another user's */
    return fd;
}

int terminal_open(struct terminal *terminal)
{
    *terminal = (struct terminal){.out = open_afresh(), .keys = -1};
    terminal->may_block = terminal->out < 0;
    if (terminal->may_block)
        terminal->out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    terminal->keys = isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (terminal->keys < 0)
        terminal->keys = fcntl(terminal->out, F_DUPFD_CLOEXEC, 0);

    struct termios modes;
    if (terminal->keys < 0 || tcgetattr(terminal->out, &modes) != 0)
        return -EIO;
    terminal->baud = baud_of(&modes);
    terminal->serial_port = is_serial_port(terminal->out);
    return 0;
}

void terminal_close(struct terminal *terminal)
{
    if (terminal->keys >= 0)
        close(terminal->keys);
    if (terminal->out >= 0)
        close(terminal->out);
    buffer_free(&terminal->unsent);
}

void terminal_take(struct terminal *terminal, const struct terminal_codes *codes)
{
    bool again = atomic_exchange(&before.taken, false);
    before.process = getpid();
    before.fds[0] = terminal->keys;
    before.fds[1] = terminal->out;
    before.codes = *codes;
    for (int i = 0; i < 2 && !again; i++)
        if (tcgetattr(before.fds[i], &before.modes[i]) != 0)
            return;
    atomic_store(&before.taken, true);

    /* Ctrl-C, Ctrl-Z and flow control stay as they are: a real VT needs its XOFF. */
    for (int i = 0; i < 2; i++) {
        struct termios modes = before.modes[i];
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN);
        modes.c_lflag |= NOFLSH;
        modes.c_oflag &= ~(tcflag_t)OPOST;
        /* An ssh before us in a pipeline wakes for the same key. Whoever is second must not block. */
        modes.c_cc[VMIN] = isatty(STDIN_FILENO) ? 1 : 0;
        modes.c_cc[VTIME] = 0;
        tcsetattr(before.fds[i], TCSANOW, &modes);
    }
    if (!again)
        buffer_text(&terminal->unsent, codes->enter);
}

static bool writable_within(int fd, int ms)
{
    struct pollfd watched = {.fd = fd, .events = POLLOUT};
    return poll(&watched, 1, ms) > 0;
}

static bool say_goodbye(int fd, int ms)
{
    size_t length = strlen(before.codes.leave);
    return writable_within(fd, ms) && write(fd, before.codes.leave, length) == (ssize_t)length;
}

static void restore(int ms)
{
    if (!atomic_exchange(&before.taken, false) || before.process != getpid())
        return;
    int out = before.fds[1];
    if (!say_goodbye(out, ms)) {
        /* It is full or stopped. Frames can go, and turning flow control off lifts a Ctrl-S. */
        struct termios flowing = before.modes[1];
        flowing.c_iflag &= ~(tcflag_t)IXON;
        tcflush(out, TCOFLUSH);
        tcsetattr(out, TCSANOW, &flowing);
        say_goodbye(out, ms);
    }
    for (int i = 0; i < 2; i++)
        tcsetattr(before.fds[i], TCSANOW, &before.modes[i]);
}

void terminal_give_back(struct terminal *terminal)
{
    buffer_clear(&terminal->unsent);
    terminal->sent = 0;
    restore(GOODBYE_MS);
}

void dashboard_rescue_terminal(void)
{
    int saved_errno = errno;
    restore(0);
    errno = saved_errno;
}

bool terminal_is_ours(const struct terminal *terminal)
{
    pid_t foreground = tcgetpgrp(terminal->keys);
    return foreground <= 0 || foreground == getpgrp();
}

static int number_in_environment(const char *name, int otherwise)
{
    const char *text = getenv(name);
    long number = text ? strtol(text, NULL, 10) : 0;
    return number > 0 && number <= SHRT_MAX ? (int)number : otherwise;
}

bool terminal_size(const struct terminal *terminal, int *cols, int *rows)
{
    struct winsize size = {0};
    ioctl(terminal->out, TIOCGWINSZ, &size);
    *cols = size.ws_col ? size.ws_col : number_in_environment("COLUMNS", USUAL_COLS);
    *rows = size.ws_row ? size.ws_row : number_in_environment("LINES", USUAL_ROWS);
    /* On a serial port it is only what someone set: agetty sets 80x24, and no resize can follow it. */
    return size.ws_col && size.ws_row && !terminal->serial_port;
}

void terminal_ask_size(struct terminal *terminal)
{
    /* The cursor stops at the far corner, and the terminal reports where that is. */
    buffer_text(&terminal->unsent, "\033[999;999H\033[6n");
}

long terminal_send(struct terminal *terminal)
{
    size_t start = terminal->sent;
    while (terminal->sent < terminal->unsent.length) {
        size_t length = terminal->unsent.length - terminal->sent;
        if (terminal->may_block && !writable_within(terminal->out, 0))
            break;
        ssize_t written = write(terminal->out, terminal->unsent.data + terminal->sent,
                                terminal->may_block && length > SURELY_FITS ? SURELY_FITS : length);
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return -EIO;
        if (written <= 0)
            break;
        terminal->sent += (size_t)written;
    }
    long count = (long)(terminal->sent - start);
    if (terminal->sent == terminal->unsent.length) {
        buffer_clear(&terminal->unsent);
        terminal->sent = 0;
    }
    return count;
}
