/* Threads, and the descriptors that wake them. */
#pragma once

#include <pthread.h>

#include "base/common.h"

/* Starts a named thread with a small stack and every asynchronous signal blocked. Returns 0 or -errno. */
int thread_try(pthread_t *thread, const char *name, void *(*run)(void *), void *context);

/* The same for one that the program cannot do without: see give_up(). */
pthread_t thread_start(const char *name, void *(*run)(void *), void *context);

/* Joins within `ms`; otherwise detaches the thread and returns false, and its memory must be left alone. */
bool thread_join_within(pthread_t thread, int64_t ms);

/* A non-blocking eventfd: readable after wake_send() until wake_clear(). Close it with close(). */
int wake_open(void);
void wake_send(int fd);
void wake_clear(int fd);

/* Whether `fd` became readable within `ms`; negative waits for ever. */
bool wait_readable(int fd, int ms);
