"""The tables. A change to this file gives every index a new name, so there are no migrations."""

from __future__ import annotations

import string

POSTINGS = ("words", "names", "concepts")
PARTS = ("sources", "signatures", "passages", "definitions", "interfaces", "bodies")

# A key is any run of characters without white space. The tables hold no text and no positions, only which
# files posted each key; scores are worked out by the reader, since FTS5's own drift after deletes.
_KEY_CHARACTERS = string.punctuation.replace("'", "''").replace('"', '""')
_TOKENIZER = f'''"ascii tokenchars '{_KEY_CHARACTERS}'"'''

SCHEMA = "\n".join(
    [
        """
        CREATE TABLE files (
            id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, language TEXT NOT NULL,
            role TEXT NOT NULL, size INTEGER NOT NULL, line_count INTEGER NOT NULL,
            definition_count INTEGER NOT NULL, lengths BLOB NOT NULL, problem TEXT NOT NULL,
            is_text INTEGER NOT NULL, digest BLOB NOT NULL, stamp INTEGER NOT NULL
        );
        CREATE INDEX skipped ON files (path, problem) WHERE NOT is_text AND problem != 'binary';
        CREATE TABLE removals (number INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL, path TEXT NOT NULL);
        """,
        *(f"CREATE TABLE {part} (file INTEGER PRIMARY KEY, data BLOB NOT NULL);" for part in PARTS),
        *(
            f"""
            CREATE VIRTUAL TABLE {table} USING fts5(
                keys, content='', contentless_delete=1, detail=none, tokenize={_TOKENIZER}
            );
            CREATE VIRTUAL TABLE {table}_keys USING fts5vocab({table}, row);
            CREATE VIRTUAL TABLE {table}_entries USING fts5vocab({table}, instance);
            INSERT INTO {table} ({table}, rank) VALUES ('hashsize', 33554432), ('automerge', 8);
            """
            for table in POSTINGS
        ),
    ]
)
