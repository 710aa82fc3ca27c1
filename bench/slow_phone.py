"""A slow network and a quarter of the processor, made outside the browser, so that they reach its workers too."""

import gzip
import mimetypes
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

LATENCY, BYTES_A_SECOND, PACKET = 0.150, 1_600_000 / 8, 2000
SLOWDOWN, SLICE = 4, 0.004


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def slow_host(site: Path) -> Iterator[str]:
    """The address of a host that compresses and lets browsers cache, behind one slow link."""
    link = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            time.sleep(LATENCY)
            path = site / (urlsplit(self.path).path.lstrip("/") or "index.html")
            if not path.is_file():
                self.send_error(404)
                return
            body = _compressed(path)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            with suppress(ConnectionError):
                for start in range(0, len(body), PACKET):
                    self._send(body[start : start + PACKET])

        def _send(self, packet: bytes) -> None:
            with link:
                time.sleep(len(packet) / BYTES_A_SECOND)
            self.wfile.write(packet)

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def slowed(processes: list[int]) -> Iterator[None]:
    """Let these processes, with all their threads, run only for a part of the time."""
    done = threading.Event()

    def tell(number: signal.Signals) -> None:
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process, number)

    def brake() -> None:
        while not done.wait(SLICE):
            tell(signal.SIGSTOP)
            time.sleep(SLICE * (SLOWDOWN - 1))
            tell(signal.SIGCONT)

    thread = threading.Thread(target=brake)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
