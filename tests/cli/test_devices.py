"""PCIe, USB, disks and the GPIO options, through the real program and the real libraries."""
import json
import shutil
from pathlib import Path

import pytest

from support.board import SSD
from support.devices import HUB, KEYBOARD, STORAGE, UAS, pci, umockdev, usb
from support.program import run, status

needs_umockdev = pytest.mark.skipif(not shutil.which("umockdev-run"), reason="umockdev is not installed")
needs_pci_ids = pytest.mark.skipif(not list(Path("/usr/share").glob("*/pci.ids*")), reason="pci.ids is not installed")


def status_with(*entries):
    done = run("status", "--json", wrapper=umockdev(*entries))
    assert (done.returncode, done.stderr) == (0, "")
    found = json.loads(done.stdout)
    return found["facts"], found["values"], {finding["code"] for finding in found["findings"]}


@needs_umockdev
def test_libusb_scales_current_by_the_speed_of_the_link():
    facts, values, codes = status_with(
        usb("usb1", 1, 480, 0, [HUB]), usb("usb1/1-1", 2, 480, 100, [HUB]),
        usb("usb1/1-1/1-1.2", 3, 1.5, 90, [KEYBOARD], product="Keys"),
        usb("usb1/1-2", 4, 480, 500, [STORAGE], version=0x320),
        usb("usb2", 1, 5000, 0, [HUB]), usb("usb2/2-1", 2, 5000, 896, [STORAGE, UAS], version=0x320),
        usb("usb2/2-2", 3, 20000, 800, [STORAGE], version=0x320))
    assert (facts["usb.source"], facts["usb.name[1-1.2]"]) == ("libusb", "Keys")
    assert [(values[f"usb.speed[{port}]"], values[f"usb.declared[{port}]"])
            for port in ("1-1.2", "1-2", "2-1", "2-2")] == [(1.5, 90), (480, 500), (5000, 896), (20000, 800)]
    assert values["usb.declared"] == 100 + 90 + 500 + 896 + 800
    assert (facts["usb.offers_uas[2-1]"], facts["usb.offers_uas[2-2]"]) == ("yes", "no")
    assert "usb-slow-port" in codes


@needs_umockdev
@needs_pci_ids
def test_libpci_names_devices_and_survives_a_broken_one():
    facts, values, _ = status_with(
        pci("0000:00:01.0", vendor="0x144d"),
        pci("0000:00:02.0", **{"vendor": "0x144d", "device": "0xa808", "class": "0x010802"}),
        pci("0000:00:03.0", **{"vendor": "0x144d", "device": "0xfffe", "class": "0x010802"}))
    assert facts["pcie.name[0000:00:02.0]"].startswith("Samsung NVMe")
    assert facts["pcie.name[0000:00:03.0]"] == "Samsung Non-Volatile memory controller"
    assert values["pcie.gen[0000:00:02.0]"] == 3
    assert "pcie.name[0000:00:01.0]" not in facts


@needs_umockdev
def test_a_machine_without_buses_says_so():
    facts, values, _ = status_with(usb("usb1", 1, 480, 0, [HUB]))
    assert facts["probe.problem[pcie]"] == "no PCI bus"
    assert not [series for series in values if series.startswith("pcie.")]


def test_a_disk_counts_once_and_none_of_the_host_shows(board):
    values, _ = status(board)
    assert [series for series in values if series.startswith("disk.read[")] == ["disk.read[sda]"]
    assert values["disk.read[sda]"] is not None
    assert [series for series in values if series.startswith("pcie.gen")] == ["pcie.gen[0001:01:00.0]"]


def test_a_capture_has_disks_but_no_rates(board):
    assert run("capture", "--sysroot", board.root, "captured").returncode == 0
    found = json.loads(run("status", "--json", "--sysroot", "captured").stdout)
    assert found["facts"]["disk.model[sda]"] == "Portable SSD"
    assert found["values"].get("disk.read[sda]") is None


def test_a_link_that_slows_is_degraded_unless_it_is_a_gpu(board):
    board.put(SSD, current_link_speed="2.5 GT/s PCIe")
    values, codes = status(board)
    assert values["pcie.gen[0001:01:00.0]"] == 1 and "pcie-degraded" in codes
    board.put(SSD, **{"class": "0x030000"})
    assert "pcie-degraded" not in status(board)[1]


@pytest.mark.parametrize("option, line, cause", [
    ("--gpio-marker", "42", "not on the header"), ("--gpio-alert", "GPIO0", "EEPROM"),
    ("--gpio-button", "14", "UART"), ("--gpio-marker", "17", "no GPIO chips")])
def test_a_line_that_cannot_be_taken_stops_the_run(board, option, line, cause):
    board.put("dev", ttyAMA0="")
    done = run("log", "--count", 1, "--record", "run.jsonl", "--sysroot", board.root, option, line)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{option} {line}: " in done.stderr and cause in done.stderr
    assert not Path("run.jsonl").exists()
