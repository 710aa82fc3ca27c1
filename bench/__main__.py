import argparse
import os
import tempfile
from pathlib import Path

from bench import beside_a_gpu, building, examining, explaining, phone

PARTS = {
    "explain": explaining.measure,
    "doctor": examining.measure,
    "phone": phone.measure,
    "cold": building.cold,
    "warm": building.warm,
    "scale": building.scale,
    "gpu": beside_a_gpu.measure,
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
            for row in PARTS[part](Path(folder)):
                print(row, flush=True)
                missed |= row.missed
    return int(missed)


raise SystemExit(main())
