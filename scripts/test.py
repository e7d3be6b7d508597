"""Installs what is missing, then runs the tests. Any arguments go to pytest."""

import shutil
import sys

import environment

if __name__ == "__main__":
    environment.require_wheels()
    office = ["libreoffice-writer", "libreoffice-calc", "libreoffice-impress"]
    fonts = [*environment.FONTS, "fonts-urw-base35"]
    needed = environment.missing([*environment.OCR_DATA, *fonts, *office, "poppler-utils", "libtesseract5"])
    browser = any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    environment.install_system_packages(
        environment.missing_qt_libraries() + needed, [] if browser else environment.missing(["chromium"])
    )
    environment.install_python_packages()
    environment.run(environment.PYTHON, "-m", "pytest", *(sys.argv[1:] or ["--numprocesses", "auto", "--quiet"]))
