"""The fleet's files, against Debian's prometheus, prometheus-node-exporter and systemd. All on loopback."""
import re
import subprocess
from pathlib import Path

from support.program import SOAKTOP, run, soon
from support.prometheus import FLEET, Servers


def test_alert_rules():
    subprocess.run(["promtool", "test", "rules", FLEET / "alerts.test.yml"], check=True)


def test_promtool_accepts_the_metrics(board):
    board.usb("2-1", 5000, 100, product='A "quoted" \\ name')
    for source in (["--sysroot", board.root], ["--demo=weak-supply"], []):
        assert run("log", "--count", 1, "--prometheus", "soaktop.prom", *source).returncode == 0
        subprocess.run(["promtool", "check", "metrics"], input=Path("soaktop.prom").read_bytes(), check=True)


def test_the_alerts_use_metrics_that_exist():
    run("log", "--count", 1, "--prometheus", "soaktop.prom", "--demo")
    written = set(re.findall(r"^soaktop_\w+", Path("soaktop.prom").read_text(), re.M))
    assert set(re.findall(r"soaktop_\w+", (FLEET / "alerts.yml").read_text())) <= written


def test_the_unit_is_valid_and_hardened():
    unit = Path("soaktop-metrics.service").resolve()
    unit.write_text((FLEET / "soaktop-metrics.service.in").read_text().replace("@bindir@/soaktop", SOAKTOP))
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
    assert done.returncode == 0 and unit.name not in done.stderr, done.stderr
    subprocess.run(["systemd-analyze", "security", "--offline=true", "--threshold=15", unit], check=True)


def test_a_dip_between_scrapes_raises_an_alert(board, tmp_path):
    for folder in ("run", "textfiles"):
        Path(folder).mkdir()
    Path("textfiles/soaktop.prom").symlink_to(tmp_path / "run/soaktop.prom")  # as the unit does it

    with Servers() as servers:
        def query(expression):
            return [float(result["value"][1]) for result in servers.ask("query", query=expression)]

        servers.start(SOAKTOP, "log", "--interval", "0.2", "--prometheus", "run/soaktop.prom", "--sysroot", board.root)
        servers.start_exporter("board", "textfiles")
        servers.start_prometheus()

        assert soon(lambda: query('soaktop_throttle_events_total{cause="undervoltage"}') == [0], 90)
        assert query("soaktop_soc_temp_celsius") == [56]
        assert query("node_textfile_scrape_error") == [0]
        assert query('ALERTS{alertstate="firing"}') == []

        board.state(56, 2400, 0x50000)
        assert soon(lambda: query('ALERTS{alertname="BoardUndervoltage",alertstate="firing"}') == [1], 60)
        assert query("max_over_time(soaktop_throttle_undervoltage[5m])") == [0]
