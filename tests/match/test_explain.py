"""`casebook explain`, `show` and `list`. These tests also run on Windows."""

import io
import json
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from logs import FORMS, LOGS, NO_PARTS, PARTS, TYPED, UNRELATED
from support import ROOT, casebook

from cuda_casebook.errors import CasebookError
from cuda_casebook.files import DATA, read_toml
from cuda_casebook.match.decode import CHUNK
from cuda_casebook.match.explain import explain, explain_text
from cuda_casebook.match.squash import kept, squash, undress

ARCHITECTURE = "nvcc fatal   : Unsupported gpu architecture 'compute_120'"
seeded = settings(derandomize=True, deadline=None, database=None)


def ids(text, index):
    return [match["id"] for match in explain_text(text, index)]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answer(index, form):
    for log, case in LOGS.items():
        found = [match["id"] for match in explain(io.BytesIO(FORMS[form](log)), index)["matches"]]
        assert found[:1] == [case], log
        assert found == ids(log, index), log


@pytest.mark.parametrize("log", [*UNRELATED, *NO_PARTS])
def test_it_does_not_guess(index, log):
    assert ids(log, index) == []


@pytest.mark.parametrize("query", ["700", "error 700", "77", "cudaErrorIllegalAddress", "CUDA_ERROR_ILLEGAL_ADDRESS"])
def test_an_error_with_several_causes_offers_all_and_the_general_page_first(index, query):
    found = ids(query, index)
    assert found[0] == "illegal-memory-access"
    assert {"host-pointer-in-kernel", "device-stack-overflow"} <= set(found)


@pytest.mark.parametrize(("part", "case"), PARTS.items())
def test_a_part_of_a_message_is_an_answer(index, part, case):
    assert ids(part, index)[:1] == [case]


@pytest.mark.parametrize(("query", "case"), TYPED.items())
def test_a_typed_query_starts_from_the_right_page(index, query, case):
    answer = explain(io.BytesIO(query.encode()), index)
    assert [*answer.matches, *answer.suggestions][0].id == case


def test_each_case_that_the_vocabulary_names_exists(index):
    table = read_toml(DATA / "words.toml")
    assert {*table["starts"], *table["common"].split()} <= index["cases"].keys()


def test_the_first_specific_error_wins_and_repeats_merge(index):
    log = f"ok\nmake: *** [k.cu.o] Error 1\n{ARCHITECTURE}\n{ARCHITECTURE}\nCUDA error: out of memory"
    first, *others = explain_text(log, index)
    assert (first["id"], first["line"], first["evidence"]) == ("unsupported-gpu-architecture", 3, ARCHITECTURE)
    assert "CUDA 12.8 to" in first["hint"]
    assert others[0]["id"] == "out-of-memory"
    assert first["id"] not in [other["id"] for other in others]


def test_wording_that_no_step_can_provoke_is_labelled(index):
    assert explain_text("LNK1181: cannot open input file 'k.device-link.obj'", index)[0]["reported"]
    assert not explain_text(ARCHITECTURE, index)[0]["reported"]


