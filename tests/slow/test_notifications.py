"""Who is told what, through a real push service on loopback."""

import asyncio
import ssl

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from takkart.protocol.bodies import NewPlayer
from takkart.push import courier
from takkart.rooms.phones.notifications import TRIES
from tests.rooms.family import TITLE, kept_table, stored
from tests.rooms.party import Guest
from tests.slow.days import CHOICES, DAY, HOUR, SITE, slow_table, visit
from tests.support.needs import need
from tests.support.push_service import (
    ENDLESS,
    HANG_UP,
    P256,
    SILENCE,
    PushService,
    decoded,
    decrypt,
)

TURN = "Your turn"


def test_the_test_service_reads_the_example_of_rfc_8291():
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWA"
        "mS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxs"
        "j_Qulcy4a-fN"
    )
    number = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    text = decrypt(body, ec.derive_private_key(number, P256), decoded("BTBZMqHH6r4Tts7J_aSIgg"))
    assert text == b"When I grow up, I want to be a watermelon"


async def test_a_closed_page_is_told_of_its_turn_once_and_once_more_before_the_end(party):
    party.start_process()
    ann, bob, cy = await slow_table(party, 3)
    bobs, cys = await party.subscribe(bob), await party.subscribe(cy)
    await visit(ann, "play", "red-1")
    await party.wait(18 * HOUR - 1)
    url, code = f"{SITE}/r/{party.code}", party.code
    assert bobs.messages == [
        {"title": TURN, "body": "Classic", "url": url, "tag": code, "lang": "en", "dir": "ltr"}
    ]
    await party.wait(6 * HOUR)
    assert [m["body"] for m in bobs.messages[1:]] == ["Classic: your time runs out soon."]
    assert [headers["TTL"] for headers in bobs.tries] == [str(DAY), str(6 * HOUR)]
    assert len({headers["Topic"] for headers in bobs.tries}) == 1
    assert cys.messages == []


async def test_a_turn_of_ten_seconds_has_its_reminder_too(party):
    ann, _ = await slow_table(party, turn_seconds=10)
    anns = await party.subscribe(ann, "fa")
    await party.wait(5)
    assert anns.titles == ["نوبت توست"] * 2


@pytest.mark.parametrize("options", [{"slow": True}, {}])
async def test_a_page_is_told_only_while_it_is_hidden(party, options):
    ann, bob = await party.open(2, **options)
    await party.stage(*CHOICES[:2])
    bobs = await party.subscribe(bob)
    assert ann.room["subscribed"] == [bob.id]
    await ann.move("play", "red-1")
    await bob.do("hide", hidden=True, step=bob.table["step"])  # He has seen that it is his turn.
    await party.wait(5)
    await bob.do("hide", hidden=False)
    await bob.move("play", "red-5")
    await bob.do("hide", hidden=True)
    await party.wait(5)
    assert bobs.titles == []
    await ann.move("play", "red-2")
    await party.wait(5)
    assert bobs.titles == [TURN]

    await (await bob.connect()).move("play", "red-6")
    await ann.move("play", "red-3")
    await party.wait(5)
    assert bobs.titles == [TURN]


@pytest.mark.parametrize("options", [{"slow": True}, {}])
async def test_a_turn_that_comes_while_the_page_is_being_hidden_is_told(party, options):
    ann, bob = await party.open(2, **options)
    await party.stage(*CHOICES[:2])
    bobs, seen = await party.subscribe(bob), bob.table["step"]
    await ann.move("play", "red-1")
    await bob.do("hide", hidden=True, step=seen)
    await party.wait(5)
    assert bobs.titles == [TURN]


@pytest.mark.parametrize("first_answer", [201, 503])
async def test_a_hidden_page_that_reconnects_is_told_of_its_turn_once(party, first_answer):
    ann, bob = await party.open(2, slow=True)
    await party.stage(*CHOICES[:2])
    bobs, seen = await party.subscribe(bob), bob.table["step"]
    bobs.answers = [first_answer]
    await bob.do("hide", hidden=True, step=seen)
    await ann.move("play", "red-1")
    await party.wait(1)
    assert len(bobs.tries) == 1
    await (await bob.connect()).do("hide", hidden=True, step=seen)
    await party.wait(60)
    assert bobs.titles == [TURN]


