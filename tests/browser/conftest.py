"""The whole site, built from the records by a bare `mkdocs build` and served under a sub-path to a real browser."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support import ROOT, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    copy = tmp_path_factory.mktemp("book")
    for name in ("notebooks", "cuda_src", "records", "docs", "overrides", "src"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "mkdocs.yml", copy)
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "www/sub/path"]
    subprocess.run(command, cwd=copy, env={**os.environ, "CASEBOOK_FROM_RECORDS": "1"}, check=True)
    return copy / "www/sub/path"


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
