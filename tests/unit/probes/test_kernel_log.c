#include <sys/wait.h>

#include "../devices/probe_rig.h"
#include "base/buffer.h"
#include "model/log_match.h"
#include "probes/kernel/kernel.h"
#include "probes/kernel/log_reader.h"
#include "probes/kernel/victim.h"

#define IO_ERROR "I/O error, dev sda, sector 2048 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 2"

static const struct {
    const char *kind, *text;
} messages[] = {
    {"undervoltage", "hwmon hwmon2: Undervoltage detected!"},
    {"undervoltage", "Under-voltage detected! (0x00050005)"},
    {"", "hwmon hwmon2: Voltage normalised"},
    {"over-current", "usb usb2-port1: over-current change #3"},
    {"over-current", "usb 1-1-port2: over-current condition"},
    {"usb-reset", "usb 1-1.3: reset low-speed USB device number 4 using xhci_hcd"},
    {"", "usb 1-1.3: new low-speed USB device number 4 using xhci_hcd"},
    {"usb-host-dead", "xhci_hcd 0000:01:00.0: xHCI host controller not responding, assume dead"},
    {"disk-reset", "sd 0:0:0:0: [sda] tag#6 uas_eh_abort_handler 0 uas-tag 1 inflight: CMD IN"},
    {"disk-reset", "scsi host0: uas_eh_device_reset_handler start"},
    {"", "scsi host0: uas_eh_device_reset_handler success"},
    {"disk-reset", "nvme nvme0: I/O tag 7 (1007) opcode 0x2 (I/O Cmd) QID 2 timeout, aborting"},
    {"disk-reset", "nvme nvme0: controller is down; will reset: CSTS=0xffffffff, PCI_STATUS=0x10"},
    {"disk-reset", "mmc0: Card stuck being busy! __mmc_poll_for_busy"},
    {"disk-reset", "mmcblk0: recovery failed!"},
    {"sdio-timeout", "mmc1: Timeout waiting for hardware cmd interrupt."},
    {"disk-error", IO_ERROR},
    {"disk-error", "blk_update_request: critical medium error, dev nvme0n1, sector 8"},
    {"disk-error", "Buffer I/O error on dev mmcblk0p2, logical block 0, lost sync page write"},
    {"", "I/O error, dev sr0, sector 0 op 0x0:(READ) flags 0x0"},
    {"", "Buffer I/O error on dev loop3, logical block 0, async page read"},
    {"", "critical target error, dev sda, sector 9 op 0x3:(DISCARD) flags 0x800"},
    {"filesystem-error", "EXT4-fs error (device sda2): ext4_lookup:1855: inode #2: comm ls: deleted inode"},
    {"filesystem-error", "EXT4-fs (sda2): Remounting filesystem read-only"},
    {"", "EXT4-fs (sda2): re-mounted. Opts: errors=remount-ro"},
    {"pcie-corrected", "nvme 0001:01:00.0: PCIe Bus Error: severity=Correctable, type=Physical Layer"},
    {"pcie-uncorrected", "pcieport 0001:00:00.0: PCIe Bus Error: severity=Uncorrected (Non-Fatal)"},
    {"oom-kill",
     "Out of memory: Killed process 812 (a b) total-vm:9kB, anon-rss:8kB, file-rss:0kB, UID:1000"},
    {"thermal-shutdown", "thermal thermal_zone0: cpu-thermal: critical temperature reached"},
    {"cpu-throttled",
     "CPU2: Package temperature is above threshold, cpu clock is throttled (total events = 1)"},
    {"cpu-throttled", "mce: CPU2: Core temperature above threshold, cpu clock throttled"},
    {"lockup", "watchdog: BUG: soft lockup - CPU#1 stuck for 22s! [yes:812]"},
    {"lockup", "rcu: INFO: rcu_preempt detected stalls on CPUs/tasks:"},
    {"oops", "Internal error: Oops: 0000000096000004 [#1] PREEMPT SMP"},
    {"oops", "Oops: 0002 [#1] SMP NOPTI"},
    {"", "usb 1-1: Product: " IO_ERROR},
    {"", "audit: type=1400 name=\"/tmp/Undervoltage detected!\""},
};

static const char *kind_of(char *text)
{
    struct log_match match;
    return log_match(text, &match) ? kernel_kind_infos[match.kind].name : "";
}

static void each_message_has_its_kind_also_once_scrubbed(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        char text[LOG_LINE_SIZE];
        assert_string_equal(kind_of(text_copy(text, sizeof text, messages[i].text)), messages[i].kind);
        assert_string_equal(kind_of(text), messages[i].kind);
    }
}

static void note_record(void *notes, const struct log_record *record)
{
    buffer_format(notes, "%s%.8s@%lld+%lld ", record->by_kernel ? "" : "user:", record->text,
                  (long long)record->boot_us, (long long)record->missed);
}

