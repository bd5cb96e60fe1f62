"""`./run` installs from wherever pip would. Every index here is a folder or a server of our own."""

import os
import shutil
import ssl
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WHEEL = "tiny-{}-py3-none-any.whl"
INSTALL = """
import runpy, sys
uv = runpy.run_path("run")["uv"]
sys.exit(not uv("pip", "install", "--python", sys.executable, "--target", "site", "tiny==1.0"))
"""

pytestmark = pytest.mark.skipif(
    not (ROOT / ".venv.tools/uv/bin/uv").exists(), reason="./run has not installed uv here"
)


def make_index(folder, version):
    (folder / "tiny").mkdir(parents=True)
    name = WHEEL.format(version)
    about = f"tiny-{version}.dist-info"
    with zipfile.ZipFile(folder / "tiny" / name, "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: tiny\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", "")
    (folder / "tiny/index.html").write_text(f'<a href="{name}">{name}</a>')


@pytest.fixture
def installs(tmp_path):
    """Whether tiny 1.0 is found. The index `right` has it, and `wrong` has another version."""
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / ".venv.tools").symlink_to(ROOT / ".venv.tools")
    make_index(tmp_path / "right", "1.0")
    make_index(tmp_path / "wrong", "0.9")
    names = {name: (tmp_path / name).as_uri() for name in ("right", "wrong", "absent")}

    def run(config="", **variables):
        (tmp_path / "pip.conf").write_text(config.format(**names))
        environment = {"HOME": str(tmp_path), "PATH": os.defpath, "UV_NO_CONFIG": "1"}
        environment["PIP_CONFIG_FILE"] = str(tmp_path / "pip.conf")
        environment |= {name: value.format(**names) for name, value in variables.items()}
        subprocess.run([sys.executable, "-I", "-c", INSTALL], cwd=tmp_path, env=environment)
        return (tmp_path / "site/tiny.py").exists()

    return run


WRONG = "[global]\nindex-url = {wrong}\n"


@pytest.mark.parametrize(
    ("config", "variables", "is_found"),
    [
        (WRONG, {}, False),
        ("[global]\nindex-url = {right}", {}, True),
        (WRONG + "[install]\nindex-url = {right}", {}, True),
        (WRONG + "[install]\nindex_url = {wrong}", {"PIP_INDEX_URL": "{right}"}, True),
        (WRONG, {"UV_DEFAULT_INDEX": "{right}"}, True),
        (WRONG + "extra-index-url =\n  {absent}\n  {wrong}\n  {right}", {}, True),
        ("[global]\nindex-url = {right}", {"PIP_EXTRA_INDEX_URL": "{wrong}"}, True),
        (WRONG + "[install]\nfind-links = ~/absent ~/right/tiny", {}, True),
        (WRONG, {"PIP_FIND_LINKS": "{right}/tiny", "PIP_NO_INDEX": "1"}, True),
        ("[global]\nindex-url = {right}\nno-index = yes", {}, False),
    ],
)
def test_uv_looks_where_pip_would(installs, config, variables, is_found):
    assert installs(config, **variables) == is_found


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the server's certificate")
def test_uv_trusts_the_certificate_that_pip_does(installs, tmp_path):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=tiny"
    request += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "right")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        index = f"[global]\nindex-url = https://127.0.0.1:{server.server_port}/\n"
        try:
            assert not installs(index, UV_HTTP_RETRIES="0")
            assert installs(index + "cert = ~/cert.pem")
        finally:
            server.shutdown()


def test_a_users_module_does_not_hide_pythons(installs, tmp_path):
    for name in ("random", "platform", "shutil"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the user\\'s')")
    usage = subprocess.run([sys.executable, "run"], cwd=tmp_path, capture_output=True, text=True)
    assert usage.stderr.startswith("usage")
    assert installs("[global]\nindex-url = {right}")
