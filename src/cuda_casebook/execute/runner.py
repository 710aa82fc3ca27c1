"""Running many cases side by side."""

import asyncio
import sys
import time
from collections.abc import Callable
from datetime import datetime, timezone

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.steps import outcome_of
from cuda_casebook.errors import CheckFailed
from cuda_casebook.evidence.records import pin_identities
from cuda_casebook.evidence.run import Run
from cuda_casebook.execute import cache
from cuda_casebook.execute.jobs import Job, plan
from cuda_casebook.execute.pool import Gate, Pool, in_order, workers
from cuda_casebook.machine.setting import operating_system

__all__ = ["Job", "plan", "run_jobs", "workers"]


def run_jobs(book: Book, jobs: list[Job], *, reuse: bool, done: Callable[[Job], str] = lambda job: "") -> None:
    """Run the jobs. `done` is called as each ends, and may add words to its progress line."""
    finished = 0

    def report(job: Job) -> None:
        nonlocal finished
        finished += 1
        note = done(job)
        if note or not job.cached:
            how = "cached" if job.cached else job.obstacle or f"{job.seconds:.1f} s"
            line = f"[{finished}/{len(jobs)}] {job.title}: {job.outcome} ({how}) {note}"
            print(line.rstrip(), file=sys.stderr, flush=True)

    pending = []
    for job in jobs:
        if job.setting and reuse and (run := cache.recall(book, job.notebook, job.setting)):
            job.run, job.cached = run, True
        if job.setting and not job.cached:
            pending.append(job)
        else:
            report(job)
    if pending:
        asyncio.run(_run_all(book, pending, report))


async def _run_all(book: Book, jobs: list[Job], report: Callable[[Job], None]) -> None:
    async def work(job: Job, gate: Gate) -> None:
        await _run(book, job, gate)
        report(job)

    await Pool(in_order(book, jobs), workers()).run(work)


async def _run(book: Book, job: Job, gate: Gate) -> None:
    from cuda_casebook.execute.kernel import execute_notebook  # Slow to import, and a warm build never needs it.

    notebook, setting, started = job.notebook, job.setting, time.monotonic()
    assert setting
    try:
        sources = book.sources_folder(notebook.id)
        results = await execute_notebook(notebook, sources, setting, gate, keep_going=job.keep_going)
    except CheckFailed as error:
        job.crash = str(error)
        return
    finally:
        job.seconds = time.monotonic() - started
    if book.sources(notebook.id) != notebook.sources:
        job.crash = f"{notebook.path}: its sources changed while it ran. Run it again."
        return
    steps = notebook.steps(setting.toolkit)
    job.run = Run(
        case=notebook.id,
        outcome=outcome_of(steps, results),
        date=datetime.now(timezone.utc).date().isoformat(),
        toolkit=setting.toolkit,
        nvcc=setting.toolchain.nvcc if setting.toolchain else "",
        host_compiler=setting.toolchain.host_compiler if setting.toolchain else "",
        os=operating_system(),
        gpu=setting.gpu,
        needs={name: met.version for name, met in setting.provisions.items() if not met.missing and name != "gpu"},
        pins=pin_identities(steps),
        sources=notebook.source_digests(),
        steps=results,
        pythons=job.pythons,
    )
    cache.remember(book, notebook, setting, job.run)
