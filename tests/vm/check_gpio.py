"""GPIO through libgpiod and the kernel's character devices. Levels are read from the chip's own registers."""
import pytest

from emulator import wait_until
from machines import EDGE_CHIP, LEVEL_CHIP
from soaktop import Soaktop

MARK, ALERT, BUTTON = 4, 5, 6


@pytest.fixture(autouse=True)
def gpio_group(virt):
    virt.sh("chown root:user /dev/gpiochip*; chmod 660 /dev/gpiochip*")


def test_without_permission_it_says_what_would_help(virt, build):
    virt.sh("chmod 600 /dev/gpiochip*")
    soaktop = Soaktop(virt, build, "user")
    assert "gpio group" in soaktop.status()[0]["probe.problem[gpio]"]
    result = soaktop.run("log --count 1 --gpio-marker MARK")
    assert result.status == 2 and "gpio group" in result.errors


def test_lines_are_listed_and_none_is_requested(virt, soaktop):
    before = virt.sh("cat /sys/kernel/debug/gpio")
    job = soaktop.log()
    job.expect_fact(f"gpio.user[{LEVEL_CHIP}:31]", "fan")
    assert (job.facts[f"gpio.lines[{LEVEL_CHIP}]"], job.facts[f"gpio.lines[{EDGE_CHIP}]"]) == ("32", "8")
    assert [job.facts[f"gpio.direction[{LEVEL_CHIP}:{line}]"] for line in (MARK, 31)] == ["input", "output"]
    assert job.facts[f"gpio.name[{LEVEL_CHIP}:{MARK}]"] == "MARK"
    assert virt.sh("cat /sys/kernel/debug/gpio") == before


def test_marker_and_alert_follow_the_run_and_become_inputs(virt, soaktop):
    job = soaktop.soak(f"--gpio-marker MARK --gpio-alert {LEVEL_CHIP}:{ALERT}")
    wait_until(lambda: virt.line(MARK) == "high", "the marker")
    assert virt.line(ALERT) == "low"
    job.expect_fact(f"gpio.user[{LEVEL_CHIP}:{MARK}]", "soaktop-marker")
    virt.set_temperature(85)
    wait_until(lambda: virt.line(ALERT) == "high", "the alert")
    virt.cool_down()
    wait_until(lambda: virt.line(ALERT) == "low", "the end of the alert")
    job.stop()
    assert (virt.line(MARK), virt.line(ALERT)) == ("input", "input")


def test_a_button_with_edges_toggles_the_load(virt, soaktop):
    job = soaktop.log(f"--workers 1 --gpio-button {EDGE_CHIP}:3 --gpio-marker MARK")
    assert virt.line(MARK) == "low"
    for event, level in (("load-start", "high"), ("load-stop", "low")):
        virt.pulse_edge_line()
        job.expect_event(event, "yes")
        wait_until(lambda: virt.line(MARK) == level, f"the marker to be {level}")
    assert job.stop().errors == ""
    assert job.subjects("load-start") == ["yes"]


def test_a_button_without_edges_is_polled(virt, soaktop):
    virt.drive_line(BUTTON, 0)
    job = soaktop.log("--workers 1 --gpio-button BUTTON")
    for level in (0, 1):
        virt.drive_line(BUTTON, level)
        job.let_run(2)
    assert not job.subjects("load-start"), "neither a button held from the start nor its release is a press"
    virt.drive_line(BUTTON, 0)
    job.expect_event("load-start", "yes")
    job.let_run(2)
    assert not job.subjects("load-stop"), "holding it is one press"


def test_a_refusal_leaves_every_line_alone(virt, soaktop):
    before = virt.sh("cat /sys/kernel/debug/gpio")
    for line, cause in ((f"{LEVEL_CHIP}:31", "in use by fan"), (f"{LEVEL_CHIP}:32", "lines 0 to 31"),
                        ("nochip:1", EDGE_CHIP), ("NONAME", "no GPIO line"), ("TWIN", "2 GPIO lines"),
                        ("5", "several GPIO chips"), (f"{LEVEL_CHIP}:{MARK}", "the same line")):
        result = soaktop.run(f"log --count 1 --gpio-marker MARK --gpio-alert {line}")
        assert result.status == 2 and f"--gpio-alert {line}: " in result.errors and cause in result.errors
    assert virt.sh("cat /sys/kernel/debug/gpio") == before
