"""The speed benchmark still runs, and counts what happened. Nothing here looks at a time."""

import xml.etree.ElementTree as ElementTree

import httpx
import pytest

from bench.speed import servers
from bench.speed.chart import PANELS, chart
from bench.speed.load import Meter, at_pace, play_while, seated
from bench.speed.network import InvalidRun
from bench.speed.report import SERVERS, report
from bench.speed.results import Results
from bench.speed.scenarios import ENTRIES, with_revision
from tests.support.needs import need


@pytest.fixture(scope="module")
def takkart():
    need("redis-server")
    with servers.takkart() as running:
        yield running


def moves_saved(running):
    metrics = httpx.get(f"{running.servers[0].url}/metrics", trust_env=False).text
    return float(metrics.partition("\ntakkart_moves_total ")[2].split()[0])


async def test_the_load_plays_on_through_new_rounds_and_counts_as_the_server_does(takkart):
    before = moves_saved(takkart)
    async with seated(takkart, 2) as tables:
        meter = await Meter(takkart, tables).run(play_while(tables, lambda table: table.round < 3))
    figures = meter.figures()
    assert figures["deals"] == 4
    assert figures["moves"] == moves_saved(takkart) - before
    assert figures["frames"] == 4 * (figures["moves"] + figures["deals"])
    assert figures["saved_bytes"] > 108


async def test_a_refused_command_invalidates_the_run(takkart):
    async with seated(takkart, 1) as [table]:
        table.seats[0].send(table.command("start"))
        with pytest.raises(InvalidRun, match="game_in_progress"):
            await play_while([table], lambda table: table.moves < 10)


async def test_the_floor_answers_each_beat_with_four_frames_of_the_size_asked():
    with servers.floor(frame_bytes=700) as floor:
        async with seated(floor, 5) as tables:
            figures = (await Meter(floor, tables).run(at_pace(tables, 0.2, 100))).figures()
    assert figures["moves"] + figures["missed_beats"] == 20
    assert (figures["frames"], figures["frame_bytes"]) == (4 * figures["moves"], 700)


def test_results_merge_into_medians_verdicts_and_a_chart(tmp_path):
    path = tmp_path / "results.json"
    costs = {"takkart": (100, 900, 200), "peer": (400, 400, 400), "floor": (50, 50, 50)}
    for scenario in ("flat", "paced"):
        assert chart(Results(path)) is None
        for server, runs in costs.items():
            figures = [{"cpu_us": cost, "p99_ms": 1} for cost in runs]
            Results(path).record(f"{scenario}/{server}", figures, full_size=scenario == "flat")

    text = report(Results(path))
    assert "| CPU per move, µs | 200 (100–900) | 400 | 50 |" in text
    assert "flat out ÷ boardgame.io | 0.6 | 0.5 | met |" in text
    assert "flat out ÷ the floor | 3 | 4 | missed |" in text
    assert "1,000 rooms ÷ boardgame.io | 0.8 | 0.5 | met, in a short run |" in text
    bars = ElementTree.fromstring(chart(Results(path))).findall("{*}rect")
    assert len(bars) == len(PANELS) * len(SERVERS)
    assert float(bars[1].get("width")) == 2 * float(bars[0].get("width"))


def test_another_revision_runs_beside_the_working_tree_and_gets_a_ratio(tmp_path):
    entries = with_revision([e for e in ENTRIES if e.scenario in ("flat", "scale")], "abc1234")
    assert [e.row for e in entries] == ["takkart", "revision", "peer", "floor", "small", "large"]
    results = Results(tmp_path / "results.json")
    for entry, cost in zip(entries, (150, 200), strict=False):
        results.record(f"flat/{entry.row}", [{"cpu_us": cost}], True, entry.commit)
    assert results.rows["flat/revision"]["commit"] == "abc1234"
    assert "flat out ÷ the other revision | 1 | 0.75 | met |" in report(results)


def test_a_source_folder_is_served_in_place_of_the_working_tree(tmp_path):
    package = tmp_path / "takkart"
    package.mkdir()
    (package / "__init__.py").write_text("raise SystemExit('another revision')")
    with (
        pytest.raises(RuntimeError, match="another revision"),
        servers.takkart(embedded=True, source=tmp_path),
    ):
        pass
