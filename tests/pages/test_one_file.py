"""casebook.pyz on a bare Python 3.10 gives what the package gives."""

import gzip
import json
import os
import subprocess
import sys

import pytest
from logs import FORMS, LOGS, UNRELATED
from support import ROOT, casebook, evidence_of

from cuda_casebook.cases.book import Book
from cuda_casebook.cases.compile import compile_index
from cuda_casebook.catalog.pins import tools
from cuda_casebook.machine.install import ensure
from cuda_casebook.pages.memo import Memo
from cuda_casebook.pages.one_file import one_file

# Run inside the one file, or on the package, it answers many logs for the price of one start.
ANSWERS = """
import json, sys
sys.path[:0] = sys.argv[1:]
from cuda_casebook.lookup import find_index
from cuda_casebook.match.explain import explain
from io import BytesIO
index = find_index()
print(json.dumps([explain(BytesIO(bytes.fromhex(log)), index).to_json() for log in json.load(sys.stdin)]))
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one file")
    book = Book(ROOT)
    evidences = [evidence_of(case) for case in book.ids()]
    index = compile_index([evidence.notebook for evidence in evidences])
    (folder / "casebook.pyz").write_bytes(one_file(evidences, index, Memo(book, index)))
    return folder / "casebook.pyz"


@pytest.fixture(scope="module")
def python():
    """With no site-packages, so that it finds nothing but its own library."""
    return [ensure(tools()["python-3.10"], offline=False) / "bin/python", "-I", "-S"]


@pytest.fixture
def run(python, path, tmp_path):
    def run(*arguments, **options):
        env = {**os.environ, "HOME": "/dev/null", "CASEBOOK_CACHE": "/dev/null/cache"}
        done = subprocess.run([*python, path, *arguments], cwd=tmp_path, env=env, capture_output=True, **options)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_it_is_small(path):
    assert path.stat().st_size < 3_000_000


def test_it_explains_every_log_as_the_package_does(python, path):
    logs = [form(log) for log in [*LOGS, *UNRELATED] for form in FORMS.values()]
    logs.append(gzip.compress(b"compiling one more file\n" * 50_000 + next(iter(LOGS)).encode()))
    for case in Book(ROOT).ids():
        run = evidence_of(case).shown
        logs += [
            text.encode() for text in ["\n".join(step.output for step in run.steps) if run else ""] if text.strip()
        ]
    options = {"input": json.dumps([log.hex() for log in logs]), "text": True, "cwd": ROOT}
    theirs = json.loads(subprocess.check_output([*python, "-c", ANSWERS, path], **options))
    ours = json.loads(subprocess.check_output([sys.executable, "-c", ANSWERS], **options))
    assert sum(bool(answer["matches"]) for answer in ours) > len(logs) / 2
    for log, one, other in zip(logs, ours, theirs, strict=True):
        assert one == other, log[:300]


@pytest.mark.parametrize(
    "arguments",
    [
        ["explain", "kernel prints nothing"],
        ["list"],
        ["list", "--json"],
        ["show", "out-of-memory"],
        ["show", "out-of-memory", "--json"],
        ["show", "../index"],
        ["doctor", "--json", "--python", sys.executable],
        ["wrap", "--", "sh", "-c", "echo 'a.c:1:10: fatal error: cuda_runtime.h: No such file or directory'; exit 4"],
    ],
    ids=lambda arguments: " ".join(arguments[:2]),
)
def test_its_commands_print_what_the_package_prints(run, arguments):
    ours = casebook(*arguments)
    assert run(*arguments) == (ours.returncode, ours.stdout, ours.stderr)


def test_another_command_says_what_it_takes(run):
    status, _, complaint = run("run", "out-of-memory")
    assert (status, "install the package" in complaint) == (2, True)