@pytest.mark.parametrize("title", [f"Ann is waiting at {TITLE}", "Ann won"])
async def test_a_call_or_a_result_that_waits_outlasts_a_hidden_pages_new_socket(party, title):
    ann, bob = await kept_table(party, "Ann", "Bob", slow=True, turn_seconds=DAY)
    await party.stage("red-1", "blue-1")
    bobs = await party.subscribe(bob)
    bobs.answers = [503]
    await bob.do("hide", hidden=True)
    await (ann.move("play", "red-1") if title == "Ann won" else ann.do("call_table"))
    await party.wait(1)
    assert (len(bobs.tries), bobs.titles) == (1, [])
    await (await bob.connect()).do("hide", hidden=True)
    await party.wait(60)
    assert bobs.titles == [title]


async def test_hiding_takes_no_seat_back_from_a_bot(party):
    ann, _ = await party.open(2, slow=True, turn_seconds=10)
    await party.stage(*CHOICES[:2])
    await party.wait(30)
    await ann.do("hide", hidden=True)
    assert ann.sees(ann)["stand_in"]


async def test_a_phone_whose_process_has_died_is_told(party):
    ann, _ = await slow_table(party)
    await ann.connect(party.start_process())
    anns = await party.subscribe(ann)
    await party.kill(ann.hub)
    await party.wait(21)
    assert anns.titles == [TURN]


async def test_calling_the_table_tells_the_members_who_are_not_there(party):
    maman, bob, cy, di = await kept_table(party, "Maman", "Bob", "Cy", "Di")
    browsers = [await party.subscribe(guest) for guest in (maman, bob, cy)]
    in_persian = await party.subscribe(di, "fa")
    await cy.do("leave")
    await party.sleep(cy, di, seconds=DAY)
    await maman.do("call_table")
    await party.wait(599)
    assert [browser.titles for browser in browsers] == [[], [], [f"Maman is waiting at {TITLE}"]]
    assert in_persian.titles == [f"\u2068Maman\u2069 سر میز \u2068{TITLE}\u2069 منتظر است"]
    assert await bob.refused("call_table") == "rate_limited"
    await party.wait(1)
    await bob.do("call_table")
    await party.wait(0)
    assert len(in_persian.messages) == 2


async def test_the_end_of_a_slow_match_tells_who_won(party):
    ann, bob = await kept_table(party, "{Ann}", "Bob", slow=True, turn_seconds=DAY)
    bobs = await party.subscribe(bob)
    await party.stage("red-1", "blue-1")
    await bob.drop()
    await ann.move("play", "red-1")
    await party.wait(0)
    assert [(m["title"], m["body"]) for m in bobs.messages] == [("{Ann} won", TITLE)]


async def test_a_message_is_sent_after_a_crash_and_never_for_a_change_that_was_not_saved(party):
    ann, bob = await slow_table(party)
    bobs = await party.subscribe(bob)
    await ann.connect()

    async def no_save(write):
        party.store.is_down = True
        party.store.check()

    party.store.save = no_save
    assert (await ann.send("move", **ann.move_fields("play", "red-1")))["type"] == "error"
    del party.store.save
    party.store.is_down = False
    await party.wait(60)
    assert bobs.tries == []
    await ann.move("play", "red-1")
    await party.outage(HOUR)
    assert bobs.titles == [TURN]


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_is_gone_is_dropped(party, status):
    ann, _ = await slow_table(party)
    anns = await party.subscribe(ann)
    anns.answers = [status]
    await party.wait(DAY)
    assert len(anns.tries) == 1 and anns.endpoint.encode() not in stored(party)


@pytest.mark.parametrize("answer", [429, 500, 503, HANG_UP, SILENCE])
async def test_a_service_that_fails_is_tried_again_later(party, answer, monkeypatch):
    ann, _ = await slow_table(party)
    anns = await party.subscribe(ann)
    anns.answers = [answer]
    with monkeypatch.context() as patch:
        patch.setattr(courier, "ANSWER_SECONDS", 1 if answer == SILENCE else 30)
        await party.wait(2)
    assert anns.titles == []
    await party.wait(HOUR)
    assert anns.titles == [TURN]


