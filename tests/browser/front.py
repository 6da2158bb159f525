"""A real nginx that puts several servers under paths of one address, with or without a password."""

from tests.support.needs import need
from tests.support.process import LOOPBACK, Listening

LOGIN = {"username": "family", "password": "sesame"}
LOCATION = """location {path}/ {{
    proxy_pass http://127.0.0.1:{port}/;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_set_header Host $http_host;
}}"""


class Front(Listening):
    """`Front({"/a": server})`. Its `requests` are the address and the Referer of each."""

    def __init__(self, servers, has_password=False):
        self.program = need("nginx")
        super().__init__()
        self.url = f"http://{LOOPBACK}:{self.port}"
        site = [LOCATION.format(path=path, port=one.port) for path, one in servers.items()]
        if has_password:
            (self.dir / "users").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
            site.append(f"auth_basic cards; auth_basic_user_file {self.dir}/users;")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (self.dir / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http {"
            + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
            + "log_format plain '$request_uri $http_referer';"
            + f"access_log {self.dir}/access.log plain;"
            + f"server {{ listen {LOOPBACK}:{self.port}; {' '.join(site)} }} }}"
        )

    def command(self):
        return [self.program, "-p", str(self.dir), "-c", "nginx.conf", "-e", "stderr"]

    @property
    def requests(self):
        return (self.dir / "access.log").read_text().splitlines()
