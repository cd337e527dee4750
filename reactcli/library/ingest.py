"""Files into the library: text and keywords first, in one transaction a file, then vectors."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from reactcli import written
from reactcli.document.blocks import Content
from reactcli.document.places import page_ranges
from reactcli.errors import PasswordError, ReadError
from reactcli.library import chunking, files, folders
from reactcli.library.addresses import is_url, remembered
from reactcli.library.catalog import Stored, sharing
from reactcli.library.documents import PIPED, is_address
from reactcli.library.embedding import Embedding, Progress
from reactcli.library.fetching import Fetched, fetch, refuse_stand_in
from reactcli.library.store import Store
from reactcli.readers import formats, ocr
from reactcli.readers.reader import Reader

QUICK_CHUNKS = 250
"""A quick ingest leaves longer documents pending: to embed this many takes about two seconds."""

PENDING = "It is searched by keywords until the next `reactcli ingest` embeds the rest."
BOTH_KEPT = "A colleague's file has the same path, and is kept too."
OWN_REPORT = "reactcli wrote it, so it is no evidence. Ingest the documents that it cites."
WIDER = (
    "This folder had only its PDFs in the library. Its other documents are now read too: "
    "--pdf-only leaves them out, and `reactcli remove` forgets one."
)


class _NoTextError(ReadError):
    pass


@dataclass
class FileResult:
    path: str
    status: str
    pages: int = 0
    chunks: int = 0
    message: str = ""
    changed_pages: list[int] = field(default_factory=list)


@dataclass
class Ingest:
    store: Store
    password: str | None = None
    ask_password: Callable[[Path], str | None] | None = None
    progress: Progress = lambda *_: None
    quick: bool = False
    meanwhile: Callable[[], object] = lambda: None
    """Work for this process, whose own share of the reading is small."""
    pdf_only: bool = False
    """In folders."""

    def run(self, typed: Iterable[str], prune: bool) -> list[FileResult]:
        self.store.refresh()
        self._recipe = self.store.recipe()
        self._held_back = self.store.is_held_back()
        self._touched: dict[str, int] = {}
        self._nth = ""
        roots = [
            str(root)
            for name in typed
            for root in ([name] if is_address(name) else files.expand(name))
        ]
        with Embedding(self.store) as self._embedding:
            if not self.quick:
                self._embedding.add_pending()
            with Reader(self.store.settings.read_timeout) as self._reader:
                results = self._files(roots)
            results += self._prune(roots) if prune else []
            self._finish_embedding(results)
        self.store.sweep_copies()
        return results

    def _files(self, roots: list[str]) -> list[FileResult]:
        results: dict[str, FileResult] = {}
        for root in roots:
            if os.path.isdir(root):
                self._folder(Path(root), results)
            elif root not in results:
                results[root] = self._file(root)
        return list(results.values())

    def _folder(self, root: Path, results: dict[str, FileResult]) -> None:
        found = folders.survey(root, self.pdf_only)
        had = [name for name in self.store.catalog.paths() if Path(name).is_relative_to(root)]
        notice = WIDER if had and all(map(folders.is_pdf, had)) else ""
        names = [name for name in map(str, found.paths) if name not in results]
        for number, name in enumerate(names, 1):
            self._nth = f"{number}/{len(names)} " if len(names) > 1 else ""
            result = results[name] = self._file(name, is_named=folders.is_pdf(name))
            if notice and result.status == "added" and not folders.is_pdf(name):
                result.message, notice = f"{result.message} {notice}".strip(), ""
        self._nth = ""
        if remark := found.remark or "It holds no document." * (not found.paths):
            results[str(root)] = FileResult(str(root), "skipped", message=remark)

    def _file(self, typed: str, is_named: bool = True) -> FileResult:
        """A photograph or a blank page that only lies in a folder is no failure."""
        name, status = remembered(typed), "failed"
        try:
            if is_address(name):
                result = self._fetch(typed, name)
            elif (path := Path(name)).name.startswith("._") or _is_other_kind(path):
                return FileResult(name, "skipped", message=formats.way_out(path))
            elif written.is_report(path):
                return self._own_report(name)
            else:
                result = self._take(path, name)
            self._start_embedding(result)
            return result
        except FileNotFoundError:
            message = "No such file or folder. Check the path."
        except OSError as error:
            message = f"{error.strerror}. Check the file and its permissions."
        except ReadError as error:
            message = str(error)
            status = "skipped" if isinstance(error, _NoTextError) and not is_named else status
        if is_address(name) and self.store.catalog.at_path(name)[0]:
            message += " The library keeps its earlier copy."
        return FileResult(name, status, message=message)

    def _own_report(self, name: str) -> FileResult:
        """It would confirm its own figures, so it also goes if it was ingested before."""
        was_ingested = written.sha256(Path(name)) == self.store.catalog.at_path(name)[1]
        status = "removed" if was_ingested and self._forget(name) else "skipped"
        return FileResult(name, status, message=OWN_REPORT)

    def _fetch(self, address: str, name: str) -> FileResult:
        self.progress(f"Fetching {name.removeprefix(PIPED)}", 0, 1)
        with self.store.copies.incoming() as folder:
            fetched = fetch(address, folder, self.store.settings)
            if written.is_report(fetched.path):
                return FileResult(name, "skipped", message=OWN_REPORT)
            result = self._take(fetched.path, name, fetched if is_url(name) else None)
            self.store.copies.keep(fetched.path)
        return result

    def _take(self, path: Path, name: str, download: Fetched | None = None) -> FileResult:
        catalog, stamp = self.store.catalog, files.stamp(path)
        known, sha256, stamped = catalog.at_path(name)
        sha256 = sha256 if stamped == stamp else written.sha256(path)
        same, mode = catalog.stored(sha256), self.store.settings.ocr
        content, remark = None, ""
        if not same or self._needs_ocr(same):
            content = self._read(path, mode)
        elif formats.is_outdated(same.reader) and not self._held_back:
            mode = "always" if same.ocr == "always" else mode
            content, remark = self._read_again(path, same, mode)
        if download and content and not same:
            earlier = next((d for d in catalog.documents() if d.id == known), None)
            refuse_stand_in(download, content, catalog.content(earlier)[0] if earlier else None)
        if content or stamped != stamp:
            result = self._store(name, stamp, sha256, content, mode)
        else:
            result = FileResult(name, "unchanged")
        if stored := catalog.stored(sha256):
            self._touched[name] = stored.id
            result.pages, result.chunks = stored.pages, stored.chunks
            unread = [self._unread(stored.unread)] if stored.unread else []
            said = remark, result.message, *unread, *stored.warnings
            result.message = " ".join(filter(None, said))
        return result

    def _read_again(self, path: Path, before: Stored, mode: str) -> tuple[Content | None, str]:
        """A reading that fails, or lacks pages that OCR once gave, does not replace the old one."""
        try:
            content = self._read(path, mode)
        except ReadError as error:
            return None, f"Its older reading is kept. {error}"
        unread = set(content.unread) - set(before.unread)
        had = self.store.catalog.pages(before.id) if unread else []
        lost = [
            old.number
            for old, new in zip(had, content.pages, strict=False)
            if old.number in unread and len(old.text) > 1.2 * len(new.text) + 20
        ]
        if lost:
            return None, f"Its older reading is kept. {self._unread(lost)}"
        return content, "Read again by the newer reader."

    def _store(
        self, name: str, stamp: str, sha256: str, content: Content | None, mode: str
    ) -> FileResult:
        """Give a path its new content or, with None, a content that the library already has."""
        catalog, recipe = self.store.catalog, self._recipe
        pages = content.pages if content else []
        spans = (
            list(chunking.split(pages, recipe.chunk_size, recipe.chunk_overlap)) if pages else []
        )
        if not recipe.profile.weights and not self.store.stored_recipe():
            self.store.embedder(recipe).embed(["ready"])  # a library never adopts a typo
        with catalog.transaction():
            is_contested = catalog.at_path(name)[1] != sha256 and sharing.is_colleagues(
                catalog, name
            )
            if is_contested:
                sharing.set_aside(catalog, name)
            known, same = catalog.at_path(name)[0], catalog.stored(sha256)
            document = same.id if same else 0
            if self.store.recipe() != recipe or not (document or content):
                raise ReadError("Another process changed the library meanwhile. Ingest it again.")
            old = [page.version for page in catalog.pages(known)]
            if content:
                self.store.adopt(recipe)
                document = catalog.replace(sha256, content, spans, mode)
            catalog.link(name, document, stamp)
            if known == document:
                return FileResult(name, "unchanged")
            if known:
                changed = _changed(old, [page.version for page in catalog.pages(document)])
                said = (
                    f"Changed pages: {page_ranges(changed)}."
                    if changed
                    else "Its text is the same."
                )
                return FileResult(name, "updated", message=said, changed_pages=changed)
            if content:
                return FileResult(name, "added", message=BOTH_KEPT if is_contested else "")
            return FileResult(name, "unchanged", message=self._note_twin(document, name))

    def _needs_ocr(self, stored: Stored) -> bool:
        mode = self.store.settings.ocr
        wanted = bool(stored.unread) or (mode == "always" and stored.ocr != mode)
        return wanted and mode != "never" and bool(ocr.languages())

    def _unread(self, pages: list[int]) -> str:
        way = "without --ocr never" if ocr.languages() else f"with Tesseract (`{ocr.INSTALL}`)"
        return f"Pages not read, since they need OCR: {page_ranges(pages)}. Ingest again {way}."

    def _read(self, path: Path, mode: str) -> Content:
        def meanwhile() -> None:
            chunking.splitter(self._recipe.chunk_size, self._recipe.chunk_overlap)
            self.meanwhile()

        def read(password: str | None) -> Content:
            def on_page(done: int, total: int) -> None:
                self.progress(f"Reading {self._nth}{path.name}", done, total)

            return self._reader.read(path, password, mode, on_page, meanwhile)

        try:
            content = read(self.password)
        except PasswordError:
            if not self.ask_password or not (typed := self.ask_password(path)):
                raise
            content = read(typed)
        if not any(char.isalnum() for page in content.pages for char in page.text):
            causes = [self._unread(content.unread)] if content.unread else content.warnings
            way = "If it is a poor scan, scan it again; otherwise try --ocr always."
            way = way if (kind := formats.of_file(path)) and kind.drawable else "Check the file."
            raise _NoTextError(f"It has no text. {' '.join(causes) or way}")
        return content

    def _note_twin(self, document: int, name: str) -> str:
        catalog = self.store.catalog
        paths = [path for path in catalog.paths(document) if path != name]
        # A team's paths are on other people's machines, so their absence here says nothing.
        ours = [] if self.store.settings.chroma_url else paths
        gone = [path for path in ours if not (is_address(path) or os.path.exists(path))]
        for path in gone:
            catalog.unlink(path)
        return f"Moved from {gone[0]}." if gone else f"The same content as {paths[0]}."

    def _prune(self, roots: list[str]) -> list[FileResult]:
        tops = [root for root in roots if os.path.isdir(root)]
        removed = []
        for name in self.store.catalog.paths():
            is_under = any(Path(name).is_relative_to(top) for top in tops)
            if is_under and files.is_gone(name) and self._forget(name):
                removed.append(FileResult(name, "removed", message="The file was deleted."))
        return removed

    def _forget(self, name: str) -> bool:
        """Returns False if the path stays, because a colleague has ingested a file there."""
        catalog = self.store.catalog
        if sharing.is_colleagues(catalog, name):
            catalog.link(name, catalog.at_path(name)[0], stamp="")
            return False
        catalog.unlink(name)
        return True

    def _start_embedding(self, result: FileResult) -> None:
        """A team sees a document only once it is embedded, so there nothing is left pending."""
        document = self._touched.get(result.path, 0)
        if not self.store.catalog.is_pending(document):
            return
        if self.quick and result.chunks > QUICK_CHUNKS and not self.store.settings.chroma_url:
            result.message = f"{result.message} {PENDING}".strip()
        else:
            self._embedding.add(document, Path(result.path).name, result.pages)

    def _finish_embedding(self, results: list[FileResult]) -> None:
        """A failure is told of its own document, even one that an earlier ingest left."""
        errors = self._embedding.finish(self.progress)
        for document in self.store.catalog.documents() if errors else ():
            if document.id not in errors or not document.pending:
                continue
            mine = [result for result in results if self._touched.get(result.path) == document.id]
            if not mine:
                mine = [FileResult(document.path, "", document.pages, document.chunks)]
                results += mine
            for result in mine:
                result.status = "failed"
                result.message = f"{result.message} {errors[document.id]} {PENDING}".strip()


def _is_other_kind(path: Path) -> bool:
    return path.is_file() and not formats.of_file(path)


def _changed(old: list[str], new: list[str]) -> list[int]:
    pages = range(max(len(old), len(new)))
    return [at + 1 for at in pages if old[at : at + 1] != new[at : at + 1]]
