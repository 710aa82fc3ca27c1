"""Choosing a toolchain, and keeping other toolkits out of it."""

import json

import pytest
from support import FIX, SYMPTOM, casebook

from cuda_casebook.machine import toolchain
from cuda_casebook.machine.gpu import Gpu


@pytest.mark.parametrize(
    ("driver", "capability", "name"),
    [("13.2", "9.0", "cuda-13.0"), ("12.6", "8.6", "cuda-12.6"), ("13.0", "6.1", "cuda-12.9"), ("", "", "cuda-13.0")],
)
def test_the_pinned_toolchain_suits_the_driver_and_the_gpu(driver, capability, name):
    assert toolchain.pinned_for(Gpu("GPU", capability, "1", driver) if driver else None) == name


def test_a_run_sees_no_other_toolkit(checkout):
    other = toolchain.of_release("cuda-13.0", offline=False).home
    source = '#include <cstdio>\nint main() { printf("%d %d\\n", CUDART_VERSION, __CUDACC_VER_MAJOR__); }\n'
    step = 'case.run("nvcc -cudart shared v.cu && ./a.out && ldd a.out", expect=["^12090 12$", "=> .CUDA_HOME/lib64/libcudart.so.12"])\n'  # noqa: E501
    checkout.add(steps=step + SYMPTOM + FIX, v_cu=source)
    env = {"CPATH": f"{other}/include", "LIBRARY_PATH": f"{other}/lib64", "LD_LIBRARY_PATH": f"{other}/lib64"}
    done = checkout("run", "demo", "--toolchain", "cuda-12.9", env=env | {"CUDA_HOME": other})
    assert done.stdout == "1 reproduced\n"


def test_offline_never_downloads(checkout, tmp_path):
    checkout.add()
    env = {"CASEBOOK_CACHE": str(tmp_path / "cache")}
    done = checkout("run", "demo", "--offline", "--toolchain", "cuda-12.0", env=env)
    assert done.returncode == 2
    assert "casebook toolchains install cuda-12.0" in done.stderr
    assert not any(row["installed"] for row in json.loads(casebook("toolchains", "--json", env=env).stdout))


def test_installing_and_removing(tmp_path):
    env = {"CASEBOOK_CACHE": str(tmp_path)}
    done = casebook("toolchains", "install", "glib-2.70", "--json", env=env)
    assert "Fetching glib-2.70 from conda-forge: 4 packages, 5 MB" in done.stderr
    assert json.loads(done.stdout)[0]["bytes"] > 10**7
    assert not json.loads(casebook("toolchains", "remove", "glib-2.70", "--json", env=env).stdout)[0]["installed"]
    assert not any(path.is_dir() for path in tmp_path.glob("pins/*"))


@pytest.mark.parametrize("choice", ["cuda-99.0", "/no/such/nvcc", "/bin/true"])
def test_a_bad_toolchain_is_bad_usage(choice):
    assert casebook("run", "printf-argument-limit", "--toolchain", choice).returncode == 2
