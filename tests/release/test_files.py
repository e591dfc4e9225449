"""The files of a release: sizes, checksums, notices, Debian packages and the source archive."""
import hashlib
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

from support.links import dead_links
from support.release import DIST, TARGETS

TOP = Path(__file__).resolve().parents[2]
VERSION = re.search(r"^  version: '(.*)'", (TOP / "meson.build").read_text(), re.M)[1]
ARCHIVE = DIST / f"soaktop-{VERSION}-source.tar.gz"
DEBS = {"arm64": "aarch64", "armhf": "armv6", "amd64": "x86_64"}
HOLDERS = {"jansson": "Lehtinen", "libaio": "LaHaise", "libgpiod": "Golaszewski", "libinih": "Hoyt",
           "libusb-1.0": "Erdfelt", "libyaml": "Simonov", "musl": "Felker", "ncurses": "Dickey", "pciutils": "Mares",
           "zlib": "Gailly"}


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def deb(architecture):
    return DIST / f"soaktop_{VERSION}_{architecture}.deb"


def notices():
    """The text under each title."""
    parts = re.split(r"^======== (.*) ========$", (DIST / "NOTICES.txt").read_text(), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def libraries():
    return dict(title.split() for title in notices() if title.split()[0] in HOLDERS)


def test_every_file_is_there_with_its_checksum():
    files = [ARCHIVE, DIST / "NOTICES.txt", *map(deb, DEBS), *(DIST / f"soaktop-{target}" for target in TARGETS)]
    assert set(DIST.iterdir()) == {*files, DIST / "SHA256SUMS"}
    assert set((DIST / "SHA256SUMS").read_text().splitlines()) == {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in files}


@pytest.mark.parametrize("target", TARGETS)
def test_a_program_is_small_static_and_hardened(target):
    program = DIST / f"soaktop-{target}"
    headers = output("readelf", "--wide", "--file-header", "--program-headers", "--dynamic", program)
    assert program.stat().st_size < 3_000_000
    assert "INTERP" not in headers and "NEEDED" not in headers
    assert ("Position-Independent" in headers) == (target != "riscv64")
    assert all(kind.endswith("_RELATIVE") for kind in re.findall(r" R_\w+", output("readelf", "-rW", program)))
    assert re.search(r"GNU_STACK .* RW  ", headers)
    assert str(DIST.parent).encode() not in program.read_bytes()


@pytest.mark.parametrize("target", ["aarch64", "armv7", "armv6"])
def test_an_arm_program_suits_a_kernel_with_large_pages(target):
    headers = output("readelf", "--wide", "--program-headers", DIST / f"soaktop-{target}")
    assert set(re.findall(r"LOAD .* (\S+)$", headers, re.M)) == {"0x10000"}


def test_the_armv6_program_asks_no_more_than_a_pi_zero_has():
    attributes = output("readelf", "--arch-specific", DIST / "soaktop-armv6")
    assert "Tag_CPU_arch: v6KZ" in attributes and "Tag_FP_arch: VFPv2" in attributes


def test_the_notices_name_each_library_and_hold_the_licences():
    texts = notices()
    assert [name for name, version in libraries().items() if HOLDERS[name] in texts[f"{name} {version}"]] == [*HOLDERS]
    assert (TOP / "LICENSE").read_text() in texts[f"soaktop {VERSION}"]
    for licence in ("GPL-2", "LGPL-2.1"):
        assert "END OF TERMS AND CONDITIONS" in texts[f"/usr/share/common-licenses/{licence}"]


@pytest.mark.parametrize("architecture", DEBS)
def test_a_package_holds_the_static_program_and_all_that_goes_with_it(architecture):
    output("dpkg-deb", "--raw-extract", deb(architecture), "root")
    assert Path("root/usr/bin/soaktop").read_bytes() == (DIST / f"soaktop-{DEBS[architecture]}").read_bytes()
    assert Path("root/usr/share/doc/soaktop/NOTICES.txt").read_bytes() == (DIST / "NOTICES.txt").read_bytes()
    for name in ("usr/share/man/man1/soaktop.1.gz", "usr/share/soaktop/themes/light.ini", "DEBIAN/postinst",
                 "usr/share/bash-completion/completions/soaktop", "lib/systemd/system/soaktop-watch.service"):
        assert Path("root", name).stat().st_size > 0
    assert dead_links(Path("root/usr/share/doc/soaktop/README.md")) == []

    fields = dict(re.findall(r"^(\S+): (.*)", Path("root/DEBIAN/control").read_text(), re.M))
    assert fields["Architecture"] == architecture and "lib" not in fields.get("Depends", "")
    assert fields["Built-Using"] == ", ".join(f"{name} (= {version})" for name, version in libraries().items())


def test_lintian_accepts_the_package_for_the_pi_zero():
    done = subprocess.run(["lintian", "--fail-on", "error,warning", deb("armhf")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_source_archive_holds_our_source_and_that_of_each_library():
    with tarfile.open(ARCHIVE) as archive:
        files = {entry.name.removeprefix(f"soaktop-{VERSION}/"): archive.extractfile(entry).read()
                 for entry in archive if entry.isfile()}
    for path in [*TOP.glob("src/**/*.[chS]"), *TOP.glob("packaging/release/*.*"), TOP / "scripts/release"]:
        assert files[str(path.relative_to(TOP))] == path.read_bytes()
    assert len(libraries()) == len(HOLDERS)
    for name, version in libraries().items():
        description = files[f"library-sources/{name}_{version.split(':')[-1]}.dsc"].decode()
        parts = re.findall(r"^ ([0-9a-f]{64}) \d+ (\S+)$", description, re.M)
        assert len(parts) >= 2
        assert [(hashlib.sha256(files[f"library-sources/{part}"]).hexdigest(), part) for _, part in parts] == parts


def test_an_unknown_target_is_refused():
    done = subprocess.run([TOP / "scripts/release", "mips"], capture_output=True, text=True)
    assert done.returncode == 2 and '"mips"' in done.stderr and "aarch64" in done.stderr
