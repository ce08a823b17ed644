"""The database's schema, and opening a file of any version."""

import sqlite3
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.web.limits import LARGEST_DATABASE
from kibitz.web.store.safekeeping import mend

# The schema's version is the number of these that have been run. To change it, add one; never edit an old one.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, opening TEXT NOT NULL,
        undos INTEGER NOT NULL, summary TEXT NOT NULL, changed REAL NOT NULL
    );
    CREATE TABLE seats (
        table_id TEXT REFERENCES tables ON DELETE CASCADE, seat INTEGER, name TEXT NOT NULL, holder TEXT, bot TEXT,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_holder ON seats (holder);
    CREATE TABLE moves (
        table_id TEXT REFERENCES tables ON DELETE CASCADE, turn INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL,
        PRIMARY KEY (table_id, turn)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE puzzles (
        holder TEXT, table_id TEXT REFERENCES tables ON DELETE CASCADE, turn INTEGER, memory TEXT, due REAL NOT NULL,
        PRIMARY KEY (holder, table_id, turn)
    ) WITHOUT ROWID;
    CREATE INDEX puzzles_by_table ON puzzles (table_id);
    CREATE TABLE flashcards (
        holder TEXT, topic TEXT, front TEXT, memory TEXT NOT NULL, due REAL NOT NULL, PRIMARY KEY (holder, topic, front)
    ) WITHOUT ROWID;
    CREATE TABLE settings (holder TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (holder, name)) WITHOUT ROWID;
    CREATE TABLE drills (
        holder TEXT, drill TEXT, asked INTEGER NOT NULL, correct INTEGER NOT NULL, PRIMARY KEY (holder, drill)
    ) WITHOUT ROWID;
    CREATE TABLE challenges (id TEXT PRIMARY KEY, game TEXT NOT NULL, opening TEXT NOT NULL, expert TEXT NOT NULL);
    ALTER TABLE tables ADD party TEXT;
    ALTER TABLE tables ADD sequel TEXT;
    ALTER TABLE tables ADD challenge TEXT;
    CREATE INDEX tables_by_party ON tables (party);
    CREATE INDEX tables_by_challenge ON tables (challenge);
    """,
]


def opened(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the cards of the games in play
        mend(path)
        database = sqlite3.connect(path, check_same_thread=False)
        _migrate(database, path)
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        pages = LARGEST_DATABASE // page_size
        for setting in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", f"max_page_count = {pages}":
            database.execute(f"PRAGMA {setting}")
    except (OSError, sqlite3.Error) as error:
        raise KibitzError(f"Cannot keep games in {path}: {error}. Move it away, or set KIBITZ_HOME.") from error
    return database


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        database.close()
        raise KibitzError(f"{path} was written by a newer Kibitz. Upgrade, or set KIBITZ_HOME to another folder.")
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")
