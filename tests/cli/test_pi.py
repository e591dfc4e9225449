"""What is read on a Raspberry Pi, with its firmware and without."""
import csv
import struct
import subprocess

import pytest

from support.board import TREE
from support.machines import Machine, of_metric, read
from support.program import SOAKTOP


def make_older(board, revision):
    board.put("proc", cpuinfo=f"Hardware\t: BCM2835\nRevision\t: {revision}")
    board.reply("get_config arm_freq", "arm_freq=0")


def test_pi_5(board):
    machine = Machine(board.root)
    machine.chip("cpu_thermal", temp1_input=56000)
    machine.chip("rp1_adc", temp1_input=61000, in1_input=2500)
    machine.chip("pwmfan", pwm1=75, pwm1_enable=1, fan1_input=3000)
    board.put("sys/class/thermal/thermal_zone0", trip_point_1_type="active", trip_point_1_temp=67500,
              trip_point_2_type="active", trip_point_2_temp=50000)
    board.put("proc/sys/kernel", osrelease="6.12.25+rpt-rpi-2712")
    board.reply("version", "2024/03/14 15:23:42 \nCopyright (c) 2012 Broadcom\nversion 4d574a2e (release) (embedded)")
    board.reply("measure_temp pmic", "temp=49.2'C ")

    values, facts = read(board.root)
    assert {"board.type": "5", "board.soc": "BCM2712", "board.ram": "8GB", "board.revision": "d04170",
            "board.kernel": "6.12.25+rpt-rpi-2712", "board.firmware": "2024/03/14 15:23:42 (4d574a2e)",
            "cluster.governor[0]": "ondemand", "soc.throttle_c": "80", "soc.critical_c": "110",
            "fan.trips_c": "50 67.5", "soc.clock_source": "firmware"}.items() <= facts.items()
    assert "board.overclock" not in facts and "throttle.hint" not in facts
    assert of_metric(values, "temp") == {"cpu-thermal": 56, "rp1_adc": 61, "pmic": 49.2}
    assert {"soc.temp": 56, "fan.speed[pwmfan]": 3000, "fan.drive[pwmfan]": 29, "power.rails": 9, "power.input": 5.07,
            "power.estimate": 10.894, "power.rtc_cell": 3, "rail.power[VDD_CORE]": 7.83}.items() <= values.items()


@pytest.mark.parametrize("flags, heat, undervoltage", [(0x50005, 0, 1), (0xf0008, 1, 0), (0x50000, 0, 0),
                                                       (0x20002, 1, 0)])
def test_the_firmware_tells_the_clock_and_the_cause(board, flags, heat, undervoltage):
    board.state(60, 600, flags)
    values, _ = read(board.root)
    assert (values["soc.clock"], values["soc.clock_requested"]) == (600, 2400)
    assert (values["throttle.raw"], values["throttle.heat"], values["throttle.undervoltage"]) == (flags, heat,
                                                                                                  undervoltage)
    assert "get_throttled " not in (board.firmware / "log").read_text(), "an argument clears the history"


@pytest.mark.parametrize("spoil, hint", [
    (lambda board: (board.root / "dev/vcio_gencmd").unlink(), "video"),
    (lambda board: (board.firmware / "denied").touch(), "usermod"),
    (lambda board: [(board.firmware / "denied").touch(), (board.root / "dev/vcio_gencmd").chmod(0o600)], "udev rule"),
    (lambda board: [reply.unlink() for reply in board.firmware.iterdir()], "refuses"),
    (lambda board: (board.firmware / "hang").touch(), "answer")],
    ids=["missing", "denied", "root-only", "error", "hung"])
def test_unusable_firmware_is_never_ok(board, spoil, hint):
    spoil(board)
    values, facts = read(board.root)
    assert (values["soc.temp"], values["soc.clock_requested"], facts["soc.throttle_c"]) == (56, 2400, "80")
    assert not {"throttle.heat", "throttle.undervoltage", "soc.clock", "power.rails"} & values.keys()
    assert hint in facts["throttle.hint"] and "throttle.source" not in facts


