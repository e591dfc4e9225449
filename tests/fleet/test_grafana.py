"""Every query of the Grafana dashboard, against a Prometheus that scrapes a fleet of modelled boards."""
import json
import os
import re
import threading
import time
from pathlib import Path

from pytest import approx

from support.board import Board
from support.program import SOAKTOP, soon
from support.prometheus import FLEET, Servers

DASHBOARD = json.loads((FLEET / "grafana-dashboard.json").read_text())
PANELS = {panel["title"]: panel for panel in DASHBOARD["panels"]}
VARIABLES = {variable["name"]: variable for variable in DASHBOARD["templating"]["list"]}

PIS = ["calm", "hot", "weak", "odd"]  # the last slows down under load, with no flag
SILENT = ["stale", "gone"]  # both were calm when they last spoke
EVERY = [*PIS, *SILENT, "blind", "demo"]


class Between:
    def __init__(self, low, high):
        self.low, self.high = low, high

    def __eq__(self, number):
        return self.low <= number <= self.high

    def __repr__(self):
        return f"{self.low} to {self.high}"


class BusyBoard(Board):
    def tick(self):
        ticks = 10**7 + int((time.monotonic() - self.born) * 100)
        rows = [("cpu ", 4 * ticks)] + [(f"cpu{number}", ticks) for number in self.cpus]
        self.put("proc", stat="\n".join(f"{name} {busy} 0 0 1000 0 0 0 0 0 0" for name, busy in rows))


def each(boards, value, **others):
    return dict.fromkeys(boards, value) | others


def states(no, **others):
    return each(EVERY, "unknown") | each([*PIS, "demo"], no) | others


SOME = Between(0.001, 1.5)  # Prometheus extrapolates a rate
TEMPERATURE = each(PIS, 56, hot=86, demo=Between(30, 80))
CLOCK = each(PIS, approx(0.625, abs=0.001), calm=approx(1, abs=0.001), demo=Between(0.6, 1))

# By panel and legend: what is shown for each board. One that is left out must have no value at all.
EXPECTED = {
    ("Throttled by heat", "Now"): {"": 1},
    ("Throttled by heat", "Unknown"): {"": 3},
    ("Under-volted", "Now"): {"": 1},
    ("Under-volted", "Unknown"): {"": 3},
    ("Without readings", "Stale"): {"": 1},
    ("Without readings", "Missing"): {"": 1},
    ("Boards", "Readings"): each(EVERY, "live", stale="stale", gone="missing", demo="SIMULATED"),
    ("Boards", "Heat"): states("not throttled", hot="throttled"),
    ("Boards", "Power"): states("no under-voltage", weak="under-volted"),
    ("Boards", "Heat events, 1 h"): each([*PIS, "demo"], 0, hot=Between(1, 2)),
    ("Boards", "Power dips, 1 h"): each([*PIS, "demo"], 0, weak=Between(1, 2)),
    ("Boards", "Slowed, cause unknown"): {"odd": SOME},
    ("Boards", "Temperature"): TEMPERATURE,
    ("Boards", "Slows down at"): each(PIS, 80, demo=85),
    ("Boards", "Clock of rated"): CLOCK,
    ("Boards", "CPU load"): each(PIS, approx(0.5, abs=0.1), odd=1, demo=Between(0, 0.5)),
    ("Boards", "Age"): each(EVERY, Between(-1, 300), stale=Between(600, 1200)),
    ("Throttled by heat, over time", "{{instance}}"): states("no", hot="throttled"),
    ("Under-volted, over time", "{{instance}}"): states("no", weak="under-volted"),
    ("SoC temperature", "{{instance}}"): TEMPERATURE,
    ("Clock against rated", "{{instance}}"): CLOCK,
    ("Time spent throttled", "{{instance}}: {{cause}}"):
        each([f"{board} {cause}" for board in [*PIS, "demo"] for cause in ("heat", "undervoltage")], 0)
        | each([f"{board} unknown" for board in PIS], 0)
        | {"hot heat": SOME, "weak undervoltage": SOME, "odd unknown": SOME},
    ("Input voltage", "{{instance}}"): each(PIS, 5.07, weak=4.6, demo=Between(4.9, 5.2)),
}


def words_for(panel, legend):
    """The panel's value mappings for one of its queries."""
    config = panel["fieldConfig"]
    mappings = [setting["value"] for override in config["overrides"] if override["matcher"]["options"] == legend
                for setting in override["properties"] if setting["id"] == "mappings"]
    mappings = mappings[0] if mappings else config["defaults"].get("mappings", [])
    return {float(value): shown["text"] for mapping in mappings for value, shown in mapping["options"].items()}


