-- Paths are the bytes of a path in the folder, or of an absolute one outside it.
-- A state is `State::encode`, which begins with the
-- hash of the content; NULL means that there was nothing at the path.

-- The files under packs/. Small objects share one; a large object has its own.
CREATE TABLE packs (id INTEGER PRIMARY KEY AUTOINCREMENT, size INTEGER NOT NULL, shared INTEGER NOT NULL);

CREATE TABLE objects (
    hash BLOB PRIMARY KEY, pack INTEGER NOT NULL, offset INTEGER NOT NULL, size INTEGER NOT NULL
) WITHOUT ROWID;

-- Copies of files that a change may have been recorded without. `file` is INODE-SIZE-TIME, like the names in links/.
CREATE TABLE copies (file TEXT PRIMARY KEY, hash BLOB NOT NULL) WITHOUT ROWID;

-- The folder as it was last seen, by any process.
CREATE TABLE baseline (
    parent BLOB NOT NULL, name BLOB NOT NULL, state BLOB NOT NULL,
    changed INTEGER, covered INTEGER NOT NULL, generated INTEGER NOT NULL,
    PRIMARY KEY (parent, name)
) WITHOUT ROWID;
CREATE INDEX baseline_edges ON baseline (parent, name) WHERE generated OR NOT covered;

CREATE TABLE totals (
    stored INTEGER NOT NULL, stored_when_tidied INTEGER NOT NULL, copied INTEGER NOT NULL, uncopied INTEGER NOT NULL
);
INSERT INTO totals VALUES (0, 0, 0, 0);

-- A turn without a key holds files that were set aside. `audited` is when the baseline was shown to be
-- complete for its first call, in nanoseconds since 1970. A turn from format 1 has none.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT, chat TEXT NOT NULL, key TEXT, started INTEGER NOT NULL,
    head BLOB, undo_order INTEGER, audited INTEGER,
    UNIQUE (chat, key)
);

CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    key TEXT NOT NULL, kind INTEGER NOT NULL, paths BLOB NOT NULL, open INTEGER NOT NULL,
    writes_outside INTEGER NOT NULL DEFAULT FALSE
);
CREATE INDEX calls_by_turn ON calls (turn);
CREATE INDEX open_calls ON calls (id) WHERE open;

CREATE TABLE call_changes (
    call INTEGER NOT NULL REFERENCES calls ON DELETE CASCADE, path BLOB NOT NULL, before BLOB, after BLOB,
    undoable INTEGER NOT NULL,
    PRIMARY KEY (call, path)
) WITHOUT ROWID;

-- `restoring` is set once an undo or redo has begun to work on the path.
CREATE TABLE turn_changes (
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE, path BLOB NOT NULL, before BLOB, after BLOB,
    notable INTEGER NOT NULL, mixed INTEGER NOT NULL, standing INTEGER NOT NULL,
    restoring INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (turn, path)
) WITHOUT ROWID;

-- Lines added and removed between two contents, so that a list of turns compares no files.
CREATE TABLE line_counts (
    contents BLOB PRIMARY KEY, added INTEGER NOT NULL, removed INTEGER NOT NULL
) WITHOUT ROWID;
