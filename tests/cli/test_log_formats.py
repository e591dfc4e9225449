"""What soaktop log prints."""
import csv
import json
import subprocess
from datetime import datetime

import pytest

from support.program import SOAKTOP, run


def log(board, *args):
    done = run("log", "--interval", 0.1, "--sysroot", board.root, *args)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def follow(board, *args):
    return subprocess.Popen([SOAKTOP, "log", "--interval", "0.1", "--count", "300", "--sysroot", board.root, *args],
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_text_has_a_row_a_sample_and_repeats_its_header(board):
    lines = log(board, "--count", 21)
    assert lines[0].startswith("# Raspberry Pi 5 Model B 8GB")
    assert sum(line.startswith("time") for line in lines) == 2
    rows = [line.split() for line in lines if line[0].isdigit()]
    assert len(rows) == 21 and rows[-1][1:3] == ["56.0", "2400"]


def test_text_tells_events_in_words(board):
    with follow(board) as logger:
        next(line for line in logger.stdout if "56.0" in line)
        board.state(60, 1000, 0x50005)
        assert any(line.startswith("#") and "under-voltage" in line for line in logger.stdout)
        assert "THROTTLED under-voltage" in next(logger.stdout)
        logger.terminate()


def test_csv_is_plain(board):
    rows = list(csv.DictReader(log(board, "--count", 3, "--format", "csv", "--label", '=1+1, "x"'), strict=True))
    assert len(rows) == 3 and list(rows[0])[:2] == ["time", "elapsed_s"]
    assert datetime.fromisoformat(rows[0]["time"]).tzinfo
    assert (rows[2]["soc.temp"], rows[2]["run.label"]) == ("56", "'=1+1, \"x\"")


def test_csv_keeps_its_columns_while_devices_come_and_go(board):
    board.zone(1, "gpu-thermal", 40000)
    with follow(board, "--format", "csv") as logger:
        rows = csv.DictReader(logger.stdout, restval=None)
        assert next(rows)["temp[gpu-thermal]"] == "40"
        board.put("sys/devices/virtual/thermal/thermal_zone1", temp=b"")
        assert any(row["temp[gpu-thermal]"] == "" for row in rows)
        board.usb("2-1", 5000, 896)
        row = next(row for row in rows if row["usb.declared"] == "896")
        assert None not in row and None not in row.values()
        logger.terminate()
        assert logger.stderr.read().count("appeared after the CSV header") == 1


def test_jsonl_is_a_recording(board, tmp_path):
    (tmp_path / "run.jsonl").write_text("\n".join(log(board, "--count", 3, "--format", "jsonl")) + "\n")
    result = json.loads(run("report", "--json", "run.jsonl").stdout)["runs"][0]
    assert result["complete"] and result["peak_temp_c"] == 56


@pytest.mark.parametrize("form", ["text", "csv"])
def test_a_demo_says_so(form):
    assert "SIMULATED" in run("log", "--demo", "--count", 1, "--format", form).stdout
