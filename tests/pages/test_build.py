"""What makes a build fail, what it runs again, and what its pages show."""

import json
import zipfile

import pytest
from support import FIX, SYMPTOM

NO_GPU = {"CUDA_VISIBLE_DEVICES": ""}


def test_a_broken_fix_fails_the_build_at_its_line(checkout):
    checkout.add(fixed_sh="echo answer 41\n")
    done = checkout("build")
    assert done.returncode == 1
    for part in ("notebooks/demo.py:23", "sh fixed.sh", "/answer 42/", "answer 41"):
        assert part in done.stderr


def test_failing_for_another_reason_fails_the_build(checkout):
    checkout.add(broken_sh="echo disk on fire; exit 1\n")
    done = checkout("build")
    assert done.returncode == 1
    assert "disk on fire" in done.stderr


def test_only_what_changed_runs_again(checkout):
    checkout.add("one")
    checkout.add("two")
    assert "(0 from the cache)" in checkout("build").stdout
    checkout.edit("notebooks/one.py", "# ## Symptom", "# ## Symptom\n#\n# New prose.")
    assert "(2 from the cache)" in checkout("build").stdout
    assert "New prose." in checkout.page("one")
    checkout.edit("cuda_src/two/fixed.sh", "echo", "echo rebuilt")
    done = checkout("build")
    assert "(1 from the cache)" in done.stdout
    assert "] two on CUDA" in done.stderr
    assert "rebuilt answer 42" in checkout.page("two")


def test_a_source_changed_under_a_record(checkout):
    checkout.add(fixed_sh="echo old words, answer 42\n")
    checkout("record")
    assert checkout("build", "--strict", "--from-records").returncode == 0
    assert "old words" in checkout.page()
    checkout.edit("cuda_src/demo/fixed.sh", "old", "new")
    strict = checkout("build", "--strict")
    assert strict.returncode == 1
    assert "fixed.sh changed" in strict.stderr
    assert "casebook record demo" in strict.stderr
    assert checkout("build", "--from-records").returncode == 0
    assert "not verified" in checkout.page()
    assert "old words" not in checkout.page()


def test_expectations_are_checked_against_the_record(checkout):
    checkout.add()
    checkout("record")
    checkout.edit("notebooks/demo.py", 'expect="answer 42"', 'expect="answer 43"')
    done = checkout("build", "--from-records")
    assert done.returncode == 1
    assert "as recorded in" in done.stderr


def test_a_symptom_that_vanishes_fails_the_build(checkout, tmp_path):
    switch = tmp_path / "mended"
    checkout.add(broken_sh=f"test -e {switch} && exit 0; echo widget is broken; exit 1\n")
    checkout("record", env=NO_GPU)
    switch.touch()
    assert checkout.run(env=NO_GPU)["outcome"] == "not-reproduced"
    done = checkout("build", env=NO_GPU)
    assert done.returncode == 1
    assert "says that it reproduces" in done.stderr


def test_a_gpu_step_without_a_gpu_is_never_a_pass(checkout):
    checkout.add(steps=SYMPTOM + FIX.replace(")", ', needs="gpu")'))
    assert "1 incomplete" in checkout("record", env=NO_GPU).stdout
    assert checkout("build", env=NO_GPU).returncode == 0
    for words in ("not verified on a GPU", "Not run: needs a GPU", "Symptom only"):
        assert words in checkout.page()
    assert "on a machine with a GPU" in checkout("build", "--strict", env=NO_GPU).stderr
    assert "--require-gpu" in checkout("build", "--require-gpu", env=NO_GPU).stderr


@pytest.mark.parametrize(
    ("sources", "complaint"),
    [
        ({"broken_sh": "echo widget is broken; exit 1\n", "fixed_sh": "echo widget is broken, answer 42\n"}, "Narrow"),
        ({"broken_sh": "echo gadget is broken; exit 1\n"}, "no signature finds this symptom"),
    ],
)
def test_signatures_are_tested_by_the_build(checkout, sources, complaint):
    checkout.add(steps=SYMPTOM.replace("widget is", "is") + FIX, **sources)
    assert complaint in checkout("build").stderr


def test_output_stays_text_and_long_output_is_folded(checkout):
    hostile = "```\\n<script>alert(1)</script>\\n{{ 7 * 7 }}\\n"
    checkout.add(fixed_sh=f"printf '{hostile}'; seq 100; echo answer 42\n")
    checkout.edit("notebooks/demo.py", "The widget is broken", "A <img src=x> title")
    assert checkout("build").returncode == 0
    page = checkout.page()
    assert "<script>alert" not in page
    assert "<img src=x>" not in page
    assert "&lt;script&gt;alert(1)" in page
    assert "The whole output, 104 lines" in page
    folder = checkout.root / "site/cases/demo"
    assert "demo/fixed.sh" in zipfile.ZipFile(folder / "demo.zip").namelist()
    assert "%pip install" in json.loads((folder / "demo.ipynb").read_text())["cells"][0]["source"]


def test_from_records_needs_no_toolchain(checkout, tmp_path):
    checkout.add()
    checkout("record")
    bare = {"PATH": str(tmp_path / "nothing"), "CASEBOOK_CACHE": str(tmp_path / "cache")}
    assert "1 from records" in checkout("build", "--from-records", "--strict", env=bare).stdout
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["wheels"]
    checkout("build", "--from-records", env=bare | {"CASEBOOK_CACHE": "/dev/null/cache"})


def test_a_failed_run_is_never_remembered(checkout, tmp_path):
    switch = tmp_path / "mended"
    checkout.add(fixed_sh=f"test -e {switch} && echo answer 42\n")
    assert checkout("build").returncode == 1
    switch.touch()
    assert checkout("build").returncode == 0


def test_a_kept_page_follows_its_prose_and_its_record(recorded):
    assert recorded("build", "--from-records").returncode == 0
    recorded.edit("notebooks/demo.py", "## Symptom", "## Symptom\n#\n# It squeaks.")
    recorded("build", "--from-records")
    assert "It squeaks." in recorded.page()
    recorded.record().unlink()
    recorded("build", "--from-records")
    assert "not verified" in recorded.page()
