"""A private OpenSSH server, and the way to it. All of it stays on loopback and in one folder."""
import os
import select
import shutil
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from support.program import SOAKTOP

LOOPBACK = "127.0.0.1"
NOBODY = 65534

SERVER_CONFIG = """
HostKey {home}/host_key
AuthorizedKeysFile {home}/user_key.pub
AuthenticationMethods publickey
StrictModes no
UsePAM no
LoginGraceTime 0
DisableForwarding yes
PrintMotd no
PrintLastLog no
SetEnv LC_ALL=C.UTF-8 SOAKTOP_KERNEL_LOG=off
ClientAliveInterval 2
ClientAliveCountMax 3
"""
CLIENT_CONFIG = """
User pi
Port {port}
BatchMode yes
IdentityAgent none
IdentitiesOnly yes
IdentityFile {home}/user_key
HostKeyAlias board
StrictHostKeyChecking yes
UserKnownHostsFile {home}/known_hosts
GlobalKnownHostsFile none
UpdateHostKeys no
"""


class Server:
    """Serves one connection, for a made-up user whose home is `home`. It never runs as root."""

    def __init__(self, home: Path) -> None:
        self.home, self.log = home, home / "sshd.log"
        self.listener = socket.create_server((LOOPBACK, 0))
        self.uid, self.gid = (NOBODY, NOBODY) if os.getuid() == 0 else (os.getuid(), os.getgid())
        for key in ("host_key", "user_key"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / key], check=True)
        (home / "known_hosts").write_text("board " + (home / "host_key.pub").read_text())
        (home / "sshd_config").write_text(SERVER_CONFIG.format(home=home))
        (home / "passwd").write_text(f"pi:x:{self.uid}:{self.gid}::{home}:/bin/bash\n")
        (home / "group").write_text(f"pi:x:{self.gid}:\n")
        (home / ".profile").write_text("PS1='board$ '\n")
        # That user may be unable to enter the checkout.
        shutil.copy(SOAKTOP, home / "soaktop")
        shutil.copy(os.environ["SSHD"], home / "sshd")
        for path in (home, *home.iterdir()):
            os.chown(path, self.uid, self.gid)

    def client_arguments(self) -> list[str]:
        config = self.home / "ssh_config"
        config.write_text(CLIENT_CONFIG.format(home=self.home, port=self.listener.getsockname()[1]))
        return ["-F", str(config), "-t", LOOPBACK]

    def accept(self, seconds: float) -> "Relay":
        """Start sshd as inetd would, so that the port is ours from the moment that it is chosen."""
        self.listener.settimeout(seconds)
        with self.listener:
            client = self.listener.accept()[0]
            near = socket.create_connection(self.listener.getsockname())
            far = self.listener.accept()[0]
        users = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_PASSWD": str(self.home / "passwd"),
                 "NSS_WRAPPER_GROUP": str(self.home / "group")}
        with far:
            subprocess.Popen([self.home / "sshd", "-i", "-f", self.home / "sshd_config", "-E", self.log],
                             stdin=far, stdout=far, env=users, cwd=self.home, user=self.uid, group=self.gid,
                             extra_groups=[] if os.getuid() == 0 else None)
        return Relay(client, near)


class Relay:
    """The network between the client and the server."""

    def __init__(self, client: socket.socket, server: socket.socket) -> None:
        self.peers = {client: server, server: client}
        self.is_cut = False
        self.thread = threading.Thread(target=self.carry)
        self.thread.start()

    def carry(self) -> None:
        with suppress(ConnectionError):
            while not self.is_cut:
                for end in select.select(list(self.peers), [], [], 0.05)[0]:
                    data = end.recv(65536)
                    if not data:
                        raise ConnectionResetError
                    self.peers[end].sendall(data)
            return
        self.close_ends()

    def cut(self) -> None:
        """Carry nothing more and tell neither end, as when the Wi-Fi goes."""
        self.is_cut = True
        self.thread.join()

    def close_ends(self) -> None:
        for end in self.peers:
            end.close()