@pytest.mark.parametrize("shift", [-40, -20, 0, 20])
@pytest.mark.parametrize("filler", [b"x" * 63 + b"\n", b"y" * 64])
def test_a_message_is_found_across_chunks(index, shift, filler):
    before = (filler * (3 * CHUNK // 64 + 1))[: 3 * CHUNK + shift]
    (match,) = explain(io.BytesIO(before + ARCHITECTURE.encode() + filler * 9000), index)["matches"]
    assert match["line"] == before.count(b"\n") + 1
    assert "compute_120" in match["evidence"]


def test_memory_does_not_grow_with_the_log(index, tmp_path):
    (tmp_path / "log").write_bytes(b"word " * 10_000_000 + ARCHITECTURE.encode())
    tracemalloc.start()
    with (tmp_path / "log").open("rb") as log:
        assert explain(log, index)["matches"][0]["line"] == 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_no_signature_repeats_without_bound(index):
    for signature in index["signatures"]:
        bare = signature["regex"].replace("\\+", "")
        assert not {"*", "+"} & set(bare), bare
        assert ",}" not in bare


def test_with_no_match_it_shows_the_first_error_and_the_closest_pages(index):
    answer = explain(io.BytesIO(b"building\nerror: subprocess-exited-with-error\nKeyError: 'x'\nerror: 2"), index)
    assert answer["first_error"].to_json() == {"line": 3, "evidence": "KeyError: 'x'", "file": ""}
    answer = explain(io.BytesIO(b"kernel prints nothing"), index)
    assert (answer["matches"], answer["suggestions"][0]["id"]) == ([], "printf-no-output")


def test_the_commands():
    done = casebook("explain", input=ARCHITECTURE.encode())
    assert done.returncode == 0
    assert "casebook show unsupported-gpu-architecture" in done.stdout
    assert casebook("explain", input=b"all is well").returncode == 1
    assert "nvcc -arch=native -dlink" in casebook("show", "static-library-device-link").stdout
    assert "Did you mean printf-no-output" in casebook("show", "printf-no-outptu").stderr
    assert json.loads(casebook("list", "--json").stdout)[0].keys() == {"id", "title", "stage", "reproduction"}


def test_reading_imports_nothing_that_executes_or_needs_posix():
    script = """
import sys
absent = ["fcntl", "pwd", "resource", "termios", "nbclient", "mkdocs", "cuda_casebook.execute"]
sys.modules.update(dict.fromkeys(absent))
from cuda_casebook.cli import main
import cuda_casebook.cases.compile
assert main(["explain"]) == 0 == main(["show", "out-of-memory"])
assert "cuda_casebook.machine" not in sys.modules
import cuda_casebook.cli.doctor
"""
    subprocess.run([sys.executable, "-c", script], input=b"700", cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@seeded
@given(st.binary(), st.integers(1, 50))
def test_normalising_keeps_lines_and_ignores_wrapping(data, width):
    assert undress(data).count(b"\n") == data.count(b"\n")
    assert sum(kept(data)) == len(squash(data))
    assert squash(b"\r\n ".join(data[at : at + width] for at in range(0, len(data), width))) == squash(squash(data))


@seeded
@given(before=st.binary(max_size=300), after=st.binary(max_size=300))
def test_any_bytes_around_a_message_give_its_line_or_a_clear_refusal(index, before, after):
    log = (
        b"start of the log\n"
        + before.replace(b"\0", b"")
        + b"\n"
        + ARCHITECTURE.encode()
        + b"\n"
        + after.replace(b"\0", b"")
    )
    try:
        assert explain(io.BytesIO(log), index)["matches"][0]["line"] == before.count(b"\n") + 3
    except CasebookError as error:
        assert "binary" in str(error)


def test_a_second_case_for_one_message_and_a_wrapper_get_no_card(index):
    log = "RuntimeError: CUDA error: an illegal memory access was encountered\nmake: *** [a.cu.o] Error 1"
    matches = explain_text(log, index)
    assert "build-log-without-cause" in [match.id for match in matches]
    assert [match.id for match in matches if not match.alternative] == ["fault-in-prebuilt-kernel"]
    assert not explain_text("make: *** [a.cu.o] Error 1", index)[0].alternative
    assert [match.id for match in matches if match.superseded] == ["build-log-without-cause"]
    assert "build-log-without-cause" not in casebook("explain", log).stdout


def test_no_signature_is_looked_for_by_a_word_of_a_healthy_build(index):
    """Such a word would be found in every line of a long log, and make it slow."""
    line = squash(b"[7/90] /opt/cuda/bin/nvcc -O3 -std=c++17 -arch=sm_86 -c lib/k.cu -o out/k.cu.o").decode()
    assert [word for word, _ in index["anchors"] if word in line] == []
