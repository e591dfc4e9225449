"""Both services under systemd."""
import json

import pytest

from emulator import wait_until


@pytest.fixture
def state_disk(debian):
    debian.mount_disk("/var/lib/soaktop")
    yield
    debian.sh("rm -rf /var/lib/soaktop/* /etc/soaktop; umount /var/lib/soaktop")


def await_text(guest, path, text):
    wait_until(lambda: text in guest.run(f"cat {path}").out, f"{text} in {path}")


def test_the_watch_service(debian, state_disk):
    assert debian.run("systemctl is-enabled soaktop-watch").out.strip() == "disabled"
    debian.sh("mkdir -p /etc/soaktop /etc/default; echo 'on-incident = cat >>/run/soaktop-watch/told' "
              ">/etc/soaktop/config.ini; echo SOAKTOP_ARGS=--prometheus=/run/soaktop-watch/soaktop.prom "
              ">/etc/default/soaktop-watch; systemctl enable --now soaktop-watch")
    await_text(debian, "/run/soaktop-watch/soaktop.prom", "soaktop_soc_temp")
    debian.sh("(yes >/dev/null & echo $! >/tmp/yes)")
    debian.break_sensor()
    await_text(debian, "/run/soaktop-watch/told", "sensor-lost")
    await_text(debian, "/var/lib/soaktop/*.jsonl", '"value":"yes"')
    debian.set_temperature(45)
    debian.sh("kill $(cat /tmp/yes); systemctl disable --now soaktop-watch")

    history = json.loads(debian.sh("su user -c 'soaktop history --json'"))
    assert [one["ending"] for one in history["boots"]] == ["stopped"]
    assert {one["code"] for one in history["incidents"]} == {"sensor-lost"}
    series = json.loads(debian.sh("soaktop report --json /var/lib/soaktop"))["runs"][0]["series"]
    assert series["fs.read_only[/var/lib/soaktop]"]["max"] == 0
    assert '"denied"' not in debian.sh("zcat /var/lib/soaktop/*.gz")


def test_the_metrics_service(debian):
    debian.sh("mkdir -p /var/lib/prometheus/node-exporter; systemctl start soaktop-metrics")
    await_text(debian, "/var/lib/prometheus/node-exporter/soaktop.prom", "soaktop_soc_temp")
    assert "soaktop_soc_temp" in debian.sh("su user -c 'cat /var/lib/prometheus/node-exporter/soaktop.prom'")
    debian.sh("systemctl stop soaktop-metrics")
    assert debian.sh("ls /var/lib/prometheus/node-exporter") == ""
    assert debian.sh("systemctl show -P Result soaktop-metrics") == "success"
