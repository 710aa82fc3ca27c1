"""The second stage: what squashed text only seems to say is no cause, and values are read on the real lines."""

import contextlib
import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from logs import IGNORABLE

from cuda_casebook.cases.signatures import compile_signature
from cuda_casebook.errors import CasebookError
from cuda_casebook.match import scan
from cuda_casebook.match.confirm import first_reading
from cuda_casebook.match.explain import explain, explain_text
from cuda_casebook.match.patterns import parse_pattern

MINOR_MISMATCH = (
    "UserWarning: The detected CUDA version (12.6) has a minor version mismatch with the version that was used to"
    " compile PyTorch (12.4). Most likely this shouldn't be a problem."
)


def read(signature, text):
    reading = first_reading(compile_signature(parse_pattern(signature), [], "error"), text)
    return reading and reading.facts


def wrapped(text, before):
    """As an 80-column terminal shows it, with the break just before some words."""
    text = " " * (80 - text.index(before)) + text
    return f"{text[:80]}\n{text[80:]}"


@pytest.mark.parametrize(
    "log",
    [
        "Picked CUDA device 1\nOSError: [Errno 22] Invalid argument",
        "Picked CUDA device 1 OSError: [Errno 22] Invalid argument",
        "CUDA memory in use: 3 GB\nsrun: error: node7: task 0: Out Of Memory",
        "cudaMalloc took 3 ms\nusage: invalid argument --fast",
        "test_cuda_error_paths PASSED\ntest_out_of_memory PASSED",
        "The GL context is destroyed",
        "m.cpp:(.text+0x9): undefined reference to `void blur_kernel<int>(int*)'",
        "Waiting for CUDA status\n35:02 elapsed",
        "no CUDA error\n2 tests passed",
        "a.c:1:10: fatal error: my_cuda.h: No such file or directory",
        "a.c:1:10: fatal error: cuda.hpp: No such file or directory",
        "hint: apt install libnccl2\nMPI not found",
        'k.cu(3): error: identifier "cudaMaloc" is undefined',
    ],
)
def test_no_false_cause(index, log):
    assert explain_text(log, index) == []


@pytest.mark.parametrize(
    ("log", "case"),
    [
        ("CUDA error: 2\n09:14:02 stopping", "out-of-memory"),
        (f"{'CUDA error: 2':>80}\n09:14:02 stopping", "out-of-memory"),
        ("CUDA error 700\n12 tests failed", "illegal-memory-access"),
        (wrapped("CUDA error 209 in solve()", before="09"), "no-kernel-image"),
        ("cudaMalloc failed:\nout of memory", "out-of-memory"),
        (wrapped("cudaMalloc(&p, n): out of memory", before="out"), "out-of-memory"),
    ],
)
def test_a_message_ends_with_its_line_unless_that_was_wrapped(index, log, case):
    assert explain_text(log, index)[0].id == case


def test_a_hint_is_about_the_whole_number(index):
    (match,) = explain_text("nvcc fatal   : Unsupported gpu architecture 'compute_130'\n7 jobs left", index)
    assert "sm_130 is accepted by none" in match.hint


def test_a_warning_is_no_cause_beside_an_unknown_error(index):
    assert explain_text(MINOR_MISMATCH, index)[0].id == "harmless-cuda-warnings"
    log = f"{MINOR_MISMATCH}\nz.c:1:10: fatal error: zlib.h: No such file or directory"
    answer = explain(io.BytesIO(log.encode()), index)
    assert (answer.matches, answer.first_error.line) == ([], 2)


@pytest.mark.parametrize(
    "warning",
    [IGNORABLE, "Failed to load image Python extension: libc10_cuda.so: cannot open shared object file: No such file"],
)
def test_an_error_that_a_warning_quotes_counts_as_that_warning(index, warning):
    (alone, *_) = explain_text(warning, index)
    assert explain_text(f"{warning}\nFileNotFoundError: [Errno 2] No such file: 'a.pt'", index) == []
    first, *rest = explain_text(f"{warning}\nRuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB", index)
    assert first.line == 2 and alone.id in [match.id for match in rest]
    in_earnest = f"{warning}\nImportError: {warning.partition('extension: ')[2]}"
    assert [(match.id, match.line) for match in explain_text(in_earnest, index)][:1] == [(alone.id, 2)]


@pytest.mark.parametrize(
    ("signature", "text", "facts"),
    [
        ("unknown option <flag:word>", "Unknown option '-fPIC' given", {"flag": "-fPIC"}),
        ("unknown option <flag:word>", wrapped("Unknown option '-fopenmp'", before="mp'"), {"flag": "-fopenmp"}),
        ("identifier <name:word> is undefined", 'identifier "__My_name" is undefined', {"name": "__My_name"}),
        ("identifier <name:word> is undefined", 'identifier "$(reboot);x" is undefined', {}),
        ("<name:word> was not declared", "error: ‘a_b’ was not declared", {"name": "a_b"}),  # noqa: RUF001
        ("cannot find <name:cublas|cublasLt>", "cannot find CUBLASLT", {"name": "cublasLt"}),
        ("cannot find <name:cublas|cublasLt>", "cannot find cublasXt", None),
        ("cannot load <file:libcudart*>", "cannot load libcudart.so.12: sorry", {"file": "libcudart.so.12"}),
        ("cannot load <file:libcudart*>", "cannot load libcudart.so/../../x", {}),
        ("needs CUDA <release:version>", "needs CUDA 12.4\n5 more", {"release": "12.4"}),
        ("<size:number> bytes needed", "line 12 4096 bytes needed", {"size": "4096"}),
        ("widget failed <end>", "widget failedness", None),
        ("widget failed", "mywidget failed; the widget failed", {}),
        ("widget failed", "mywidget failed", None),
    ],
)
def test_values(signature, text, facts):
    assert read(signature, text) == facts


def test_a_flood_of_near_misses_is_cut_short_and_hides_no_other_message(index, monkeypatch):
    confirmed, confirm = [], scan.confirm
    monkeypatch.setattr(scan, "thread_time", itertools.count(step=0.001).__next__)
    monkeypatch.setattr(scan, "confirm", lambda *arguments: confirmed.append(1) or confirm(*arguments))
    flood = "CUDA error 9999\n" * 20_000
    log = f"{flood}nvcc fatal   : Unsupported gpu architecture 'compute_35'\n{flood}CUDA error 700"
    found = [match.id for match in explain(io.BytesIO(log.encode()), index).matches]
    assert found[:2] == ["unsupported-gpu-architecture", "illegal-memory-access"]
    assert len(confirmed) < 1000


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(data=st.data())
def test_pieces_of_signatures_in_any_order_never_crash(index, data):
    signature = data.draw(st.sampled_from(index["signatures"]))
    words = [word for words in signature["required"] for word in words[:2]]
    scraps = st.sampled_from([*words, *" \n\r_/.:\\'0é", "12.", "error: ", "\\n", "x" * 80, "CUDA error "])
    pieces = [data.draw(st.lists(scraps, max_size=4).map("".join)) + words[0] for words in signature["required"]]
    log = "".join(pieces) + "".join(data.draw(st.lists(scraps, max_size=6)))
    with contextlib.suppress(CasebookError):
        for match in explain(io.BytesIO(log.encode()), index).matches:
            assert 1 <= match.line <= log.count("\n") + 1
            assert match.evidence
