"""Notebooks and records that were stored with a release open whole. tests/format-* are frozen copies."""

import json

import pytest
from support import ROOT, evidence_of

from cuda_casebook.evidence.run import READABLE
from cuda_casebook.pages.downloads import Hosting
from cuda_casebook.pages.render import case_page

STORED = sorted(ROOT.glob("tests/format-*/records/*/*.json"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: "-".join([path.parents[2].name, path.parent.name, path.stem]))
def test_a_stored_record_opens_whole(path):
    evidence = evidence_of(path.parent.name, path.parents[2])
    stored = json.loads(path.read_text())
    if stored["format"] == 1 and stored["outcome"] == "not-reproduced":
        stored["outcome"] = "incomplete"  # Its later symptoms were never tried.
    assert evidence.records.valid[path.stem.removeprefix("cuda-")].to_json() == stored
    assert evidence.verified
    assert "From a recorded run" in case_page(evidence, Hosting())


def test_every_format_has_a_stored_record():
    assert {json.loads(path.read_text())["format"] for path in STORED} == set(READABLE)
