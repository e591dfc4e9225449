/* libusb on Linux and musl. Without udev, it hears of hot-plugs from the kernel, through netlink. */
#define _GNU_SOURCE 1
#define DEFAULT_VISIBILITY
#define HAVE_ASM_TYPES_H 1
#define HAVE_CLOCK_GETTIME 1
#define HAVE_EVENTFD 1
#define HAVE_NFDS_T 1
#define HAVE_PIPE2 1
#define HAVE_PTHREAD_CONDATTR_SETCLOCK 1
#define HAVE_PTHREAD_SETNAME_NP 1
#define HAVE_SYS_TIME_H 1
#define HAVE_TIMERFD 1
#define PLATFORM_POSIX 1
#define PRINTF_FORMAT(text, first) __attribute__((format(printf, text, first)))
