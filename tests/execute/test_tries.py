"""`casebook try`, with two real toolchains."""

import json
import os
import signal
import subprocess

import pytest
from support import CASEBOOK, casebook, eventually, processes, start

from cuda_casebook.machine import copies

BOTH = ("--toolchain", "cuda-12.9", "--toolchain", "cuda-13.0")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    folder.mkdir()
    (folder / "k.cu").write_text("__global__ void k() {}\n")
    (folder / "Makefile").write_text("k.o: k.cu\n\tnvcc -arch=sm_60 -c k.cu\n")
    return folder


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_it_shows_which_pass_although_an_old_object_is_there(project):
    (project / "k.o").write_text("from the user's own build")
    before = contents(project)
    done = casebook("try", *BOTH, "--json", "--", "make", cwd=project)
    rows = json.loads(done.stdout)
    assert [(row["toolkit"], row["status"]) for row in rows] == [("12.9", 0), ("13.0", 2)]
    assert "Unsupported gpu architecture" in rows[1]["output"]
    assert (done.returncode, contents(project)) == (1, before)
    text = casebook("try", *BOTH, "--", "make", cwd=project).stdout
    assert "casebook show unsupported-gpu-architecture" in text
    assert text.endswith("The toolchain matters: it passes with CUDA 12.9.\n")


def test_the_command_keeps_its_arguments_and_variables_but_not_its_toolkit(project):
    script = 'echo "$1 $MINE $PWD"; $CUDA_HOME/bin/nvcc --version; $CUDA_PATH/bin/nvcc --version'
    env = {"MINE": "kept", "CUDA_HOME": "/nowhere", "CUDA_PATH": "/nowhere"}
    done = casebook("try", *BOTH[:2], "--json", "--", "sh", "-c", script, "sh", "a 'b' $c", cwd=project, env=env)
    (row,) = json.loads(done.stdout)
    assert row["output"].startswith(f"a 'b' $c kept {project}\n")
    assert (done.returncode, row["output"].count("release 12.9")) == (0, 2)


def test_a_copy_never_leads_back_into_the_original(project, tmp_path):
    (project / "build/CMakeFiles").mkdir(parents=True)
    (project / "build/CMakeCache.txt").touch()
    (project / ".venv").mkdir()
    (project / ".venv/pyvenv.cfg").touch()
    (project / "inside").symlink_to(project / "k.cu")
    (project / "outside").symlink_to("../data")
    os.mkfifo(project / "pipe")
    copy = tmp_path / "elsewhere/copy"
    copies.Original(project).copy_to(copy)
    assert sorted(os.listdir(copy)) == [".venv", "Makefile", "inside", "k.cu", "outside"]
    links = [(copy / name).resolve() for name in ("inside", "outside", ".venv")]
    assert links == [copy / "k.cu", tmp_path / "data", project / ".venv"]


def test_a_folder_that_is_too_large_is_refused_before_anything_runs(project):
    with (project / "weights").open("w") as file:
        file.truncate(copies.MOST_BYTES)
    done = casebook("try", "--toolchain", "no-such", "--", "make", cwd=project)
    assert done.returncode == 2
    assert "holds more than 500 MB" in done.stderr


def test_an_nvcc_that_is_named_by_its_path_is_pointed_out(project, tmp_path):
    (tmp_path / "nvcc").touch()
    script = f"echo $CUDACXX; echo {tmp_path}/nvcc -c k.cu"
    assert f"mentions {tmp_path}/nvcc." in casebook("try", *BOTH[:2], "--", "sh", "-c", script, cwd=project).stderr


def test_ctrl_c_ends_the_commands_and_removes_the_copies(project, tmp_path):
    (tmp_path / "temporary").mkdir()
    env = {**os.environ, "TMPDIR": str(tmp_path / "temporary")}
    script = f"touch {tmp_path}/started; sleep 300.5"
    with start(
        [*CASEBOOK, "try", *BOTH, "--", "sh", "-c", script], cwd=project, env=env, stderr=subprocess.STDOUT
    ) as run:
        eventually((tmp_path / "started").exists)
        run.send_signal(signal.SIGINT)
        assert run.wait(120) == 130
    eventually(lambda: not processes("sleep 300.5"))
    assert os.listdir(tmp_path / "temporary") == []
