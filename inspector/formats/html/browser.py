"""Running a page's scripts in an installed Chrome or Chromium.

Playwright starts the browser outside the worker's process group, but speaks to it through a pipe, and the browser
ends when that pipe closes. So it does not outlive a killed worker.
"""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

from inspector.intake import Source
from inspector.model import DocumentReadError, Limits
from inspector.programs import find_executable, windows_folders

if TYPE_CHECKING:
    from playwright.sync_api import HttpCredentials, Page, Route

_MACOS_PROGRAMS = "Google Chrome", "Chromium"
_PROGRAMS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", *_MACOS_PROGRAMS
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# No host resolves, not even one given by number, and WebRTC may use nothing but a proxy, of which there is none.
_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
LOCAL_ADDRESS = "http://document.invalid/"  # A local page runs at this address, so that it cannot read other files.
# What a local page may load. The media types are stated, since the registry of Windows often has wrong ones.
_LOCAL_TYPES = {"script": "text/javascript", "stylesheet": "text/css"}
_SETTLE_SECONDS = 5  # Pages that poll or stream never fall idle.
_LONGEST_TIMEOUT_MS = 2**30  # Playwright's timers overflow at 2**31.
# A page that tries to move on while it loads would stop being parsed, and never finish loading.
_STAY = (
    'window.navigation?.addEventListener("navigate", move => move.destination.sameDocument || move.preventDefault())'
)
# This also writes out the content of shadow trees, and marks the elements that linked style sheets hide.
_SERIALISE = """() => {
  const all = root => [...root.querySelectorAll("*")].flatMap(e => e.shadowRoot ? [e, ...all(e.shadowRoot)] : e);
  const elements = all(document.body ?? document);
  const styles = elements.map(one => (({display, visibility}) => ({display, visibility}))(getComputedStyle(one)));
  const slots = elements.filter(one => one.assignedNodes).map(slot => [slot, slot.assignedNodes()]);
  elements.forEach((one, at) => {
    if (styles[at].display === "none" || one.style?.display) one.style?.setProperty("display", styles[at].display);
    if (styles[at].visibility !== "visible") one.style?.setProperty("visibility", "hidden");
  });
  const given = new Map(slots);
  const copy = node => {
    if (node.nodeType === Node.TEXT_NODE) return inert.createTextNode(node.data);
    if (node.nodeType !== Node.ELEMENT_NODE) return inert.createTextNode("");
    const twin = inert.importNode(node);
    const children = given.get(node)?.length ? given.get(node) : (node.shadowRoot ?? node).childNodes;
    if (!(node.localName === "style" && node.getRootNode() !== document))
      for (const child of children) twin.appendChild(copy(child));
    return twin;
  };
  const inert = document.implementation.createHTMLDocument();
  return "<!doctype html>" + copy(document.documentElement).outerHTML;
}"""


def find_browser() -> str:
    named = os.environ.get("INSPECTOR_BROWSER")
    if named and Path(named).name != named:
        named = os.fspath(Path(named).absolute())
    folders = [Path(f"/Applications/{name}.app/Contents/MacOS") for name in _MACOS_PROGRAMS]
    if path := find_executable([named] if named else _PROGRAMS, folders + windows_folders("Google/Chrome/Application")):
        return path
    raise DocumentReadError(
        "Rendering needs Chrome or Chromium, and none was found.",
        "Install one, or give its path in INSPECTOR_BROWSER.",
    )


@contextlib.contextmanager
def open_tab(folder: Path, offline: bool, credentials: HttpCredentials | None = None) -> Iterator[Page]:
    """A tab in a new browser. Its files go into the folder, which the caller removes even if the worker is killed."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        remedy = "Install this program with its extra 'render'."
        raise DocumentReadError("Rendering needs Playwright, which is not installed.", remedy) from error
    program, own = find_browser(), Path(tempfile.mkdtemp(dir=folder))
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            own / "profile",
            artifacts_dir=own / "artifacts",
            executable_path=program,
            args=_QUIET + _OFFLINE if offline else _QUIET,
            chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,  # With it, root cannot start Chromium.
            service_workers="block",
            accept_downloads=False,
            http_credentials=credentials,
        ) as context,
    ):
        yield context.pages[0]


def render(source: Source, markup: str, limits: Limits) -> str:
    """The page's markup once its scripts have run."""
    local = source.address is None
    parts = urlsplit(source.address or LOCAL_ADDRESS + quote(source.name, errors="replace"))
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    credentials: HttpCredentials | None = None
    if parts.username:
        credentials = {"username": unquote(parts.username), "password": unquote(parts.password or ""), "origin": origin}
    served = False

    def answer(route: Route) -> None:
        nonlocal served
        request = route.request
        if request.is_navigation_request() and not served:
            served = True
            route.fulfill(body=markup, content_type="text/html; charset=utf-8")
        elif local and request.resource_type in _LOCAL_TYPES and (file := _local_resource(source, request.url)):
            route.fulfill(path=file, content_type=_LOCAL_TYPES[request.resource_type])
        elif local or request.resource_type in ("image", "media", "font"):
            route.abort("aborted")  # Unlike other failures, this leaves the page in place when it tries to move on.
        else:
            route.continue_()

    with browser_errors(limits), open_tab(source.path.parent, local, credentials) as page:
        from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

        page.set_default_timeout(min(limits.max_download_seconds * 1000, _LONGEST_TIMEOUT_MS))
        page.context.route("**/*", answer)
        if local:
            page.add_init_script(_STAY)
        page.goto(parts._replace(netloc=origin.partition("://")[2]).geturl(), wait_until="commit")
        page.wait_for_load_state("domcontentloaded")
        with contextlib.suppress(PlaywrightTimeoutError):
            page.wait_for_load_state("networkidle", timeout=_SETTLE_SECONDS * 1000)
        return str(page.wait_for_function(_SERIALISE).json_value())


def _local_resource(source: Source, address: str) -> Path | None:
    """The script or style sheet that a local page asks for, if it lies in the page's folder or below."""
    path = unquote(urlsplit(address).path).lstrip("/")
    # On Windows, backslashes could name another machine's share, which resolving the path would connect to.
    if not source.folder or not address.startswith(LOCAL_ADDRESS) or "\\" in path:
        return None
    folder = source.folder.resolve()
    file = (folder / path).resolve()
    return file if file.is_relative_to(folder) and file.is_file() else None


@contextlib.contextmanager
def browser_errors(limits: Limits) -> Iterator[None]:
    """Playwright's own messages repeat the address, which may hold credentials."""
    try:
        yield
    except Exception as error:
        if not type(error).__module__.startswith("playwright"):
            raise
        if type(error).__name__ == "TimeoutError":
            raise limits.exceeded("max_download_seconds") from None
        started = "launch" not in str(error).partition(":")[0]
        message = "The browser could not show the page." if started else "The browser did not start."
        raise DocumentReadError(message, "Check that Chrome or Chromium opens the page.") from None
