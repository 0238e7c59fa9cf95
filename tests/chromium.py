"""Headless Chromium, for the tests of the report and the annotation page."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def launch_browser():
    if not (executable := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@contextmanager
def create_context(browser, allowed_url_prefixes):
    """Yield a laptop-sized context. A script error, or a request to another URL, fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.set_default_timeout(20_000)
    context.on("weberror", lambda event: errors.append(event.error.stack))
    context.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    context.on("request", lambda request: request.url.startswith(allowed_url_prefixes) or errors.append(request.url))
    yield context
    context.close()
    assert not errors, errors
