"""The scripts' own logic, with a `pip` that only notes its calls. CI runs the real one."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.needs import ROOT

FAKE_PYTHON = f"""#!/bin/sh
[ "$2" = pip ] || exec "{sys.executable}" "$@"
echo "$*" >>"$(dirname "$0")/calls"
[ ! -e "$(dirname "$0")/offline" ]
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "my clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, clone)
    programs = {"python": FAKE_PYTHON, "pip": "", "takkart": '#!/bin/sh\necho "$PWD" "$@"'}
    (clone / ".venv/bin").mkdir(parents=True)
    for name, text in programs.items():
        (clone / ".venv/bin" / name).write_text(text)
        (clone / ".venv/bin" / name).chmod(0o755)
    return clone


def serve(clone, **options):
    command = [clone / "scripts/serve", "--port", "9"]
    return subprocess.run(command, cwd=clone.parent, capture_output=True, text=True, **options)


def installs(clone):
    return len((clone / ".venv/bin/calls").read_text().splitlines())


def test_serve_installs_once_and_passes_on_its_flags_and_folder(clone):
    for _ in range(2):
        assert serve(clone).stdout == f"{clone.parent} serve --port 9\n"
    assert installs(clone) == 1


def test_it_installs_again_when_the_pins_change_or_the_clone_moves(clone):
    serve(clone)
    (clone / "requirements.txt").write_text("segno==1.6.1\n")
    serve(clone)
    assert installs(clone) == 2
    moved = clone.rename(clone.with_name("moved"))
    serve(moved)
    assert installs(moved) == 3


def test_a_failed_install_is_tried_again(clone):
    (clone / ".venv/bin/offline").touch()
    failed = serve(clone)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "check the network" in failed.stderr
    (clone / ".venv/bin/offline").unlink()
    assert serve(clone).returncode == 0
    assert installs(clone) == 2


def test_a_machine_without_python_is_told_so(clone, tmp_path):
    shutil.rmtree(clone / ".venv")
    for name in ("dirname", "readlink"):
        (tmp_path / name).symlink_to(shutil.which(name))
    result = serve(clone, env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 1
    assert result.stderr == "takkart: Python 3.11 or newer is needed, and none is on the PATH\n"


def pins(name):
    lines = (ROOT / name).read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in pinned)
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in pinned}


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for name, wanted in [
        ("requirements.txt", project["project"]["dependencies"]),
        ("requirements-dev.txt", project["dependency-groups"]["dev"]),
    ]:
        for requirement in map(Requirement, wanted):
            assert pins(name)[requirement.name] in requirement.specifier, "run scripts/pin"
