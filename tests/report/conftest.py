"""Runs a script against a report in a real browser. It needs no driver: the script posts its result back."""

import json
import os
import shutil
import signal
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import pytest

PROBE = """<!doctype html><meta charset="utf-8"><iframe style="height: 800px; border: 0"></iframe>
<script type="module">
const frame = document.querySelector("iframe");
const all = selector => [...frame.contentDocument.querySelectorAll(selector)];
const one = selector => all(selector)[0];
const load = address => new Promise(done => { frame.onload = done; frame.src = address; });
async function open(address, width = 1280) {
  frame.style.width = `${width}px`;
  await load("about:blank");
  await load(address);
}
const run = async () => { await open("report.html"); SCRIPT };
const result = await run().then(value => ({ value }), error => ({ error: String(error) }));
fetch("/", { method: "POST", body: JSON.stringify(result) });
</script>"""
CHROMIUM = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)


def command(browser, profile, port):
    if browser == "chromium":
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        return [
            *CHROMIUM.split(),
            "--disable-sync",
            f"--user-data-dir={profile}",
            "--remote-debugging-port=0",
            *as_root,
        ]
    # Firefox has no one switch for its background traffic, so that goes to our own server, which refuses it.
    settings = {"type": 1, "http": "127.0.0.1", "http_port": port, "ssl": "127.0.0.1", "ssl_port": port}
    lines = (f'user_pref("network.proxy.{key}", {json.dumps(value)});' for key, value in settings.items())
    (profile / "user.js").write_text("\n".join(lines))
    return ["--no-remote", "--profile", str(profile)]


@pytest.fixture(params=["chromium", "firefox"])
def in_a_browser(request, tmp_path_factory):
    program = shutil.which(request.param) or shutil.which(f"{request.param}-esr")
    if program is None:
        pytest.skip(f"needs {request.param}")

    def run(folder, script):
        results = Queue()

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if self.path != "/probe":
                    return super().do_GET()
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(PROBE.replace("SCRIPT", script).encode())

            def do_POST(self):
                if self.path == "/":
                    results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

            def log_message(self, *arguments):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            flags = command(request.param, tmp_path_factory.mktemp("profile"), server.server_port)
            words = [program, "--headless", *flags, f"http://127.0.0.1:{server.server_port}/probe"]
            browser = subprocess.Popen(words, start_new_session=True)
            try:
                result = results.get(timeout=180)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                browser.wait()
                server.shutdown()
        assert "error" not in result, result
        return result["value"]

    return run
