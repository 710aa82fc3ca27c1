"""In GitHub Actions a failure is annotated and summed up, and a log stays text."""

from dataclasses import replace

import markdown
from support import casebook

import cuda_casebook
from cuda_casebook.tell import github
from cuda_casebook.tell.markdown import as_markdown

MESSAGE = "nvcc fatal : Unsupported gpu architecture 'compute_60'"


def in_actions(summary, log, status=2):
    env = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    return casebook("wrap", "--", "sh", "-c", f"cat; exit {status}", input=log.encode(), env=env)


def test_a_failure_gets_one_annotation_and_is_added_to_the_summary(tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("Of an earlier command")
    done = in_actions(summary, MESSAGE)
    (annotation,) = [line for line in done.stdout.splitlines() if line.startswith("::")]
    title, message = annotation.removeprefix("::error title=").split("::", 1)
    assert title.startswith("nvcc fatal%3A Unsupported gpu")
    assert "%0AFix: " in message
    assert summary.read_text().startswith("Of an earlier command\n## CUDA Casebook")
    assert "```sh\n" in summary.read_text()


def test_a_success_or_an_unknown_failure_writes_neither(tmp_path):
    for log, status in ((MESSAGE, 0), ("error: a typo", 1)):
        assert in_actions(tmp_path / "summary.md", log, status).stdout == log
    assert not (tmp_path / "summary.md").exists()


def test_a_summary_that_cannot_be_written_leaves_the_status(tmp_path):
    assert in_actions(tmp_path / "no/such/folder", MESSAGE).returncode == 2


def test_a_quoted_line_is_no_workflow_command(tmp_path):
    log = "x: nvcc fatal : Unsupported gpu architecture 'compute_60' ##[add-mask]secret\n"
    assert "## [add-mask]secret" in in_actions(tmp_path / "summary.md", log).stderr
    assert github.disarmed("a\n   ::stop-commands::x\n\u200b::error::y") == "a\n   > ::stop-commands::x\n> ::error::y"
    answer = cuda_casebook.explain(MESSAGE)
    answer.matches[0] = replace(answer.matches[0], title="a,b::c\r\n::x", cause="100%0A\n::error::y")
    assert github.annotation(answer).startswith("::error title=a%2Cb%3A%3Ac%0A> %3A%3Ax::100%250A%0A> ::error::y%0A")


def test_a_quoted_line_is_no_markup():
    answer = cuda_casebook.explain(MESSAGE)
    answer.matches[0] = replace(answer.matches[0], evidence="```\n<img src=x> [a](b)\n````\n# heading")
    html = markdown.markdown(as_markdown(answer), extensions=["fenced_code"])
    assert "&lt;img src=x&gt; [a](b)\n````\n# heading" in html
