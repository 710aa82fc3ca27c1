"""The package as others install it. Slow and online, so only `./nox -s install` runs this file."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from support import ROOT, eventually, serving

from cuda_casebook.cases.book import Book
from cuda_casebook.catalog.pins import tools
from cuda_casebook.machine.install import ensure

CASE = "printf-argument-limit"
LISTS_TOOLS = """
import asyncio, sys, mcp
async def main():
    async with mcp.Client(mcp.StdioServerParameters(command=sys.argv[1], args=["mcp"])) as client:
        print([tool.name for tool in (await client.list_tools()).tools])
asyncio.run(main())
"""


@pytest.mark.parametrize(("origin", "python"), [("wheel", "python-3.10"), ("git", "")])
def test_installed(tmp_path, origin, python):
    def run(program, *arguments, status=(0,), **options):
        done = subprocess.run([scripts / program, *arguments], cwd=work, capture_output=True, text=True, **options)
        assert done.returncode in status, done.stderr
        return done.stdout + done.stderr * bool(done.returncode == 2)

    scripts, work = tmp_path / "venv/bin", tmp_path / "work"
    work.mkdir()
    interpreter = ensure(tools()[python], offline=False) / "bin/python" if python else sys.executable
    subprocess.run([interpreter, "-m", "venv", scripts.parent], check=True)
    address = "git+" + ROOT.as_uri().replace("file://", "file://localhost")  # Older pips want a host.
    if origin == "wheel":
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True)
        address = next(tmp_path.glob("*.whl")).as_uri()
    run("pip", "install", "-q", "--no-compile", f"cuda-casebook @ {address}")

    assert [row["id"] for row in json.loads(run("casebook", "list", "--json"))] == Book(ROOT).ids()
    assert "jupyterlab" not in run("pip", "list")
    explains_without_compiling(run)
    assert "split.cu" in run("casebook", "show", CASE)
    assert "findings" in json.loads(run("casebook", "doctor", "--json", status=(0, 1)))
    assert json.loads(run("casebook", "run", CASE, "--json"))[0]["outcome"] in ("reproduced", "incomplete")
    assert "docs extra" in run("casebook", "build", status=(2,))
    assert "mcp extra" in run("casebook", "mcp", status=(2,))
    assert "## Symptom" in run("casebook", "show", CASE, "--full")
    assert "export PATH=" in run("casebook", "env", CASE)
    assert "cuda-13.0" in run("casebook", "toolchains")
    tries_and_wraps(run, work)
    opens_in_jupyterlab(scripts, work)

    run("pip", "install", "-q", "--no-compile", f"cuda-casebook[docs,mcp] @ {address}")
    assert "which_build" in run("python", "-c", LISTS_TOOLS, scripts / "casebook")
    run("casebook", "init", ".")
    run("casebook", "new", "ours")
    run("casebook", "record", "ours")
    run("casebook", "check", "ours", status=(0, 1))  # Without a GPU the record is not whole.
    with serving(work) as host:
        run("casebook", "build", "--from-records", env={**os.environ, "CASEBOOK_SITE_URL": f"{host}site/"})
        installs_from_its_site(run, work / f"site/cases/{CASE}/{CASE}.ipynb")
    assert " ours " in run("python", "-S", work / "site/casebook.pyz", "list")


def tries_and_wraps(run, work):
    (work / "old.cu").write_text("__global__ void k() {}\n")
    command = ["--", "nvcc", "-arch=sm_60", "-c", "old.cu"]
    toolchains = ["--toolchain", "cuda-12.9", "--toolchain", "cuda-13.0"]
    assert "it passes with CUDA 12.9." in run("casebook", "try", *toolchains, *command, status=(1,))
    failure = "echo 'CUDA error: out of memory'; exit 2"
    assert "casebook show out-of-memory" in run("casebook", "wrap", "--", "sh", "-c", failure, status=(2,))


def installs_from_its_site(run, notebook):
    """An installed package has to put its wheel together again."""
    (line,) = [
        cell["source"] for cell in json.loads(notebook.read_text())["cells"] if cell["source"].startswith("%pip")
    ]
    run("pip", "uninstall", "-q", "-y", "cuda-casebook")
    run("pip", *line.split()[1:], "-q", "--no-compile", env={**os.environ, "no_proxy": "127.0.0.1"})
    assert "split.cu" in run("casebook", "show", CASE)


def explains_without_compiling(run):
    """Not even root can make a cache below /dev/null, and only compiling an index imports YAML."""
    script = "import sys, cuda_casebook; print(cuda_casebook.explain('700').matches[0].id, 'yaml' in sys.modules)"
    env = {**os.environ, "HOME": "/dev/null", "XDG_CACHE_HOME": "/dev/null/cache"}
    assert run("python", "-c", script, env=env) == "illegal-memory-access False\n"


def opens_in_jupyterlab(scripts, work):
    command = [scripts / "casebook", "open", CASE, "--", "--allow-root", "--ip=127.0.0.1", "--no-browser"]
    with subprocess.Popen(command, cwd=work, stderr=subprocess.PIPE, start_new_session=True, text=True) as lab:
        try:
            found = (re.search(r"(http://127.0.0.1:\d+)/\S*(\?token=\w+)", line) for line in lab.stderr)
            server, token = next(filter(None, found)).groups()
            eventually(lambda: listening(server))
            served = build_opener(ProxyHandler({})).open(f"{server}/api/contents/{CASE}.ipynb{token}", timeout=60)
            assert json.load(served)["type"] == "notebook"
        finally:
            os.killpg(lab.pid, signal.SIGTERM)


def listening(server):
    """JupyterLab prints its address before it listens."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(server.rpartition(":")[2]))) == 0
