"""Faults that the real kernel logs, and a drive's SMART log."""
import pytest

from machines import BAD_SECTOR
from soaktop import failed_checks, one_user, verdict_of

as_root = pytest.mark.parametrize("soaktop", ["root"], indirect=True)

# It needs twice the memory that the small group has.
HOG = "dd if=/dev/zero of=/dev/null bs=48M count=1"


@pytest.fixture
def small_group(virt):
    """The words that move a shell into it."""
    virt.sh("""[ -d /groups ] || { mkdir /groups && mount -t cgroup2 none /groups &&
               echo +memory >/groups/cgroup.subtree_control && mkdir /groups/small /groups/other &&
               echo 24M >/groups/small/memory.max; }""".replace("\n", " "))
    return "echo 0 >/groups/small/cgroup.procs"


def codes_of(result):
    return {finding["code"] for finding in verdict_of(result)["findings"]}


@one_user
def test_a_restricted_log_says_how_to_open_it(virt, soaktop):
    facts, values, _ = soaktop.status()
    assert "kernel.dmesg_restrict=0" in facts["probe.problem[kernel-log]"] and "kernel.messages" not in values
    virt.sh("sysctl kernel.dmesg_restrict=0")
    try:
        assert "probe.problem[kernel-log]" not in soaktop.status("kernel.messages")[0]
    finally:
        virt.sh("sysctl kernel.dmesg_restrict=1")


@as_root
def test_the_oom_kill_of_a_loads_child_fails_the_test(virt, soaktop, small_group):
    virt.sh(f"echo '({small_group}; exec {HOG}); sleep 600' >hog.sh")
    job = soaktop.watch_command("sh hog.sh")
    job.expect_event("kernel-fault", "oom-kill-ours")
    result = job.stop()
    assert result.status == 1 and "(dd)" in failed_checks(result)["results"], result
    assert "oom-kill" in codes_of(result)


@as_root
def test_the_oom_kill_of_another_service_and_a_forged_error_fail_nothing(virt, soaktop, small_group):
    job = soaktop.soak()
    virt.sh("echo $(cat job.pid) >/groups/other/cgroup.procs")
    virt.sh("echo '<3>I/O error, dev sda, sector 8' >/dev/kmsg")
    virt.run(f"sh -c '{small_group}; exec {HOG}'")
    job.expect_event("kernel-warning", "oom-kill")
    result = job.stop()
    assert not {"devices", "results"} & set(failed_checks(result)) and not job.subjects("kernel-fault"), result


@as_root
def test_an_io_error_fails_the_test_and_shows_afterwards(virt, soaktop):
    job = soaktop.soak()
    assert virt.run(f"dd if=/dev/nvme0n1 of=/dev/null bs=512 skip={BAD_SECTOR} count=1 iflag=direct").status != 0
    job.expect_event("kernel-fault", "disk-error")
    result = job.stop()
    assert result.status == 1 and f"dev nvme0n1, sector {BAD_SECTOR}" in failed_checks(result)["devices"], result
    assert "disk-errors" in soaktop.status("kernel.messages[disk-error]")[2]

    job = soaktop.soak()
    job.let_run(2)
    assert "devices" not in failed_checks(job.stop()), "the error is older than this test"


@as_root
def test_a_usb_disk_that_is_pulled_while_it_is_read(virt, soaktop):
    virt.request("device_add", driver="usb-storage", id="loose", port="3.2", drive="loose")
    try:
        virt.wait_for_file("/dev/sdc")
        job = soaktop.soak()
        virt.sh("dd if=/dev/sdc of=/dev/null bs=1M >/dev/null 2>&1 &")
        job.expect(lambda: job.values.get("disk.read[sdc]"), "the disk to be read")
    finally:
        virt.request("device_del", id="loose")
    job.expect_event("kernel-fault", "disk-error")
    job.expect_event("device-removed", "disk:sdc")
    result = job.stop()
    assert result.status == 1 and "dev sdc" in failed_checks(result)["devices"], result
    assert {"disk-lost", "disk-errors"} <= codes_of(result)


@as_root
def test_an_nvme_drives_health(virt, soaktop):
    before = soaktop.status("drive.written[nvme0]")[1]
    virt.sh("dd if=/dev/zero of=/dev/nvme0n1 bs=1M count=200 oflag=direct")
    virt.request("qom-set", path="/machine/peripheral/ssd", property="smart_critical_warning", value=4)
    try:
        facts, values, codes = soaktop.status("drive.written[nvme0]")
        virt.sh("rm -rf captured")
        assert soaktop.run("capture captured").status == 0
    finally:
        virt.request("qom-set", path="/machine/peripheral/ssd", property="smart_critical_warning", value=0)
    assert values["drive.written[nvme0]"] - before["drive.written[nvme0]"] == pytest.approx(0.2, abs=0.11)
    assert facts["drive.warning[nvme0]"] == "reliability degraded" and "drive-failing" in codes
    assert "drive-failing" in soaktop.status("drive.wear[nvme0]", options="--sysroot captured")[2]


@one_user
def test_an_nvme_drives_health_needs_root(soaktop):
    job = soaktop.log()
    job.expect(lambda: "root" in job.facts.get("probe.problem[nvme0-health]", ""), "a word on permission")
    assert "drive.wear[nvme0]" not in job.values
