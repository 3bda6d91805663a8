"""The wheel holds everything, and does the main job away from the checkout."""

import json
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT

PACKAGES = ("protocol", "generators", "agent", "harness")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]))


def test_the_wheel_holds_every_template_and_data_file(wheel):
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if "__pycache__" not in path.parts)
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert names == {str(path.relative_to(ROOT)) for path in paths if path.is_file()}


def test_the_installed_wheel_runs_and_exports(wheel, tmp_path):
    uv = pytest.importorskip("uv").find_uv_bin()
    venv.create(home := tmp_path / "venv", symlinks=True)
    subprocess.run([uv, "pip", "install", "--offline", "--no-cache", "--no-deps", "--python", home, wheel], check=True)
    # The dependencies are borrowed. A folder named in a .pth file is not searched for others, such as the checkout's.
    [site] = home.glob("lib/python*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def run(program, *arguments):
        return subprocess.check_output([home / "bin" / program, *arguments], cwd=tmp_path, text=True)

    assert run("python", "-c", "import harness; print(harness.__file__)").startswith(str(site))
    result = json.loads(run("footfall", "run", "--sessions", "20", "--persona", "natural", "--workers", "1", "--json"))
    assert result["metrics"]["hit_rate_at_10"] > 0.5 and not any(result["faults"].values())
    assert result["run_id"] in (tmp_path / result["report"]).read_text()
    assert Path(json.loads(run("footfall", "export", "--output", "out", "--json"))["path"], "starter").is_dir()
