#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
# arch: host
"""The report's pages in Chromium: wide, on a phone, dark and on A4. SHOTS=DIR keeps pictures."""

import base64
import importlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from lib import days, minutes
from lib.tap import check, done_testing

from labkit.host import need

need("chromium", "chromium-driver", "python3-selenium", "poppler-utils", "fonts-dejavu-core")
webdriver = importlib.import_module("selenium.webdriver")

# Width, height and medium. A4 has Chromium's margins of 0.4 inches.
SCREENS = {"wide": (1280, 800, "screen"), "phone": (390, 844, "screen"),
           "dark": (1280, 800, "screen"), "paper": (717, 1045, "print")}
FAULTS = Path("tests/host/lib/page_faults.js").read_text()


def start_browser(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "hide-scrollbars",
                 f"user-data-dir={profile}", *["no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options=options,
                            service=webdriver.chrome.service.Service(shutil.which("chromedriver")))


def made(path, program, *arguments):
    with path.open("w") as out:
        subprocess.run([days.maker(program), *map(str, arguments)], stdout=out, check=True,
                       stderr=subprocess.DEVNULL)
    return path


def pages(work):
    """The arguments of each report"""
    day = "Documentation/examples/z16-day.csv"
    noisy = made(work / "noisy.csv", "make_power_log", 1, 6, 300, "noisy", "lean")
    names = work / "names.csv"
    names.write_text("".join(f"{n},{'production_database_' * 2}{n}\n" for n in range(1, 1000, 2)))
    (work / "year.csv").write_text(minutes.log(365, lambda _: minutes.work(1, 1e9, 1), step=86400))
    return {
        "z16": ["--machine", "z16", day],
        "power10": [noisy],
        "e1080": [
            "--names",
            names,
            made(work / "e1080.csv", "make_power_log", 2, 1000, 900, "noisy", "lean"),
        ],
        "compare": [
            "--compare",
            made(work / "quiet.csv", "make_power_log", 1, 6, 300, "none", "lean"),
            noisy,
        ],
        "each": [
            "--each",
            "--machine",
            "z16",
            day,
            made(work / "week.csv", "make_log", 672, 900, 4),
        ],
        "year": [work / "year.csv"],
    }


def show(browser, screen):
    width, height, medium = SCREENS[screen]
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": medium, "features": [
        {"name": "prefers-color-scheme", "value": "dark" if screen == "dark" else "light"}]})


def lost_on_paper(browser, pdf):
    """The words of tables and keys that the PDF lacks"""
    pdf.write_bytes(base64.b64decode(browser.execute_cdp_cmd(
        "Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11.69})["data"]))
    printed = re.sub(
        r"\s",
        "",
        subprocess.run(
            ["pdftotext", "-raw", pdf, "-"], check=True, text=True, capture_output=True
        ).stdout,
    )
    words = browser.execute_script(
        "return [...document.querySelectorAll('th, td:last-child, figcaption span')]"
        ".map(one => one.textContent).join(' ')").split()
    return sorted({word for word in words if word not in printed})


def main(work, shots):
    with start_browser(work / "profile") as browser:
        for name, arguments in pages(work).items():
            page = shots / f"{name}.html"
            assert minutes.run("", "--html", page, *arguments)[::2] == (0, "")
            browser.get(page.resolve().as_uri())
            for screen in SCREENS:
                show(browser, screen)
                check(f"{name}, {screen}", browser.execute_script(FAULTS, name != "each")[:5], [])
                browser.save_screenshot(str(shots / f"{name}-{screen}.png"))
            check(f"{name}, as a PDF", lost_on_paper(browser, shots / f"{name}.pdf"), [])


with tempfile.TemporaryDirectory() as directory:
    main(Path(directory), Path(os.environ.get("SHOTS", directory)))
done_testing()
