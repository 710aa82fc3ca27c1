"""The notebooks that people take away."""

import nbformat
from nbclient import NotebookClient
from support import ROOT, casebook

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.notebook import load
from cuda_casebook.pages import wheel
from cuda_casebook.pages.downloads import Hosting, jupyter_notebook


def execute(document, folder):
    nbformat.validate(document)
    NotebookClient(document, timeout=900, resources={"metadata": {"path": str(folder)}}).execute()
    outputs = [output for cell in document.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)


def test_a_downloaded_notebook_runs_in_an_empty_folder(checkout, tmp_path, monkeypatch):
    # A case that the package does not have: its sources can only come from the notebook.
    checkout("new", "fresh")
    text = jupyter_notebook(Book(checkout.root), load(Book(checkout.root), "fresh"), Hosting(), standalone=True)
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    output = execute(nbformat.reads(text, 4), tmp_path / "empty")
    assert 'identifier "threadIndex" is undefined' in output
    assert "This step did not run: needs a GPU" in output


def test_open_keeps_edits_and_its_notebook_uses_them(checkout):
    checkout.add()
    folder = checkout.root / "demo"
    assert checkout("open", "demo", "--no-launch").returncode == 0
    checkout.edit("demo/cuda_src/demo/fixed.sh", "echo", "echo my own")
    assert "stay as they are" in checkout("open", "demo", "--no-launch").stdout
    assert "my own answer 42" in execute(nbformat.read(folder / "demo.ipynb", 4), folder)


def test_open_uses_the_packaged_cases_elsewhere(tmp_path):
    assert casebook("open", "out-of-memory", "--no-launch", "--folder", "mine", cwd=tmp_path).returncode == 0
    assert (tmp_path / "mine/cuda_src/_common/check.cuh").exists()


def test_a_downloaded_python_case_keeps_its_environment():
    notebook = load(Book(ROOT), "cuda-library-version-mismatch")
    cells = nbformat.reads(jupyter_notebook(Book(ROOT), notebook, Hosting(), standalone=True), 4).cells
    assert any(f'Case("{notebook.id}", environment="cusparse-12.3")' in cell.source for cell in cells)


def test_links_that_need_a_host_are_left_out_until_it_is_set():
    notebook = load(Book(ROOT), "printf-argument-limit")
    unhosted = jupyter_notebook(Book(ROOT), notebook, Hosting(), standalone=True)
    hosted = jupyter_notebook(
        Book(ROOT), notebook, Hosting("https://example.org/b/", "https://example.org/b.git"), standalone=True
    )
    assert "printf-no-output" not in unhosted
    assert "(https://example.org/b/cases/printf-no-output/)" in hosted


def test_a_notebook_installs_the_package_from_where_it_is_hosted():
    def cells(*addresses):
        notebook = load(Book(ROOT), "printf-argument-limit")
        return nbformat.reads(jupyter_notebook(Book(ROOT), notebook, Hosting(*addresses), standalone=True), 4).cells

    def installs(*addresses):
        return [cell.source for cell in cells(*addresses) if cell.cell_type == "code" and "%pip" in cell.source]

    site, repository = "https://example.org/b/", "https://example.org/b.git"
    assert installs(site, repository) == [f"%pip install {site}{wheel.NAME}"]
    assert installs("", repository) == [f"%pip install git+{repository}"]
    assert installs() == []
    assert "choose *Package*" in cells()[0].source
    assert all(cell.source.strip() for cell in cells())
