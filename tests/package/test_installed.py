"""What the Debian package installs. $SOAKTOP is the program in the unpacked package."""
from pathlib import Path

import pytest

from support.links import dead_links
from support.program import SOAKTOP
from support.terminal import Terminal

SHARE = Path(SOAKTOP).parents[1] / "share"


@pytest.mark.parametrize("name", [
    "man/man1/soaktop.1.gz", "man/man5/soaktop-config.5.gz", "man/man5/soaktop-recording.5.gz",
    "soaktop/themes/colorblind.ini", "doc/soaktop/README.md", "doc/soaktop/docs/findings.md"])
def test_is_installed(name):
    assert (SHARE / name).stat().st_size > 0


def test_the_installed_manual_has_no_dead_link():
    pages = list((SHARE / "doc/soaktop").rglob("*.md"))
    assert len(pages) > 1 and [(page.name, link) for page in pages for link in dead_links(page)] == []


@pytest.mark.parametrize("unit", ["soaktop-metrics.service", "soaktop-watch.service"])
def test_a_service_is_stopped_on_removal_and_restarted_on_upgrade(unit):
    scripts = SHARE.parents[1] / "DEBIAN"
    assert f"stop '{unit}'" in (scripts / "prerm").read_text()
    assert f"try-restart '{unit}'" in (scripts / "postinst").read_text()


def test_runs_without_the_checkout():
    terminal = Terminal("--demo", "--theme", "light")
    terminal.expect("SIMULATED", "MHz")
    terminal.quit()
