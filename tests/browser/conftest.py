"""The whole site, built from the records by a bare `mkdocs build` and served under a sub-path to a real browser."""

import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect
from support import ROOT, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One build serves all of a run's workers, since it takes most of a minute."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        if not (shared / "www").exists():
            build(tmp_path_factory.mktemp("book")).rename(shared / "www")
    return shared / "www/sub/path"


def build(copy):
    for name in ("notebooks", "cuda_src", "records", "docs", "overrides", "src"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "mkdocs.yml", copy)
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "www/sub/path"]
    subprocess.run(command, cwd=copy, env={**os.environ, "CASEBOOK_FROM_RECORDS": "1"}, check=True)
    return copy / "www"


@pytest.fixture(scope="session")
def url(site):
    with serving(site.parent.parent) as address:
        yield f"{address}sub/path/"


@pytest.fixture
def page(browser, url):
    """The home page. No test may cause a script error, or a request that leaves the site or carries data."""
    context, faults = browser.new_context(), []
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: (sent.url.startswith((url, "blob:")) and not sent.post_data) or faults.append(sent))
    page.goto(url)
    yield page
    context.close()
    assert faults == []
