"""The `casebook` command. Each subcommand is imported only when it is called, so that `explain` starts fast."""

import argparse
import errno
import importlib
import io
import os
import sys
import warnings
from typing import Any

from cuda_casebook import __version__
from cuda_casebook.errors import CasebookError, CasebookWarning
from cuda_casebook.files import IN_ONE_FILE

TOOLCHAIN = "cuda-X.Y, the path of an nvcc, or all (default: the case's, or else this machine's)"
RESUMING = {"running", "building", "toolchains", "shell"}  # These keep their downloads and finished cases.
OF_THE_ONE_FILE = {"explaining", "reading", "doctor", "wrapping"}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="casebook", description="CUDA failures, reproduced and fixed.")
    top.add_argument("--version", action="version", version=f"casebook {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str, **flags: str) -> argparse.ArgumentParser:
        is_listed = module in OF_THE_ONE_FILE or not IN_ONE_FILE
        listing: dict[str, Any] = {"help": summary} if is_listed else {}
        sub = commands.add_parser(name, description=summary, **listing)
        sub.set_defaults(module=module, function=f"{name}_command")
        for flag, meaning in flags.items():
            sub.add_argument(f"--{flag.replace('_', '-')}", action="store_true", help=meaning)
        return sub

    as_json, offline = "print JSON", "never download"
    here, every = "add what this machine knows, such as where nvcc is", "print every remedy, and not the first three"
    sub = command("explain", "explaining", "find the cause in a log", json=as_json, here=here, all=every)
    logs = "logs, also as .gz or .zip, or the message itself; - or nothing reads standard input"
    sub.add_argument("files", nargs="*", metavar="FILE", help=logs)
    sub.add_argument("--python", default="", metavar="PATH", help="as --here, with this Python's packages")
    sub = command("wrap", "wrapping", "run your command, and explain it if it fails")
    sub.add_argument("--python", default="", metavar="PATH", help="the Python whose packages your command uses")
    _add_their_command(sub, "[--python PATH]")
    sub = command("try", "trying", "run your command with several toolchains, in copies of this folder", json=as_json)
    sub.add_argument("--offline", action="store_true", help=offline)
    which = "cuda-X.Y, the path of an nvcc, or all; repeat it (default: this machine's, CUDA 12.9 and 13.0)"
    sub.add_argument("--toolchain", action="append", default=[], metavar="T", help=which)
    sub.epilog = "The folder may hold up to 500 MB in 50,000 files. Links and virtual environments are not counted."
    _add_their_command(sub, "[--toolchain T]... [--json] [--offline]")
    sub = command("show", "reading", "print a case's causes and fixes", full="print its whole page", json=as_json)
    sub.add_argument("id", metavar="ID")
    command("list", "reading", "list the cases", json=as_json)
    flags = {
        "json": as_json,
        "build_only": "for a machine with no GPU: only compiling, linking and importing must work",
        "report": "print Markdown for a bug report, without your name, home folder or host name",
    }
    sub = command("doctor", "doctor", "check this machine and a Python's packages, changing nothing", **flags)
    sub.add_argument("--python", default="", metavar="PATH", help="the Python to examine (default: the one on PATH)")
    command("mcp", "serving", "serve a coding agent over standard input and output")

    flags = {"json": as_json, "offline": offline, "verbose": "show each step", "keep_going": "go on after a wrong step"}
    sub = command("run", "running", "run cases on this machine", **flags)
    sub.add_argument("ids", nargs="+", metavar="ID")
    sub.add_argument("--toolchain", default="", metavar="T", help=TOOLCHAIN)
    everything = "also the cases that need a large Python environment"
    missing = "only where the record is missing, stale, or lacks steps that can run here"
    sub = command("record", "running", "run cases and write records/", **flags, missing=missing, everything=everything)
    sub.add_argument("ids", nargs="*", metavar="ID", help="default: all but the shipped ones")
    sub.add_argument("--toolchain", default="", metavar="T", help=TOOLCHAIN)
    sub.add_argument("--shard", default="1/1", metavar="I/N", help="do the I-th of N equal parts")
    sub = command("env", "shell", "print the lines that set a shell up for a case's commands", offline=offline)
    sub.add_argument("id", metavar="ID")
    sub.add_argument("--toolchain", default="", metavar="T", help=TOOLCHAIN.replace(", or all", ""))
    sub = command("open", "opening", "copy a case and open it in JupyterLab", no_launch="only copy it")
    sub.add_argument("id", metavar="ID")
    sub.add_argument("--folder", metavar="DIR", help="where the copy goes (default: ./ID)")
    sub.epilog = "Arguments after -- go to JupyterLab: casebook open ID -- --allow-root --no-browser"

    command(
        "build",
        "building",
        "run the notebooks, write the pages and build site/",
        from_records="run nothing and show the records",
        require_gpu="refuse to show a recorded GPU step",
        strict="refuse a page without a valid record",
        offline=offline,
        everything=everything,
    )
    sub = command("check", "building", "test headers, links and signatures against the records, running nothing")
    sub.add_argument("ids", nargs="*", metavar="ID", help="default: all")
    sub = command("init", "authoring", "make a collection for cases of your own")
    sub.add_argument("folder", metavar="DIR", help="a new folder, or one that exists; nothing in it is overwritten")
    command("new", "authoring", "start a new case").add_argument("id", metavar="ID")
    sub = command("toolchains", "toolchains", "list, install or remove toolchains and environments", json=as_json)
    sub.add_argument("action", nargs="?", choices=["list", "install", "remove"], default="list")
    sub.add_argument("names", nargs="*", metavar="NAME", help="as listed, or all for every toolchain")
    sub = command("measure", "toolchains", "renew the data of a reference page, or the environments' locks")
    sub.add_argument("what", choices=["compatibility", "builds", "errors", "statuses", "driver-messages", "locks"])
    return top


def _add_their_command(sub: argparse.ArgumentParser, flags: str) -> None:
    sub.usage = f"%(prog)s {flags} -- COMMAND..."
    sub.add_argument("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="a program and its arguments")


def _parse(arguments: list[str]) -> argparse.Namespace:
    top = parser()
    for_jupyter: list[str] = []
    if arguments[:1] == ["open"] and "--" in arguments:
        cut = arguments.index("--")
        arguments, for_jupyter = arguments[:cut], arguments[cut + 1 :]
    options = top.parse_args(arguments, argparse.Namespace(for_jupyter=for_jupyter))
    if "command" in options:
        if options.command[:1] == ["--"]:
            del options.command[0]
        if not options.command:
            top.error(f"name your command, such as: casebook {arguments[0]} -- make")
    if IN_ONE_FILE and options.module not in OF_THE_ONE_FILE:
        top.error(f"this file holds explain, wrap, show, list and doctor. For `{arguments[0]}`, install the package.")
    return options


def main(arguments: list[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows console cannot show every log.
    try:
        module = importlib.import_module(f"cuda_casebook.cli.{options.module}")
        with warnings.catch_warnings():
            warnings.simplefilter("always", CasebookWarning)
            warnings.showwarning = _show_warning
            status = int(getattr(module, options.function)(options))
        if sys.stdout:  # It may be closed.
            sys.stdout.flush()
    except CasebookError as error:
        return _fail(str(error), error.status)
    except KeyboardInterrupt:
        kept = " What had finished is kept; run the command again to go on." if options.module in RESUMING else ""
        return _fail(f"interrupted.{kept}", 130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return _fail(f"{error}." + (" Free some disk space and run the command again." if full else ""), 2)
    return status


def _show_warning(message: Warning | str, *where: object, **more: object) -> None:
    print(f"casebook: {message}", file=sys.stderr)


def _fail(message: str, status: int) -> int:
    print(f"casebook: {message}", file=sys.stderr)
    return status
