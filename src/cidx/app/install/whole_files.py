"""Adds and removes a file that is all cidx's, such as the skill."""

from msgspec.structs import replace

from cidx.app.install import manifest
from cidx.app.install.destination import Action, Destination
from cidx.app.install.manifest import Record


def add(to: Destination, content: bytes) -> Action:
    found, record = to.read(), to.record() or manifest.blank(to.path)
    is_current = found is not None and _hash(found) == _hash(content)
    if found is not None and not is_current and _hash(found) != record.hash:
        if not to.force:
            return "kept"
        record = replace(record, replaced=found)
    if not is_current:
        to.write(content)
    to.save(replace(record, hash=_hash(content), targets=tuple(sorted({*record.targets, to.target}))))
    return "unchanged" if is_current else "added" if found is None else "updated"


def remove(at: Destination, content: bytes) -> Action:
    found, record = at.read(), at.record() or Record()
    if found is not None:
        if others := tuple(target for target in record.targets if target != at.target):
            at.save(replace(record, targets=others))
            return "shared"
        if not (at.force or _hash(found) in (record.hash, _hash(content))):
            return "kept"
        at.write(record.replaced)
        at.changes.remove_if_empty(at.path.parent)
    at.forget(record)
    return "absent" if found is None else "removed"


def _hash(content: bytes) -> str:
    """Git may change the line endings of a committed file, which is not an edit."""
    return manifest.digest(content.replace(b"\r\n", b"\n"))
