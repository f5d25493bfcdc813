"""Real Chromium, kept from the network, and a host or a live preview to point it at."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.helpers import ROOT

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Describing and sending all that passed would take longer than the checks do.
_VIOLATIONS = """axe.run({
  preload: false,
  resultTypes: ["violations"],
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
}).then((results) => results.violations)"""
# A box is tapped through its label. A link in running text is as high as its line.
_TOO_SMALL = """() => [...document.querySelectorAll("button, input, select, textarea, summary, .top a, .menu a")]
  .filter((node) => node.checkVisibility())
  .map((node) => [node, (node.closest("label") ?? node).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([node]) => node.outerHTML.slice(0, 120))"""
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A request for any other host fails with UNREACHABLE, and nothing is sent.
_STAY_HERE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
UNREACHABLE = "net::ERR_NAME_NOT_RESOLVED"
_SPACING_AS_IN_A_WINDOW = "--font-render-hinting=none"  # the headless shell would round each letter's width
_FEATURES_OFF = [
    # With these, each new window starts processes that no page uses, at twice the cost of the page itself.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # This list takes the place of Playwright's, which has these.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
_LIGHT = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_FEATURES_OFF)}"]


def launch(playwright, shell=False):
    """Start Chromium, or its headless `shell` if there is one. That draws no window, which halves a page's cost."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if shell:
        program = shutil.which("chromium-headless-shell") or program
    flags = [*_QUIET, *_STAY_HERE, *_LIGHT, _SPACING_AS_IN_A_WINDOW]
    return playwright.chromium.launch(executable_path=program, args=flags)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@contextmanager
def previewing(folder, *flags):
    """The address of `hexwright serve`."""
    command = [sys.executable, "-m", "builder", "serve", folder, "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def violations(page):
    if not page.evaluate("'axe' in window"):
        if page.url.startswith("file:"):
            page.add_script_tag(url=_AXE.as_uri())  # quicker than sending its text
        else:
            page.add_script_tag(path=_AXE)
    found = page.evaluate(_VIOLATIONS)
    return [(page.url[-30:], one["id"], one["nodes"][0]["html"][:150]) for one in found]


def too_small(page):
    """The controls that a finger would miss."""
    return page.evaluate(_TOO_SMALL)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def hosting(site):
    """The address of a site that is served under a path, as on GitHub Pages."""
    with _Host(("127.0.0.1", 0), partial(_QuietHandler, directory=site.parent)) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        finally:
            server.shutdown()
