"""Real Caddy and nginx, on the configurations in `deploy/`, serving https://cards.test:PORT."""

import contextlib
import os
import socket
import ssl
import subprocess

from tests.support.needs import ROOT, need
from tests.support.process import LOOPBACK, Listening, free_port

DOMAIN = "cards.test"
USER, PASSWORD = "family", "open sesame"
"""What a proxy asks for, if it is made with `has_password`."""
BCRYPT_OF_PASSWORD = "$2b$04$sBg5BE8uYuL7hBut02/yD.fOrDpWCGEhm7C3a2f9nGOXM/EHjymS6"


class Proxy(Listening):
    def __init__(self) -> None:
        super().__init__()
        self.origin = f"https://{DOMAIN}:{self.port}"

    def ready(self) -> bool:
        """Caddy listens before it has made its certificate."""
        tls = ssl.create_default_context()
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, self.port)) as probe:
            tls.wrap_socket(probe, server_hostname=DOMAIN).close()
            return True
        return False


class Caddy(Proxy):
    def __init__(self, app_port: int, has_password: bool = False) -> None:
        self.program = need("caddy")
        super().__init__()
        self.app_port = app_port
        # It signs its own certificate, tells nobody, and opens no port but ours.
        options = ["admin off", "local_certs", "skip_install_trust", f"default_bind {LOOPBACK}"]
        options.append("auto_https disable_redirects")
        config = (ROOT / "deploy/Caddyfile").read_text()
        guard = f"basicauth {{\n{USER} {BCRYPT_OF_PASSWORD}\n}}\n" if has_password else ""
        for shipped, ours in {"\n{\n": "\n".join([*options, ""]), "{$DOMAIN} {\n": guard}.items():
            assert shipped in config
            config = config.replace(shipped, shipped + ours)
        (self.dir / "Caddyfile").write_text(config)

    def command(self) -> list[str]:
        return [self.program, "run", "--config", "Caddyfile"]

    def environment(self) -> dict[str, str]:
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.dir))
        site = {"DOMAIN": f"{DOMAIN}:{self.port}", "APP_PORT": str(self.app_port)}
        return os.environ | homes | site


class Nginx(Proxy):
    def __init__(self, app_ports: list[int], sub_path: str = "", has_password=False) -> None:
        self.program, openssl = need("nginx"), need("openssl")
        super().__init__()
        self.plain_port = free_port()
        key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem"]
        request = [openssl, "req", "-x509", *key, "-subj", f"/CN={DOMAIN}", "-out", "fullchain.pem"]
        subprocess.run(request, cwd=self.dir, check=True, capture_output=True)

        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            "server 127.0.0.1:8000;": "".join(f"server {LOOPBACK}:{port};" for port in app_ports),
            "listen 80": f"listen {LOOPBACK}:{self.plain_port}",
            "listen 443": f"listen {LOOPBACK}:{self.port}",
            "/etc/letsencrypt/live/cards.example.org": str(self.dir),
            "cards.example.org": DOMAIN,
            "location / ": f"location {sub_path}/ ",
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        log = f"access_log {self.dir}/access.log;"
        (self.dir / "users").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
        guard = "auth_basic cards; auth_basic_user_file users;" if has_password else ""
        main = "daemon off; master_process off; pid nginx.pid; events {}"
        (self.dir / "nginx.conf").write_text(f"{main} http {{ {log} {guard} {folders}\n{site} }}")

    def command(self) -> list[str]:
        return [self.program, "-p", str(self.dir), "-c", "nginx.conf", "-e", "stderr"]
