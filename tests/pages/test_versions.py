"""What the real pages say of each toolkit, and of the commands that need setting up."""

from dataclasses import replace

from support import evidence_of

from cuda_casebook.cases.steps import NO_SYMPTOM
from cuda_casebook.evidence.standing import Standing, standing
from cuda_casebook.pages.downloads import Hosting
from cuda_casebook.pages.render import case_page


def page(case):
    return case_page(evidence_of(case), Hosting())


def row(case, start):
    return next(line for line in page(case).split("\n") if line.startswith(f"| {start} |"))


def test_a_block_for_other_toolkits_comes_from_their_newest_record():
    assert 'title="With CUDA 12.9" }\npython atomics.py' in page("atomic-undefined-for-architecture")


def test_the_records_show_where_a_problem_ended():
    assert "12.8, 12.9; not with 13.0, 13.5 (all tried with GLib 2.70.2)" in page("noinline-macro-conflict")


def test_one_symptom_that_stays_away_clears_no_toolkit():
    assert "not with" not in page("cpp-standard-too-old").partition("{ .evidence }")[0]
    assert "| Some symptoms |" in row("cpp-standard-too-old", "12.4")
    assert "Not seen { .away }" in page("cpp-standard-too-old")


def test_a_symptom_that_was_never_tried_clears_no_toolkit():
    evidence = evidence_of("cpp-standard-too-old")
    run = evidence.records.valid["12.4"]
    rest = [step.skipped(NO_SYMPTOM) for step in evidence.notebook.steps("12.4")[1:]]
    assert standing(evidence.notebook, replace(run, steps=[run.steps[0], *rest])) == Standing.INCONCLUSIVE


def test_a_row_names_the_compiler_that_was_refused():
    assert "GCC 16.1.0" in row("unsupported-host-compiler", "12.4")
    assert "GCC 13" not in row("unsupported-host-compiler", "12.4")
    assert "not with 13.5 (all tried with GCC 16.1.0)" in page("unsupported-host-compiler")


def test_a_row_names_the_target_that_native_meant():
    assert "the GPU's target, sm\\_90" in row("extended-lambda-flag", "13.0")
    assert "nvcc's default target" in row("extended-lambda-flag", "12.9")


def test_what_is_not_known_is_said():
    assert "| Compiled only | Not run |" in row("printf-argument-limit", "12.0")
    assert "whether it occurs with CUDA 11.8, 12.0, 12.1, 12.6, 12.8, 12.9, 13.5 is not known" in page(
        "printf-argument-limit"
    )


def test_an_analogue_claims_no_versions():
    assert "Seen with" not in page("msbuild-device-link-order")
    assert "nothing about which versions have the real problem" in page("msbuild-device-link-order")


def test_a_page_says_how_to_set_our_variables_before_it_uses_them():
    before_the_symptom = page("unsupported-host-compiler").partition("## Symptom")[0]
    assert "`$GCC_16`" in before_the_symptom
    assert 'eval "$(casebook env unsupported-host-compiler)"' in before_the_symptom
