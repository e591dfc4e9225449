"""What a guest boots from: a kernel, a device tree and an initial RAM disk, made of what tests/vm/run unpacked."""
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

GUEST = Path(__file__).resolve().parent / "guest"
WORK = Path(os.environ.get("SOAKTOP_VM_DIR", GUEST.parents[2] / "build-vm"))
TRIPLETS = {"arm64": "aarch64-linux-gnu", "armhf": "arm-linux-gnueabihf"}  # of the builds that need libraries


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True,
                          env=os.environ | {"LC_ALL": "C"}).stdout


def install(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


class Kernel:
    def __init__(self, name: str) -> None:
        self.root = WORK / f"kernel-{name}"
        [self.image] = self.root.glob("boot/vmlinuz-*")
        self.version = self.image.name.removeprefix("vmlinuz-")

    def device_tree(self, name: str) -> Path:
        return next(self.root.rglob(name))

    def add_modules(self, names: list[str], tree: Path) -> None:
        listing = output_of("modprobe", "-C", "/dev/null", "-d", self.root, "-S", self.version, "-a",
                            "--show-depends", *names)
        paths = [Path(path) for path in dict.fromkeys(re.findall(r"^insmod (.*\S)", listing, re.M))]
        (tree / "modules").mkdir()
        for path in paths:
            with open(tree / "modules" / path.name.removesuffix(".xz"), "wb") as module:
                subprocess.run(["xz", "-dcf", path], stdout=module, check=True)
        (tree / "modules/order").write_text("".join(path.name.removesuffix(".xz") + "\n" for path in paths))


def add_program(build: str, tree: Path) -> None:
    """Copy one build, as soaktop-BUILD, with every library that it needs."""
    install(WORK / build / "soaktop", tree / f"bin/soaktop-{build}")
    if build not in TRIPLETS:
        return
    root, folder = WORK / f"root-{build}", f"lib/{TRIPLETS[build]}"
    waiting = [WORK / build / "soaktop"]
    for program in waiting:
        headers = output_of("readelf", "-dl", program)
        for loader in re.findall(r"interpreter: /(.*)\]", headers):
            install(root / loader, tree / loader)
        for name in re.findall(r"\(NEEDED\).*\[(.*)\]", headers):
            if not (tree / folder / name).exists():
                install(root / folder / name, tree / folder / name)
                waiting.append(root / folder / name)


def make_ram_disk(kernel: Kernel, modules: list[str], folder: Path, builds: Iterable[str]) -> Path:
    """Whatever is in the folder's tree already goes in too."""
    tree, archive = folder / "tree", folder / "initrd"
    for name in ("dev", "etc", "proc", "sys", "tmp"):
        (tree / name).mkdir(parents=True, exist_ok=True)
    install(GUEST / "init", tree / "init")
    install(next(kernel.root.glob("**/bin/busybox")), tree / "bin/busybox")
    install(Path("/usr/share/misc/pci.ids"), tree / "usr/share/misc/pci.ids")
    (tree / "etc/passwd").write_text("root:x:0:0::/:/bin/sh\nuser:x:1000:1000::/tmp:/bin/sh\n")
    (tree / "etc/group").write_text("root:x:0:\nuser:x:1000:\n")
    kernel.add_modules(modules, tree)
    for build in builds:
        add_program(build, tree)

    output_of("chmod", "-R", "a+rX", tree)
    names = "".join(f"{path.relative_to(tree)}\n" for path in sorted(tree.rglob("*")))
    subprocess.run(["cpio", "--quiet", "-o", "-H", "newc", "-R", "0:0", "-O", archive], cwd=tree, input=names,
                   text=True, check=True)
    shutil.rmtree(tree)
    return archive


def make_device_tree(machine: list[str], folder: Path) -> Path:
    """The machine's own tree, with guest/board.dtsi added."""
    plain, source, extended = folder / "plain.dtb", folder / "board.dts", folder / "board.dtb"
    output_of(*machine, "-M", f"dumpdtb={plain}")
    source.write_text(output_of("dtc", "-q", "-I", "dtb", "-O", "dts", plain) + (GUEST / "board.dtsi").read_text())
    output_of("dtc", "-q", "-O", "dtb", "-o", extended, source)
    return extended
