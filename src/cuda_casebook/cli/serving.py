"""`mcp`."""

from argparse import Namespace
from importlib.util import find_spec

from cuda_casebook.errors import CasebookError


def mcp_command(options: Namespace) -> int:
    if not find_spec("mcp") or not find_spec("mcp_types"):  # The second tells version 2 of the SDK from version 1.
        raise CasebookError("the server needs the mcp extra. Install the package again with it: pip install '.[mcp]'")
    from cuda_casebook.mcp_server import server

    server.run("stdio")
    return 0
