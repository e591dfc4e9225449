"""Meters that a command reads, the recipes in docs/meters.md, and the POWER-Z."""
import json
import re
import socketserver
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from support.program import SOAKTOP, descendants, report, run, running, soon

DOCS = (Path(__file__).resolve().parents[2] / "docs/meters.md").read_text()
RECIPES = dict(re.findall(r"^# (.*)\n(\w+-command = .*)$", DOCS, re.MULTILINE))


def status(board, *args):
    """On a busy machine a command can take longer to start than status waits."""
    found = {}

    def has_answered():
        done = run("status", "--json", "--sysroot", board.root, *args)
        assert (done.returncode, done.stderr) == (0, "")
        found.update(json.loads(done.stdout))
        return "not answered yet" not in done.stdout
    assert soon(has_answered, 60)
    return found


@contextmanager
def logging(board, command):
    with subprocess.Popen([SOAKTOP, "log", "--format", "csv", "--interval", "0.2", "--sysroot", board.root,
                           "--meter-command", command], stdout=subprocess.PIPE, text=True) as log:
        try:
            yield log
        finally:
            log.kill()


def readings(log):
    column = log.stdout.readline().strip().split(",").index("power.meter")
    return (line.strip().split(",")[column] for line, _ in zip(log.stdout, range(300)))


@pytest.mark.parametrize("command, watts", [
    ("echo 7.5", 7.5), ("printf ' 7,5 W'", 7.5), (r"printf '\n7500 mW\r\n\r\n'", 7.5), ("echo 0", 0), ("yes 7.5", 7.5),
    ("sleep 600 & echo 7.5", 7.5), ("echo null", None), ("echo 231 V", None), ("echo -3", None), ("echo 1e9", None),
    ("echo 'battery.charge: 100'", None), ("echo 7.5 8.5", None), (r"printf '7\0005'", None), ("printf %0100d 7", None),
    ("true", None), ("no-such-program", None)])
def test_one_plausible_number_is_a_reading_and_all_else_is_unknown(board, command, watts):
    found = status(board, "--meter-command", command)
    assert found["values"]["power.meter"] == watts
    assert ("meter-unread" in [finding["code"] for finding in found["findings"]]) == (watts is None)


def test_a_command_is_run_again_and_its_failure_leaves_a_gap(board):
    Path("watts").write_text("3")
    with logging(board, "cat watts") as log:
        values = readings(log)
        assert 3 in map(float, filter(None, values))
        Path("watts").unlink()
        assert "" in values
        Path("watts").write_text("4")
        assert 4 in map(float, filter(None, values))


def test_a_reading_grows_old_and_its_command_dies_when_we_are_killed(board):
    with logging(board, "echo 5; setsid sleep 600 & sleep 600") as log:
        values = readings(log)
        assert any(values) and "" in values
        assert len(running("sleep")) == 2
    assert soon(lambda: not descendants(), 30)


def test_a_report_has_the_watts_and_the_room_but_never_the_command(board):
    done = run("log", "--sysroot", board.root, "--count", 3, "--interval", 0.2, "--record", "run.jsonl",
               "--meter-command", "echo SECRET >&2; echo 7.5", "--ambient-command", "echo 70.7 F # SECRET")
    result = report("run.jsonl")
    assert (result["ambient_c"], result["peak_power_w"], result["power_meter"]) == (21.5, 7.5, "--meter-command")
    assert "from --meter-command" in " ".join(run("report", "run.jsonl").stdout.split())
    assert "SECRET" not in done.stdout + done.stderr + Path("run.jsonl").read_text()
    assert "SECRET" not in json.dumps(status(board, "--meter-command", "echo SECRET"))


@pytest.mark.parametrize("before", [(), ("status",)])
def test_a_command_without_quotes_is_not_repeated(before):
    done = run(*before, "--meter-command", "cat", "SECRET")
    assert done.returncode == 2 and "quotes" in done.stderr and "SECRET" not in done.stderr


@contextmanager
def serving(handler):
    with socketserver.TCPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
            thread.join()


def follow_recipe(board, line):
    folder = Path(".config/soaktop")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.ini").write_text(line + "\n")
    return status(board)["values"]["power.meter" if line.startswith("meter") else "ambient.temp"]


@pytest.mark.parametrize("recipe, path, reply, expected", [
    ("Tasmota", "/cm?cmnd=Status%208", {"StatusSNS": {"ENERGY": {"Total": 0.003, "Power": 9.62}}}, 9.62),
    ("Tasmota", "/cm?cmnd=Status%208", {"StatusSNS": {"ENERGY": {"Power": [9, 40]}}}, 9),
    ("Tasmota", "/cm?cmnd=Status%208", {"WARNING": "Need user=<username>&password=<password>"}, None),
    ("Shelly, first generation", "/meter/0", {"power": 8.05, "is_valid": True, "total": 116}, 8.05),
    ("Shelly, first generation", "/meter/0", {"power": 0, "is_valid": False}, None),
    ("Shelly Plus, Pro and later", "/rpc/Switch.GetStatus?id=0", {"apower": 8.6, "voltage": 231.7}, 8.6),
    ("Shelly Plus, Pro and later", "/elsewhere", {"apower": 8.6}, None),
    ("A DS18B20 thermometer on Tasmota", "/cm?cmnd=Status%208",
     {"StatusSNS": {"DS18B20": {"Temperature": 70.7}, "TempUnit": "F"}}, 21.5)])
def test_the_recipes_for_plugs(board, monkeypatch, recipe, path, reply, expected):
    class Plug(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == path else 404)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(Plug) as address:
        assert "//plug/" in RECIPES[recipe]
        assert follow_recipe(board, RECIPES[recipe].replace("//plug/", f"//{address}/")) == expected


def test_the_recipe_for_nut(board):
    class Server(socketserver.StreamRequestHandler):
        def handle(self):
            for line in self.rfile:
                wanted = line.split() == [b"GET", b"VAR", b"myups", b"ups.realpower"]
                self.wfile.write(b'VAR myups ups.realpower "12"\n' if wanted else b"ERR UNKNOWN-COMMAND\n")

    with serving(Server) as address:
        assert "myups" in RECIPES["A UPS under NUT"]
        assert follow_recipe(board, RECIPES["A UPS under NUT"].replace("myups", f"myups@{address}")) == 12


def test_a_power_z_is_the_meter_once_it_is_named(board):
    board.put("sys/class/hwmon/hwmon3", name="powerz", in0_input=5100, in1_input=1650, curr1_input=-2000)
    values = status(board)["values"]
    assert values["sensor.power[powerz]"] == 10.2 and "power.meter" not in values
    assert status(board, "--meter", "powerz")["values"]["power.meter"] == 10.2


def test_watch_records_a_meter(board):
    with subprocess.Popen([SOAKTOP, "watch", "--dir", "store", "--interval", "0.2", "--prometheus", "board.prom",
                           "--sysroot", board.root, "--meter-command", "echo 7.5; sleep 600"]) as watch:
        assert soon(lambda: Path("board.prom").exists() and " 7.5\n" in Path("board.prom").read_text(), 30)
        watch.terminate()
    assert report("store")["peak_power_w"] == 7.5 and soon(lambda: not running("sleep"), 10)
