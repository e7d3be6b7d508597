import contextlib
import subprocess
import sys
import threading

import psutil
import pytest

import inspector
from inspector.model import DocumentReadError
from tests.formats.html.pages import PROSE, SECRET, saved
from tests.intake.server import page, serving

SHELL = "<div id=root></div><script src=app.js></script>"


@pytest.fixture
def server():
    with serving() as running:
        yield running


def test_rendering_gives_what_scripts_fetch_and_heeds_linked_styles(server):
    server.add("/text", page(PROSE[0], "text/plain"))
    server.add("/site.css", page(".aside { display: none }", "text/css"))
    script = f"""fetch("/text").then(answer => answer.text()).then(text => {{
        root.innerHTML = `<h1>Spring</h1><p>${{text}}<p class=aside>{SECRET}</p><div id=host>{PROSE[2]}</div>`;
        host.attachShadow({{mode: "open"}}).innerHTML = "<p>{PROSE[1]}<p><slot></slot>";
    }})"""
    server.add("/app.js", page(script, "text/javascript"))
    document = inspector.extract(server.add("/", page(f"<link rel=stylesheet href=site.css>{SHELL}")), render=True)
    assert document.text.split("\n\n") == ["Spring", *PROSE[:3]]
    assert [warning.code for warning in document.warnings] == ["hidden-text"]
    assert [path for path, _ in server.requests].count("/") == 1


@pytest.mark.parametrize("render", [False, True])
def test_a_local_page_runs_its_own_scripts_and_reaches_neither_the_network_nor_other_files(server, tmp_path, render):
    outside = f"http://{server.host}/"
    (tmp_path / "private.txt").write_text(SECRET)
    (tmp_path / "app.js").write_text(
        f"""root.textContent = "{PROSE[0]}";
        fetch("private.txt").then(answer => answer.text()).then(text => root.append(text));
        fetch("{outside}"); new WebSocket("ws://{server.host}/"); navigator.sendBeacon("{outside}");
        setTimeout(() => location.href = "{outside}", 100);"""
    )
    tags = "<link rel=preconnect href={0}><link rel=stylesheet href={0}><script src={0}></script><img src={0}>"
    document = inspector.check(saved(tmp_path, tags.format(outside) + SHELL), render=render)
    assert (document.text, server.connections) == (PROSE[0] if render else "", 0)


def test_a_local_page_that_moves_on_while_it_loads_is_read_whole(tmp_path):
    markup = f"<p>{PROSE[0]}</p><script>location.href = 'other.html'</script><p>{PROSE[1]}</p>"
    assert inspector.check(saved(tmp_path, markup), render=True).text.split("\n\n") == [*PROSE[:2]]


def test_without_a_browser_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECTOR_BROWSER", str(tmp_path / "absent"))
    with pytest.raises(DocumentReadError, match="Chrome or Chromium"):
        inspector.extract(saved(tmp_path, SHELL), render=True)


@pytest.mark.parametrize("victim", ["worker", "command"])
def test_no_browser_outlives_a_kill_while_a_script_hangs(server, victim):
    running = threading.Event()
    server.add("/running", lambda handler: (page("")(handler), running.set()))
    script = "const r = new XMLHttpRequest(); r.open('GET', '/running', false); r.send(); while (true);"
    line = [
        sys.executable,
        "-m",
        "inspector",
        "extract",
        "--render",
        server.add("/", page(f"<script>{script}</script>")),
    ]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL) as command:
        assert running.wait(120)
        family = psutil.Process(command.pid).children(recursive=True)
        assert any("chrom" in process.name().lower() for process in family)
        (psutil.Process(command.pid).children()[0] if victim == "worker" else command).kill()
    survivors = []
    for process in psutil.wait_procs(family, timeout=20)[1]:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                survivors.append(process.name())
                process.kill()
    assert survivors == []
