"""The linter that holds includes to the table of folders."""
import shutil
from pathlib import Path

import pytest

from tools.check_includes import faults

TOP = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("path, include, fault", [
    ("src/verdict/a.c", "analysis/summary.h", None),
    ("src/commands/a.c", "ui/dashboard.h", None),
    ("src/analysis/load/a.c", "verdict/verdict.h", "src/analysis/load/a.c: analysis may not use verdict"),
    ("src/base/a.h", "model/model.h", "src/base/a.h: base may not use model"),
    ("ui/a.c", "../probes/probe.h", "ui/a.c: ui may not use .."),
    ("src/novel/a.c", "base/text.h", "src/novel: the table of folders has no row for it")])
def test_an_include_is_held_to_the_table(tmp_path, path, include, fault):
    (tmp_path / "docs").mkdir()
    shutil.copy(TOP / "docs/architecture.md", tmp_path / "docs")
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(f'#include "{include}"\n')
    assert list(faults(tmp_path)) == ([fault] if fault else [])
