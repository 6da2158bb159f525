"""The headline figures as an SVG, in colours that read on a white page and on a dark one."""

from collections.abc import Iterator

from bench.speed.report import SERVERS, number
from bench.speed.results import Results

PANELS = (
    ("CPU per move, 100 rooms at full speed", "flat/{}/cpu_us", "µs"),
    ("CPU per move, 1,000 rooms at one move a second", "paced/{}/cpu_us", "µs"),
    ("p99 from a move to the last player's frame, at that load", "paced/{}/p99_ms", "ms"),
)
CAPTION = "Shorter is better. Bars are medians, lines are ranges. Takkart's CPU includes Redis's."
INK = "#747d88"
FILLS = {"takkart": "#1f9d61", "peer": "#d98a2b", "floor": "#9aa3ad"}
WIDTH, LEFT, LONGEST, ROW, PANEL = 640, 108, 450, 26, 122


def chart(results: Results) -> str | None:
    """None until every bar has been measured."""
    if not all(results.values(at.format(server)) for _, at, _ in PANELS for server in SERVERS):
        return None
    height = PANEL * len(PANELS) + 22
    marks = [mark for n, what in enumerate(PANELS) for mark in panel(results, n * PANEL, *what)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" height="{height}" role="img" fill="{INK}" '
            'font-family="system-ui, sans-serif" font-size="14">',
            "<title>CPU per move and latency of Takkart, boardgame.io and the floor</title>",
            *marks,
            f'<text x="4" y="{height - 8}" font-size="12">{CAPTION}</text>',
            "</svg>\n",
        ]
    )


def panel(results: Results, top: int, title: str, address: str, unit: str) -> Iterator[str]:
    yield f'<text x="4" y="{top + 20}" font-weight="600">{title}</text>'
    scale = LONGEST / max(max(results.values(address.format(server))) for server in SERVERS)
    for row, (server, name) in enumerate(SERVERS.items()):
        values, median = (of(address.format(server)) for of in (results.values, results.median))
        least, most = LEFT + scale * min(values), LEFT + scale * max(values)
        y = top + 42 + row * ROW
        yield f'<text x="{LEFT - 8}" y="{y + 5}" text-anchor="end">{name}</text>'
        yield (
            f'<rect x="{LEFT}" y="{y - 9}" width="{scale * median:.1f}" height="18" rx="2" '
            f'fill="{FILLS[server]}"/>'
        )
        yield (
            f'<path d="M{least:.1f} {y - 4}v8m0-4H{most:.1f}m0-4v8" fill="none" stroke="{INK}" '
            'stroke-width="1.5"/>'
        )
        yield f'<text x="{most + 8:.1f}" y="{y + 5}">{number(median)} {unit}</text>'
