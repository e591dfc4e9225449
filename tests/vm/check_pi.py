"""The Raspberry Pi 3B's own device tree and drivers."""
import pytest

from machines import Pi3
from soaktop import Soaktop

pytestmark = pytest.mark.xdist_group("pi")

HEADER = "pinctrl-bcm2835"
FUNCTIONS_OF_LINES_10_TO_19 = 0x3f200004  # three bits each; 0 is an input, 1 an output


@pytest.fixture
def pi(guests):
    return guests.get(Pi3)


@pytest.fixture(params=Pi3.BUILDS)
def on_pi(request, pi):
    program = Soaktop(pi, request.param, "root")
    yield program
    program.clean_up()


def test_the_board_and_its_header(on_pi):
    facts, values, _ = on_pi.status("usb.budget")
    assert (facts["board.type"], facts["gpio.header"], values["usb.budget"]) == ("3B", HEADER, 1200)
    assert {key for key in facts if key.startswith("gpio.direction")} == \
        {f"gpio.direction[{HEADER}:{line}]" for line in range(28)}
    assert facts[f"gpio.name[{HEADER}:17]"] == "GPIO17"
    assert "PCI" in facts["probe.problem[pcie]"]
    assert values["soc.temp"] == pytest.approx(25.2, abs=0.1)
    assert values.get("throttle.undervoltage") is None, "with no firmware to ask, it cannot be known"


def test_lines_that_the_board_needs_are_refused(on_pi):
    for line, cause in (("ID_SDA", "EEPROM"), (f"{HEADER}:1", "EEPROM"), ("14", "UART"), (f"{HEADER}:15", "UART"),
                        (f"{HEADER}:42", "not on the header"), ("raspberrypi-exp-gpio:1", "not on the header")):
        result = on_pi.run(f"log --count 1 --gpio-marker {line}")
        assert result.status == 2 and cause in result.errors, line


def test_a_header_line_is_driven_and_given_back(pi, on_pi):
    def function_of(line):
        return int(pi.sh(f"devmem {FUNCTIONS_OF_LINES_10_TO_19}"), 16) >> 3 * (line - 10) & 7

    job = on_pi.log("--gpio-marker 17 --gpio-alert GPIO10")
    assert (function_of(17), function_of(10)) == (1, 1)
    errors = job.stop().errors
    assert (function_of(17), function_of(10)) == (0, 0)
    assert "SPI" in errors and len(errors.splitlines()) == 1
