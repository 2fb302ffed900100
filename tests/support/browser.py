"""Headless Chromium that can open files and nothing else."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def offline_browser(**options):
    """A browser context that aborts every web request that a page's own route does not answer."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        context = browser.new_context(**options)
        context.route(lambda url: not url.startswith(("file:", "blob:")), lambda r: r.abort())
        yield context
        browser.close()
