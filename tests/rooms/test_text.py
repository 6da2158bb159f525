"""Names, messages and codes as people really type them."""

import unicodedata

import pytest

from takkart.refusal import Refusal
from takkart.rooms.state.codes import read_code
from takkart.rooms.state.text import comparison_key, read_message, read_name, unlike


@pytest.mark.parametrize(
    "typed",
    ["482913", "۴۸۲۹۱۳", "٤٨٢٩١٣", " 482 913\n", "482-913", "482–۹۱۳", "\u200f482\u00a0913\u202c"],
)
def test_a_code_is_read_in_any_digits(typed):
    assert read_code(typed) == "482913"


@pytest.mark.parametrize("typed", ["", "48291", "48291x", "4829²3", "1" * 13, "../482913"])
def test_other_text_is_no_code(typed):
    assert read_code(typed) is None


@pytest.mark.parametrize(
    "name",
    ["<img onerror=alert(1)>", "علی\u200cرضا", "Sara سارا", "👨\u200d👩\u200d👧", "❤️", "مُحَمَّد"],
)
def test_a_name_stays_as_it_was_typed(name):
    assert sorted(read_name(name)) == sorted(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("\u202eAnn\u2066\x00\x1b", "Ann"),
        ("\u200cAnn\u200c", "Ann"),
        ("Zoe\u0308", "Zoë"),
        ("x" + "\u0336" * 40, "x" + "\u0336" * 3),
        ("x" * 24 + " \u200f", "x" * 24),
    ],
)
def test_what_would_disturb_the_page_is_dropped(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize("typed", [None, "", " ", "\u200c\u200b", "\u3164", "\u2800", "\ufe0f"])
async def test_a_name_with_nothing_to_see_gets_an_offered_one(party, typed):
    await party.open(1)
    guest = await party.join(typed)
    assert guest.sees(guest)["name"] == "Owl"


@pytest.mark.parametrize(
    ("typed", "others", "name"),
    [
        ("ANN", ["ann"], "ANN 2"),
        ("A\u200bnn", ["Ann", "Ann 2"], "Ann 3"),
        ("Ａｎｎ", ["Ann"], "Ａｎｎ 2"),
        ("كيان", ["کیان"], "كيان ۲"),
        ("علیرضا", ["علی\u200cرضا"], "علیرضا ۲"),
        ("x" * 24, ["x" * 24], "x" * 22 + " 2"),
        ("🦊", ["🦉"], "🦊"),
        ("احمد", ["أحمد", "پری"], "احمد 2"),
        ("علي", ["علي", "علي ٢", "علي ۳"], "علي 4"),
        ("محمد", ["محمد"], "محمد 2"),
        ("Ann", ["Ann", *(f"Ann {n}" for n in range(2, 11))], "Ann 11"),
    ],
)
def test_the_second_of_two_like_names_is_told_apart(typed, others, name):
    assert unlike(read_name(typed), others) == name


ENGLAND, SCOTLAND = (
    "🏴" + "".join(chr(0xE0000 + ord(tag)) for tag in f"{land}\x7f") for land in ("gbeng", "gbsct")
)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("ALİ", "Ali"),
        ("Ali", "AIi"),
        ("ALI", "AIi"),
        ("Bill", "BiII"),
        ("Bob", "B0b"),
        ("Ali", "A1i"),
        ("Ana", "\N{CYRILLIC CAPITAL LETTER A}na"),
        ("bob", "\N{CYRILLIC CAPITAL LETTER VE}ob"),
        ("Tom", "\N{GREEK CAPITAL LETTER TAU}\N{GREEK SMALL LETTER OMICRON}m"),
        ("Tom", "Torn"),
        ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("Иван", "ИВАН"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Strauß", "STRAUSS"),
        ("O'Neil", "O’Neil"),
        ("Ann", "𝐀𝐧𝐧"),
        ("Ann", "Ann\U000e0067"),
        ("أحمد", "احمد"),
        ("آرش", "ارش"),
        ("مُحَمَّد", "محـــمد"),
        ("فاطمة", "فاطمه"),
        ("هادی", "ھادي"),
        ("שָׂרָה", "שרה"),
        ("エリカ", "工リ力"),
        ("❤️", "❤"),
    ],
)
def test_names_that_are_meant_to_be_the_same_have_one_key(one, other):
    assert comparison_key(read_name(one)) == comparison_key(read_name(other))
    assert unlike(one, [other]) != one


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ian", "lan"), ("Al", "AI"), ("Bill", "Bi11"), ("LEO", "LE0"), ("McIntosh", "MCINTOSH")],
)
def test_names_that_are_only_drawn_or_spelt_alike_are_told_apart(one, other):
    assert (unlike(one, [other]), unlike(other, [one])) == (f"{one} 2", f"{other} 2")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("सुमन", "समन"),
        ("कमल", "कमला"),
        ("มีนา", "มานี"),
        ("นิด", "นัด"),
        ("ハル", "バル"),
        ("민수", "민서"),
        ("Ian", "Lan"),
        ("Leila", "Lelia"),
        ("ILIA", "LILA"),
        ("Ali", "All"),
        ("Gül", "Gul"),
        ("Peña", "Pena"),
        ("Ann 1", "Ann 2"),
        ("پریا", "ثریا"),
        ("سیما", "شیما"),
        ("حسن", "حسین"),
        ("🇮🇷", "🇮🇶"),
        (ENGLAND, SCOTLAND),
    ],
)
def test_different_names_are_left_alone(one, other):
    assert comparison_key(read_name(one)) != comparison_key(read_name(other))
    assert unlike(one, [other]) == one


@pytest.mark.parametrize("last", ["🇮🇷", "👍🏽", "👨\u200d👩\u200d👧", ENGLAND, "सु", "ज़ी"])
def test_a_number_takes_the_place_of_whole_graphemes(last):
    first = "x" * (23 - len(last))
    assert unlike(first + last, [first + last]) == f"{first} 2"


def test_too_long_a_name_or_message_is_refused_and_not_cut():
    with pytest.raises(Refusal, match="24"):
        read_name("x" * 25)
    with pytest.raises(Refusal, match="200"):
        read_message("x" * 201)


@pytest.fixture
def normalised(monkeypatch):
    """Every text that is normalised, which takes time by the square of a run of marks."""
    texts, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: texts.append(text) or normalize(form, text)
    )
    return texts


@pytest.mark.parametrize(("read", "code"), [(read_name, "name"), (read_message, "text")])
def test_thousands_of_marks_are_refused_before_they_are_normalised(normalised, read, code):
    with pytest.raises(Refusal) as refusal:
        read("a" + "\u0344" * 4080 + "\u0316" * 4080)
    assert (refusal.value.code, normalised) == (f"{code}_too_long", [])


def test_a_long_run_of_marks_is_cut_before_it_is_normalised(normalised):
    assert len(read_message("x" + "\u0f73" * 450 + "\u0316" * 450)) == 4
    assert max(map(len, normalised)) < 20


def test_spaces_do_not_count_towards_the_limit():
    assert read_name(" " * 5000 + "Ann" + "\n" * 5000) == "Ann"