def shown_by(servers, panel, target, instance):
    """Asks as Grafana does, for one moment or for a range, and gives the value of each series at the end."""
    query = target["expr"].replace("$instance", instance).replace("$__rate_interval", "1m")
    now = int(time.time())
    if target.get("instant"):
        found = [(series["metric"], series["value"]) for series in servers.ask("query", query=query)]
    else:
        found = [(series["metric"], series["values"][-1])
                 for series in servers.ask("query_range", query=query, start=now - 60, end=now, step=5)]
    words = words_for(panel, target["legendFormat"])
    assert all(labels.keys() <= {"instance", "cause"} for labels, _ in found), "the table would not merge its rows"
    return {" ".join(labels[key] for key in ("instance", "cause") if key in labels):
            words.get(float(value), float(value)) for labels, (at, value) in found if at >= now}


def shown(servers, instance=VARIABLES["instance"]["allValue"]):
    return {(title, target["legendFormat"]): shown_by(servers, panel, target, instance)
            for title, panel in PANELS.items() for target in panel["targets"]}


def keep_ticking(servers, boards):
    done = threading.Event()

    def tick():
        while not done.wait(0.05):
            for board in boards:
                board.tick()
    ticker = threading.Thread(target=tick)
    ticker.start()
    servers.callback(ticker.join)
    servers.callback(done.set)


def start_boards(servers, shim):
    boards = {name: (BusyBoard if name == "odd" else Board)(Path(name).resolve()) for name in [*PIS, *SILENT]}
    keep_ticking(servers, boards.values())
    Path("blind/root").mkdir(parents=True)
    Path("demo").mkdir()
    writers = {}
    for name in EVERY:
        source = ["--demo"] if name == "demo" else ["--sysroot", f"{name}/root"]
        firmware = {"LD_PRELOAD": str(shim), "FAKE_FIRMWARE": f"{name}/firmware"}
        writers[name] = servers.start(SOAKTOP, "log", "--prometheus", f"{name}/soaktop.prom", *source,
                                      env=os.environ | firmware)

    stale = Path("stale/soaktop.prom")
    assert soon(lambda: stale.exists() and "\nsoaktop_throttle_heat 0" in stale.read_text(), 60)
    writers["stale"].kill()
    writers["stale"].wait()
    stale.write_text(re.sub(r"(?m)^(soaktop_sample_timestamp_seconds) .*", rf"\1 {time.time() - 600}",
                            stale.read_text()))
    return boards


def test_every_query_tells_the_state_of_each_board(shim):
    with Servers() as servers:
        boards = start_boards(servers, shim)
        exporters = {name: servers.start_exporter(name, name) for name in EVERY}
        servers.start_prometheus()

        # A counter must have been scraped before it rises, and a clock must have been right before it falls.
        assert soon(lambda: {f"{board} unknown" for board in [*PIS, "gone"]}
                    <= shown(servers)["Time spent throttled", "{{instance}}: {{cause}}"].keys(), 120)

        exporters["gone"].terminate()
        boards["hot"].state(86, 1500, 0x60006)
        boards["weak"].state(56, 1500, 0x50005)
        boards["weak"].pmic(4.6)
        boards["odd"].state(56, 1500, 0)
        found = {}
        soon(lambda: found.update(shown(servers)) or found == EXPECTED, 120)
        assert found == EXPECTED

        metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", VARIABLES["instance"]["query"]).groups()
        assert servers.ask(f"label/{label}/values", **{"match[]": metric}) == sorted(EVERY)

        unknown = shown(servers, "(blind|stale|gone)")
        assert unknown["Throttled by heat", "Now"] == unknown["Under-volted", "Now"] == {}
        assert {board for values in unknown.values() for board in values} == {"", "blind", "stale", "gone"}
        calm = shown(servers, "calm")
        assert [values for values in calm.values() if "" in values] == [{"": 0}] * 6
        assert not any(shown(servers, "nobody").values())


def test_each_panel_uses_the_chosen_source_and_calls_no_value_unknown():
    assert VARIABLES["datasource"]["type"] == "datasource"
    for panel in PANELS.values():
        assert panel["datasource"]["uid"] == "${datasource}"
        assert panel["fieldConfig"]["defaults"]["noValue"] == "unknown"


def test_the_table_names_each_column_after_its_query():
    table = PANELS["Boards"]
    assert table["transformations"][-1]["options"]["renameByName"] == {"instance": "Board"} | {
        f"Value #{target['refId']}": target["legendFormat"] for target in table["targets"]}
