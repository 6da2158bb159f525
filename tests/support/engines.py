"""Firefox 91 and WebKit, driven by Selenium."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.fonts import our_fonts
from tests.support.needs import need
from tests.support.process import LOOPBACK

# Selenium would otherwise look for drivers online, and report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

QUIET_FIREFOX = {
    "network.dns.disabled": True,  # No name resolves, so nothing can call its makers' hosts.
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
}


@contextlib.contextmanager
def private_home(**more):
    """An environment whose settings and caches are thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, our_fonts() as fonts:
        yield {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", **fonts, **more}


@contextlib.contextmanager
def firefox_91():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox91")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with private_home() as env:
        service = webdriver.FirefoxService(need("geckodriver-for-91"), env=env)
        with webdriver.Firefox(options, service) as driver:
            assert driver.capabilities["browserVersion"].startswith("91.")
            yield driver


@contextlib.contextmanager
def virtual_screen():
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextlib.contextmanager
def webkit():
    program = need("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if browser is None:
        pytest.skip("WebKit's MiniBrowser is not where Debian's webkit2gtk-driver puts it.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with virtual_screen() as display, private_home(DISPLAY=display, NO_AT_BRIDGE="1") as env:
        flags = [f"--host={LOOPBACK}"]
        service = webdriver.WebKitGTKService(program, service_args=flags, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
