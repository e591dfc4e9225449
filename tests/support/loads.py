"""Starting soaktop's loads, and tampering with their processes as a faulty board would."""
import ctypes
import json
import os
import platform
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

from .program import SOAKTOP, running, soon

PTRACE_ATTACH, PTRACE_DETACH, PTRACE_GETREGSET, PTRACE_SETREGSET, NT_PRFPREG = 16, 17, 0x4204, 0x4205, 2
# Where the vector registers begin in NT_PRFPREG. The first 16 take 16 bytes each.
VECTOR_REGISTERS = {"x86_64": 160, "aarch64": 0}.get(platform.machine())


def start(board, *args, **options):
    """soaktop in a session of its own, so that a test can signal its whole group."""
    command, *rest = map(str, args)
    return subprocess.Popen([SOAKTOP, command, "--json", "--idle", "0", "--cool", "0", "--sysroot", board.root, *rest],
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                            start_new_session=True, **options)


def finish(process):
    """Its exit status, its JSON and its stderr, once nothing holds its pipes."""
    output, errors = process.communicate(timeout=90)
    return process.returncode, json.loads(output) if output else None, errors


def wait_for(name, count=1):
    assert soon(lambda: len(running(name)) == count, 30), f"not {count} of {name}, but {running(name)}"
    return running(name)


def define_load(name, command, key="x"):
    path = Path(".config/soaktop/config.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write(f"[load {name}]\nkey = {key}\ncommand = {command}\n")


def flip_register_bit(pid):
    """Flip a bit in the vector registers. False if we may not trace."""
    ptrace = ctypes.CDLL(None).ptrace
    ptrace.argtypes = [ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p]
    if VECTOR_REGISTERS is None or ptrace(PTRACE_ATTACH, pid, None, None) != 0:
        return False
    os.waitpid(pid, 0)
    registers = (ctypes.c_ubyte * 1024)()
    vector = (ctypes.c_size_t * 2)(ctypes.addressof(registers), len(registers))
    assert ptrace(PTRACE_GETREGSET, pid, NT_PRFPREG, vector) == 0
    for number in range(16):  # which ones are in use is up to the compiler
        registers[VECTOR_REGISTERS + 16 * number + 3] ^= 1
    assert ptrace(PTRACE_SETREGSET, pid, NT_PRFPREG, vector) == 0
    return ptrace(PTRACE_DETACH, pid, None, None) == 0


def resident_mappings(pid):
    """The bytes in memory and the address of each mapping."""
    found = []
    for line in Path(f"/proc/{pid}/smaps").read_text().splitlines():
        word = line.split()
        if not word[0].endswith(":"):
            address = int(word[0].split("-")[0], 16)
        elif word[0] == "Rss:":
            found.append((int(word[1]) * 1024, address))
    return found


def flip_memory_bit(pid):
    """Flip one bit in the middle of the process's largest buffer."""
    size, address = max(resident_mappings(pid))
    flip_bit(pid, address + size // 2)


def flip_bit(pid, address):
    with open(f"/proc/{pid}/mem", "r+b", 0) as memory:
        byte = os.pread(memory.fileno(), 1, address)[0]
        os.pwrite(memory.fileno(), bytes([byte ^ 4]), address)


def flip_matrix_bit(pid):
    """Flip a bit of A, which begins the only mapping that is a few MiB of numbers between 1 and 2."""
    with open(f"/proc/{pid}/mem", "rb", 0) as memory:
        for size, address in resident_mappings(pid):
            with suppress(OSError, OverflowError):
                numbers = struct.unpack("64d", os.pread(memory.fileno(), 512, address))
                if size > 1 << 20 and all(1 <= abs(number) < 2 for number in numbers):
                    flip_bit(pid, address + 4)


def unnamed_file(pid):
    """The path in /proc of the deleted file that a process has open, or None."""
    return next((fd for fd in Path(f"/proc/{pid}/fd").iterdir() if os.readlink(fd).endswith(" (deleted)")), None)
