"""A misspelt name or a wrong import fails the page's build. Each is tried in a copy of it."""

import shutil
import subprocess

import pytest

from tests.support.needs import ROOT, need

NAMES = """import { h } from "@/platform/dom";
import { known, t } from "@/platform/words";
import type { Visit } from "@/session/visit";
import { button } from "@/ui/controls";

export const names = [h, known, t, button];
export const sample = (visit: Visit) => [visit, CODE];
"""

# Each mistake, beside the same thing done right.
CODE = {
    'h("buton", null)': 'h("button", null)',
    'h("button", { onclik: () => {} })': 'h("button", { onclick: () => {} })',
    'h("button", { onclick: 5 })': 'h("button", { tabindex: 5 })',
    't("no.such.key")': 't("close")',
    "<buton />": "<button />",
    "<button onclik={() => {}} />": "<button onclick={() => {}} />",
    '<p for="name" />': '<label for="name" />',
    "<p>{5}</p>": '<p>{t("points", { count: 5 })}</p>',
    'button("clsoe", () => {})': 'button("close", () => {})',
    "t(`game.${visit.room.code}`)": "t(`game.${visit.room.game}`)",
    "t(`game.${visit.room.game}.abuot`)": "t(`game.${visit.room.game}.about`)",
    "known(`eror.${visit.link.reason}`)": "known(`error.${visit.link.reason}`)",
    "visit.room.rules.targt": "visit.room.rules.target",
    "(visit.table = null)": "visit.table === null",
    "visit.room.players.pop()": "visit.room.players.slice(1)",
}

WRONG_IMPORTS = [
    ("platform", "@/ui/stage"),
    ("ui", "@/cards/card"),
    ("cards", "@/session/visit"),
    ("session", "@/features/chat"),
    ("features/chat", "@/app/menu"),
    ("features/chat", "@/features/lobby/lobby"),
    ("features/chat", "../lobby/lobby"),
    ("features/chat", "./../../app/menu"),
    ("app", "@/features/lobby/lobby"),
    ("ui", "../session/visit"),
]
FINE_IMPORTS = [
    ("ui", "@/platform/dom"),
    ("session", "@/cards/games"),
    ("features/chat", "@/features/lobby"),
    ("features/chat", "./unread"),
    ("app", "@/features/lobby"),
]


@pytest.fixture
def refused(tmp_path):
    """Adds some files to a copy of the page, and gives those that `npm run build` names."""
    need("node_modules/typescript")
    for folder in ("static", "scripts/page"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("package.json", "biome.json", "tsconfig.json"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")

    def build(files):
        for name, text in files.items():
            (tmp_path / "static/src" / name).write_text(text)
        command = [need("npm"), "run", "--silent", "build"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode != 0
        return [name for name in files if name in result.stdout + result.stderr]

    return build


def test_a_misspelt_tag_attribute_handler_or_key_fails_the_build(refused):
    samples = {f"app/sample-{n}.tsx": code for n, code in enumerate([*CODE, *CODE.values()])}
    named = refused({name: NAMES.replace("CODE", code) for name, code in samples.items()})
    assert [samples[name] for name in named] == list(CODE)


def test_an_import_that_points_up_or_past_an_index_fails_the_build(refused):
    cases = enumerate(WRONG_IMPORTS + FINE_IMPORTS)
    samples = {f"{folder}/sample-{n}.ts": (folder, path) for n, (folder, path) in cases}
    source = 'import * as other from "{}";\n\nexport const all = Object.keys(other);\n'
    named = refused({name: source.format(path) for name, (_, path) in samples.items()})
    assert [samples[name] for name in named] == WRONG_IMPORTS


def test_files_that_import_each_other_fail_the_build(refused):
    source = 'import {{ {1} }} from "./{1}";\n\nexport const {0} = (): unknown => {1};\n'
    files = {"app/one.ts": source.format("one", "two"), "app/two.ts": source.format("two", "one")}
    assert refused(files) == list(files)
