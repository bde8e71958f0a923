"""The earlier home of `UnknownEncoding`."""

from gmconsole.storage.importers.decoding import UnknownEncoding

__all__ = ["UnknownEncoding"]
