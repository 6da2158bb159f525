"""The system's Chromium, driven by Playwright."""

from playwright.sync_api import Browser, Playwright

from tests.support.needs import need

# Without these, Chromium calls its makers' hosts at every start.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
]
# For tests that need an origin that is not a secure context, or a name for a certificate.
TEST_NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1"


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=need("chromium"), args=[*QUIET, TEST_NAMES])
