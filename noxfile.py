"""Run these with ./nox, which provides the environment. Arguments after -- go to the command."""

import shutil
import tempfile
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "tests", "docs"]


@nox.session
def docs(session: nox.Session) -> None:
    """Run the notebooks and build site/."""
    session.run("casebook", "build", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests, each notebook being one."""
    if session.posargs:
        session.run("pytest", *session.posargs)
        return
    # The notebooks already run side by side, so only the package's tests get workers.
    session.run("pytest", "tests", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
    session.run("pytest", "notebooks")


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on everything, and mypy and import-linter on the source."""
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def coverage(session: nox.Session) -> None:
    """Run the package's own tests, and list the lines and branches that they miss."""
    session.run("coverage", "erase")
    session.run("coverage", "run", "-m", "pytest", *(session.posargs or ["tests"]))
    session.run("coverage", "combine", "--quiet")
    session.run("coverage", "report")


@nox.session
def paste(session: nox.Session) -> None:
    """Paste each page's commands into one clean shell, as a reader would."""
    session.run("casebook", "build")
    session.run("pytest", "tests/pasted.py", *session.posargs)


@nox.session
def matrix(session: nox.Session) -> None:
    """Record every case on every pinned toolchain."""
    session.run("casebook", "record", "--toolchain", "all", *session.posargs)


@nox.session
def install(session: nox.Session) -> None:
    """Install a wheel and a git URL outside the checkout, and use each."""
    session.run("pytest", "tests/installed.py", *session.posargs)


@nox.session
def workflows(session: nox.Session) -> None:
    """Check the GitHub workflows with actionlint."""
    from cuda_casebook.catalog.pins import Pin
    from cuda_casebook.machine.install import ensure

    prefix = ensure(Pin("actionlint", conda=["actionlint=1.7.12"]), offline=False)
    session.run(str(prefix / "bin/actionlint"), external=True)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure the speed targets, each as a ratio within this run."""
    session.run("python", "-m", "bench", *session.posargs)


@nox.session(venv_backend="venv", reuse_venv=True)
def zensical(session: nox.Session) -> None:
    """Build the generated pages with Zensical, and check that every case is there."""
    session.install("zensical==0.1.6")
    session.run(".venv/bin/casebook", "build", "--from-records", external=True)
    cases = [path.stem for path in Path("notebooks").glob("*.py")]
    with tempfile.TemporaryDirectory() as folder:
        for name in ("docs", "overrides", "notebooks", "cuda_src", "records"):
            shutil.copytree(name, Path(folder, name))
        shutil.copy("mkdocs.yml", folder)
        with session.chdir(folder):
            session.run("zensical", "build")
        downloads = [path for path in Path("docs").rglob("*") if path.suffix in (".ipynb", ".zip", ".pyz", ".whl")]
        wanted = [f"cases/{case}/index.html" for case in cases] + [str(path.relative_to("docs")) for path in downloads]
        if missing := [name for name in wanted if not Path(folder, "site", name).is_file()]:
            session.error(f"Zensical left out: {', '.join(missing)}")
    session.log(f"Zensical built all {len(cases)} cases")


@nox.session(venv_backend="venv", reuse_venv=True)
def lock(session: nox.Session) -> None:
    """Renew requirements.lock from pyproject.toml. Add -- --upgrade for newer versions."""
    session.install("uv")
    what = ["pyproject.toml", "--extra=docs", "--extra=mcp", "--group=dev", "--universal", "--python-version=3.11"]
    how = ["--quiet", "--system-certs", "--no-header", "--no-annotate", "--output-file=requirements.lock"]
    session.run("uv", "pip", "compile", *what, *how, *session.posargs)
