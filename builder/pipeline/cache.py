"""Results kept in the user's cache folder, by what they depend on and by our own code."""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from builder.model import BUNDLED

T = TypeVar("T")
_SUM = 32


def cache_folder() -> Path:
    return Path(os.environ.get("HEXWRIGHT_CACHE") or user_cache_path("hexwright"))


@cache
def _own_code() -> bytes:
    digest = sha256()
    for root in (BUNDLED.parent, *(BUNDLED / name for name in ("schemas", "templates", "site"))):
        for path in sorted(root.rglob("*.py" if root == BUNDLED.parent else "*.*")):
            digest.update(path.read_bytes())
    return digest.digest()


def _path(key: object) -> Path:
    name = sha256(_own_code() + msgspec.msgpack.encode(key)).hexdigest()
    return cache_folder() / "results" / name[:2] / name[2:]


class DiskCache:
    def recall(self, key: object, kind: type[T]) -> T | None:
        """None if there is no such result, or if it is damaged."""
        with suppress(OSError, msgspec.DecodeError):
            data = _path(key).read_bytes()
            if sha256(data[_SUM:]).digest() == data[:_SUM]:
                return msgspec.msgpack.decode(data[_SUM:], type=kind)
        return None

    def keep(self, key: object, value: object) -> None:
        path, data = _path(key), msgspec.msgpack.encode(value)
        with suppress(OSError):  # a cache that cannot be written only costs time
            path.parent.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(sha256(data).digest() + data)
            Path(file.name).replace(path)
