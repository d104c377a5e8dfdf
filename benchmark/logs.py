"""A results folder: one JSONL log for each suite, adapter and project, so that runs add to it or replace a part."""

from __future__ import annotations

import gzip
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from benchmark.errors import Unavailable
from benchmark.records import Record, Run

R = TypeVar("R", bound=Record)


class Log(msgspec.Struct, frozen=True):
    run: Run
    records: Sequence[Record]

    def of(self, kind: type[R]) -> list[R]:
        return [record for record in self.records if isinstance(record, kind)]


def location(folder: Path, suite: str, adapter: str, project: str) -> Path:
    return folder / suite / adapter / f"{project}.jsonl"


def write(folder: Path, log: Log) -> None:
    """Whole or not at all: an interrupted run leaves no half log to be scored."""
    path = location(folder, log.run.suite, log.run.adapter, log.run.project)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(msgspec.json.Encoder().encode_lines([log.run, *log.records]))
    partial.replace(path)


def read(source: Path) -> list[Log]:
    """From a results folder or a published archive."""
    logs: list[Log] = []
    for path in [source] if source.is_file() else source.glob("*/*/*.jsonl"):
        try:
            content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            logs += _split(msgspec.json.Decoder(Record).decode_lines(content))
        except (OSError, EOFError, msgspec.DecodeError) as error:
            raise Unavailable(f"{path} is not a log: {error}") from error
    if not logs:
        raise Unavailable(f"{source} holds no logs. `python -m benchmark run` writes them.")
    return merge([logs])


def merge(sources: Iterable[Iterable[Log]]) -> list[Log]:
    """A later log replaces an earlier one of the same suite, project and adapter, unless only the earlier one ran."""
    merged: dict[tuple[str, str, str], Log] = {}
    for log in itertools.chain.from_iterable(sources):
        key = (log.run.suite, log.run.project, log.run.adapter)
        if not log.run.not_run or key not in merged or merged[key].run.not_run:
            merged[key] = log
    return [merged[key] for key in sorted(merged)]


def _split(records: Iterable[Record]) -> list[Log]:
    groups: list[tuple[Run, list[Record]]] = []
    for record in records:
        if isinstance(record, Run):
            groups.append((record, []))
        elif groups:
            groups[-1][1].append(record)
        else:
            raise msgspec.DecodeError("it does not start with a run record")
    return [Log(run, own) for run, own in groups]


def publish(logs: Iterable[Log], archive: Path) -> None:
    """One compressed file without the details, which hold other people's text and local paths."""
    records = [msgspec.structs.replace(record, detail=None) for log in logs for record in (log.run, *log.records)]
    archive.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(records), mtime=0))