async def test_tries_end_and_the_subscription_stays(party):
    ann, bob = await slow_table(party)
    anns = await party.subscribe(ann)
    anns.answers = [500] * TRIES
    await party.wait(17 * HOUR)
    assert (len(anns.tries), anns.titles) == (TRIES, [])
    assert (await bob.connect()).room["unreached"] == [ann.id]
    await party.wait(HOUR)
    assert anns.titles == [TURN] and "unreached" not in bob.room


async def test_retry_after_holds_for_a_newer_message_too(party):
    ann, bob = await slow_table(party)
    anns = await party.subscribe(ann)
    anns.answers = [(429, {"Retry-After": "120"})]
    await party.wait(60)
    await (await bob.connect()).do("call_table")
    await party.wait(59)
    assert len(anns.tries) == 1
    await party.wait(1)
    assert anns.titles == [f"{bob.sees(bob)['name']} is waiting at the table"]


async def test_a_turn_that_is_over_is_not_told_of_later(party):
    ann, _ = await slow_table(party, turn_seconds=10)
    anns = await party.subscribe(ann)
    anns.answers = [(503, {"Retry-After": "12"})]
    await party.wait(19)
    assert (len(anns.tries), anns.titles) == (1, [])


@pytest.mark.parametrize("status", [301, 307, 308, 400])
async def test_no_redirect_or_proxy_is_followed_and_a_refusal_is_final(party, status, monkeypatch):
    ann, _ = await slow_table(party)
    anns = await party.subscribe(ann)
    with PushService() as elsewhere:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.origin)
        anns.answers = [(status, {"Location": f"{elsewhere.origin}/moved"})]
        await party.wait(HOUR)
    assert len(anns.tries) == 1


async def test_over_https_only_a_service_with_a_trusted_certificate_is_posted_to(
    party, tmp_path, monkeypatch
):
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    flags = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=push"
    flags += " -addext subjectAltName=IP:127.0.0.1"
    files = ("-out", certificate, "-keyout", key)
    await (await asyncio.create_subprocess_exec(need("openssl"), *flags.split(), *files)).wait()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with PushService(tls) as party.service:
        await party.outage(0)
        ann, _ = await slow_table(party)
        anns = await party.subscribe(ann)
        await party.wait(2)
        assert anns.tries == []
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await party.outage(60)
        assert anns.titles == [TURN]


async def test_an_answer_with_no_end_is_not_read(party):
    ann, _ = await slow_table(party)
    anns = await party.subscribe(ann)
    anns.answers = [ENDLESS]
    await party.wait(HOUR)
    assert len(anns.tries) == 1


async def move_to_another_device(party, guest):
    secret = await party.hubs[0].offer_transfer(party.code, guest.ticket.token)
    await Guest(party, await party.hubs[0].join(party.code, NewPlayer(transfer=secret))).connect()


@pytest.mark.parametrize("is_kept", [False, True])
@pytest.mark.parametrize("how", ["leave", "remove", "erase", "move"])
async def test_a_subscription_goes_with_its_person(party, is_kept, how):
    ann, bob = await (kept_table(party, "Ann", "Bob") if is_kept else party.open(2))
    bobs = await party.subscribe(bob)
    assert bobs.endpoint.encode() in stored(party)
    if how == "leave":
        await bob.do("leave", forget=True)
    await bob.drop()
    if how == "move":
        await move_to_another_device(party, bob)
    elif how != "leave":
        await ann.do("remove", player=bob.id, forget=how == "erase")
    await ann.do("call_table")
    await party.wait(60)
    assert bobs.tries == [] and bobs.endpoint.encode() not in stored(party)


async def test_a_live_room_with_no_subscription_makes_nothing_due(party):
    ann, _ = await party.open(2)
    await ann.do("start")
    await party.finish_round()
    assert party.next_due() is None
