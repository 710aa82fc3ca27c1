"""Starting JupyterLab: the one that is there, or else one fetched into the cache."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from cuda_casebook.catalog.pins import tools
from cuda_casebook.machine.fetch import python_in
from cuda_casebook.machine.install import ensure
from cuda_casebook.machine.temporary import temporary_folder


def launch(notebook: Path, arguments: Sequence[str] = ()) -> int:
    command = [*_command(), notebook.name, *arguments]
    with temporary_folder() as folder:
        _offer_this_python(folder)
        places = [str(folder), os.environ.get("JUPYTER_PATH", "")]
        env = {**os.environ, "JUPYTER_PATH": os.pathsep.join(filter(None, places))}
        with subprocess.Popen(command, cwd=notebook.parent, env=env) as lab:
            while True:
                try:
                    return lab.wait()
                except KeyboardInterrupt:
                    continue  # JupyterLab gets Ctrl-C too, and asks before it stops.


def _command() -> list[str]:
    if find_spec("jupyterlab"):
        return [sys.executable, "-m", "jupyterlab"]
    if found := shutil.which("jupyter-lab"):
        return [found]
    return [str(python_in(ensure(tools()["jupyterlab"], offline=False))), "-m", "jupyterlab"]


def _offer_this_python(folder: Path) -> None:
    """JupyterLab may live in another environment, whose own kernel cannot import the casebook."""
    kernel = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python 3 (CUDA Casebook)",
        "language": "python",
    }
    (folder / "kernels/python3").mkdir(parents=True)
    (folder / "kernels/python3/kernel.json").write_text(json.dumps(kernel))
