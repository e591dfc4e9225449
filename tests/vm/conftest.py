"""The machines that the checks run on. A group of checks shares one, and pytest-xdist runs the groups side by side."""
import pytest

from debian_guest import Debian
from image import Kernel
from machines import Virt
from soaktop import Soaktop

# The release's static binary on Debian 12's kernel, and a build with libgpiod 2 on Debian 13's.
KERNELS = {"static": Kernel("stable"), "arm64": Kernel("backports")}


class Guests:
    """Keeps one guest running. A check that fails may have left it in any state, so the next gets a fresh one."""

    def __init__(self, session, folders):
        self.session, self.folders = session, folders
        self.guest = self.booted_as = None

    def get(self, machine, *arguments):
        wanted = (machine, arguments, self.session.testsfailed)
        if wanted != self.booted_as:
            self.stop()
            self.guest = machine(self.folders.mktemp("guest"), *arguments)
            self.guest.wait_for_boot()
            self.booted_as = wanted
        return self.guest

    def stop(self):
        if self.guest:
            self.guest.stop()
        self.guest = self.booted_as = None


@pytest.fixture(scope="session")
def guests(request, tmp_path_factory):
    made = Guests(request.session, tmp_path_factory)
    yield made
    made.stop()


@pytest.fixture(params=[pytest.param(build, marks=pytest.mark.xdist_group(build)) for build in KERNELS])
def build(request):
    return request.param


@pytest.fixture
def virt(guests, build):
    return guests.get(Virt, KERNELS[build], build)


@pytest.fixture(params=["root", "user"])
def soaktop(request, virt, build):
    program = Soaktop(virt, build, request.param)
    yield program
    program.clean_up()
    virt.sh("echo 1 >/sys/devices/system/cpu/cpu1/online")
    virt.cool_down()


@pytest.fixture(params=[pytest.param(build, marks=pytest.mark.xdist_group("debian")) for build in Debian.BUILDS])
def debian(request, guests):
    guest = guests.get(Debian)
    guest.choose_build(request.param)
    return guest
