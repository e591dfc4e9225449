"""Boots, incidents, patterns and trends."""
import json
import random
from pathlib import Path

import pytest

from support.mounts import mounted, needs_mounts
from support.program import run, soon
from support.store import DAY, HOUR, MONDAY, Store, answer, segments, watch

HOT = {"soc.temp": 86, "cpu.load": 100, "throttle.heat": 1}
RESTIC = {"process.cpu[0]": 380, "facts": {"process.name[0]": "restic"}}


@pytest.fixture(autouse=True)
def utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")


def history(*args):
    return answer("history", "store", *args)


def text(*args):
    return " ".join(run(*args).stdout.split())


def incidents_of(story, seconds=1000, **settings):
    Store().run(1, MONDAY, seconds, lambda now: story(now - MONDAY), **settings)
    return [(one["code"], one["time"][11:19], one["duration_s"]) for one in history()["incidents"]]


def test_tells_a_power_cut_from_a_stop(board, monkeypatch):
    first = watch(board, 1)
    board.pmic(4.58)
    board.state(58, 600, 0x50005)
    assert soon(lambda: history()["boots"][0]["last_values"].get("throttle.undervoltage"), 20)
    first.kill()
    first.wait()
    board.state(56, 2400, 0)
    second = watch(board, 2)
    assert [one["ending"] for one in history()["boots"]] == ["sudden", "running"]
    second.terminate()
    assert second.wait(20) == 0
    found = history()
    assert [one["ending"] for one in found["boots"]] == ["sudden", "stopped"]
    assert (found["incidents"][0]["code"], found["incidents"][0]["ended"]) == ("undervoltage", False)

    monkeypatch.setenv("STATE_DIRECTORY", str(Path("store").resolve()))
    assert "ended SUDDENLY" in text("history")
    findings = {one["code"]: one for one in answer("status", "--sysroot", board.root)["findings"]}
    assert "under-voltage" in findings["sudden-end"]["message"]
    board.put("proc/sys/kernel/random", boot_id="00000003-0")
    assert "sudden" not in text("status", "--sysroot", board.root)


def test_boots_keep_their_order_whatever_their_dates_and_a_restart_is_none():
    store = Store().run(1, MONDAY, 60, stopped=False).run(1, MONDAY + 100, 60, uptime=120)
    store.run(2, MONDAY - 90 * DAY, 60, stopped=False)
    store.run(3, MONDAY - 90 * DAY, 60).run(3, MONDAY + DAY + 100, 60, uptime=120, stopped=False)
    assert [(one["start"][:19], one["ending"], one["starts"]) for one in history()["boots"]] == [
        ("2024-03-25T00:00:00", "stopped", 2), ("2023-12-26T00:00:00", "sudden", 1),
        ("2024-03-26T00:00:00", "sudden", 2)]


@pytest.mark.parametrize("part_s", [1000, 250, 70])
def test_an_incident_is_whole_across_seams(part_s):
    assert incidents_of(lambda t: HOT | RESTIC if 200 <= t < 800 else {}, part_s=part_s) == [("heat", "00:03:20", 600)]
    assert history()["incidents"][0]["busy"] == {"name": "restic", "cpu_percent": 380}
    assert "Mon 2024-03-25 00:03:20 heat for 10 min: at 86.0 C; restic had 380 % of a CPU" in text(
        "history", "store")


@pytest.mark.parametrize("values, seconds, code", [
    ({"memory.used": 7900}, 100, "memory-pressure"), ({"memory.used": 7900}, 10, None),
    ({"memory.used": 7000}, 100, None), ({"disk.busy[sda]": 100}, 100, "disk-saturated"),
    ({"disk.busy[sda]": 100}, 50, None), ({"throttle.undervoltage": 1}, 10, "undervoltage"),
    ({"soc.temp": None}, 100, "sensor-lost"), ({"pressure.full[memory]": 30}, 100, "memory-pressure"),
])
def test_what_counts_as_an_incident(values, seconds, code):
    found = incidents_of(lambda t: values if 100 <= t < 100 + seconds else {})
    assert found == ([(code, "00:01:40", seconds)] if code else [])


def test_a_lost_device_lasts_until_it_is_back():
    told = {100: [("device-removed", "disk:sda", "sda left")], 700: [("device-added", "disk:sda", "sda came")],
            800: [("device-removed", "usb:1-2", "a camera left")], 900: [("wrong-result", "cpu2", "wrong sum")]}
    assert incidents_of(lambda t: {"events": told.get(t, ())}, part_s=300) == [
        ("disk-lost", "00:01:40", 600), ("device-lost", "00:13:20", None), ("wrong-result", "00:15:00", 0)]


@pytest.mark.parametrize("down_s", [0, 500])
def test_a_link_is_lost_until_it_is_up(down_s):
    def story(t):
        return {"net.up[eth0]": int(not 100 <= t < 100 + down_s), "net.carrier_drops[eth0]": int(t >= 100)}
    assert incidents_of(story, part_s=300) == [("net-carrier-lost", "00:01:40", down_s)]


def test_a_stretch_of_one_file_keeps_its_ending():
    Store().run(1, MONDAY, 3000, lambda now: HOT if (now - MONDAY) % 1000 == 100 else {}, stopped=False)
    found = answer("history", segments()[0], "--from", "00:10", "--to", "00:30")
    assert [one["time"][11:19] for one in found["incidents"]] == ["00:18:20"]
    assert found["boots"][0]["ending"] == "sudden"


