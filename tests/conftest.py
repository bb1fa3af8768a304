import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, settings

from exactreg.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of outside data with published results."""
    folder = os.environ.get("EXACTREG_REFERENCE_DIR")
    if not folder:
        pytest.skip("EXACTREG_REFERENCE_DIR does not name a folder of reference data")
    return Path(folder)


@pytest.fixture
def cli(capsys):
    """Run a command line, giving its status, output and error text."""

    def run(*words):
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def cli_json(cli):
    def run(*words, status=0):
        done = cli(*words, "--format", "json")
        assert done.status == status, done.err
        return json.loads(done.out)

    return run


@pytest.fixture
def write(tmp_path):
    """Save text or bytes as a file, and give its path."""

    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
