-- From version 1 to version 2. A new catalogue is made by schema.sql and then brought up to date like any other.

ALTER TABLE warnings ADD COLUMN id TEXT;
ALTER TABLE warnings ADD COLUMN reason TEXT;

CREATE TABLE attachments (
    path TEXT NOT NULL,
    number INTEGER NOT NULL,
    reference TEXT NOT NULL,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    error TEXT,
    error_code TEXT,
    kind TEXT,
    size_bytes INTEGER,
    sha256 TEXT,
    n_pages INTEGER,
    pages_to_recognise TEXT,
    PRIMARY KEY (path, number)
) WITHOUT ROWID;

-- The index of version 1 kept the accents of all scripts but Latin.
INSERT INTO search (search) VALUES ('delete-all');
INSERT INTO search (rowid, text) SELECT id, indexed_text(text) FROM passages;
