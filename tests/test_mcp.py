"""`casebook mcp`, through the SDK's own client."""

import asyncio
import gzip
import json
import os
import sys

from mcp import Client, StdioServerParameters
from support import CASEBOOK, ROOT, casebook

LOG = "nvcc fatal   : Unsupported gpu architecture 'compute_120'"


def converse(*calls):
    async def talk():
        server = StdioServerParameters(command=CASEBOOK[0], args=[*CASEBOOK[1:], "mcp"], cwd=ROOT, env=dict(os.environ))
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return [tool.name for tool in tools], [await client.call_tool(*call) for call in calls]

    return asyncio.run(talk())


def printed(*arguments):
    return json.loads(casebook(*arguments, "--json").stdout)


def test_the_tools_give_what_the_commands_print(tmp_path):
    (tmp_path / "build.log.gz").write_bytes(gzip.compress(LOG.encode()))
    names, results = converse(
        ("explain", {"log": LOG}),
        ("explain", {"file": str(tmp_path / "build.log.gz")}),
        ("show", {"id": "out-of-memory", "full": True}),
        ("doctor", {"python": sys.executable, "build_only": True}),
        ("search", {"query": "kernel prints nothing"}),
        ("search", {"query": "error 700"}),
        ("which_build", {"gpu": "5090", "driver": "570.86", "python": "3.12"}),
        ("which_build", {"gpu": "sm_120", "driver": "12.4"}),
    )
    from_text, from_file, page, report, by_words, by_number, fits, too_old = (
        each.structured_content for each in results
    )
    assert sorted(names) == ["doctor", "explain", "search", "show", "which_build"]
    assert from_text == from_file == printed("explain", LOG)
    assert page == printed("show", "out-of-memory")
    assert report["findings"] == printed("doctor", "--python", sys.executable, "--build-only")["findings"]
    assert "printf-no-output" in [case["id"] for case in by_words["cases"][:3]]
    assert by_number["cases"][0]["id"] == "illegal-memory-access"
    assert fits["command"].startswith("pip install torch==")
    assert (fits["reason"], "CUDA 12." in fits["name"]) == ("", True)
    assert "driver is too old" in too_old["reason"]


def test_bad_input_is_told_to_the_agent_and_starts_no_program(tmp_path):
    program = tmp_path / "remedy.sh"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    mistakes = {
        "either the text": ("explain", {"log": " "}),
        "no file /dev/stdin": ("explain", {"file": "/dev/stdin"}),
        "Did you mean out-of-memory": ("show", {"id": "out-of-memry"}),
        "no GPU in our list": ("which_build", {"gpu": "Radeon"}),
        "is no driver": ("which_build", {"driver": "latest"}),
        "is no Python": ("doctor", {"python": str(program)}),
    }
    for words, result in zip(mistakes, converse(*mistakes.values())[1], strict=True):
        assert result.is_error
        assert words in result.content[0].text
    assert not (tmp_path / "ran").exists()
