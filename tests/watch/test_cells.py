"""`%load_ext cuda_casebook`, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

LAUNCH = "CUDA error: device-side assert triggered"
NVCC = "nvcc fatal   : Unsupported gpu architecture 'compute_60'"
CELLS = {
    "before": f"raise RuntimeError({LAUNCH!r})",
    "load": "%load_ext cuda_casebook\n%reload_ext cuda_casebook",
    "raises": f"raise RuntimeError({LAUNCH!r})",
    "chained": f"try:\n    raise RuntimeError({LAUNCH!r})\nexcept RuntimeError:\n    raise ValueError('ended')",
    "shell": f'!echo "{NVCC}"; exit 1',
    "passes": f"print({LAUNCH!r})",
    "bash": f'%%bash\necho "{NVCC}" >&2\nexit 1',
    "captured": f"from subprocess import run\nrun(['cat', '-', '/'], input=b{NVCC!r}, capture_output=True, check=True)",
    "shell passes": f'!echo "{NVCC}"',
    "other error": f"print({LAUNCH!r})\nundefined_name",
    "only mentioned": f"assert {LAUNCH!r} == ''",
    "a number": "raise KeyError(700)",
    "other make error": "!echo 'a.c:1: error: a typo'; echo 'make: *** [Makefile:2: all] Error 1'; exit 2",
    "syntax": "def (",
    "unload": "%unload_ext cuda_casebook",
    "after": f"raise RuntimeError({LAUNCH!r})",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS.values()])
    place = {"metadata": {"path": str(tmp_path_factory.mktemp("notebook"))}}
    NotebookClient(document, timeout=300, allow_errors=True, resources=place).execute()
    return {name: cell.outputs for name, cell in zip(CELLS, document.cells, strict=True)}


def answers(outputs):
    return [output.data["text/markdown"] for output in outputs if output.output_type == "display_data"]


def test_only_the_cells_that_fail_with_a_known_error_get_an_answer(outputs):
    answered = {name: len(answers(shown)) for name, shown in outputs.items() if answers(shown)}
    assert answered == dict.fromkeys(["raises", "chained", "shell", "bash", "captured"], 1)
    assert [output.text for output in outputs["passes"]] == [f"{LAUNCH}\n"]
    assert outputs["load"] == outputs["unload"] == []


def test_the_answer_stands_under_the_traceback_with_a_line_for_a_cell(outputs):
    assert [output.output_type for output in outputs["raises"]] == ["error", "display_data"]
    (answer,) = answers(outputs["raises"])
    assert "casebook show device-side-assert" in answer
    assert "\n%env CUDA_LAUNCH_BLOCKING=1\n" in answer
