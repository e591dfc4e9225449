"""USB hot-plug with udev running. The dynamic build's libusb listens to udev, and the static one's to the kernel."""
import pytest

from emulator import wait_until
from soaktop import Soaktop

EVENT_COUNT = "/sys/kernel/uevent_seqnum"
STICK, DISK = "usb:2-2", "disk:sda"


@pytest.fixture
def program(debian):
    debian.sh("systemctl is-active systemd-udevd")
    made = Soaktop(debian, debian.build, "user")
    yield made
    made.clean_up()


@pytest.fixture
def frozen_event_count(debian):
    """soaktop then has no reason of its own to look at a bus, but for once a minute."""
    debian.sh(f"cat {EVENT_COUNT} >count && mount --bind count {EVENT_COUNT}")
    yield
    debian.sh(f"umount -l {EVENT_COUNT}")


def libusb_thread(guest):
    """Its id changes if soaktop starts libusb afresh."""
    return guest.sh("grep -l libusb_event /proc/$(cat job.pid)/task/*/comm")


def plug_in(guest):
    guest.request("device_add", driver="usb-storage", id="loose", port="2", drive="loose")


def pull_out(guest):
    guest.request("device_del", id="loose")
    wait_until(lambda: guest.run("test -e /sys/block/sda").status != 0, "the disk to go")


def test_libusbs_callback_alone_tells_of_a_device(debian, frozen_event_count, program):
    job = program.log()
    thread = libusb_thread(debian)
    plug_in(debian)
    job.expect_event("device-added", STICK)
    debian.wait_for_file("/sys/block/sda")
    job.let_run(3)
    pull_out(debian)
    job.expect_event("device-removed", STICK)
    assert DISK not in job.subjects("device-added"), "the disk probe, which has no callback, saw it too"
    assert libusb_thread(debian) == thread, "libusb did not know the device until it was started afresh"


def test_a_device_that_both_libusb_and_the_count_tell_of_comes_and_goes_once(debian, program):
    job = program.log()
    plug_in(debian)
    job.expect_event("device-added", DISK)
    job.expect_fact("usb.driver[2-2]", "usb-storage")
    pull_out(debian)
    job.expect_event("device-removed", STICK)
    job.expect_event("device-removed", DISK)
    debian.sh("udevadm settle")
    job.let_run(3)
    assert sorted(job.subjects("device-added")) == sorted(job.subjects("device-removed")) == [DISK, STICK]
