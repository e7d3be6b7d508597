"""Prints `sources/` into `documents/` again. It needs `soffice`, `chromium` and the DejaVu fonts.

    python tests/golden/print_documents.py

Another version of either program may break lines elsewhere, so do this only after changing a source.
"""

import subprocess
import tempfile
from pathlib import Path

SOURCES, DOCUMENTS = Path(__file__).resolve().with_name("sources"), Path(__file__).resolve().with_name("documents")


def libreoffice(name, suffix, profile):
    options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", suffix]
    subprocess.run(["soffice", *options, "--outdir", DOCUMENTS, SOURCES / name], check=True)


def chromium(name, profile, *more):
    target = (DOCUMENTS / name).with_suffix(".pdf")
    # The pages are our own and load nothing. The sandbox does not start in a container, and no name is resolved.
    options = ["--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}"]
    printing = ["--no-pdf-header-footer", f"--print-to-pdf={target}", *more]
    subprocess.run(["chromium", *options, *printing, (SOURCES / name).as_uri()], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        libreoffice("report.fodt", "pdf", Path(scratch, "libreoffice"))
        libreoffice("report.fodt", "docx", Path(scratch, "libreoffice"))
        chromium("paper.html", Path(scratch, "chromium"), "--disable-pdf-tagging")
        chromium("statement.html", Path(scratch, "chromium"))
