"""Driving the demo in Chromium, as a visitor would."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP, PHONE = {"width": 1200, "height": 1000}, {"width": 390, "height": 900}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found and os.environ.get("ALEHOUSE_TEST_BROWSER") != "required":
        pytest.skip("there is no Chromium on PATH, so the demo was not tried in a browser")
    assert found, "there is no Chromium on PATH"
    return found


class Visitor:
    def __init__(self, page):
        self.page = page

    def message(self, text):
        return self.page.locator("#channel-message-list article", has_text=text).last

    def settle(self):
        self.page.wait_for_timeout(200)
        self.page.wait_for_function(
            "() => window.simcordPreview.ready && !window.simcordPreview.pendingAction"
        )

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def type_command(self, name, /, **options):
        page = self.page
        page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        page.locator(".command-popup").get_by_role("option").filter(
            has=page.get_by_text(f"/{name}", exact=True)
        ).first.click()
        for option, value in options.items():
            self._fill(option, value)
        page.locator("#send-message").click()
        expect(page.locator("#channel-composer-input")).to_be_visible()
        self.settle()

    def _fill(self, option, value):
        page = self.page
        field = page.locator(f'.command-pill[data-option="{option}"]')
        if not field.count():
            page.locator(".command-ghost").click()
            page.locator(".command-popup").get_by_role("option").filter(
                has=page.get_by_text(option, exact=True)
            ).first.click()
        if isinstance(value, os.PathLike):
            field.locator("input[type=file]").set_input_files(value)
            return
        picked = isinstance(value, list)  # a choice or a member, as against free text
        field.locator("input").fill(value[0] if picked else str(value))
        if picked:
            page.locator(".command-popup").get_by_role("option").filter(
                has_text=value[0]
            ).first.click()

    def press(self, text, label):
        self.message(text).get_by_role("button", name=re.compile(f"{label}$")).click()
        self.settle()

    def submit(self, stake):
        self.page.locator("#modal-root input").first.fill(str(stake))
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        self.settle()


@contextmanager
def visiting(command, viewport, folder, scale=1):
    chromium = find_chromium()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as demo:
        try:
            url = re.search(r"http://\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
                page = browser.new_page(viewport=viewport, device_scale_factor=scale)
                page.goto(url)
                expect.set_options(timeout=30_000)
                visitor = Visitor(page)
                expect(visitor.message("Welcome to the Alehouse")).to_be_visible()
                yield visitor
        finally:
            demo.terminate()
    assert demo.returncode == 0
