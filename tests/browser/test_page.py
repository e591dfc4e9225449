"""The HTML report as its reader meets it: with a pointer, on a phone, on paper and without its script."""
import base64
import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.program import run
from support.story import Story

HOSTILE = '</script><img src=x onerror="document.title=1">&amp;'


class Page:
    def __init__(self, browser, *args, width=1000, scripts=True):
        self.browser = browser
        done = run("report", "--html", "page.html", "--force", *args)
        assert done.returncode == 0, done.stderr
        self.order("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.order("Emulation.setDeviceMetricsOverride", width=width, height=2600, deviceScaleFactor=1, mobile=False)
        self.order("Browser.setDownloadBehavior", behavior="allow", downloadPath=os.getcwd())
        browser.get(Path("page.html").resolve().as_uri())

    def order(self, name, **values):
        return self.browser.execute_cdp_cmd(name, values)

    def shown(self, selector):
        return [one for one in self.browser.find_elements(By.CSS_SELECTOR, selector) if one.is_displayed()]

    def place(self, seconds):
        """Where that time is in the first panel of the unzoomed plot, in the window's pixels."""
        return self.browser.execute_script("""
            const [left, right, top, , from, to] = arguments[0].dataset.axis.split(' ').map(Number);
            const x = left + (arguments[1] - from) / (to - from) * (right - left);
            const point = new DOMPoint(x, top + 20).matrixTransform(arguments[0].getScreenCTM());
            return [point.x, point.y];""", self.shown("svg[data-axis]")[0], seconds)

    def mouse(self, kind, seconds, **more):
        x, y = self.place(seconds)
        self.order("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def read_at(self, seconds):
        self.mouse("mouseMoved", seconds)
        return [[cell.text for cell in row.find_elements(By.XPATH, "*")] for row in self.shown(".readout tr")]

    def drag(self, from_s, to_s):
        self.mouse("mousePressed", from_s, button="left", clickCount=1)
        self.mouse("mouseMoved", to_s, button="left")
        self.mouse("mouseReleased", to_s, button="left", clickCount=1)

    def press(self, words, which=0):
        [button for button in self.shown("button") if button.text == words][which].click()

    def saved(self, name):
        WebDriverWait(self.browser, 60).until(lambda _: Path(name).exists() and not list(Path().glob("*.crdownload")))
        keep(name, Path(name).read_bytes())
        return Image.open(name).convert("RGB")

    def complaints(self):
        return [entry["message"] for entry in self.browser.get_log("browser")]

    def keep_picture(self, name):
        keep(name, base64.b64decode(self.order("Page.captureScreenshot")["data"]))


def keep(name, content):
    if "SOAKTOP_PICTURES" in os.environ:
        Path(os.environ["SOAKTOP_PICTURES"], name).write_bytes(content)


def climb(label="climb", start_c=40):
    """It gains a degree every second, and has a hole from 60 s to 80 s."""
    story = Story({"run.label": label}, temp=start_c, clock=2400, heat=0, volt=0)
    story.start()
    for second in range(100):
        if 60 <= second < 80:
            story.skip(1)
        else:
            story.hold(1, temp=start_c + second, heat=int(second > 85))
    return story.save(f"{start_c}.jsonl")


@pytest.fixture(scope="session")
def demos(tmp_path_factory):
    paths = []
    for name in ("heatsink", "fan", "weak-supply"):
        paths.append(tmp_path_factory.mktemp("demos") / f"{name}.jsonl")
        run("test", f"--demo={name}", "--speed", "max", "--ambient", 22, "--label", name, "--record", paths[-1])
    return paths


def test_pointing_reads_every_value_of_that_moment_and_none_in_a_hole(browser):
    page = Page(browser, climb())
    assert page.read_at(30) == [["Temperature, °C", "70.0"], ["Clock, MHz", "2400"], ["Throttled", "no"]]
    assert ["Throttled", "heat"] in page.read_at(90)
    assert {value for _, value in page.read_at(70)} == {"\u2013"}
    assert not page.complaints()


def test_dragging_zooms_and_a_button_undoes_it(browser):
    page = Page(browser, climb())
    width = page.shown(".wide .curve")[0].rect["width"]
    page.drag(20, 31)
    assert page.shown(".wide .curve")[0].rect["width"] == pytest.approx(9 * width, rel=0.03)
    assert page.read_at(99 * 5 / 11)[0] == ["Temperature, °C", "65.0"]
    assert "0:24" in [text.text for text in page.shown(".wide text")]
    page.press("Show all")
    assert page.read_at(45)[0] == ["Temperature, °C", "85.0"]


def test_the_legend_hides_a_run(browser):
    page = Page(browser, climb("warm", 40), climb("cold", 10))
    assert page.read_at(30)[:2] == [["", "warm", "cold"], ["Temperature, °C", "70.0", "40.0"]]
    ActionChains(browser).click(page.shown(".entry text")[0]).perform()
    assert not page.shown('.wide [data-run="0"] .timed') and page.shown('.wide [data-run="1"] .timed')
    assert page.read_at(30)[:2] == [["", "cold"], ["Temperature, °C", "40.0"]]


def test_a_users_text_stays_text_and_no_other_script_runs(browser):
    page = Page(browser, climb(HOSTILE), climb("plain", 10))
    assert page.read_at(30)[0] == ["", HOSTILE, "plain"]
    assert not browser.find_elements(By.TAG_NAME, "img") and not page.complaints()

    path = Path("page.html")
    path.write_text(path.read_text().replace("<main>", "<script>document.title=1</script><main>"))
    browser.refresh()
    assert browser.title == "2 runs compared" and "Content Security Policy" in page.complaints()[0]


def test_the_page_is_complete_without_its_script(browser, demos):
    page = Page(browser, *demos)
    page.drag(60, 120)
    page.read_at(100)
    page.keep_picture("comparison-zoomed.png")
    page.press("Show all")
    words = set(page.shown("main")[0].text.splitlines())
    page = Page(browser, *demos, scripts=False)
    page.keep_picture("comparison.png")
    lost = words - set(page.shown("main")[0].text.splitlines())
    assert all("PNG" in line or "drag to zoom" in line for line in lost), lost
    assert not page.shown("button")


@pytest.mark.parametrize("runs", [1, 3])
def test_nothing_is_off_screen_on_a_phone(browser, demos, runs):
    page = Page(browser, *demos[-runs:], width=390)
    page.keep_picture(f"phone-{runs}.png")
    assert browser.execute_script("""
        return Array.from(document.querySelectorAll('td, dd, p, svg, button'))
            .filter((one) => one.getBoundingClientRect().right > 390.5).map((one) => one.textContent)""") == []
    assert "narrow" in page.shown("svg[data-axis]")[0].get_attribute("class")


@pytest.mark.parametrize("runs", [1, 3])
def test_print_clips_no_column_and_fills_the_first_page(browser, demos, runs):
    page = Page(browser, *demos[-runs:])
    headings = [cell.text.split()[0] for cell in page.shown("table:first-of-type th")[:12]]
    pdf = base64.b64decode(page.order("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)["data"])
    keep(f"print-{runs}.pdf", pdf)
    boxes = subprocess.run(["pdftotext", "-bbox", "-l", "1", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    words = re.findall(r'xMax="([\d.]+)" yMax="([\d.]+)">([^<]*)', boxes)
    assert max(float(y) for _, y, _ in words) > 0.7 * 842 and max(float(x) for x, _, _ in words) < 595 - 25
    assert runs == 1 or set(headings) <= {word for _, _, word in words}


def test_a_chart_is_saved_as_a_png_of_the_size_and_colours_asked_for(browser, demos):
    page = Page(browser, demos[-1], "--chart-title", "Weak supply", "--chart-size", "1200x675", "--chart-theme", "dark",
                "--chart-panels", "temp,clock,voltage")
    page.press("Save as PNG")
    picture = page.saved("Weak-supply.png")
    assert picture.size == (1200, 675) and picture.getpixel((2, 2)) == (0x14, 0x18, 0x1d)
    assert (0xff, 0x9a, 0x4d) in set(picture.getdata()) and not page.complaints()


def test_a_bar_chart_is_saved_too(browser, demos):
    page = Page(browser, *demos)
    page.press("Save as PNG", 2)
    picture = page.saved("Sustained-clock-MHz.png")
    assert picture.width == 880 and picture.getpixel((2, 2)) == (255, 255, 255)
