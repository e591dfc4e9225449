"""Whole outputs, byte for byte. After a change that is meant, run with SOAKTOP_GOLDEN=update and read the diff."""
import os
import re
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest

from support.program import SOAKTOP, run

TESTS = Path(__file__).resolve().parents[1]
DEMOS = ["heatsink", "fan", "weak-supply"]
SAMPLES = [path for path in sorted((TESTS / "fuzz/seeds").iterdir()) if path.suffix]
SAMPLES += sorted((TESTS / "recordings").iterdir())
PRINTED = {"report.txt": ["report"], "report.md": ["report", "--markdown"], "report.json": ["report", "--json"]}


@pytest.fixture(autouse=True)
def fixed_surroundings(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.delenv("COLUMNS", raising=False)


def compare(folder, outputs):
    folder = TESTS / "golden/expected" / folder
    if os.environ.get("SOAKTOP_GOLDEN") == "update":
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in outputs.items():
            (folder / name).write_text(text, encoding="utf-8")
    for name, text in outputs.items():
        assert text.split("\n") == (folder / name).read_text(encoding="utf-8").split("\n"), name


def printed(*args):
    done = run(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_small_plots_folded(page):
    """All but the first two become a name and a checksum, which keeps the files small enough to read.
    The page's own script and style are left out."""
    page = re.sub(r"<script>.*</script>|sha256-[^']*", "...", page, flags=re.S)
    page = re.sub(r"<style>.*?</style>", "<style>...</style>", page, count=1, flags=re.S)
    for plot in re.findall(r'<svg [^>]*class="plot series".*?</svg>', page, re.S)[2:]:
        label = re.search(r'aria-label="[^"]*"', plot)[0]
        page = page.replace(plot, f'<svg {label} data-crc32="{zlib.crc32(plot.encode()):08x}"/>')
    return page


def reports(*paths):
    outputs = {name: printed(*args, *paths) for name, args in PRINTED.items()}
    for kind in ("html", "svg"):
        printed("report", *paths, f"--{kind}", f"report.{kind}")
        outputs[f"report.{kind}"] = Path(f"report.{kind}").read_text(encoding="utf-8")
    return outputs | {"report.html": with_small_plots_folded(outputs["report.html"])}


def every_format(path):
    return reports(path) | {
        "export.csv": printed("export", path, "--format", "csv"),
        "export.jsonl": printed("export", path, "--format", "jsonl"),
        "replay.txt": printed("replay", path, "--plain", "--speed", "max")}


def record(demo):
    """A test of the demo, dated to a fixed moment."""
    path = Path(f"{demo}.jsonl")
    run("test", f"--demo={demo}", "--speed", "max", "--interval", 3, "--idle", 12, "--duration", 135, "--cool", 12,
        "--record", path)
    path.write_text(re.sub(r'"wall_ms":\d+', '"wall_ms":1750000000000', path.read_text(), count=1))
    return path


@pytest.mark.parametrize("demo", DEMOS)
def test_a_demo_in_every_format(demo):
    compare(demo, every_format(record(demo)))


@pytest.mark.parametrize("demo", DEMOS)
def test_the_status_of_a_demo(demo):
    undated = re.sub(r'"time": ".*"', '"time": ""', printed("status", f"--demo={demo}", "--json"), count=1)
    compare(demo, {"status.txt": printed("status", f"--demo={demo}"), "status.json": undated,
                   "status.md": printed("status", f"--demo={demo}", "--markdown")})


@pytest.mark.parametrize("demo", DEMOS)
def test_the_dashboard_of_a_demo(demo):
    frames = subprocess.run([Path(SOAKTOP).parent / "tests/frames", record(demo), "140"], capture_output=True,
                            encoding="utf-8", check=True).stdout
    compare(demo, {"frames.txt": re.sub(r" +$", "", frames, flags=re.M)})


def test_the_demos_compared():
    compare("comparison", reports(*map(record, DEMOS)))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_sample_log_in_every_format(sample):
    compare(sample.stem, every_format(shutil.copy(sample, sample.name)))
