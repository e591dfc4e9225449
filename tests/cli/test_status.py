"""soaktop status: one reading of everything, as a page and as JSON."""
import json
import re

import pytest

from support.board import PORT, SSD
from support.program import run, status


def page(board):
    done = run("status", "--sysroot", board.root)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_healthy_board_gets_no_warning(board):
    board.pmic(4.90)
    found = json.loads(run("status", "--json", "--sysroot", board.root).stdout)
    assert [(finding["code"], finding["severity"]) for finding in found["findings"]] == [("pcie-port-limited", "info")]
    assert (found["state"], found["simulated"]) == ("Not throttled", False)
    assert found["series"]["power.estimate"] == {"unit": "W", "origin": "estimated", "label": None}


def test_all_eight_flags_are_decoded(board):
    board.state(84, 1500, 0xb0008)
    shown = page(board)
    for row in (r"get_throttled +0xb0008", r"Under-voltage +no +YES", r"Clock capped +no +YES",
                r"Throttled +no +no", r"Soft limit +YES +YES", r"1500 MHz, 2400 MHz requested"):
        assert re.search(row, shown), row
    assert shown.splitlines()[1].startswith("THROTTLED by heat")


def test_the_page_fits_a_serial_console_and_says_what_is_not_measured(board):
    board.supply(3000, high_usb_limit=False)
    board.usb("2-1", 5000, 896)
    shown = page(board)
    assert shown.isascii() and "THROTTLED" not in shown
    assert max(len(line) for line in shown.splitlines() if str(board.root) not in line) < 80
    words = " ".join(shown.split())
    for part in ("(estimated; cannot see USB, NVMe or fan)", "declare 896 of 600 mA", "Gen2 x1, limited by the port",
                 "limited to 600 mA because the supply offers 3 A. -> Use a 5 A supply or a powered hub."):
        assert part in words


def test_usb_devices_form_a_tree(board):
    for port in ("2-10", "2-2"):
        board.usb(port, 5000, 100)
    assert re.findall(r"^ +(?:usb2|2-\d+)", page(board), re.M) == ["  usb2", "    2-2", "    2-10"]


def test_numbers_print_short_and_exact(board):
    board.state(85.1, 1500, 0)
    assert '"soc.temp": 85.1,' in run("status", "--json", "--sysroot", board.root).stdout


def test_a_missing_value_is_null_with_its_reason(board):
    board.zone(1, "gpu-thermal", 40000)
    board.put("sys/devices/virtual/thermal/thermal_zone1", temp=b"")
    found = json.loads(run("status", "--json", "--sysroot", board.root).stdout)
    assert found["values"]["temp[gpu-thermal]"] is None
    assert found["missing"]["temp[gpu-thermal]"] == "absent"
    assert set(found["missing"]) == {name for name, value in found["values"].items() if value is None}


def test_without_the_firmware_throttling_is_unknown(board):
    (board.root / "dev/vcio_gencmd").unlink()
    assert page(board).splitlines()[1].startswith("Throttling unknown")
    assert "throttle-unknown" in status(board)[1]


def test_an_empty_machine_claims_nothing(tmp_path):
    (tmp_path / "empty").mkdir()
    shown = run("status", "--sysroot", "empty").stdout
    assert "Throttling unknown" in shown and "no cut-off" in shown
    assert not re.search(r"\bnan\b|\(null\)|\b0\.0 C|\b0 MHz", shown)


@pytest.mark.parametrize("rpm, pwm, stalled", [(0, 175, True), (0, 0, False), (3000, 75, False)])
def test_one_reading_judges_a_fan(board, rpm, pwm, stalled):
    folder = "sys/devices/platform/cooling_fan/hwmon/hwmon2"
    board.put(folder, name="pwmfan", fan1_input=rpm, pwm1=pwm)
    board.link("sys/class/hwmon/hwmon2", folder)
    assert ("fan-stalled" in status(board)[1]) == stalled


def test_a_degraded_link_with_errors(board):
    for end in (PORT, SSD):
        board.put(end, current_link_speed="2.5 GT/s PCIe")
    board.put(PORT, aer_dev_correctable="Timeout 12\nTOTAL_ERR_COR 12")
    assert status(board)[1] == {"pcie-degraded", "pcie-errors"}


def test_device_names_stay_text(board):
    board.usb("2-1", 5000, 100, product="Zq7 %s%n \x1b[2J\x07")
    assert "Zq7 %s%n ?[2J?" in page(board)


@pytest.mark.parametrize("form", [[], ["--json"], ["--markdown"]])
def test_a_demo_says_so(form):
    assert "SIMULATED" in run("status", "--demo", *form).stdout
