"""The standings as a file for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping

from takkart.protocol.standings import TableStandings

# A formula, or what would be taken for a number, a date, an error or a truth value.
_NOT_TEXT = re.compile(r"[=+\-@#−]|([\W\de]*\d[\W\de]*|true|false)$", re.IGNORECASE)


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
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)) else name
