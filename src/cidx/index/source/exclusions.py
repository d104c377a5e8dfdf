"""What is left out whatever git says: secrets, and what `.cidxignore` names."""

from __future__ import annotations

import re

from cidx.index.source import names
from cidx.index.source.ignore_rules import IgnoreRules

IGNORE_FILE = ".cidxignore"
SECRET = f"it looks like a secret; a `!` line in {IGNORE_FILE} brings it back"

_SECRET_NAME = r"""(?ix) (?:^|/) (?:
    \.env(?:[._-][^/]*)? | [^/]+\.env | id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)? | [._]netrc | \.npmrc | \.pypirc
    | \.pgpass | \.htpasswd | \.git-credentials | \.dockercfg | \.docker/config\.json | \.aws/credentials
    | \.kube/config | (?:master|secret)\.key | client_secrets?[^/]*\.json | [^/]+\.(?:p12|pfx|jks|keystore|ppk)
) $"""
_EXAMPLE_NAME = r"(?i)(?:^|[/._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema)(?:[._-][^/]*)?$"
_SOURCE_NAME = r"\.(?:[cm]?[jt]s|py|go|rb|php)$"  # such as `.env.d.ts`
_KEY = rb"-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
_KEY_FILE = rb"\s*(?:-----BEGIN |Bag Attributes)|\s*\{[^\0]{0,2000}\"private_key\""
_KEY_SUFFIXES = (".pem", ".key", ".p8", ".asc")


class Exclusions:
    def __init__(self, ignore_file: bytes | None) -> None:
        self._rules = IgnoreRules(ignore_file) if ignore_file else None
        self._folders = {"": False}
        self.has_rules = self._rules is not None

    def leaves_out(self, path: str, is_folder: bool = False) -> bool:
        if self._rules is None:
            return False
        folder = names.parent(path.rstrip("/"))
        if folder not in self._folders:
            self._folders[folder] = self.leaves_out(folder, is_folder=True)
        return self._folders[folder] or bool(self._rules.verdict(path.rstrip("/"), is_folder or path.endswith("/")))

    def brings_back(self, path: str) -> bool:
        return self._rules is not None and self._rules.verdict(path, is_folder=False) is False

    def is_secret(self, path: str, data: bytes = b"") -> bool:
        """By its name, or because it is a private key. Source that merely quotes a key stays in."""
        by_name = re.search(_SECRET_NAME, path) and not re.search(f"{_EXAMPLE_NAME}|{_SOURCE_NAME}", path)
        by_content = (
            b"PRIVATE KEY" in data
            and re.search(_KEY, data)
            and (path.lower().endswith(_KEY_SUFFIXES) or re.match(_KEY_FILE, data))
        )
        return bool(by_name or by_content) and not self.brings_back(path)
