"""The command line, its help, and its manual."""
import re
from pathlib import Path

import pytest

from support.program import run

TOP = Path(__file__).resolve().parents[2]
COMMANDS = ["status", "log", "watch", "history", "test", "bench", "replay", "report", "export", "capture"]


@pytest.mark.parametrize("args, named", [
    ("--frobnicate", "--frobnicate"), ("-x", "-x"), ("--inter 1", "--inter"), ("stats", "stats"),
    ("log --interval", "--interval"), ("log --interval soon", "soon"), ("log --interval 0", "--interval"),
    ("log --interval 0,5", "0,5"), ("log --count -1", "-1"), ("log --count 1.5", "1.5"),
    ("log --format xml", "xml"), ("export x --format text", "text"), ("log --record --demo", "--record"),
    ("--max-temp nan", "nan"), ("--max-temp 500", "500"), ("--demo=toaster", "toaster"), ("--demo fan", "--demo=fan"),
    ("--theme nonesuch", "nonesuch"), ("status --sysroot nowhere", "nowhere"), ("status --json=1", "--json"),
    ("status --idle 3", "--idle"), ("status extra", "extra"), ("status --demo --sysroot .", "--sysroot"),
    ("log --speed 2", "--speed"), ("--load yes", "--load"), ("test --load yes,toast", "toast"),
    ("test --workers 0", "--workers"), ("test --duration forever", "forever"), ("test --", "command"),
    ("test make", "make"), ("test --demo -- true", "--demo"), ("bench", "bench"), ("bench gpu", "gpu"),
    ("bench disk --workers 4", "--workers"),
    ("bench cpu here", "here"), ("bench disk --size 3x", "3x"), ("report", "FILE"),
])
def test_a_mistake_gets_one_line_that_names_it(args, named):
    done = run(*args.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    assert named in done.stderr


@pytest.mark.parametrize("args, ending", [
    ("tset", "did you mean test?"), ("stats", "did you mean status?"), ("Report x", "did you mean report?"),
    ("--demo benchh", "did you mean bench?"), ("demo", "did you mean --demo?"), ("toaster", "see soaktop --help"),
    ("compare a b", "compares the files that it is given"), ("/dev/null", "put report or replay before its name"),
    ("--label Active Cooler", "put a value with spaces in quotes"),
    ("test --dmeo", "did you mean --demo?"), ("test -demo", "did you mean --demo?"),
    ("test --max_temp 80", "did you mean --max-temp?"), ("test --time 5m", "see soaktop test --help"),
    ("status --idel 3", "see soaktop status --help"), ("status extra", "see soaktop status --help"),
    ("test --demo cooled", "--demo=NAME"), ("status --demo=fan extra", "see soaktop status --help"),
    ("test --demo --duration 5 min", "leave out any spaces; a command to watch goes after --"),
    ("test --demo --load burn disk", "no spaces; a command to watch goes after --"),
    ("watch here", "--dir"), ("export a b", "use >FILE"), ("log --csv", "use --format csv"),
    ("test --html a", "give --html to soaktop report FILE"), ("status --html a", "it goes with: review, report"),
    ("test --ambient 72F", "in Celsius from -60 to 125, such as 25 or 25.5"),
])
def test_a_slip_is_told_what_to_type(args, ending):
    done = run(*args.split())
    assert done.returncode == 2 and done.stderr.endswith(ending + "\n"), done.stderr


def test_an_error_repeats_no_control_characters():
    assert "\x1b" not in run("--\x1b[2J").stderr


def test_version():
    assert re.fullmatch(r"soaktop \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize("command", [[]] + [[name] for name in COMMANDS])
def test_help_has_examples_and_the_manual_has_every_option(command):
    done = run(*command, "--help")
    assert done.returncode == 0 and "Examples:" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    manual = (TOP / "man/soaktop.1.scd").read_text()
    options = re.findall(r"^  (--[a-z-]+)", done.stdout, re.M)
    assert options and [option for option in options if f"*{option}*" not in manual] == []


def test_an_output_is_replaced_only_when_forced_and_a_recording_never():
    Path("kept").write_text("precious")
    record = ("log", "--demo", "--speed", "max", "--count", 1, "--record", "kept")
    assert (run(*record).returncode, Path("kept").read_text()) == (2, "precious")
    assert run(*record, "--force").returncode == 0
    recording = Path("kept").read_text()
    done = run(*record, "--force")
    assert (done.returncode, Path("kept").read_text()) == (2, recording)
    assert "is a recording" in done.stderr


def test_a_link_is_not_followed_into_another_file():
    Path("link").symlink_to("elsewhere")
    assert run("log", "--demo", "--count", 1, "--record", "link", "--force").returncode == 2
    assert not Path("elsewhere").exists()


def test_a_mistake_leaves_no_recording_behind():
    assert run("log", "--demo=toaster", "--record", "run.jsonl").returncode == 2
    assert not Path("run.jsonl").exists()


def test_lost_results_are_an_error():
    done = run("status", "--demo", wrapper=["sh", "-c", '"$@" >/dev/full', "sh"])
    assert done.returncode == 2 and "cannot write" in done.stderr


@pytest.mark.parametrize("command, option, rest", [
    ("status", "--ascii", ["--demo"]), ("log", "--ascii", ["--demo", "--count", 1]),
    ("bench", "--ascii", ["cpu", "--demo", "--duration", 1]),
    ("capture", "--meter", ["ina219", "copy", "--sysroot", "."])])
def test_a_released_option_that_does_nothing_is_accepted_and_says_so(command, option, rest):
    assert re.search(f"  {option} .* has no effect here", run(command, "--help").stdout)
    done = run(command, option, *rest)
    assert done.returncode != 2, done.stderr


def test_help_says_what_load_does_in_each_command():
    told = {command: re.search(r"  --load .*", run(command, "--help").stdout)[0] for command in ("log", "test")}
    assert "--gpio-button" in told["log"] and "burn" in told["test"]
