"""A round in a browser through each real proxy, over HTTPS, with the shipped configuration."""

from contextlib import closing

import httpx
from playwright.sync_api import expect

from tests.browser.phone import Phone, play_to_a_winner
from tests.support.process import LOOPBACK
from tests.support.proxies import DOMAIN, Caddy, Nginx
from tests.support.servers import Server

BEHIND_PROXY = {"TAKKART_TRUSTED_PROXIES": LOOPBACK, "TAKKART_BOT_PACE": "0"}


def play_a_round(browser, site):
    with (
        closing(Phone(browser, site, ignore_https_errors=True)) as host,
        closing(Phone(browser, site, ignore_https_errors=True)) as guest,
    ):
        code = host.open().create()
        expect(host.find(".invite-link")).to_have_text(f"{site}/r/{code}?lang=en")
        guest.join(code)
        host.set_option("hand_size", 3)
        host.start()
        assert play_to_a_winner(host, guest)


def statuses(proxy, path, times=1):
    """Of requests that each claim to come from another address."""
    with httpx.Client(verify=False, trust_env=False) as http:
        return {
            http.get(
                f"https://{LOOPBACK}:{proxy.port}{path}",
                headers={"host": f"{DOMAIN}:{proxy.port}", "x-forwarded-for": f"203.0.113.{n}"},
                extensions={"sni_hostname": DOMAIN},
            ).status_code
            for n in range(times)
        }


def check_guards(proxy, sub_path=""):
    assert statuses(proxy, f"{sub_path}/readyz") == {200}
    for metrics in ("/metrics", "/%6detrics", "/metrics?x", "/metrics%0a"):
        assert statuses(proxy, sub_path + metrics) == {404}
    assert statuses(proxy, f"{sub_path}/api/rooms/000000", times=40) == {404, 429}


def test_caddy_on_a_domain(browser):
    with Server(env=BEHIND_PROXY) as server, Caddy(server.port) as caddy:
        play_a_round(browser, caddy.origin)
        check_guards(caddy)


def test_nginx_under_a_sub_path_in_front_of_two_servers(browser, redis_url):
    env = BEHIND_PROXY | {"TAKKART_ROOT_PATH": "/games/uno", "TAKKART_REDIS_URL": f"{redis_url}/9"}
    with (
        Server(env=env) as one,
        Server(env=env) as two,
        Nginx([one.port, two.port], "/games/uno") as nginx,
    ):
        play_a_round(browser, f"{nginx.origin}/games/uno")
        check_guards(nginx, "/games/uno")
        assert statuses(nginx, "/games/uno") == {301}
        plain = f"http://{LOOPBACK}:{nginx.plain_port}/games/uno/r/482913"
        assert httpx.get(plain, trust_env=False).status_code == 301
        assert statuses(nginx, "/r/482913") == {404}
        assert (nginx.dir / "access.log").read_text() == ""
