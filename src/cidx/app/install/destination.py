"""One file that an install or uninstall looks at."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cidx.app.install import manifest
from cidx.app.install.files import Changes
from cidx.app.install.manifest import Record
from cidx.app.install.registration import Registration
from cidx.errors import UserError

# "kept" is the user's own version, left in place; "shared" is what another client still uses.
Action = Literal["added", "updated", "unchanged", "kept", "removed", "shared", "absent"]


@dataclass(frozen=True, slots=True)
class Destination:
    registration: Registration
    path: Path  # with links resolved, so that a link is written through and not replaced
    changes: Changes
    force: bool

    @property
    def target(self) -> str:
        return self.registration.client.target

    def record(self) -> Record | None:
        return manifest.load(self.changes, self.path)

    def read(self) -> bytes | None:
        return self.changes.read(self.path)

    def write(self, content: bytes | None) -> None:
        root = self.registration.root
        if root and not self.force and not self.path.is_relative_to(os.path.realpath(root)):
            raise UserError(f"A link leads out of the project, to {self.path}. Pass --force to write there.")
        self.changes.write(self.path, content)

    def save(self, record: Record) -> None:
        manifest.save(self.changes, self.path, record)

    def forget(self, record: Record) -> None:
        manifest.forget(self.changes, self.path, record)
