"""Installs what is missing, then opens the window on a sample. Any arguments go to `inspector` in its place."""

import sys

import environment

if __name__ == "__main__":
    environment.require_wheels()
    welcome = environment.missing(environment.OCR_DATA + environment.FONTS)
    environment.install_system_packages(environment.missing_qt_libraries(), welcome)
    environment.install_python_packages("--no-dev")
    sample = environment.ROOT / "sample_files" / "documents" / "supply-agreement.pdf"
    environment.run(environment.PYTHON, "-P", "-m", "inspector", *(sys.argv[1:] or [sample]), cwd=None)
