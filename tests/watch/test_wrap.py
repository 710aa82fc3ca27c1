"""`casebook wrap` is not there, until the command fails."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pexpect
import psutil
import pytest
from support import CASEBOOK, ROOT, casebook, eventually, start

FAILURE = "nvcc fatal   : Unsupported gpu architecture 'compute_60'"
ANSWER = "casebook show unsupported-gpu-architecture"
WRAP = [*CASEBOOK, "wrap", "--"]
COUNTS_SIGNALS = """
import signal, sys, time
seen = []
signal.signal(int(sys.argv[1]), lambda *_: seen.append(1))
print("ready", flush=True)
while not seen:
    time.sleep(0.01)
time.sleep(0.5)
print("signals:", len(seen), flush=True)
sys.exit(7)
"""


def wrap(script, **options):
    return casebook("wrap", "--", "sh", "-c", script, **options)


def fails(status=3):
    return f"echo {shlex.quote(FAILURE)} >&2; exit {status}"


def at_a_terminal(*command):
    return pexpect.spawn(WRAP[0], [*WRAP[1:], *command], cwd=ROOT, dimensions=(30, 111), timeout=120)


def test_a_success_adds_nothing_whatever_it_printed():
    data = bytes(range(256)) * 4000 + FAILURE.encode()
    done = subprocess.run([*WRAP, "sh", "-c", "cat; printf no-line-end >&2"], input=data, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, data, b"no-line-end")


def test_a_failure_gets_the_answer_with_this_machines_facts(tmp_path):
    (tmp_path / "main.cpp").write_text("#include <cuda_runtime.h>\n")
    (tmp_path / "toolkit/include").mkdir(parents=True)
    (tmp_path / "toolkit/include/cublas_v2.h").touch()
    script = "echo building; echo 'a.cpp:1:10: fatal error: cublas_v2.h: No such file or directory' >&2; exit 3"
    done = wrap(script, env={"CUDA_HOME": str(tmp_path / "toolkit"), "PATH": "/usr/bin:/bin"})
    assert (done.returncode, done.stdout) == (3, "building\n")
    assert str(tmp_path / "toolkit/include") in done.stderr


def test_arguments_stay_as_they_are():
    words = ["--json", "--", "a b", "$HOME", "--help", ""]
    assert casebook("wrap", "--", "printf", "[%s]", *words).stdout == "".join(f"[{word}]" for word in words)


def test_variables_and_open_files_stay_as_they_are():
    assert subprocess.check_output([*WRAP, "/usr/bin/env"], env={"A": "b c"}) == b"A=b c\n"
    assert subprocess.check_output(f"{shlex.join(WRAP)} sh -c 'echo third >&3' 3>&1", shell=True) == b"third\n"


def test_two_streams_to_one_place_keep_their_order():
    script = "for n in $(seq 500); do echo out $n; echo err $n >&2; done"
    printed = subprocess.check_output([*WRAP, "sh", "-c", script], stderr=subprocess.STDOUT)
    assert printed == subprocess.check_output(["sh", "-c", script], stderr=subprocess.STDOUT)


def test_a_line_of_the_other_stream_does_not_split_a_message():
    script = (
        f"printf %s {shlex.quote(FAILURE[:30])}; sleep .2; echo noise >&2; sleep .2; echo {shlex.quote(FAILURE[30:])}"
    )
    assert ANSWER in wrap(f"{script}; exit 1").stderr


def test_a_number_that_a_command_prints_is_no_error_code():
    assert "No known CUDA failure" in wrap("echo 700; exit 1").stderr


def test_memory_is_flat_and_a_cause_in_the_middle_is_found():
    def peak(lines):
        noise = f"yes 'compiling one more file of this large build' | head -n {lines}"
        script = f"{noise}; echo {shlex.quote(FAILURE)}; {noise}; grep VmHWM /proc/$PPID/status >&2; exit 1"
        done = subprocess.run([*WRAP, "sh", "-c", script], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        assert f"Line {lines + 1} " in done.stderr
        return int(done.stderr.split()[1])

    casebook("explain", "700")  # Compiling the index takes memory too.
    assert peak(1_200_000) < 1.25 * peak(120_000)


@pytest.mark.parametrize(("command", "status"), [("no-such-program", 127), ("/dev/null", 126)])
def test_a_command_that_cannot_start_has_a_shells_status(command, status):
    done = casebook("wrap", "--", command)
    assert done.returncode == status
    assert f"casebook: {command}: " in done.stderr


def test_a_missing_nvcc_is_explained():
    assert "casebook show nvcc-not-found" in casebook("wrap", "--", "nvcc", "a.cu", env={"PATH": "/nowhere"}).stderr


def test_a_script_needs_no_first_line(tmp_path):
    (tmp_path / "build").write_text("exit 5\n")
    (tmp_path / "build").chmod(0o755)
    assert casebook("wrap", "--", "./build", cwd=tmp_path).returncode == 5


def test_a_crash_is_named_as_a_shell_would():
    done = wrap("kill -SEGV $$")
    assert (done.returncode, done.stderr.splitlines()[0]) == (139, "casebook: Segmentation fault")


def test_a_fault_of_ours_does_not_change_the_status():
    assert ANSWER in wrap(fails(), env={"CASEBOOK_PROBE_SECONDS": "soon"}).stderr
    with open("/dev/full", "w") as full:
        assert subprocess.run([*WRAP, "sh", "-c", fails()], stdout=full, stderr=full).returncode == 3
    assert subprocess.run(f"{shlex.join([*WRAP, 'sh', '-c', fails()])} >&- 2>&-", shell=True).returncode == 3
    broken = "import sys; sys.modules['ahocorasick_rs'] = None; from cuda_casebook.cli import main; sys.exit(main())"
    flood = "head -c 9000000 /dev/zero"
    done = subprocess.run(
        [sys.executable, "-c", broken, "wrap", "sh", "-c", f"{flood}; {fails()}"], capture_output=True
    )
    assert (done.returncode, len(done.stdout)) == (3, 9_000_000)
    assert b"could not be explained" in done.stderr


def test_a_reader_that_leaves_ends_the_command():
    done = subprocess.run(["bash", "-o", "pipefail", "-c", f"{shlex.join(WRAP)} yes | head -1"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (141, b"y\n", b"")


def test_a_process_that_outlives_the_command_is_not_waited_for_and_can_still_print(tmp_path):
    script = "(until [ -e go ]; do sleep .05; done; echo later) & echo now"
    with start([*WRAP, "sh", "-c", script], cwd=tmp_path) as wrapper:
        try:
            assert wrapper.wait(120) == 0
        finally:
            (tmp_path / "go").touch()
        assert wrapper.stdout.read() == "now\nlater\n"


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_a_signal_reaches_the_command_once(send, number):
    with start([*WRAP, sys.executable, "-c", COUNTS_SIGNALS, str(int(number))]) as wrapper:
        wrapper.stdout.readline()
        send(wrapper.pid, number)
        assert (wrapper.stdout.read(), wrapper.wait()) == ("signals: 1\n", 7)


def test_kill_9_takes_the_command_along():
    with start([*WRAP, "sh", "-c", "echo $$; exec sleep 300"]) as wrapper:
        command = psutil.Process(int(wrapper.stdout.readline()))
        wrapper.kill()
    eventually(lambda: not command.is_running() or command.status() == psutil.STATUS_ZOMBIE)


def test_a_terminal_stays_one():
    script = "test -t 0 -a -t 1 -a -t 2 && stty size <&1; printf '\\033[31m50%%\\r'"
    script += "; read word; stty size <&1; echo got $word"
    terminal = at_a_terminal("sh", "-c", f"{script}; {fails()}")
    terminal.expect_exact(b"30 111\r\n\x1b[31m50%\r")  # With no line end, and yet not held back.
    terminal.setwinsize(40, 90)
    eventually(lambda: not _has_a_signal_waiting(terminal.pid))
    terminal.sendline("yes")
    terminal.expect_exact(b"40 90\r\ngot yes\r\n")
    terminal.expect_exact(ANSWER)
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 3


def _has_a_signal_waiting(process):
    with open(f"/proc/{process}/status") as status:
        return any(line.startswith("ShdPnd") and int(line.split()[1], 16) for line in status)


def test_ctrl_c_reaches_the_command_once_and_asks_for_no_answer():
    terminal = at_a_terminal(sys.executable, "-c", COUNTS_SIGNALS, "2")
    terminal.expect("ready")
    terminal.kill(signal.SIGSTOP)  # Two signals at the same moment would count as one.
    terminal.sendintr()
    time.sleep(0.2)
    terminal.kill(signal.SIGCONT)
    assert terminal.read().endswith(b"signals: 1\r\n")
    assert terminal.wait() == 7


def test_a_command_that_dies_of_ctrl_c_stops_the_script_around_it():
    with start([*WRAP, "sh", "-c", "echo ready; exec sleep 300"]) as wrapper:
        wrapper.stdout.readline()
        wrapper.send_signal(signal.SIGINT)
        assert wrapper.wait() == -signal.SIGINT
