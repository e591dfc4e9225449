"""Debian's node_exporter and Prometheus, on loopback."""
import json
import socket
import subprocess
import urllib.parse
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

from .program import soon

FLEET = Path(__file__).resolve().parents[2] / "packaging/fleet"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Servers(ExitStack):
    """Ends what it started when it is left."""

    def __init__(self):
        super().__init__()
        self.addresses = {}

    def start(self, *command, **popen):
        process = self.enter_context(subprocess.Popen(command, **popen))
        self.callback(process.terminate)
        return process

    def new_address(self):
        while True:
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", 0))
                address = "127.0.0.1:%d" % probe.getsockname()[1]
            if address not in self.addresses.values():
                return address

    def start_exporter(self, instance, folder):
        address = self.addresses[instance] = self.new_address()
        return self.start("prometheus-node-exporter", f"--web.listen-address={address}", "--collector.disable-defaults",
                          "--collector.textfile", f"--collector.textfile.directory={folder}")

    def start_prometheus(self):
        """It scrapes the exporters that were started before it, and has our alert rules."""
        targets = [{"targets": [address], "labels": {"instance": name}} for name, address in self.addresses.items()]
        Path("prometheus.yml").write_text(json.dumps({
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(FLEET / "alerts.yml")],
            "scrape_configs": [{"job_name": "node", "static_configs": targets}]}))
        self.server = self.new_address()
        self.start("prometheus", f"--web.listen-address={self.server}", "--config.file=prometheus.yml",
                   "--storage.tsdb.path=data")
        assert soon(self.is_ready, 90)

    def is_ready(self):
        with suppress(OSError), DIRECT.open(f"http://{self.server}/-/ready", timeout=10):
            return True
        return False

    def ask(self, path, **parameters):
        with DIRECT.open(f"http://{self.server}/api/v1/{path}?{urllib.parse.urlencode(parameters)}",
                         timeout=60) as reply:
            data = json.load(reply)["data"]
        return data["result"] if "result" in data else data
