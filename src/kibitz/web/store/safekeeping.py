"""Copies of the database: a backup while it is in use, and what can be saved of a damaged one."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.storage import replacing

DAMAGED = ""  # in place of the record that a table began from
_SIGNATURE = b"SQLite format 3"


def back_up(database: Path, target: Path) -> int:
    """As it stood at one moment. Returns how many games it holds."""
    if not database.is_file():
        raise KibitzError(f"There are no games to back up: {database} does not exist. Check KIBITZ_HOME.")
    if target.exists():
        _check_replaceable(database, target)
    try:
        with replacing(target) as file:
            Path(file.name).chmod(0o600)  # it holds the cards of the games in play
            with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(file.name)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, even after it has been looked into
                if not _is_sound(copy):
                    raise KibitzError(f"{database} is damaged. Restart Kibitz, which saves what it can, and try again.")
                return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
    except sqlite3.Error as error:
        raise KibitzError(
            f"Cannot copy {database} to {target}: {error}. Make room, or choose another place."
        ) from error


def _check_replaceable(database: Path, target: Path) -> None:
    if target.is_file() and not target.samefile(database):
        with target.open("rb") as file:
            if file.read(len(_SIGNATURE)) in (_SIGNATURE, b""):
                return
    raise KibitzError(f"{target} exists, and is not an earlier backup. Choose another name.")


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False


def mend(path: Path) -> None:
    """If it has bad pages, put all that can be read in its place, and set it aside. No server may have it open."""
    with closing(sqlite3.connect(path)) as old:
        schema = old.execute("SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL").fetchall()
        if _is_sound(old):
            return
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with closing(sqlite3.connect(":memory:")) as new:
            new.executescript(";".join(sql for _, _, sql in schema))
            new.execute(f"PRAGMA user_version = {old.execute('PRAGMA user_version').fetchone()[0]}")
            _salvage(old, new, [name for kind, name, _ in schema if kind == "table"])
            content = new.serialize()
    kept = path.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S}.sqlite")
    for target, written in (kept, path.read_bytes()), (path, content):
        with replacing(target) as file:
            Path(file.name).chmod(0o600)
            file.write(written)
    logging.getLogger("kibitz").warning(
        "%s was damaged. All that could be read is saved, and the old file is %s.", path, kept
    )


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection, tables: list[str]) -> None:
    """A scan stops at the first bad page, so each table is read from both ends, and then by every key that was seen."""
    keys = {table: new.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchone()[0] for table in tables}
    scans = (f"SELECT {keys[table]} FROM {table} ORDER BY 1 {way}" for table in tables for way in ("ASC", "DESC"))
    seen, harmed = {key for scan in scans for (key,) in _until_damage(old, scan)}, set()
    with new:
        for table, key in ((table, key) for table in tables for key in seen):
            try:
                for row in old.execute(f"SELECT * FROM {table} WHERE {keys[table]} = ?", [key]).fetchall():
                    new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            except sqlite3.DatabaseError:
                harmed |= {key} if table in ("seats", "moves") else set()
        new.executemany("UPDATE tables SET opening = ? WHERE id = ?", [(DAMAGED, key) for key in harmed])
        for table, _, parent, _ in set(new.execute("PRAGMA foreign_key_check")):
            new.execute(f"DELETE FROM {table} WHERE table_id NOT IN (SELECT id FROM {parent})")


def _until_damage(database: sqlite3.Connection, query: str) -> Iterator[Any]:
    with suppress(sqlite3.DatabaseError):
        yield from database.execute(query)
