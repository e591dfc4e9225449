"""Fails on an include that goes against the table of folders in docs/architecture.md.  Usage: check_includes.py TOP"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

EVERYWHERE = {"base", "model"}


def read_table(page: str) -> dict[str, set[str]]:
    """Each folder, with those that its row names."""
    rows = re.findall(r"^\| `(?:src/)?(\w+)` \|[^|]*\|([^|]*)\|$", page.partition("## Folders")[2], re.M)
    folders = {folder for folder, _ in rows}
    return {folder: folders if "everything" in uses else set(re.findall(r"`(\w+)`", uses)) for folder, uses in rows}


def allowed(table: dict[str, set[str]], folder: str) -> set[str]:
    reached = {folder} if folder in EVERYWHERE else {folder} | EVERYWHERE
    while more := {used for name in reached for used in table.get(name, ())} - reached:
        reached |= more
    return reached


def faults(top: Path) -> Iterator[str]:
    table = read_table((top / "docs/architecture.md").read_text(encoding="utf-8"))
    for folder in [top / "probes", top / "ui", *sorted(top.glob("src/*/"))]:
        if folder.is_dir() and folder.name not in table:
            yield f"{folder.relative_to(top)}: the table of folders has no row for it"
            continue
        usable = allowed(table, folder.name)
        for path in sorted(folder.rglob("*.[chS]")):
            for used in re.findall(r'^\s*#\s*include\s*"(?:src/)?([^"/]+)/', path.read_text(encoding="utf-8"), re.M):
                if used not in usable:
                    yield f"{path.relative_to(top)}: {folder.name} may not use {used}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
