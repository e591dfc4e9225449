"""soaktop review: its plan, its page, and the network step."""
import json
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.machines import Machine, read
from support.program import SOAKTOP, run, running, soon
from support.story import Story

BRIEF = ["review", "--quick", "--idle", 0, "--cool", 0, "--duration", 0.2, "--workers", 1, "--size", "1M"]


def only_programs(monkeypatch, *names, **scripts):
    folder = Path("bin").resolve()
    folder.mkdir()
    for name in names:
        (folder / name).symlink_to(shutil.which(name))
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


@contextmanager
def own_port():
    """A port of ours on loopback, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def server():
    with own_port() as port:
        pass
    command = ["iperf3", "--server", "--bind", "127.0.0.1", "--port", str(port), "--forceflush"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert any("listening" in line for line in process.stdout)
        yield f"127.0.0.1:{port}"
        process.kill()


@pytest.mark.parametrize("form", [[], ["--markdown"], ["--html", "-"]])
def test_the_recording_gives_the_same_page(form):
    live = run("review", "--quick", "--demo=cooled", "--record", "board.jsonl", *form)
    assert live.returncode == 0 and run("report", *form, "board.jsonl").stdout == live.stdout
    places = [live.stdout.index(words) for words in (
        "PASS", "held its full speed", "Cortex-A76", "2400 MHz advertised", "Gen2 x1", "Idle and under load",
        "Bus ceiling", "no server was named", "Findings")]
    assert places == sorted(places) and "SIMULATED" in live.stdout and "quick review" in live.stdout
    assert "disk is skipped" in live.stderr and "step 3 of 3" in live.stderr


def test_a_whole_review_takes_a_quarter_of_an_hour_at_most_and_gives_work_per_watt():
    review = json.loads(run("review", "--demo=cooled", "--json", "--interval", 5).stdout)
    whole, score = review["runs"][0], review["scores"]["matrix_gflops"]
    assert whole["verdict"] == "pass" and 720 <= whole["duration_s"] <= 900 and not list(Path().iterdir())
    assert score["full_speed"] is True
    assert score["per_watt"] == pytest.approx(score["value"] / whole["steps"][-1]["mean_power_w"], rel=0.03)
    memory = review["scores"]["memory_gbps"]
    assert memory["ceiling_percent"] == pytest.approx(100 * memory["value"] / 17.1, abs=0.1)


def test_a_throttled_review_fails_and_keeps_its_page():
    done = run("review", "--demo=heatsink", "--duration", 90, "--html", "board.html")
    assert (done.returncode, done.stdout) == (1, "") and "SIMULATED FAIL: " in done.stderr
    assert "no: throttled" in Path("board.html").read_text()


def reviewed(soak=(), facts=(), **readings):
    """A cool disk step and memory step, then a soak in which `soak` is read."""
    story = Story({"run.review": "full", "soc.max_mhz": 2400, **dict(facts)},
                  **{"temp": 50, "clock": 2400, "load": 0, "heat": 0, "volt": 0, **readings}).hold(5)
    for number, (name, workers, key) in enumerate(
            [("disk", 0, "seq_read_mbps"), ("memory", 4, "memory_gbps"), ("burn", 4, "gflops_fp64")], 1):
        story.event("step", "", name, number).event("load-start", "", name, workers).event("phase", "", "load")
        story.hold(30, load=100 if workers else 5, **(dict(soak) if name == "burn" else {}))
        story.add({"type": "fact", "key": f"score.value[{key}]", "value": "400"}).event("load-stop", "", name)
    return story.save("review.jsonl")


def full_speeds(path):
    scores = json.loads(run("report", "--json", path).stdout)["scores"]
    return [scores[key]["full_speed"] for key in ("seq_read_mbps", "memory_gbps", "gflops_fp64")]


@pytest.mark.parametrize("changes, expected", [
    ({}, [True, True, True]),
    ({"soak": {"heat": 1, "clock": 1500, "temp": 85}}, [True, True, False]),
    ({"soak": {"clock": 1800}}, [True, True, False]),
    ({"volt": 1, "clock": 1500}, [False, False, False]),
    ({"clock": 600}, [None, False, False]),
    ({"clock": None, "heat": None}, [None, None, None]),
    ({"facts": {"score.value[burn_cpu_percent]": 60}}, [True, True, False]),
    ({"others": 30, "facts": {"score.value[burn_cpu_percent]": 99}}, [None, None, True])])
def test_each_score_is_judged_by_its_own_step(changes, expected):
    assert full_speeds(reviewed(**changes)) == expected


def test_a_dip_is_named_beside_the_claim_of_full_speed():
    path = reviewed()
    path.write_text(path.read_text().replace("[80000,50000,2400,", "[80000,50000,1500,"))
    assert "full speed through 90 s of load, apart from 1 s at a lower clock." in run("report", path).stdout


def test_a_step_without_a_score_is_named():
    path = reviewed()
    path.write_text(path.read_text().replace("score.value[memory_gbps]", "score.value[other]"))
    assert json.loads(run("report", "--json", path).stdout)["skipped"] == {"memory": "it ended too soon for a score"}
    assert "These parts were skipped: memory." in run("report", path).stdout


def test_masking_leaves_the_json_whole():
    path = reviewed(facts={"score.note[seq_read_mbps]": 'on "/srv/dev-disk-by-id-ata-1A2B"'})
    assert json.loads(run("report", "--json", path).stdout)["facts"]["score.note[seq_read_mbps]"].endswith('xxA"')


def test_a_score_is_set_against_its_bus():
    text = run("report", reviewed(facts={"score.ceiling[seq_read_mbps]": 500})).stdout
    assert re.search(r"^Disk read, 1 MiB +400 +yes +80 % of 500$", text, re.M)
    assert re.search(r"^Memory, both ways +400 +yes +unknown$", text, re.M) and "Per watt" not in text


def test_reviews_are_compared_by_the_scores_of_their_pages():
    path = reviewed(facts={"score.value[seq_read_p99_us]": 900})
    text = run("report", path, path).stdout
    assert "seq_read_mbps" in text and "p99" not in text and "p99" in run("report", "--csv", path, path).stdout


@pytest.mark.parametrize("form", [[], ["--markdown"], ["--json"], ["--html", "-"]])
def test_the_page_holds_no_address(form):
    path = reviewed(facts={"score.note[seq_read_mbps]": "enx00e04c680001, wlx00e04c680002, 00:E0:4C:68:00:03"})
    text = run("report", *form, path).stdout
    assert "enxxxxxxxxxxxxA, wlxxxxxxxxxxxxB" in text and not re.search("00:?e0:?4c", text, re.I)


@pytest.mark.parametrize("form", [[], ["--markdown"], ["--json"], ["--html", "-"]])
def test_the_page_holds_no_serial_number_of_a_volume(form):
    mounts = "/media/pi/1A2B-3C4D /media/pi/1A2B3C4D5E6F7A8B /srv/dev-disk-by-uuid-1a2b3c4d-1a2b-1a2b-1a2b-1a2b3c4d1a2b"
    facts = {"score.note[seq_read_mbps]": mounts + " /srv/dev-disk-by-id-ata-WDC_WD40_WX1A2B3C4D-part1"}
    text = run("report", *form, reviewed(facts=facts)).stdout
    assert "/media/pi/xxxx-xxxB /media/pi/xxxxxxxxxxxxxxxC" in text and not re.search("1a2b|3c4d", text, re.I)


def unable(review):
    """The parts that could not run. A step of 0.2 s may also end before it has a score."""
    return {part for part, why in review["skipped"].items() if "too soon" not in why}


def test_a_real_review_measures_every_part(server, monkeypatch):
    only_programs(monkeypatch, "iperf3", "timeout", openssl="echo +H:16384; echo +F:1:any:500000000")
    done = run(*BRIEF, "--iperf3", server, "--json", timeout=120)
    review = json.loads(done.stdout)
    assert done.returncode in (0, 1, 3) and not unable(review) and review["runs"][0]["failed_loads"] == 0
    assert [step["name"] for step in review["runs"][0]["steps"]] == "network disk memory crypto burn matrix".split()
    assert all(review["results"][key] > 0 for key in ("net_send_mbit_s", "net_receive_mbit_s", "seq_read_mbps"))
    assert review["scores"]["sha256_16384_mbps"]["value"] == 500
    assert "loopback" in review["facts"]["score.note[net_send_mbit_s]"] and review["facts"]["board.arch"]
    [recording] = Path().glob("soaktop-review-*.jsonl")
    assert "127.0.0.1" not in recording.read_text() + done.stdout
    assert json.loads(run("report", "--json", recording).stdout)["scores"] == review["scores"]


def test_parts_that_cannot_run_are_named_and_skipped(monkeypatch):
    only_programs(monkeypatch, "iperf3", "timeout")
    with own_port() as port:
        done = run(*BRIEF, "--iperf3", f"127.0.0.1:{port}", "--disk-dir", "nowhere", "--json", timeout=120)
    review = json.loads(done.stdout)
    assert unable(review) == {"network", "disk", "crypto"} and review["runs"][0]["failed_loads"] == 0
    for part, cause in [("network", "refused"), ("disk", "nowhere"), ("crypto", "no openssl")]:
        assert cause in review["skipped"][part] and f"{part} is skipped" in done.stderr
    assert review["runs"][0]["steps"][-1]["name"] == "matrix" and not review["runs"][0]["interrupted"]


def test_an_interrupted_review_is_no_pass_and_leaves_no_client(monkeypatch):
    only_programs(monkeypatch, "sleep", "timeout", iperf3="exec sleep 100")
    with subprocess.Popen([SOAKTOP, *map(str, BRIEF), "--iperf3", "127.0.0.1"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as process:
        assert soon(lambda: running("sleep"), 30)
        process.send_signal(signal.SIGINT)
        text = process.communicate(timeout=30)[0]
    assert process.returncode == 3 and "ended early" in text and soon(lambda: not running("sleep"), 10)


@pytest.mark.parametrize("host", ["", "a b", "a;b", "-s", "host:0", "host:65536", "host:x", "host:", "[::1", "[::1]x"])
def test_a_server_that_is_no_host_is_refused(host):
    done = run("review", "--demo", f"--iperf3={host}")
    assert (done.returncode, done.stdout) == (2, "") and "--iperf3" in done.stderr


@pytest.mark.parametrize("host", ["nas.local", "nas:5202", "::1", "[::1]:5202", "fe80::1%eth0"])
def test_a_demo_takes_any_host_and_contacts_none(host):
    done = run("review", "--demo=cooled", "--quick", "--json", "--iperf3", host)
    assert "real hardware" in json.loads(done.stdout)["skipped"]["network"]


@pytest.mark.parametrize("args", [["--html", "old"], ["--html", "new", "--record", "./new"], ["--json", "--html", "-"]])
def test_outputs_are_checked_before_any_load(args):
    Path("old").write_text("mine")
    done = run("review", *args)
    assert done.returncode == 2 and [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("cpuinfo, cores", [
    ("".join(f"processor\t: 0\nFeatures\t: {'x' * 2000}\nCPU implementer\t: 0x41\nCPU part\t: {part}\n\n"
             for part in ["0xd05"] * 4 + ["0xd0b"] * 4), "4 x Cortex-A55, 4 x Cortex-A76"),
    ("CPU implementer\t: 0x4e\nCPU part\t: 0xd03\n", "1 x part 0xd03 of implementer 0x4e"),
    ("hart\t: 1\nuarch\t\t: sifive,u74-mc\n\n" * 2, "2 x sifive,u74-mc"),
    ("model name\t: A PC\n", None)], ids=["arm", "other", "riscv", "pc"])
def test_the_platform_is_named(tmp_path, cpuinfo, cores):
    machine = Machine(tmp_path / "machine")
    machine.put("proc", cpuinfo=cpuinfo)
    machine.put("proc/sys/kernel", arch="aarch64")
    machine.put("usr/lib", **{"os-release": 'NAME=Other\nPRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\nID=debian'})
    facts = read(machine.root)[1]
    assert (facts["board.os"], facts["board.arch"]) == ("Debian GNU/Linux 12 (bookworm)", "aarch64")
    assert facts.get("cpu.cores") == cores
