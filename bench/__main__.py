import argparse
import os
import tempfile
from pathlib import Path
from pkgutil import resolve_name

# Imported when they run, since a machine with a GPU may lack the browser's packages.
PARTS = {
    "explain": "bench.explaining:measure",
    "doctor": "bench.examining:measure",
    "phone": "bench.phone:measure",
    "cold": "bench.building:cold",
    "warm": "bench.building:warm",
    "scale": "bench.building:scale",
    "gpu": "bench.beside_a_gpu:measure",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./nox -s bench --", description="Measure the speed targets.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    print(f"{len(os.sched_getaffinity(0))} cores\n\n| What | Measured | Against | Ratio | Target |\n|{' --- |' * 5}")
    missed = False
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            for row in resolve_name(PARTS[part])(Path(folder)):
                print(row, flush=True)
                missed |= row.missed
    return int(missed)


raise SystemExit(main())
