"""The facts that any answer may use: the clues to them in a log, and those that follow from our measurements."""

from functools import cache

from cuda_casebook.catalog import compatibility
from cuda_casebook.files import DATA, read_toml

Rows = list[tuple[str, dict[str, str]]]
# What `explain --here` may add, beyond the facts that a log can show too.
OF_A_MACHINE = (
    *("here", "nvcc", "nvcc_on_path", "cuda_home", "cuda_include", "cuda_lib", "cuda_stubs", "driver", "driver_cuda"),
    *("gcc", "fitting_gxx", "other_cuda_home", "header_dir", "library_dir", "gpu", "fitting_toolkit"),
    *("pip_install", "pip_uninstall", "pinned", "wheels_remove", "wheels_keep", "cupy_remove", "cupy_keep"),
    *("onnxruntime_remove", "onnxruntime_keep", "shadow", "shadow_by", "right_file", "right_dirs", "preload_rest"),
    *("extension", "extension_fit", "extension_torch", "hidden_by", "scheduler", "library_path_rest"),
    *("outdated", "reinstall", "nvcc_dir", "to_mend", "replaced", "torch_misfit"),
    *("python_program", "pip_list", "pip_check", "cupy_installer"),
)
# What the table of builds adds.
OF_A_BUILD = tuple(
    f"{package}_{name}"
    for package in ("torch", "torch_old", "cupy", "jax", "onnxruntime", "framework")
    for name in ("fit", "fit_name", "fit_needs", "no_fit")
)


@cache
def clues() -> list[tuple[str, str, str]]:
    """Each as a fact, a regular expression, and the value that it shows, or nothing if its groups are the value."""
    table = read_toml(DATA / "facts.toml")
    found = []
    for fact, patterns in table.pop("read").items():
        found += [(fact, pattern, "") for pattern in patterns]
    for fact, values in table.items():
        found += [(fact, "|".join(patterns), value) for value, patterns in values.items()]
    return found


def values_of(fact: str) -> list[str]:
    """The values that a fact can have, if they are few."""
    return [value for name, _, value in clues() if name == fact and value]


@cache
def tables() -> dict[str, Rows]:
    surveys = compatibility.surveys()["toolkits"]
    targets = sorted({number for survey in surveys.values() for number in survey["architectures"]})
    return {
        "target": [(str(number), _of_target("target", number)) for number in targets],
        "gpu_target": [(str(number), _of_target("gpu_target", number)) for number in targets],
        "toolkit": [(name, _of_toolkit(name)) for name in _releases()],
    }


@cache
def names() -> set[str]:
    found = {"python", *OF_A_MACHINE, *OF_A_BUILD, *tables(), *(fact for fact, _, _ in clues())}
    for rows in tables().values():
        for _, row in rows:
            found.update(row)
    return found


def capability(target: int) -> str:
    return f"{target // 10}.{target % 10}"


def _releases() -> list[str]:
    return [f"{major}.{minor}" for major in (10, 11, 12, 13) for minor in range(10)]


def _of_target(fact: str, number: int) -> dict[str, str]:
    toolkits = compatibility.accepting(number)
    return {
        f"{fact}_toolkits": compatibility.span(toolkits),
        f"{fact}_first_toolkit": toolkits[0],
        f"{fact}_last_toolkit": toolkits[-1],
        f"{fact}_capability": capability(number),
    }


def _of_toolkit(name: str) -> dict[str, str]:
    facts = {"toolkit_major": name.partition(".")[0], "toolkit_dashed": name.replace(".", "-")}
    if known := compatibility.known(name):
        targets = known.architectures
        facts["newest_gcc"] = str(known.newest_gcc)
        facts["oldest_target"] = str(targets[0])
        facts["newest_target"] = str(targets[-1])
        facts["newest_capability"] = capability(targets[-1])
    return facts
