"""What the speed benchmarks run beside this checkout, and how they time a command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
RELEASE = "52ff179"
RELEASE_SOURCE = HERE / ".release/source"


def _installed(folder, *packages):
    python = folder / "bin/python"
    if not (folder / "installed").exists():
        subprocess.check_call([sys.executable, "-m", "venv", folder])
        subprocess.check_call([python, "-m", "pip", "install", "--quiet", *packages])
        (folder / "installed").touch()
    return python


def peers():
    """The Python of the classic pipeline and LlamaIndex."""
    return _installed(HERE / ".peers", "-r", HERE / "peers.txt")


def release():
    """The Python of the last release, with the dependencies that it was tested with."""
    RELEASE_SOURCE.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parent)
    subprocess.run(["tar", "-x", "-C", RELEASE_SOURCE], input=archive, check=True)
    return _installed(HERE / ".release", "-c", RELEASE_SOURCE / "constraints.txt", RELEASE_SOURCE)


def at_home(home):
    return os.environ | {"REACTCLI_HOME": str(home)}


def timed(*command, home=None):
    """Seconds, and the peak memory of its largest process in MB. Needs Linux or macOS."""
    started, quiet = time.monotonic(), dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(list(map(str, command)), env=home and at_home(home), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 3), command  # 3: it found no answer, or a fault
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return time.monotonic() - started, usage.ru_maxrss / unit


def reactcli(python, home, *arguments):
    return timed(python, "-Pm", "reactcli", *arguments, home=home)


def spread(values):
    return f"{median(values):.2f} ({min(values):.2f} to {max(values):.2f})"
