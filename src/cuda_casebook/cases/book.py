"""All the cases in reach: the collection around the current folder, those in CASEBOOK_PATH, and the shipped one."""

import os
import warnings
from functools import cached_property
from pathlib import Path

from cuda_casebook.cases.collection import Collection
from cuda_casebook.cases.sources import read_sources
from cuda_casebook.errors import CasebookError, CasebookWarning, unknown
from cuda_casebook.files import user_cache


def select(ids: list[str], known: list[str]) -> list[str]:
    for case in ids:
        if case not in known:
            raise CasebookError(f"{unknown('case', case, known)} `casebook list` shows all cases.")
    return list(dict.fromkeys(ids)) or known


class Book:
    """Collections added up, the nearest first. `Book(root)` has one; `Book.find()` has all."""

    def __init__(self, root: Path, *, packaged: bool = False) -> None:
        self.home = Collection(root, packaged=packaged)  # It holds the cache and the site.
        self.root = root
        self.packaged = packaged
        self.collections = [self.home]
        self._lost: list[str] = []  # The entries of CASEBOOK_PATH that are no collection.

    @classmethod
    def find(cls) -> "Book":
        return cls.of(Collection.around(Path.cwd()) or Collection.shipped())

    @classmethod
    def of(cls, home: Collection) -> "Book":
        """A collection with all that add to it."""
        book = cls(home.root, packaged=home.packaged)
        if home.packaged:
            book.collections.clear()  # The shipped one comes last.
        for entry in filter(None, os.environ.get("CASEBOOK_PATH", "").split(os.pathsep)):
            collection = Collection(Path(entry).expanduser().absolute())
            if collection.exists():
                book._add(collection)
            else:
                book._lost.append(entry)
        if not any(collection.is_checkout for collection in book.collections):
            book._add(Collection.shipped())
        return book

    @classmethod
    def shipped(cls) -> "Book":
        return cls(Collection.shipped().root, packaged=True)

    @property
    def cache(self) -> Path:
        return user_cache() / "book" if self.packaged else self.root / ".casebook"

    def ids(self) -> list[str]:
        return sorted(self._holders)

    def own_ids(self) -> list[str]:
        """The cases that are the user's to run and record: all but the shipped ones, unless there are only those."""
        if all(collection.packaged for collection in self.collections):
            return self.ids()
        return [case for case in self.ids() if not self.collection_of(case).packaged]

    def select(self, ids: list[str]) -> list[str]:
        """The named cases, or all if none is named."""
        return select(ids, self.ids())

    def collection_of(self, case: str) -> Collection:
        """The nearest collection with this case. A case that is yet to be written belongs to the home one."""
        return self._holders.get(case, [self.home])[0]

    def notebook_path(self, case: str) -> Path:
        return self.collection_of(case).notebook_path(case)

    def records_folder(self, case: str) -> Path:
        return self.collection_of(case).records_folder(case)

    def sources_folder(self, case: str) -> Path:
        return self.collection_of(case).sources_folder(case)

    def sources(self, case: str) -> dict[str, str]:
        return read_sources(self.sources_folder(case))

    def problems(self) -> list[str]:
        """What is wrong with the way the collections add up."""
        advice = "Correct it, or make one there with `casebook init`"
        found = [f"CASEBOOK_PATH names {entry}, which is no collection. {advice}" for entry in self._lost]
        for case in self._twice():
            if not self._replaces_ours(case):
                found.append(self._clash(case))
        return found

    def warn(self) -> None:
        """For the commands that can go on in spite of a problem."""
        for message in (*self.problems(), *self.notes()):
            warnings.warn(message, CasebookWarning, stacklevel=2)

    def notes(self) -> list[str]:
        replaced = [case for case in self._twice() if self._replaces_ours(case)]
        notes = [self._clash(case) for case in replaced[:1]]
        if len(replaced) > 1:  # It may be a copy of the whole shipped collection.
            notes.append(f"the same goes for {len(replaced) - 1} more")
        return notes

    @cached_property
    def _holders(self) -> dict[str, list[Collection]]:
        holders: dict[str, list[Collection]] = {}
        for collection in self.collections:
            for case in collection.ids:
                holders.setdefault(case, []).append(collection)
        return holders

    def _add(self, collection: Collection) -> None:
        if not any(collection.root.samefile(other.root) for other in self.collections):
            self.collections.append(collection)

    def _twice(self) -> list[str]:
        return [case for case in self.ids() if len(self._holders[case]) > 1]

    def _replaces_ours(self, case: str) -> bool:
        """Version 0.1 let a folder's cases replace the shipped ones, so in a folder with no mark that is no fault."""
        nearest, second = self._holders[case][:2]
        return second.packaged and not nearest.is_marked

    def _clash(self, case: str) -> str:
        paths = " and ".join(str(holder.notebook_path(case)) for holder in self._holders[case])
        return f"two cases have the id {case}: {paths}. The first is used; give it another id to have both"