def test_the_kernels_messages_are_incidents():
    told = [("kernel-fault", "disk-error", "I/O error on sda")]
    assert incidents_of(lambda t: {"events": told if t in (100, 130) else ()}) == [
        ("kernel-disk-error", "00:01:40", 30)]


def test_a_storm_pushes_out_nothing_rare():
    def story(now):
        t = now - MONDAY
        return {"throttle.undervoltage": t // 100 % 2, "throttle.heat": int(t == 200)}
    Store().run(1, MONDAY, 10100 * 200, story, step=100, part_s=DAY)
    found = history()
    assert len(found["incidents"]) + found["omitted_incidents"] == 10101 and found["omitted_incidents"]
    assert found["incidents"][0]["code"] == "heat" and not found["patterns"]


def patterns(hot_at, days=12, hours=24):
    store = Store()
    for day in range(days if hours < 24 else 1):
        store.run(day + 1, MONDAY + day * DAY, hours * HOUR if hours < 24 else days * DAY,
                  lambda now: HOT | RESTIC if now - MONDAY in hot_at else {}, step=600, part_s=DAY)
    return [one["message"] for one in history()["patterns"]]


def test_a_nightly_pattern():
    nights = {day * DAY + 3 * HOUR for day in range(12)}
    assert patterns(nights | {DAY + 15 * HOUR}) == ["every night at about 03:00, while restic runs (12 in a row)"]
    assert len(history("--from", "2024-03-26", "--to", "2024-03-27")["incidents"]) == 3


def test_a_weekly_pattern_at_midnight():
    assert patterns({week * 7 * DAY for week in (1, 2, 4, 5)}, days=36) == [
        "on 4 of 5 Mondays at about 00:00, while restic runs"]


@pytest.mark.parametrize("count, hours, watched", [(10, 24, 24), (300, 24, 24), (200, 6, 24), (30, 1, 1)],
                         ids=["few", "many", "all morning", "whenever it is on"])
def test_no_pattern_in_noise(count, hours, watched):
    dice = random.Random(count)
    times = {dice.randrange(30) * DAY + dice.randrange(hours * 6) * 600 for _ in range(count)}
    assert patterns(times, days=30, hours=watched) == [] and len(history()["incidents"]) >= count / 3


@pytest.mark.parametrize("later, scatter, expected", [
    ({"soc.temp": 53}, 1, ["8 C hotter at the same load than a month ago"]), ({"soc.temp": 45}, 8, []),
    ({"soc.temp": 47}, 0, []), ({"soc.temp": 53, "cpu.load": 9}, 1, []),
], ids=["dust", "weather", "slight", "more load"])
def test_a_trend(later, scatter, expected):
    dice = random.Random(1)
    weather = [dice.uniform(-scatter, scatter) for _ in range(40)]

    def story(now):
        day = (now - MONDAY) // DAY
        values = later if day >= 20 else {"soc.temp": 45}
        return values | {"soc.temp": values["soc.temp"] + weather[day]}
    Store().run(1, MONDAY, 40 * DAY, story, step=600, part_s=10 * DAY).run(2, MONDAY + 40 * DAY - 60, 10)
    assert [one["message"].split(":")[0] for one in history()["trends"]] == expected


def test_digests_spare_the_reading_and_change_nothing():
    run("watch", "--demo", "--speed", "max", "--count", 900, "--dir", "store", "--max-size", "1M")
    kept, digests = history(), sorted(Path("store").glob("*.digest"))
    assert len(digests) == len(segments()) > 1 and kept["simulated"]
    digests[0].write_text('{"version":')
    digests[1].unlink()
    assert history() == kept
    segments()[0].write_bytes(bytes(100))
    assert history()["damaged_files"] == 1 and "may be missing" in text("history", "store")


@pytest.mark.parametrize("args, words", [((), "recorded nothing"), ((".",), "holds nothing"), (("gone",), "gone")])
def test_nothing_to_read(args, words):
    done = run("history", *args)
    assert done.returncode == 2 and words in done.stderr


def test_a_demo_stays_out_of_the_boards_own_history():
    done = run("watch", "--demo", "--count", 1)
    assert done.returncode == 2 and "--dir" in done.stderr and not Path(".local").exists()


@needs_mounts
@pytest.mark.parametrize("own_day, service_day", [(0, 2), (2, 0)])
def test_an_old_folder_does_not_hide_the_one_in_use(own_day, service_day):
    for folder, day in (".local/state/soaktop", own_day), ("lib/soaktop", service_day):
        Store().run(1 + day, MONDAY + day * DAY, 60)
        Path(folder).parent.mkdir(parents=True)
        Path("store").rename(folder)
    done = run("history", "--json", wrapper=mounted("lib", "/var/lib"))
    assert [one["id"] for one in json.loads(done.stdout)["boots"]] == ["00000003"]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize("stopped, verdict", [(True, "pass"), (False, "unknown")])
def test_an_export_does_not_pass_over_a_sudden_end(form, stopped, verdict):
    Store().run(1, MONDAY, 600, stopped=stopped).run(2, MONDAY + 610, 600, lambda _: {"cpu.load": 99})
    Path("again").write_text(run("export", "store", "--format", form).stdout)
    assert answer("report", "again")["runs"][0]["verdict"] == verdict
