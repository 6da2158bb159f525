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
UNWANTED_FEATURES = [
    # Every new context would start a hidden renderer for an address bar that nobody sees.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"),
    # This list replaces Playwright's, so these are repeated from it.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
]
# For tests that need an origin that is not a secure context, or a name for a certificate.
TEST_NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1"


def launch(playwright: Playwright) -> Browser:
    flags = [*QUIET, f"--disable-features={','.join(UNWANTED_FEATURES)}", TEST_NAMES]
    return playwright.chromium.launch(executable_path=need("chromium"), args=flags)
