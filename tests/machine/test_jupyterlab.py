"""`open` uses the JupyterLab that is there, with a kernel that can import the casebook."""

import os
import shlex
import sys
from importlib.util import find_spec

import pytest


@pytest.mark.skipif(bool(find_spec("jupyterlab")), reason="this environment's own JupyterLab comes first")
def test_a_jupyterlab_on_path_is_used_and_nothing_is_fetched(checkout, tmp_path):
    checkout.add()
    program = tmp_path / "jupyter-lab"
    program.write_text('#!/bin/sh\necho "opens $1"\n/bin/cat "$JUPYTER_PATH/kernels/python3/kernel.json"\n')
    program.chmod(0o755)
    env = {"PATH": str(tmp_path), "CASEBOOK_CACHE": str(tmp_path / "cache"), "JUPYTER_PATH": ""}
    done = checkout("open", "demo", env=env)
    assert "opens demo.ipynb" in done.stdout
    assert sys.executable in done.stdout
    assert not (tmp_path / "cache/pins").exists()


@pytest.mark.skipif(bool(find_spec("jupyterlab")), reason="this environment's own JupyterLab comes first")
def test_arguments_reach_jupyterlab_and_root_is_told_of_them(checkout, tmp_path):
    checkout.add()
    program = tmp_path / "jupyter-lab"
    program.write_text('#!/bin/sh\necho "opens $*"\ncase "$*" in *--allow-root*) ;; *) exit 1;; esac\n')
    program.chmod(0o755)
    refused = checkout("open", "demo", "--folder", "my copy", "--", "--port=9", env={"PATH": str(tmp_path)})
    advice = "casebook open demo --folder 'my copy' -- --port=9 --allow-root"
    assert (refused.returncode, advice in refused.stderr) == (1, os.geteuid() == 0)
    allowed = checkout(*shlex.split(advice)[1:], env={"PATH": str(tmp_path)})
    assert (allowed.returncode, allowed.stderr) == (0, "")
    assert "opens demo.ipynb --port=9 --allow-root" in allowed.stdout
