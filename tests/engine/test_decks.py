"""What is in each deck, and how it is shuffled."""

import hashlib
from collections import Counter
from itertools import permutations

import pytest

from takkart.engine.catalog import Rules
from takkart.engine.shuffle import seed_hash, shuffled

LIGHT = "red yellow green blue"
DARK = "pink teal orange purple"
ONE_TO_NINE = "1 2 3 4 5 6 7 8 9"


def each(colors, ranks, copies):
    return {f"{color}-{rank}": copies for color in colors.split() for rank in ranks.split()}


def deck(game, players=2, **options):
    return Rules(game, options).deck(players)


def flip_pairs(edition):
    return [card.split("/") for card in deck("flip", edition=edition)]


def test_classic():
    assert Counter(deck("classic")) == (
        each(LIGHT, "0", 1)
        | each(LIGHT, f"{ONE_TO_NINE} skip reverse draw2", 2)
        | {"wild": 4, "wild-draw4": 4}
    )


def test_liars():
    cards = (
        each(LIGHT, f"0 {ONE_TO_NINE} 0* 1* 2* 3* 4* 5* 6* 7* 8* 9*", 1)
        | each(LIGHT, "skip* reverse* draw2*", 2)
        | {"wild-draw4*": 4}
    )
    assert Counter(deck("liars")) == cards
    assert Counter(deck("liars", wild_challenge=True)) == cards | {"wild-challenge": 4}


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (5, 1), (6, 2), (10, 2)])
def test_haft(players, packs):
    ranks = "a 2 3 4 5 6 7 8 9 10 j q k"
    assert Counter(deck("haft", players)) == each("hearts diamonds clubs spades", ranks, packs)


def test_no_mercy():
    assert Counter(deck("nomercy")) == (
        each(LIGHT, f"0 {ONE_TO_NINE} draw4 skipall", 2)
        | each(LIGHT, "skip reverse draw2 discardall", 3)
        | {"wild-reverse4": 8, "wild-draw6": 4, "wild-draw10": 4, "wild-roulette": 8}
    )


def test_flip_plus():
    pairs = flip_pairs("plus")
    assert Counter(light for light, _ in pairs) == (
        each(LIGHT, "0", 1)
        | each(LIGHT, f"{ONE_TO_NINE} skip reverse draw2", 2)
        | {"wild": 4, "wild-draw4": 2, "wild-flip": 6}
    )
    assert Counter(dark for _, dark in pairs) == (
        each(DARK, f"{ONE_TO_NINE} skipall reverse draw5", 2)
        | {"wild": 6, "wild-drawcolor": 4, "wild-flip": 6}
    )
    assert pairs.count(["wild-flip", "wild-flip"]) == 6


def test_flip_boxed():
    pairs = flip_pairs("boxed")
    assert Counter(light for light, _ in pairs) == (
        each(LIGHT, f"{ONE_TO_NINE} skip reverse draw1 flip", 2) | {"wild": 4, "wild-draw2": 4}
    )
    assert Counter(dark for _, dark in pairs) == (
        each(DARK, f"{ONE_TO_NINE} skipall reverse draw5 flip", 2)
        | {"wild": 4, "wild-drawcolor": 4}
    )
    for faces in pairs:
        assert not all(face.endswith("flip") for face in faces)
        assert not all(face.startswith("wild") for face in faces)


@pytest.mark.parametrize(
    ("edition", "digest"), [("plus", "4073e04759a84c65"), ("boxed", "6dd9a2de6bbb3bd7")]
)
def test_flip_pairs_never_change_because_records_depend_on_them(edition, digest):
    cards = " ".join(deck("flip", edition=edition))
    assert hashlib.sha256(cards.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("edition", ["plus", "boxed"])
@pytest.mark.parametrize("seen", [0, 1], ids=["light", "dark"])
def test_a_flip_face_does_not_tell_the_colour_on_its_back(edition, seen):
    backs_of_face, backs_of_color = {}, {}
    for pair in flip_pairs(edition):
        face, back = pair[seen], pair[1 - seen].split("-")[0]
        if face != "wild-flip":
            backs_of_face.setdefault(face, []).append(back)
        if not face.startswith("wild"):
            backs_of_color.setdefault(face.split("-")[0], []).append(back)
    assert all(len(set(backs)) > 1 for backs in backs_of_face.values() if len(backs) > 1)
    for backs in backs_of_color.values():
        assert len(set(backs) - {"wild"}) == 4
        assert max(Counter(backs).values()) <= len(backs) / 3
        assert backs.count("wild") <= len(backs) / 6


def test_shuffles_never_change_because_records_depend_on_them():
    assert shuffled(range(12), "ab" * 32, 1) == [5, 1, 0, 10, 9, 8, 4, 2, 11, 3, 6, 7]


def test_the_hash_is_what_sha256sum_prints_for_the_seed():
    assert seed_hash("0" * 64) == "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55"


@pytest.mark.parametrize("varied", ["seed", "number"])
def test_every_order_is_as_likely_as_any_other(varied):
    runs = [(f"{n:064x}", 1) if varied == "seed" else ("0" * 64, n) for n in range(12_000)]
    seen = Counter(tuple(shuffled("abcd", *run)) for run in runs)
    chi_squared = sum((seen[order] - 500) ** 2 / 500 for order in permutations("abcd"))
    # With 23 degrees of freedom, a fair shuffle passes 49.7 one time in a thousand.
    assert chi_squared < 49.7


def test_a_card_is_as_likely_in_any_place_of_a_whole_deck():
    seen = Counter(shuffled(range(108), "0" * 64, number).index(0) for number in range(2160))
    # The same odds, with 107 degrees of freedom.
    assert sum((seen[place] - 20) ** 2 / 20 for place in range(108)) < 158
