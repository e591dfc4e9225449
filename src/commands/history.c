/* soaktop history: the boots and incidents in a store or a recording. */
#include "history/history.h"

#include "base/host_file.h"
#include "commands/commands.h"
#include "recording/output_file.h"
#include "recording/store/place.h"

int command_history(const struct options *options)
{
    char found[PATH_MAX], boot_id[ID_SIZE];
    if (!options->operand_count && !store_find(found))
        return complain("soaktop watch has recorded nothing in its default folder or in " SYSTEM_STORE
                        "; name its folder, or start it with: sudo systemctl enable --now soaktop-watch");
    bool has_id = host_file_read(boot_id, sizeof boot_id, BOOT_ID_PATH);
    struct reader_options reading = options_for_reader(options);
    struct history history = {0};
    struct error error;
    int result = history_read(&history, options->operand_count ? options->operands[0] : found, &reading,
                              has_id ? boot_id : NULL, &error);
    if (result == 0 && options->json)
        history_print_json(stdout, &history);
    else if (result == 0)
        history_print_text(stdout, &history, span_given(&options->span));
    history_free(&history);
    return result < 0 ? complain("%s", error.text) : output_finish_stdout(EXIT_DONE);
}
