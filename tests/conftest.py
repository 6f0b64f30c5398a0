import os
import shutil
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from fourfall.cli.app import run

# A shell's background job ignores Ctrl-C, and would hand that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests start hundreds of Python processes, and each would otherwise compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public():
    """The folder of other people's files."""
    default = Path(__file__).parents[2] / "shared" / "data" / "public"
    folder = Path(os.environ.get("FOURFALL_PUBLIC_DATA", default))
    if not folder.is_dir():
        pytest.skip("other people's game files are absent; see tests/data/README.md")
    return folder


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def file_of(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(content, name="input"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    """Chromium, driven by Playwright."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium")
    if program is None and not os.environ.get("FOURFALL_NEED_BROWSER"):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def cluster():
    """One for each test, since Dask does not always replace a worker that was killed."""
    distributed = pytest.importorskip("distributed")
    # Workers are forked from one process that has imported Dask, which is most of their cost.
    # Windows cannot fork.
    method = "spawn" if os.name == "nt" else "forkserver"
    settings = {"multiprocessing-method": method, "profile.enabled": False}
    with (
        pytest.importorskip("dask").config.set(
            {f"distributed.worker.{name}": value for name, value in settings.items()}
        ),
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as local,
        distributed.Client(local) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        yield client
