#include "probes/devices/gpio_pi_header.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/gpio_chips.h"
#include "probes/pi_revision.h"

#define TREE "/proc/device-tree"
#define LINE(offset) (UINT32_C(1) << (offset))

/* The first boards have 26 pins. Some of the other lines reset the network chip, or drive a LED. */
static bool is_on_header(const struct pi_model *model, unsigned offset)
{
    const uint32_t on_all = LINE(4) | LINE(7) | LINE(8) | LINE(9) | LINE(10) | LINE(11) | LINE(14) |
                            LINE(15) | LINE(17) | LINE(18) | LINE(22) | LINE(23) | LINE(24) | LINE(25);
    if (offset >= PI_HEADER_LINES)
        return false;
    if (!text_is(model->type, "A") && !text_is(model->type, "B"))
        return true;
    bool first_layout = (model->code & 0xffffff) == 2 || (model->code & 0xffffff) == 3;
    return LINE(offset) &
           (on_all | (first_layout ? LINE(0) | LINE(1) | LINE(21) : LINE(2) | LINE(3) | LINE(27)));
}

static bool is_enabled(struct sysroot *root, const char *node)
{
    char status[16];
    if (sysroot_text(root, status, sizeof status, TREE "%s/status", node))
        return text_starts(status, "ok");
    return sysroot_exists(root, TREE "%s", node);
}

/* Raspberry Pi's trees call the header's UART serial0. In mainline's that may be Bluetooth's, and serial1
 * ours. */
static bool tree_enables_uart(struct sysroot *root)
{
    for (int alias = 0; alias <= 1; alias++) {
        char node[KERNEL_PATH_SIZE / 2], bluetooth[KERNEL_PATH_SIZE];
        if (!sysroot_text(root, node, sizeof node, TREE "/aliases/serial%d", alias) ||
            !is_enabled(root, node))
            return false;
        if (!is_enabled(root, text_format(bluetooth, sizeof bluetooth, "%s/bluetooth", node)))
            return true;
    }
    return false;
}

/* ttyAMA10 is the Pi 5's debug socket, which is not on the header. */
static bool names_header_uart(const char *text)
{
    return strstr(text, "ttyS0") || strstr(text, "ttyS1") || strstr(text, "ttyAMA0");
}

/* Any one sign is enough: a wrong refusal costs a pin, a wrong request the user's console. */
static bool header_uart_enabled(struct sysroot *root, const struct pi_model *model)
{
    char text[KERNEL_PATH_SIZE];
    if (sysroot_text(root, text, sizeof text, "/sys/class/tty/console/active") && names_header_uart(text))
        return true;
    if (sysroot_resolve(root, text, "/dev/serial0") && !text_ends(text, "ttyAMA10"))
        return true;
    if (text_is(model->soc, "BCM2712") && sysroot_exists(root, "/dev/ttyAMA0"))
        return true;
    return tree_enables_uart(root);
}

int pi_header_check(struct sysroot *root, unsigned offset, struct error *error)
{
    struct pi_model model;
    pi_identify(root, &model); /* an unknown model has the usual header */
    if (offset <= 1)
        return fail(error, EPERM, "lines 0 and 1 are reserved for a HAT's EEPROM");
    if (!is_on_header(&model, offset))
        return fail(error, EPERM, "line %u is not on the header, and the board may depend on it", offset);
    if ((offset == 14 || offset == 15) && header_uart_enabled(root, &model))
        return fail(error, EPERM,
                    "lines 14 and 15 carry the header's UART, and taking one ends a serial console");
    return 0;
}

const char *pi_header_warning(unsigned offset)
{
    if (offset == 2 || offset == 3)
        return "this is an I2C pin; if the bus is enabled, it stops working until the next boot";
    if (offset >= 7 && offset <= 11)
        return "this is an SPI pin; if the bus is enabled, it stops working until the next boot";
    return NULL;
}
