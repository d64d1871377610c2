import shutil
import subprocess
from pathlib import Path


def test_the_files_of_a_release_are_never_made_twice(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "scripts", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").write_text('version = "1.2.3"\n')
    (tmp_path / "tests/releases/1.2.3").mkdir(parents=True)

    done = subprocess.run([tmp_path / "scripts/make-fixtures"], capture_output=True, text=True, check=False)

    assert done.returncode == 1
    assert "tests/releases/1.2.3 exists" in done.stderr
