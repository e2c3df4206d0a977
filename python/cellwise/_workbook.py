"""The workbook. Its methods only translate: the work is done in Rust, without the GIL."""

import json
import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime, time
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple, cast, overload

from . import _native, reports
from ._errors import warn
from ._formatting import Formatting
from ._frames import is_single, to_data
from ._options import CsvOptions, Dates, Decimal, Errors, is_null, listed
from ._report import Report
from ._tables import Table, View
from ._what_if import WhatIf

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | os.PathLike[str]
Source = Path | bytes | bytearray | memoryview | IO[bytes]


class Settings(NamedTuple):
    """What a workbook has besides its file, for copies and pickles."""

    seed: int
    now: datetime | None
    allow_not_computed: bool
    sheet: str | None
    functions: Mapping[str, Callable[..., Any]]
    locale: str | None = None


class Workbook(Formatting, WhatIf):
    """A workbook in memory. What is read from it is always current.

    A reference is what one types in Excel's name box: `"Inputs!B2"`, `"Price"`, `"Sales[Amount]"`.
    A bare `"B2"` needs a workbook of one sheet, or `sheet`.

    Args:
        source: A path, bytes or a binary file. Without one the workbook is empty.
        allow_not_computed: Read and save cells that cannot be computed, rather than raise.
        seed: Fixes the random numbers.
        now: Fixes the local time that `NOW` and `TODAY` see.
        sheet: The sheet of references that name none.
        password: Opens an encrypted file. The workbook is then saved under it.
        csv: How to read a CSV file: the keys of `CsvOptions`. One of them, `locale`, is for any
            workbook: the regional setting to calculate in. By default the saved values decide.
    """

    def __init__(
        self,
        source: Source | None = None,
        *,
        allow_not_computed: bool = False,
        seed: int | None = None,
        now: date | str | None = None,
        sheet: str | None = None,
        password: str | None = None,
        **csv: "Unpack[CsvOptions]",
    ) -> None:
        if source is None and password is not None:
            raise TypeError("password is no option of an empty workbook; call set_password")
        if source is None and (others := csv.keys() - {"locale"}):
            raise TypeError(f"{min(others)} is no option of an empty workbook")
        self._book = _native.Book() if source is None else load(source, csv, password)
        seed = int.from_bytes(os.urandom(8), "big") if seed is None else seed % 2**64
        if isinstance(now, str):
            now = datetime.fromisoformat(now.removesuffix("Z"))
        if now is not None and not isinstance(now, datetime):
            now = datetime.combine(now, time())
        self._adopt(Settings(seed, now, allow_not_computed, sheet, {}, csv.get("locale")))

    def _adopt(self, settings: Settings) -> None:
        self._settings = settings
        self._adapters: dict[str, Callable[..., _native.Data]] = {}
        self._book.configure(settings.seed, settings.now, settings.allow_not_computed)
        if settings.locale is not None:
            self._book.set_locale(settings.locale)
        if settings.sheet is not None:
            self._book.set_default_sheet(settings.sheet)
        for name, function in settings.functions.items():
            self.register(name, function)

    def __repr__(self) -> str:
        return f"<cellwise.Workbook: {', '.join(self.sheets)}>"

    def __getstate__(self) -> tuple[bytes, Settings, str]:
        xlsx, provenance = self._book.transfer()
        return xlsx, self._settings._replace(sheet=self._book.default_sheet()), provenance

    def __setstate__(self, state: tuple[bytes, Settings] | tuple[bytes, Settings, str]) -> None:
        provenance = state[2] if len(state) == 3 else "{}"  # Version 1 has none.
        self._book = _native.Book.from_transfer(state[0], provenance)
        self._adopt(state[1])

    def copy(self) -> "Workbook":
        """An independent workbook with the same contents."""
        other = object.__new__(type(self))
        other._book, other._settings = self._book.copy(), self._settings
        other._adapters = self._adapters
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Workbook":
        return self.copy()

    # Reading

    @property
    def sheets(self) -> list[str]:
        """The names of the sheets, in the order of their tabs."""
        return self._book.sheets()

    @property
    def locale(self) -> str:
        """The tag of the locale that was given, or else of the one that the saved values show."""
        return self._book.locale()

    def __iter__(self) -> Iterator[str]:
        return iter(self.sheets)

    def __getitem__(self, reference: str) -> Any:
        """A cell's value, or a range as a list of rows.

        A value is a `float`, `str`, `bool`, `None`, `CellError`, or where the cell has such a
        format a `date`, `time` or `datetime`.
        """
        warn(self._book.link_warnings())
        return self._book.get(reference, False)

    def get(self, reference: str, *, raw: bool = False) -> Any:
        """Like `book[reference]`. With `raw`, a date stays its serial number."""
        warn(self._book.link_warnings())
        return self._book.get(reference, raw)

    def formula(self, reference: str) -> str | None:
        """A cell's formula as Excel's formula bar shows it."""
        return self._book.formula(reference)

    def eval(self, formula: str) -> Any:
        """Computes a formula against the workbook, and changes nothing."""
        warn(self._book.link_warnings())
        return self._book.eval(formula)

    def table(self, reference: str, *, header: bool = True, errors: Errors = "raise") -> Table:
        """A range, table or whole sheet as columns that pandas, Polars and PyArrow read.

        With `header`, the first row names the columns; a table has names of its own. An error
        value raises `CellValueError`, unless `errors` is `"null"`.
        """
        warn(self._book.link_warnings())
        return Table(self._book.table(reference, header, is_null(errors)))

    def view(self, reference: str) -> View:
        """A range or sheet as Excel shows it, to look at in a notebook or at a prompt."""
        warn(self._book.link_warnings())
        return View(*self._book.view(reference))

    def calculate(self) -> reports.Calculation:
        """Brings every cell up to date, and reports what could not be computed."""
        return cast(reports.Calculation, json.loads(self._book.calculate()))

    def info(self) -> reports.Info:
        """The sheets, names, tables, links, inputs and outputs, as `cellwise info` gives them."""
        return cast(reports.Info, json.loads(self._book.info()))

    def check(
        self, *, select: Iterable[str] = (), ignore: Iterable[str] = ()
    ) -> list[reports.Finding]:
        """What is wrong in the workbook, as `cellwise check --format json` gives it."""
        return list(json.loads(self._book.check(listed(select), listed(ignore))))

    def check_page(
        self,
        title: str = "Workbook",
        *,
        select: Iterable[str] = (),
        ignore: Iterable[str] = (),
        with_values: bool = False,
    ) -> str:
        """The findings as one HTML page, with the cells near them, or `with_values` all cells."""
        return self._book.check_page(title, listed(select), listed(ignore), with_values)

    def fix(self, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> int:
        """Makes the suggestions of `check` that are certain, and says how many they were."""
        return self._book.fix(listed(select), listed(ignore))

    def explain(
        self,
        reference: str,
        *,
        depth: int | None = None,
        inputs: bool = False,
        dependents: bool = False,
    ) -> reports.Explanation:
        """How a cell gets its value: its formula's parts and branches, and its precedents.

        Args:
            reference: A cell, or a name for one.
            depth: How many levels the trees have. By default, as many as fill a page.
            inputs: List all the constants that the cell is calculated from.
            dependents: Give the tree of what is calculated from it.
        """
        report = Report(*self._book.explain(reference, depth, inputs, dependents))
        return cast(reports.Explanation, report)

    def diff(
        self,
        new: "Source | Workbook",
        *,
        tolerance: float = 1e-9,
        only: Iterable[str] = (),
        formats: bool = False,
        attribute: str | None = None,
    ) -> reports.Diff:
        """The `changes` from this workbook to `new`, and the `results` that moved with them.

        Args:
            new: It is calculated with the seed and clock of this workbook.
            tolerance: Results that differ by no more than this fraction are the same.
            only: Compare only these cells or sheets, and what they are calculated from.
            formats: Also compare styles, sizes, merges, rules, notes, charts and page set-up.
            attribute: A result whose movement is to be divided among the changes.
        """
        other = new._book if isinstance(new, Workbook) else load(new)
        report = Report(*self._book.diff(other, tolerance, listed(only), formats, attribute))
        return cast(reports.Diff, report)

    # Editing

    def __setitem__(self, reference: str, value: Any) -> None:
        """Sets a cell, every cell of a range, or a range from rows. A `str` stays text."""
        if is_single(value):
            warn(self._book.set(reference, value))
        else:
            data, _ = to_data(value, flat_is_row=self._book.is_row(reference))
            warn(self._book.set_rows(reference, data))

    def __delitem__(self, reference: str) -> None:
        """Empties cells. They keep their styles."""
        warn(self._book.set(reference, None))

    def fill(
        self,
        reference: str,
        data: Any,
        *,
        ignore_extra_columns: bool = False,
        **csv: "Unpack[CsvOptions]",
    ) -> None:
        """Replaces the rows of a table or range, which grows or shrinks to fit.

        `data` is rows, a dict of columns, a list of dicts, a NumPy array, a pandas or Polars
        frame, anything with `__arrow_c_stream__`, or the path of a CSV file, which is read with
        the `CsvOptions` that are given.
        """
        frame, warnings = to_data(data, csv=csv, locale=self._settings.locale)
        warn(warnings + self._book.fill(reference, frame, ignore_extra_columns))

    def append(
        self,
        reference: str,
        data: Any,
        *,
        ignore_extra_columns: bool = False,
        **csv: "Unpack[CsvOptions]",
    ) -> None:
        """Like `fill`, but keeps the old rows."""
        frame, warnings = to_data(data, csv=csv, locale=self._settings.locale)
        warn(warnings + self._book.append(reference, frame, ignore_extra_columns))

    def link(self, name: str, source: "Source | Workbook") -> None:
        """Reads a linked workbook afresh. `name` is its file name or its number."""
        warn(self._book.link(name, source._book if isinstance(source, Workbook) else load(source)))

    def register(self, name: str, function: Callable[..., Any]) -> None:
        """Defines a function for formulas, to stand in for a macro or an add-in.

        It is given a value for a cell and a list of rows for a range, with dates as serial
        numbers, and returns the like. It may be called in any order, more than once and from
        other threads. If it raises, its cell is not computed.
        """

        def adapter(*args: Any) -> _native.Data:
            result = function(*args)
            return _native.Data.from_rows([[result]]) if is_single(result) else to_data(result)[0]

        # The collector cannot see into the native workbook, so that must not own the function.
        self._book.register(name, weakref.proxy(adapter))
        self._adapters = {**self._adapters, name.upper(): adapter}
        functions = {**self._settings.functions, name: function}
        self._settings = self._settings._replace(functions=functions)

    def insert_rows(self, sheet: str, row: int, count: int = 1) -> None:
        """Inserts empty rows above a row, counting from 1. All that points at cells follows."""
        warn(self._book.insert_rows(sheet, row, count))

    def delete_rows(self, sheet: str, row: int, count: int = 1) -> None:
        """Deletes rows from that one down. A reference to only them becomes `#REF!`."""
        warn(self._book.delete_rows(sheet, row, count))

    def insert_columns(self, sheet: str, column: int | str, count: int = 1) -> None:
        """Inserts empty columns before a column, given by its letters or its number from 1."""
        warn(self._book.insert_columns(sheet, column, count))

    def delete_columns(self, sheet: str, column: int | str, count: int = 1) -> None:
        """Deletes columns from that one on."""
        warn(self._book.delete_columns(sheet, column, count))

    def add_sheet(self, name: str) -> None:
        """Adds an empty sheet after the others."""
        warn(self._book.add_sheet(name))

    def rename_sheet(self, sheet: str, name: str) -> None:
        """Renames a sheet, and every reference to it."""
        warn(self._book.rename_sheet(sheet, name))

    def copy_sheet(self, sheet: str, name: str) -> None:
        """Adds a copy of a sheet, with that name."""
        warn(self._book.copy_sheet(sheet, name))

    def delete_sheet(self, sheet: str) -> None:
        """Deletes a sheet. A reference to it becomes `#REF!`."""
        warn(self._book.delete_sheet(sheet))

    # Saving

    @property
    def is_encrypted(self) -> bool:
        """Whether it is saved under a password, as it is if opening it took one."""
        return self._book.is_encrypted()

    def set_password(self, password: str | None) -> None:
        """Saves it under this password from now on, or with `None` unencrypted."""
        self._book.set_password(password)

    def save(
        self,
        target: Path | IO[bytes],
        *,
        values_only: bool = False,
        drop_macros: bool = False,
        sheet: str | None = None,
        range: str | None = None,
        formatted: bool = False,
        raw: bool = False,
        no_guard: bool = False,
        delimiter: str | None = None,
        decimal: Decimal | None = None,
        dates: Dates | None = None,
        dpi: int | None = None,
        paper: str | None = None,
        headings: bool = False,
        font_dir: Path | Iterable[Path] = (),
    ) -> None:
        """Writes to a binary file, or replaces a path atomically.

        A path's extension chooses the format: xlsx, xlsm, csv, tsv, json, pdf, png, svg or html.
        `{sheet}` in it gives a file for each sheet. For png and svg, `{page}` gives
        one for each printed page.

        Args:
            target: A path, or a binary file for an xlsx.
            values_only: Replace every formula with its value.
            drop_macros: Leave out the macros, as an xlsx must.
            sheet: Write only this sheet. A formula that read another keeps its value.
            range: Write only these cells.
            formatted: Write values as their number formats show them.
            raw: Write dates as serial numbers.
            no_guard: Put no `'` before text that looks like a formula.
            delimiter: What stands between fields. This and the next two override `locale`.
            decimal: The decimal mark, `"point"` or `"comma"`.
            dates: The order of a date, `"dmy"` or `"mdy"`.
            dpi: The pixels to an inch of a png or svg: by default 96, and 150 for pages.
            paper: The paper of sheets that name none, such as `"a4"`. By default the locale's.
            headings: Draw row numbers and column letters.
            font_dir: One or more folders of fonts, to use before all others.
        """
        options = {
            "values_only": values_only,
            "drop_macros": drop_macros,
            "sheet": sheet,
            "range": range,
            "formatted": formatted,
            "raw": raw,
            "no_guard": no_guard,
            "delimiter": delimiter,
            "decimal": decimal,
            "dates": dates,
            **_drawing(dpi, paper, headings, font_dir),
        }
        warn(self._book.link_warnings())
        if isinstance(target, str | os.PathLike):
            warn(self._book.save(target, options))
        elif range is not None or formatted or raw or no_guard:
            raise ValueError("the options for csv, tsv and json need a path that ends in one")
        else:
            target.write(self._book.to_bytes(options))
        warn(self._book.take_warnings())

    def to_bytes(
        self,
        *,
        format: Literal["xlsx", "pdf", "png", "svg", "html"] = "xlsx",
        values_only: bool = False,
        drop_macros: bool = False,
        sheet: str | None = None,
        range: str | None = None,
        dpi: int | None = None,
        paper: str | None = None,
        headings: bool = False,
        font_dir: Path | Iterable[Path] = (),
    ) -> bytes:
        """The file that `save` would write, with the same options."""
        options = {
            "values_only": values_only,
            "drop_macros": drop_macros,
            "sheet": sheet,
            "range": range,
            **_drawing(dpi, paper, headings, font_dir),
        }
        warn(self._book.link_warnings())
        if format == "xlsx":
            xlsx = self._book.to_bytes(options)
            warn(self._book.take_warnings())
            return xlsx
        drawn, warnings = self._book.draw(format, options)
        warn(warnings)
        return drawn


def _drawing(
    dpi: int | None, paper: str | None, headings: bool, font_dir: Path | Iterable[Path]
) -> dict[str, Any]:
    folders = [font_dir] if isinstance(font_dir, str | os.PathLike) else list(font_dir)
    return {"dpi": dpi, "paper": paper, "headings": headings, "font_dir": folders}


def open(
    source: Source,
    *,
    allow_not_computed: bool = False,
    seed: int | None = None,
    now: date | str | None = None,
    sheet: str | None = None,
    password: str | None = None,
    **csv: "Unpack[CsvOptions]",
) -> Workbook:
    """Opens a path, bytes or a binary file. The options are those of `Workbook`."""
    if source is None:
        raise TypeError("expected a path, bytes or a binary file, not None")
    return Workbook(
        source,
        allow_not_computed=allow_not_computed,
        seed=seed,
        now=now,
        sheet=sheet,
        password=password,
        **csv,
    )


@overload
def calc(source: Source, target: None = None, **options: Any) -> bytes: ...
@overload
def calc(source: Source, target: Path | IO[bytes], **options: Any) -> None: ...
def calc(source: Source, target: Path | IO[bytes] | None = None, **options: Any) -> bytes | None:
    """Recalculates a workbook into `target`, or without one returns its bytes.

    The options are those of `open`, and `values_only` and `drop_macros`. `sheet` chooses the
    sheet of a CSV or JSON file.
    """
    saving = {name: options.pop(name, False) for name in ("values_only", "drop_macros")}
    sheet = options.get("sheet")
    extension = os.path.splitext(target)[1] if isinstance(target, str | os.PathLike) else ".xlsx"
    if sheet is not None and extension.lower().startswith(".xl"):
        raise ValueError("calc writes every sheet of a workbook; Workbook.save can write one")
    book = open(source, **options)
    result = None
    if target is None:
        result = book.to_bytes(**saving)
    else:
        book.save(target, sheet=sheet, **saving)
    warn(book._book.notes())
    return result


def diff(
    old: Source | Workbook,
    new: Source | Workbook,
    *,
    tolerance: float = 1e-9,
    only: Iterable[str] = (),
    formats: bool = False,
    attribute: str | None = None,
) -> reports.Diff:
    """Compares two workbooks, as `Workbook.diff` does."""
    book = old if isinstance(old, Workbook) else open(old)
    return book.diff(new, tolerance=tolerance, only=only, formats=formats, attribute=attribute)


def load(
    source: Source, csv: CsvOptions | None = None, password: str | None = None
) -> _native.Book:
    if isinstance(source, str | os.PathLike):
        return _native.Book.open(source, password, csv or {})
    content = source.read() if hasattr(source, "read") else source
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError(f"expected a path, bytes or a binary file, not {source!r}")
    return _native.Book.from_bytes(bytes(content), password, csv or {})
