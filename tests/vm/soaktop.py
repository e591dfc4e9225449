"""One build of soaktop in a guest, run by one user."""
import json
import shlex
from collections.abc import Callable
from typing import Any

import pytest

from emulator import Guest, Result, wait_until

# For a check that permissions have no bearing on, which need not take its time twice.
one_user = pytest.mark.parametrize("soaktop", ["user"], indirect=True)


def has_heard_probes(facts: dict[str, str]) -> bool:
    """A guest can take longer to find its devices than soaktop waits for a reading."""
    def has_spoken(probe: str) -> bool:
        return "answer" not in facts.get(f"probe.problem[{probe}]", "answer") or any(
            key.startswith(f"{probe}.") for key in facts)
    return all(map(has_spoken, ("pcie", "usb", "disk", "gpio")))


def verdict_of(result: Result) -> dict[str, Any]:
    run: dict[str, Any] = json.loads(result.out)["runs"][0]
    return run


def failed_checks(result: Result) -> dict[str, str]:
    """The evidence of each check that failed the run."""
    return {check["name"]: check["evidence"] for check in verdict_of(result)["checks"] if check["result"] == "fail"}


class Job:
    """A run in the background, followed through its recording."""

    def __init__(self, guest: Guest, line: str) -> None:
        self.guest = guest
        self.facts: dict[str, str] = {}
        self.values: dict[str, float | None] = {}  # of the latest sample
        self.samples: list[dict[str, float | None]] = []
        self.events: list[dict[str, Any]] = []
        self.columns: list[dict[str, Any]] = []
        self.bytes_read = 0
        guest.sh(f"rm -f job.*; ({line} & echo $! >job.pid; wait $!; echo $? >job.status) >job.out 2>job.errors &")
        self.expect(lambda: has_heard_probes(self.facts), "a full reading")

    def take(self, record: Any) -> None:
        if isinstance(record, list):
            self.values = {column["id"]: value / 10 ** column["decimals"] if isinstance(value, int) else None
                           for column, value in zip(self.columns, record[1:])}
            self.samples.append(self.values)
        elif record["type"] == "series":
            self.columns.append(record)
        elif record["type"] == "fact":
            self.facts[record["key"]] = record["value"]
        elif record["type"] == "event":
            self.events.append(record)

    def update(self) -> bool:
        """Take in the new records. Returns whether they are the last."""
        result = self.guest.run(f"test -s job.status; ended=$?; tail -c +{self.bytes_read + 1} job.jsonl; exit $ended")
        for line in result.out.split("\n")[:-1]:
            self.bytes_read += len(line.encode()) + 1
            self.take(json.loads(line))
        return result.status == 0

    def subjects(self, kind: str) -> list[str]:
        return [event.get("subject", "") for event in self.events if event["kind"] == kind]

    def expect(self, condition: Callable[[], object], what: str) -> None:
        def holds() -> bool:
            ended = self.update()
            if self.samples and condition():
                return True
            assert not ended, f"soaktop ended without {what}: {self.wait()}"
            return False

        try:
            wait_until(holds, what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}; events: {[event.get('text') for event in self.events]}") from None

    def expect_event(self, kind: str, subject: str) -> None:
        self.expect(lambda: subject in self.subjects(kind), f"{kind} {subject}")

    def expect_value(self, series: str, value: object) -> None:
        self.expect(lambda: self.values.get(series) == value, f"{series} to be {value}")

    def value_of(self, series: str) -> float:
        self.expect(lambda: self.values.get(series) is not None, f"a value of {series}")
        return self.values[series] or 0

    def expect_fact(self, key: str, value: str) -> None:
        self.expect(lambda: self.facts.get(key) == value, f"{key} to be {value!r}")

    def let_run(self, samples: int) -> None:
        self.update()
        wanted = len(self.samples) + samples
        self.expect(lambda: len(self.samples) >= wanted, f"{samples} more samples")

    def wait(self) -> Result:
        wait_until(self.update, "soaktop to end")
        return self.guest.run("cat job.out; cat job.errors >&2; exit $(cat job.status)")

    def stop(self, signal: str = "TERM") -> Result:
        self.guest.run(f"test -s job.status || kill -{signal} $(cat job.pid)")
        return self.wait()


class Soaktop:
    def __init__(self, guest: Guest, build: str, user: str) -> None:
        self.guest, self.build, self.user = guest, build, user
        self.job: Job | None = None

    def line(self, arguments: str) -> str:
        return f"su {self.user} -c " + shlex.quote(f"cd /tmp; exec soaktop-{self.build} {arguments}")

    def run(self, arguments: str) -> Result:
        return self.guest.run(self.line(arguments))

    def status(self, *needing: str, options: str = "") -> tuple[dict[str, Any], dict[str, Any], set[str]]:
        """The facts, the values, and the codes of the findings, once these series have values."""
        found: dict[str, Any] = {}

        def is_complete() -> bool:
            result = self.run(f"status --json {options}")
            assert (result.status, result.errors) == (0, ""), result
            found.update(json.loads(result.out))
            return has_heard_probes(found["facts"]) and all(
                found["values"].get(series) is not None for series in ("soc.temp", *needing))

        wait_until(is_complete, f"a status with every probe and {needing}")
        return found["facts"], found["values"], {finding["code"] for finding in found["findings"]}

    def log(self, options: str = "") -> Job:
        self.job = Job(self.guest, self.line(f"log --format jsonl --interval 0.25 {options} >job.jsonl"))
        return self.job

    def soak(self, options: str = "", duration: str = "10m") -> Job:
        """Start a test, and return once its load runs."""
        self.job = Job(self.guest, self.line(
            f"test --json --record job.jsonl --interval 0.25 --workers 1 --idle 0.5 --duration {duration} --cool 0 "
            + options))
        self.job.expect_event("load-start", "yes")
        return self.job

    def watch_command(self, command: str) -> Job:
        self.job = Job(self.guest, self.line(
            f"test --json --record job.jsonl --interval 0.25 --idle 0.5 --cool 0 -- {command}"))
        return self.job

    def clean_up(self) -> None:
        if self.job:
            self.job.stop("KILL")
