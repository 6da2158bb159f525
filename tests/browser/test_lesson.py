"""The first round, which teaches."""

from playwright.sync_api import expect

from scripts.lesson import lesson
from tests.browser.listening import activate, check_access, follow_arrow, hear, said


def held(face):
    return f'.hand [data-face="{face}"]'


def skip_the_rivals_pauses(phone):
    phone.context.add_init_script(
        "const wait = setTimeout; setTimeout = (act, ms, ...more) =>"
        " wait(act, ms === 1600 ? 0 : ms, ...more)"
    )


def test_the_engine_plays_the_lesson_to_a_win_and_shows_only_the_learners_cards():
    *steps, last = lesson()["steps"]
    assert last["state"].table.winners == [0]
    assert not any(seat.hand for step in steps for seat in step["state"].table.seats)
    taught = [step for step in steps if "move" in step]
    assert [step["move"].do for step in taught].count("play") == 5
    assert {step["move"].do for step in taught} == {"play", "catch", "draw", "uno"}
    # "None of yours fits" has to be true, and a card that is asked for is the only one that fits.
    for step in taught:
        fitting = [card for choice in step["state"].me.moves for card in choice.card or ()]
        if step["teaches"] in ("draw", "color", "number", "wild"):
            assert fitting == [step["move"].card] * (step["move"].do == "play")


def test_a_child_follows_the_arrow_to_a_win_and_on_to_the_first_rival(new_phone):
    phone = new_phone(language="fa", size=(320, 568))
    skip_the_rivals_pauses(phone)
    phone.open().tap("home.lesson")
    expect(phone.find(".note")).to_have_text(said(phone, "lesson.color"))
    check_access(phone)
    phone.tap("move.draw")
    expect(phone.find(".note")).to_contain_text(said(phone, "lesson.wrong"))
    assert len(phone.hand) == 4
    for control in (
        *(held("red-3"), held("blue-5"), '[data-do="move.catch"]', '[data-do="move.draw"]'),
        *(held("wild"), '.picks [data-color="green"]', '[data-do="move.uno"]'),
        *(held("green-8"), held("green-2")),
    ):
        follow_arrow(phone, control)
    expect(phone.find("h1")).to_have_text(said(phone, "results.you_win"))
    check_access(phone)
    phone.tap("ladder.play")
    phone.see('.room:not(.lesson) [data-avatar="chick"]')


def test_the_lesson_by_screen_reader(phone):
    skip_the_rivals_pauses(phone)
    activate(phone.open(), "Learn to play")
    for key, *buttons in [
        ("color", "red 3, playable"),
        ("number", "blue 5, playable"),
        ("catch", "Catch! Pip"),
        ("draw", "Draw"),
        ("wild", "Wild, new, playable", "green 2 cards"),
        ("call", "UNO!"),
        ("play", "green 8, playable"),
        ("last", "green 2, playable"),
    ]:
        hear(phone, said(phone, f"lesson.{key}", name="Pip", call="UNO!"))
        for name in buttons:
            activate(phone, name)
    expect(phone.page.get_by_role("heading", name="You win!")).to_be_visible()


def test_it_is_offered_once_can_be_left_at_any_time_and_stays_in_the_guide(phone):
    phone.open().tap("home.lesson", "lesson.skip")
    phone.see(".home")
    assert not phone.button("home.lesson").count()
    phone.tap("guide", "guide.lesson", "lesson.skip", "guide", "guide.lesson")
    phone.tap_card("red-3")
    phone.page.go_back()
    phone.see(".home")
    assert phone.page.title() == "Takkart"
