"""A push service on loopback, and the browsers that subscribe to it.

It follows RFC 8291 and RFC 8292 with no code of the sender's libraries but the ciphers.
"""

import hmac
import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

P256 = ec.SECP256R1()
SILENCE, HANG_UP, ENDLESS = "silence", "hang up", "endless"


def encoded(value):
    return urlsafe_b64encode(value).rstrip(b"=").decode()


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point_of(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


def decrypt(body, private_key, auth):
    salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
    assert body[20] == 65 and len(record) < int.from_bytes(record_size)
    peer = ec.EllipticCurvePublicKey.from_encoded_point(P256, sender)
    info = b"WebPush: info\0" + point_of(private_key) + sender
    secret = hkdf(auth, private_key.exchange(ec.ECDH(), peer), info, 32)
    key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    nonce = hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\x02")
    return padded[:-1]


def check_vapid(authorization, server_key, origin):
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    assert key == server_key, "the phone subscribed with another key"
    head, claims, signature = map(decoded, token.split("."))
    assert len(signature) == 64 and json.loads(head) == {"typ": "JWT", "alg": "ES256"}
    ec.EllipticCurvePublicKey.from_encoded_point(P256, decoded(key)).verify(
        encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:])),
        token.rpartition(".")[0].encode(),
        ec.ECDSA(SHA256()),
    )
    claims = json.loads(claims)
    assert claims["aud"] == origin and 0 < claims["exp"] - time.time() <= 24 * 3600
    assert re.match("mailto:|https://", claims["sub"]) and "local" not in claims["sub"]


class Browser:
    def __init__(self, endpoint, server_key):
        self.endpoint, self.server_key = endpoint, server_key
        self.private_key, self.auth = ec.generate_private_key(P256), os.urandom(16)
        self.answers = []
        """For the next requests: a status, (status, headers), or a way not to answer."""
        self.tries, self.messages = [], []
        """The headers of every request, and what was accepted."""

    @property
    def subscription(self):
        keys = {"p256dh": encoded(point_of(self.private_key)), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    @property
    def titles(self):
        return [message["title"] for message in self.messages]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server.service
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:  # The sender was killed after the headers, so nothing was posted.
            return None
        try:
            browser = service.browsers[self.path]
            check_vapid(self.headers["Authorization"], browser.server_key, service.origin)
            assert self.headers["Content-Encoding"] == "aes128gcm" and len(body) < 3000
            assert int(self.headers["TTL"]) > 0 and re.fullmatch(
                r"[\w-]{32}", self.headers["Topic"]
            )
            message = json.loads(decrypt(body, browser.private_key, browser.auth))
        except Exception as error:
            service.faults.append(error)
            return self._answer(403)
        answer = browser.answers.pop(0) if browser.answers else 201
        if answer in (201, ENDLESS):
            browser.messages.append(message)
        browser.tries.append(self.headers)
        if answer == ENDLESS:
            self._answer(201, {"Content-Length": str(10**12)})
        if answer in (SILENCE, ENDLESS):
            self.rfile.read(1)  # Until the sender gives up.
        elif answer != HANG_UP:
            self._answer(*(answer if isinstance(answer, tuple) else [answer]))
        return None

    def do_GET(self):
        self.server.service.faults.append("a redirect was followed")

    def _answer(self, status, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": "0"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class PushService:
    """Leaving it fails if any request broke the RFCs, or came to an endpoint that nobody has."""

    def __init__(self, tls=None):
        self.tls = tls

    def __enter__(self):
        self.browsers, self.faults = {}, []
        self.server = _Server(("127.0.0.1", 0), _Handler)
        if self.tls:
            self.server.socket = self.tls.wrap_socket(self.server.socket, server_side=True)
        self.server.service = self
        self.origin = f"{'https' if self.tls else 'http'}://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
        assert self.faults == [], self.faults

    def browser(self, server_key):
        path = f"/push/{len(self.browsers)}?token=a%2Bb"
        self.browsers[path] = Browser(self.origin + path, server_key)
        return self.browsers[path]
