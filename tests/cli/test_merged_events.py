"""An event that stands for many is counted as many."""
import json

import pytest

from support.program import report


@pytest.mark.parametrize("count, expected", [(None, 1), (5000, 5000), (0, 1), (-3, 1), ("many", 1)])
def test_a_report_honours_the_count_of_an_event(tmp_path, count, expected):
    event = {"type": "event", "t_ms": 500, "kind": "wrong-result", "subject": "cpu2", "text": "wrong result"}
    if count is not None:
        event["count"] = count
    lines = [
        {"type": "soaktop-recording", "version": 1},
        {"type": "series", "column": 1, "id": "soc.temp", "unit": "C", "decimals": 0},
        [0, 50],
        event,
        [1000, 51],
        {"type": "event", "t_ms": 1000, "kind": "end"},
    ]
    path = tmp_path / "run.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert report(path)["wrong_results"] == expected
