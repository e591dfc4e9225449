"""The dashboard through OpenSSH: however the connection ends, the load ends and the recording is whole."""
import tempfile
from pathlib import Path

import pytest

from openssh import Server
from support.console import Console
from support.program import descendants, report, running, soon

PATIENCE_S = 120
# sshd sends its ClientAlive probes only in a pause of the output, so frames must come further apart than those.
DASHBOARD = "./soaktop --interval 10 --workers 1 --record run.jsonl"


class Session:
    def __init__(self, server, *command):
        self.server = server
        self.console = Console(*server.client_arguments(), *command, program="ssh")
        self.relay = server.accept(PATIENCE_S)

    def wait_until(self, condition, what):
        assert soon(lambda: self.console.text() and condition(), PATIENCE_S), \
            f"gave up waiting for {what}\n{self.console.text()}\n{self.server.log.read_text()}"

    def load_and_resize(self):
        self.wait_until(self.console.is_filled, "the dashboard")
        self.console.press("y")
        self.wait_until(lambda: running("yes"), "the load")
        for cols, rows in ((132, 43), (100, 30)):
            self.console.resize(cols, rows)
            self.wait_until(self.console.is_filled, f"a dashboard of {cols}x{rows}")
        assert running("yes")

    def expect_an_orderly_end(self):
        self.wait_until(lambda: not descendants(), "every process to end")
        run = report(self.server.home / "run.jsonl")
        assert (run["complete"], run["damaged_lines"], run["load"]) == (True, 0, "yes x1")


@pytest.fixture(params=["shell", "command"])
def session(request):
    """The dashboard, typed at a login shell or given to `ssh -t`."""
    with tempfile.TemporaryDirectory(prefix="soaktop-ssh-") as home:  # tmp_path is closed to other users
        made = Session(Server(Path(home)), *[DASHBOARD] * (request.param == "command"))
        try:
            if request.param == "shell":
                made.wait_until(lambda: "board$" in made.console.text(), "the prompt")
                made.console.press(DASHBOARD + "\r")
            yield made
        finally:
            made.relay.cut()
            made.relay.close_ends()
            soon(lambda: not descendants(), PATIENCE_S)  # the shell writes its history last


def test_a_client_that_is_killed(session):
    session.load_and_resize()
    session.console.process.kill()
    session.expect_an_orderly_end()


def test_a_connection_that_is_cut_without_a_goodbye(session):
    session.load_and_resize()
    session.relay.cut()
    session.console.process.kill()
    session.expect_an_orderly_end()
    assert "Timeout, client not responding" in session.server.log.read_text()