def test_the_older_node_serves_too(board):
    (board.root / "dev/vcio_gencmd").rename(board.root / "dev/vcio")
    assert read(board.root)[0]["throttle.heat"] == 0


def test_rpi_volt_stands_in_for_undervoltage_only(board):
    Machine(board.root).chip("rpi_volt", in0_lcrit_alarm=1)
    assert read(board.root)[0]["throttle.undervoltage"] == 0, "the firmware is more up to date"
    (board.root / "dev/vcio_gencmd").unlink()
    values, _ = read(board.root)
    assert values["throttle.undervoltage"] == 1 and "throttle.heat" not in values


def test_the_firmware_stands_in_for_a_missing_zone(board):
    (board.root / "sys/class/thermal/thermal_zone0").unlink()
    assert read(board.root)[0]["soc.temp"] == 56


def test_a_zero_cannot_rule_out_undervoltage(board):
    make_older(board, "902120")
    values, facts = read(board.root)
    assert facts["board.detects_undervoltage"] == "no"
    assert values["throttle.heat"] == 0 and "throttle.undervoltage" not in values
    assert "pmic" not in (board.firmware / "log").read_text()


@pytest.mark.parametrize("revision, setting, limit", [("a020d3", "temp_limit=0", "60"),
                                                      ("a020d3", "temp_soft_limit=75", "70"),
                                                      ("c03114", "temp_limit=65", "65")])
def test_temperature_limits(board, revision, setting, limit):
    make_older(board, revision)
    board.reply("get_config " + setting.split("=")[0], setting)
    assert read(board.root)[1]["soc.throttle_c"] == limit


def test_overclock(board):
    board.reply("get_config arm_freq", "arm_freq=3000")
    board.reply("get_config over_voltage_delta", "over_voltage_delta=50000")
    board.reply("get_config over_voltage", "over_voltage=0xfffffffe")
    _, facts = read(board.root)
    assert facts["board.overclock"] == "3000 MHz instead of 2400, over_voltage_delta=50000"
    assert facts["board.setting[over_voltage]"] == "-2"


@pytest.mark.parametrize("order", "><")
def test_supply(board, order):
    board.supply(3000, high_usb_limit=False)
    board.put(f"{TREE}/chosen/power", power_reset=struct.pack(">I", 0b10010),
              usbpd_power_data_objects=struct.pack(order + "4I", 0x0a0191f4, 0x0002d12c, 0x0003c0e1, 0))
    assert {"supply.max_ma": "3000", "supply.usb_high_limit": "no", "supply.last_reset": "under-voltage, watchdog",
            "supply.offers": "5 V 5 A, 9 V 3 A, 12 V 2.25 A"}.items() <= read(board.root)[1].items()


def test_an_input_of_no_volts_is_no_reading(board):
    board.pmic(0)
    values, _ = read(board.root)
    assert values["power.rails"] == 9 and "power.input" not in values


def test_a_long_reply_gets_more_room(board):
    board.reply("pmic_read_adc", "\n".join(f"  RAIL{n}_A current({n})=1.00000000A\n  RAIL{n}_V volt({n})=0.50000000V"
                                           for n in range(20)))
    assert read(board.root)[0]["power.rails"] == 10


def test_flags_turn_unknown_while_the_firmware_hangs_and_come_back(board):
    command = ["timeout", "60", SOAKTOP, "log", "--format", "csv", "--interval", "100ms", "--sysroot", board.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as log:
        rows = csv.DictReader(log.stdout)
        assert any(row["throttle.heat"] == "0" for row in rows)
        (board.firmware / "hang").touch()
        assert any(row["throttle.heat"] == "" for row in rows)
        (board.firmware / "hang").unlink()
        board.state(85, 1500, 0x60006)
        assert any(row["soc.temp"] == "85" for row in rows)
        assert any(row["throttle.heat"] == "1" for row in rows)
        log.terminate()
