-- Version 1 of the catalogue. docs/scan.md describes the tables.
-- A change to them, or to indexed_text.py, needs a script in migrations/ and a new SCHEMA_VERSION.

CREATE TABLE documents (
    path TEXT NOT NULL PRIMARY KEY,
    status TEXT NOT NULL,
    error TEXT,
    error_code TEXT,
    category TEXT,
    updated_at TEXT,
    size_bytes INTEGER,
    sha256 TEXT,
    text_sha256 TEXT,
    kind TEXT,
    title TEXT,
    language TEXT,
    n_chars INTEGER NOT NULL,
    n_pages INTEGER,
    n_pages_to_recognise INTEGER NOT NULL,
    n_pages_recognised INTEGER NOT NULL,
    n_warnings INTEGER NOT NULL,
    severity TEXT,
    worst_warning TEXT,
    stamp TEXT,
    recipe TEXT NOT NULL
);

CREATE TABLE warnings (
    path TEXT NOT NULL,
    number INTEGER NOT NULL,
    code TEXT NOT NULL,
    severity TEXT NOT NULL,
    reference TEXT NOT NULL,
    message TEXT NOT NULL,
    remedy TEXT NOT NULL,
    PRIMARY KEY (path, number)
) WITHOUT ROWID;
CREATE INDEX warnings_by_code ON warnings (code);

CREATE TABLE pages (
    path TEXT NOT NULL,
    number INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    needs_ocr INTEGER NOT NULL,
    PRIMARY KEY (path, number)
) WITHOUT ROWID;

CREATE TABLE outputs (
    path TEXT NOT NULL,
    format TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    size_bytes INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    PRIMARY KEY (path, name, sha256)
) WITHOUT ROWID;
CREATE INDEX outputs_by_name ON outputs (folded_name);

CREATE TABLE passages (id INTEGER PRIMARY KEY, path TEXT NOT NULL, reference TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX passages_by_path ON passages (path);
CREATE VIRTUAL TABLE search USING fts5(
    text, content = '', columnsize = 0, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
);

CREATE TABLE folders (path TEXT NOT NULL PRIMARY KEY, identity TEXT NOT NULL, mounted INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE notices (path TEXT NOT NULL, message TEXT NOT NULL, PRIMARY KEY (path, message)) WITHOUT ROWID;
CREATE TABLE facts (name TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
