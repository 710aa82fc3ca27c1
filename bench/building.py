"""Cold, warm and tenfold builds."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.books import REAL, fill_cache, make_book
from bench.measuring import CASEBOOK, ROOT, Row, cost, median_row
from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import load
from cuda_casebook.cases.steps import Step
from cuda_casebook.execute.pool import in_order, workers
from cuda_casebook.execute.runner import Job, plan, run_jobs
from cuda_casebook.machine.python import activation, throwaway
from cuda_casebook.machine.variables import extended

# Every n-th case makes the cold build's book. 1 is the whole book, which takes half an hour on two cores.
STRIDE = int(os.environ.get("BENCH_STRIDE", "7"))
PAIRS = int(os.environ.get("BENCH_PAIRS", "5"))
PEER_SAMPLE = 4
PEER = "mkdocs-jupyter==0.26.3"


def cold(folder: Path) -> Iterator[Row]:
    """Builds and bare runs alternate, so that a busy moment of the machine spoils one pair and not the figure."""
    cases = REAL.ids()[::STRIDE]
    book = make_book(folder / "book", {case: case for case in cases})
    _jobs(book, run=False)  # Installs and probes are not the build's to time.
    pairs = []
    for turn in range(PAIRS):
        shutil.rmtree(book.cache, ignore_errors=True)
        ours = cost(CASEBOOK, "build", cwd=book.root).seconds
        jobs = [job for job in _jobs(book) if job.setting]  # The others run no step on this machine.
        pairs.append((ours, _bare(in_order(book, jobs), folder / f"bare-{turn}")))
    yield median_row(f"A cold build of {len(cases)} cases, against their commands under xargs -P", pairs, 1.3)
    sample = jobs[:: max(1, len(jobs) // PEER_SAMPLE)][:PEER_SAMPLE]
    what = f"mkdocs-jupyter on {len(sample)} of them, against the same floor"
    yield Row(what, _peer(book, sample), _bare(sample, folder / "bare-sample"), None)


def warm(folder: Path) -> Iterator[Row]:
    book = _built_before(folder, copies=1)
    from_records = cost(CASEBOOK, "build", "--from-records", cwd=book.root)
    cost(CASEBOOK, "build", cwd=book.root)
    pairs = []
    for _ in range(PAIRS):
        ours = cost(CASEBOOK, "build", cwd=book.root)
        mkdocs = cost(sys.executable, "-m", "mkdocs", "build", cwd=book.root)
        pairs.append((ours.seconds, mkdocs.seconds))
    unchanged = median_row("A build with nothing changed, against MkDocs alone", pairs, 1.5)
    yield unchanged
    yield Row("--from-records from cold, against MkDocs alone", from_records.seconds, unchanged.against, 5)


def scale(folder: Path) -> Iterator[Row]:
    costs = []
    for copies in (1, 10):
        book = _built_before(folder / str(copies), copies)
        index = cost(CASEBOOK, "explain", "mkdocs.yml", cwd=book.root, allowed=(0, 1))
        cost(CASEBOOK, "build", cwd=book.root)  # The first build writes the pages that a warm one keeps.
        costs.append((cost(CASEBOOK, "build", cwd=book.root), index))
    for what, small, large in zip(("warm build", "index"), *costs, strict=True):
        yield Row(f"Ten times the cases: time of the {what}", large.seconds, small.seconds, 11)
        yield Row(f"Ten times the cases: memory of the {what}", large.megabytes, small.megabytes, 11, "MB")


def _jobs(book: Book, *, run: bool = True) -> list[Job]:
    jobs = plan([load(book, case) for case in book.ids()])
    if run:
        run_jobs(book, jobs, reuse=True)
    return jobs


def _built_before(folder: Path, copies: int) -> Book:
    originals = {f"{case}-{n}" if n else case: case for case in REAL.ids() for n in range(copies)}
    book = make_book(folder, originals)
    fill_cache(book, originals, _jobs(REAL))
    return book


def _bare(jobs: list[Job], folder: Path) -> float:
    """The commands that ran, each case as one shell script."""
    scripts = []
    for job in jobs:
        assert job.setting and job.run
        work = folder / job.notebook.id / "work"
        work.mkdir(parents=True)
        for name, text in job.notebook.sources.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text)
        lines = [f"cd {shlex.quote(str(work))}"]
        for step, result in zip(job.notebook.steps(job.run.toolkit), job.run.steps, strict=True):
            if not result.not_run:
                variables = [f"{name}={value}" for name, value in _variables(job, step, work.parent).items()]
                lines.append(shlex.join(["env", "-i", *variables, "bash", "-o", "pipefail", "-c", step.command]))
        scripts.append(work.with_name("run.sh"))
        scripts[-1].write_text("\n".join([*lines, "true"]))
    (folder / "scripts").write_text("\0".join(map(str, scripts)))
    return cost("xargs", "-0", "-a", folder / "scripts", "-n1", f"-P{workers()}", "sh").seconds


def _variables(job: Job, step: Step, folder: Path) -> dict[str, str]:
    """A step may install a package, so here too it gets a Python that may be changed."""
    prefix = job.setting.provide(step.environment).prefix if step.environment else ""
    python = throwaway(folder / (step.environment or "own"), prefix)
    return extended(job.setting.environment(step.needs), activation(python))


def _peer(book: Book, jobs: list[Job]) -> float:
    """The same notebooks, executed by the plugin that one would otherwise use."""
    packages = ROOT / ".nox/peer"
    if not (packages / "mkdocs_jupyter").exists():
        install = ["install", "-q", "-c", ROOT / "requirements.lock", "--target", packages, PEER]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (book.root / "peer").mkdir()
    for job in jobs:
        shutil.copy(job.notebook.path, book.root / "peer")
    plugin = "{mkdocs-jupyter: {execute: true, allow_errors: false, cache: false}}"
    (book.root / "peer.yml").write_text(f"site_name: Peer\ndocs_dir: peer\ntheme: material\nplugins: [{plugin}]\n")
    variables = [f"PYTHONPATH={packages}", f"JUPYTER_PATH={packages}/share/jupyter"]
    command = ["env", *variables, sys.executable, "-m", "mkdocs", "build", "-f", "peer.yml"]
    return cost(*command, cwd=book.root).seconds
