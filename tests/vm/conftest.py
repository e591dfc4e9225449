"""Each machine boots once, for all the checks on it."""
import pytest

from image import Kernel
from machines import Pi3, Virt
from soaktop import Soaktop

# The kernel and the libgpiod of Debian 12, and those of Debian 13.
SYSTEMS = {"libgpiod1": ("stable", "arm64"), "libgpiod2": ("backports", "arm64-gpiod2")}


def boot(machine, kernel, tmp_path_factory):
    guest = machine(Kernel(kernel), tmp_path_factory.mktemp("guest"))
    try:
        guest.wait_for_boot()
        yield guest
    finally:
        guest.stop()


@pytest.fixture(scope="session", params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture(scope="session")
def virt(system, tmp_path_factory):
    yield from boot(Virt, system[0], tmp_path_factory)


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    yield from boot(Pi3, "stable", tmp_path_factory)


@pytest.fixture(params=["root", "user"])
def soaktop(request, virt, system):
    program = Soaktop(virt, system[1], request.param)
    yield program
    program.clean_up()
    virt.sh("echo 1 >/sys/devices/system/cpu/cpu1/online")
    virt.cool_down()
