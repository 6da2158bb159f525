"""The standings as a file for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping

from takkart.protocol.standings import TableStandings

_FORMULA_STARTS = tuple("=+-@#−")
# A second player called May is "May 2", which a spreadsheet takes for a date.
_MONTHS = (
    "january february march april may june july august september october november december"
    " januar februar märz mai juni juli oktober dezember"
    " enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık"
)
_WORDS_IN_NUMBERS = {"e", "am", "pm", "sept", *(w for m in _MONTHS.split() for w in (m, m[:3]))}


def standings_csv(overall: TableStandings, by_game: Mapping[str, TableStandings]) -> bytes:
    """With a byte-order mark, without which Excel does not read it as UTF-8."""
    file = io.StringIO()
    prefixes = ["", *(f"{game}_" for game in by_game)]
    csv.writer(file).writerow(["name", *(p + n for p in prefixes for n in ("played", "won"))])
    # A name is first and in quotes, so that it is one cell also where a semicolon divides cells.
    rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    columns = [{p.id: p for p in standings.players} for standings in (overall, *by_game.values())]
    for player in overall.players:
        records = (column[player.id] for column in columns)
        rows.writerow([_as_text(player.name), *(n for r in records for n in (r.played, r.won))])
    return file.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """With an apostrophe if it looks like a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", name).lower()
    words = re.findall(r"[^\W\d]+", plain)
    is_number = re.search(r"\d", plain) and _WORDS_IN_NUMBERS.issuperset(words)
    is_text = not (is_number or plain.startswith(_FORMULA_STARTS) or plain in ("true", "false"))
    return name if is_text else f"'{name}"