static void records_are_the_same_however_they_are_cut(void **state)
{
    (void)state;
    struct buffer log = {0};
    buffer_text(&log, "6,5,10,-;one\n DEVICE=b8:0\n11,6,20,-,caller=T1;two\nrubbish\n3,x,1,-;no\n");
    buffer_format(&log, "3,9,30,-;long%*s3,10,1,-;inside\n3,10,40,-;last\n3,11,50,-;unfinished", 2000, "");
    for (size_t piece = 1; piece < log.length; piece += 37) {
        struct buffer notes = {0};
        struct log_reader reader = {note_record, &notes};
        for (size_t at = 0; at < log.length; at += piece)
            log_reader_feed(&reader, log.data + at, piece < log.length - at ? piece : log.length - at);
        assert_string_equal(notes.data, "one@10+0 user:two@20+0 long    @30+2 last@40+0 ");
        buffer_free(&notes);
    }
    buffer_free(&log);
}

static int sequence;

static void kernel_says(const char *text)
{
    char path[PATH_MAX];
    FILE *log = fopen(prepare(path, "/dev", "kmsg"), "a");
    assert_non_null(log);
    fprintf(log, "3,%d,5000000,-;%s\n", sequence++, text);
    fclose(log);
}

static void history_is_counted_and_is_no_event(void **state)
{
    (void)state;
    kernel_says(IO_ERROR);
    sequence += 50;
    kernel_says(IO_ERROR);
    start(&kernel_log_probe);
    assert_value(ROLE_KERNEL_MESSAGES, "disk-error", 2);
    assert_value(ROLE_KERNEL_MESSAGES, NULL, 2);
    assert_fact(FACT_KERNEL_LATEST_S, "disk-error", "5");
    assert_string_equal(rig.events, "");

    sequence += 7;
    kernel_says(IO_ERROR);
    sample_after(1);
    assert_string_equal(rig.events, "-disk-error -lost ");
    assert_value(ROLE_KERNEL_MESSAGES, "lost", 7);
}

static void a_reset_is_a_disks_only_where_there_is_one(void **state)
{
    (void)state;
    put("/sys/devices/usb2/2-1/2-1:1.0/block/sda", "size", "1000");
    put_link("/sys/block", "sda", "../devices/usb2/2-1/2-1:1.0/block/sda");
    put("/sys/devices/mmc_host/mmc0/block/mmcblk0", "size", "1000");
    put_link("/sys/block", "mmcblk0", "../devices/mmc_host/mmc0/block/mmcblk0");
    kernel_says("usb 2-1: reset SuperSpeed USB device number 2 using xhci_hcd");
    kernel_says("usb 2-1.1: reset low-speed USB device number 3 using xhci_hcd");
    kernel_says("mmc0: Timeout waiting for hardware interrupt.");
    kernel_says("mmc1: Timeout waiting for hardware interrupt.");
    start(&kernel_log_probe);
    assert_value(ROLE_KERNEL_MESSAGES, "disk-reset", 2);
    assert_value(ROLE_KERNEL_MESSAGES, "usb-reset", 1);
    assert_value(ROLE_KERNEL_MESSAGES, "sdio-timeout", 1);
}

static struct {
    int64_t events, messages;
} told;

static void count_events(void *context, const struct record *record)
{
    (void)context;
    if (record->type == RECORD_EVENT) {
        told.events++;
        told.messages += event_count(&record->event);
    }
}

static void a_long_storm_gives_few_events_that_count_every_message(void **state)
{
    (void)state;
    kernel_says("Booting Linux");
    start(&kernel_log_probe);
    rig.stream.sink.put = count_events;
    for (int second = 0; second < 600; second++) {
        kernel_says(IO_ERROR);
        sample_after(1000);
    }
    sample_after(64000);
    assert_int_equal(told.messages, 600);
    assert_in_range(told.events, 10, 20);
}

static void a_flood_is_read_a_part_at_a_time_and_says_so(void **state)
{
    (void)state;
    kernel_says("Booting Linux");
    start(&kernel_log_probe);
    char noise[1000];
    text_format(noise, sizeof noise, "%*s", 999, "");
    for (int i = 0; i < 1500; i++)
        kernel_says(noise);
    kernel_says(IO_ERROR);
    sample_after(1000);
    assert_fact(FACT_KERNEL_BEHIND, NULL, "yes");
    sample_after(1000);
    assert_fact(FACT_KERNEL_BEHIND, NULL, "");
    assert_value(ROLE_KERNEL_MESSAGES, "disk-error", 1);
}

static void a_victim_is_ours_if_it_is_younger_and_of_our_group(void **state)
{
    (void)state;
    pid_t child = fork();
    if (!child)
        _exit(0);
    waitpid(child, NULL, 0);
    char text[ID_SIZE], group[ID_SIZE];
    struct victim victim = {0};
    assert_false(victim_is_ours(&victim, text_format(text, sizeof text, "Killed process %d (a)", getpid())));
    victim_follow(&victim,
                  text_format(group, sizeof group, "oom-kill:task_memcg=/,task=a,pid=%d,uid=0", child));
    assert_true(victim_is_ours(&victim, text_format(text, sizeof text, "Killed process %d (a)", child)));
    victim.stranger = child;
    assert_false(victim_is_ours(&victim, text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_message_has_its_kind_also_once_scrubbed),
        cmocka_unit_test(records_are_the_same_however_they_are_cut),
        rig_test(history_is_counted_and_is_no_event),
        rig_test(a_reset_is_a_disks_only_where_there_is_one),
        rig_test(a_long_storm_gives_few_events_that_count_every_message),
        rig_test(a_flood_is_read_a_part_at_a_time_and_says_so),
        cmocka_unit_test(a_victim_is_ours_if_it_is_younger_and_of_our_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
