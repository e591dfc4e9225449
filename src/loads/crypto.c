#include "loads/crypto.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "base/text.h"
#include "loads/process.h"
#include "loads/programs.h"

/* A result's `phase` is its place here. */
static const struct crypto_algorithm {
    const char *name; /* as openssl takes it */
    const char *key, *label;
} crypto_algorithms[] = {
    {"aes-256-cbc", "aes_256_cbc", "AES-256-CBC"},
    {"sha256", "sha256", "SHA-256"},
    {"sha512", "sha512", "SHA-512"},
};

enum answer cpu_has_aes(void)
{
#if defined(__x86_64__) || defined(__i386__)
    return __builtin_cpu_supports("aes") ? ANSWER_YES : ANSWER_NO;
#elif defined(__aarch64__)
    return getauxval(AT_HWCAP) & HWCAP_AES ? ANSWER_YES : ANSWER_NO;
#elif defined(__arm__)
    enum { ARM_HWCAP2_AES = 1 };
    return getauxval(AT_HWCAP2) & ARM_HWCAP2_AES ? ANSWER_YES : ANSWER_NO;
#else
    return ANSWER_UNKNOWN;
#endif
}

/* Reads the numbers that follow the first `skipped` fields of a line. */
static size_t read_numbers(double numbers[MAX_BLOCK_SIZES], const char *line, int skipped)
{
    size_t count = 0;
    for (int field = 1; count < MAX_BLOCK_SIZES && (line = strchr(line, ':')); field++) {
        line++;
        if (field >= skipped)
            numbers[count++] = strtod(line, NULL);
    }
    return count;
}

/* "+H:16:64..." has the block sizes, and "+F:25:sha256:2.7e7:..." the rates. With -multi, each process's
 * lines are echoed after "Got: ", and the sums follow. */
void crypto_take_line(struct crypto_table *table, const char *line)
{
    const char *sizes = strstr(line, "+H:");
    if (sizes)
        table->size_count = read_numbers(table->block_bytes, sizes, 1);
    else if (text_starts(line, "+F:"))
        table->rate_count = read_numbers(table->bytes_per_s, line, 3);
}

int crypto_check(const struct load_spec *spec, struct error *error)
{
    (void)spec;
    return program_find("openssl") ? fail(error, ENOENT, "no openssl: sudo apt install openssl") : 0;
}

static int measure(const struct load_spec *spec, const char *algorithm, struct crypto_table *table,
                   struct error *error)
{
    char command[128], line[512], complaint[sizeof line] = "";
    long long seconds = spec->phase_ms > 1000 ? (spec->phase_ms + 999) / 1000 : 1; /* it takes no fractions */
    text_format(command, sizeof command, "exec 2>&1 openssl speed -mr -elapsed -seconds %lld", seconds);
    if (spec->workers > 1)
        text_append(command, sizeof command, " -multi %d", spec->workers);
    FILE *output = popen(text_append(command, sizeof command, " -evp %s", algorithm), "re");
    if (!output)
        return fail(error, errno, "cannot run openssl: %s", strerror(errno));
    while (fgets(line, sizeof line, output)) {
        crypto_take_line(table, line);
        if (!strchr(line, '+') && !*complaint)
            text_format(complaint, sizeof complaint, ": %s", text_trim(line));
    }

    int status = pclose(output);
    if (status == 0 && table->rate_count && table->rate_count == table->size_count)
        return 0;
    process_describe_exit(line, sizeof line, status);
    return fail(error, EIO, "openssl speed gave no figures for %s (%s)%s", algorithm, line, complaint);
}

int crypto_run(struct worker *worker, struct error *error)
{
    worker_ready(worker);
    for (int phase = 0; phase < (int)COUNT_OF(crypto_algorithms); phase++) {
        report_text(worker->load, REPORT_NOTICE, "%s (%d of %zu)", crypto_algorithms[phase].label, phase + 1,
                    COUNT_OF(crypto_algorithms));
        struct crypto_table table = {0};
        int code = measure(&worker->job->spec, crypto_algorithms[phase].name, &table, error);
        if (code)
            return code;
        for (size_t i = 0; i < table.rate_count; i++)
            if (table.block_bytes[i] >= 1 && table.block_bytes[i] < 1e9 && table.bytes_per_s[i] > 0)
                worker_send_result(
                    worker, (struct result){.phase = phase,
                                            .processes = worker->job->spec.workers,
                                            .block_bytes = (int)table.block_bytes[i],
                                            .blocks_per_s = table.bytes_per_s[i] / table.block_bytes[i]});
    }
    return 0;
}

void crypto_score(struct stream *stream, const struct result *result, const char *disk)
{
    (void)disk;
    static const char *const answers[] = {[ANSWER_UNKNOWN] = "", [ANSWER_NO] = "no", [ANSWER_YES] = "yes"};
    score_say_text(stream, (struct score){"aes_instructions", "AES instructions"}, answers[cpu_has_aes()]);
    char processes[VALUE_TEXT];
    score_say_text(stream, (struct score){"crypto_processes", "openssl processes"},
                   text_format(processes, sizeof processes, "%d", result->processes));

    const struct crypto_algorithm *algorithm = &crypto_algorithms[result->phase];
    char key[ID_SIZE], column[ID_SIZE];
    text_format(key, sizeof key, "%s_%d_mbps", algorithm->key, result->block_bytes);
    text_format(column, sizeof column, "%d B", result->block_bytes);
    score_say(stream, (struct score){key, algorithm->label, "MB/s", column},
              result->blocks_per_s * result->block_bytes / 1e6);
}
