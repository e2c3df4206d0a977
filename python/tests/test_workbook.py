import copy
import doctest
import io
import pickle
import subprocess
import sys
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest

import cellwise
from cellwise import CellError, Formula


def payment(principal, rate):
    return principal * rate / 12 / (1 - (1 + rate / 12) ** -12)


def test_the_example_in_the_docstring_holds():
    assert doctest.testmod(cellwise) == (0, 5)


def test_calc_takes_paths_bytes_and_files(loan_path, tmp_path):
    cellwise.calc(loan_path, tmp_path / "out.xlsx")
    stream = io.BytesIO()
    cellwise.calc(io.BytesIO(loan_path.read_bytes()), stream)
    saved = (tmp_path / "out.xlsx").read_bytes()
    assert saved == stream.getvalue() == cellwise.calc(loan_path.read_bytes())
    sheet = openpyxl.load_workbook(stream, data_only=True)["Loan"]
    assert sheet["B4"].value == pytest.approx(payment(12_000, 0.06))


def test_calc_needs_a_source_and_can_export_a_sheet(loan_path, tmp_path):
    for source in (None, io.StringIO("a,b")):
        with pytest.raises(TypeError, match="binary file"):
            cellwise.calc(source, tmp_path / "out.xlsx")
    cellwise.calc(loan_path, tmp_path / "loan.csv", sheet="Loan")
    assert (tmp_path / "loan.csv").read_text().startswith("Principal,12000")


def test_what_is_read_follows_edits(loan):
    loan["Rate"] = 0.12
    assert loan["Payment"] == pytest.approx(payment(12_000, 0.12))
    assert loan["Loan!A1:B1"] == [["Principal", 12_000]]
    assert loan["Schedule!A2"] == date(2027, 2, 28)
    assert loan.get("Start", raw=True) == 46418
    assert loan.formula("Interest") == "=SUM(Schedule!C:C)"
    assert loan.eval("=Principal/2") == 6000
    assert loan.sheets == ["Loan", "Schedule"]
    assert [sheet["name"] for sheet in loan.info()["sheets"]] == loan.sheets


@pytest.mark.parametrize(
    "value",
    [1.5, True, None, "=1+1", "007", CellError.NA, date(2027, 1, 31), time(9, 30)]
    + [datetime(2027, 1, 31, 9, 30, 15, 250_000)],
)
def test_a_value_comes_back_as_it_went_in(make, value):
    book = make()
    book["A1"] = value
    assert book["A1"] == value
    assert cellwise.open(book.to_bytes())["A1"] == value


def test_other_values_become_what_a_cell_can_hold(make):
    book = make(A1=Decimal("1.25"), A2=timedelta(hours=36), A3=float("nan"), A4=10**18 + 1)
    assert book["A1:A4"] == [[1.25], [1.5], [None], ["1000000000000000001"]]
    assert make(A1=Decimal(10**18 + 1))["A1"] == "1000000000000000001"
    with pytest.raises(TypeError, match="cannot hold"):
        book["A1"] = object()


def test_a_formula_is_a_value():
    formula = Formula("=A1")
    assert {formula, pickle.loads(pickle.dumps(formula))} == {Formula(text="=A1")}
    assert (formula.text, repr(formula)) == ("=A1", "Formula('=A1')")


def test_a_range_takes_rows_or_a_flat_list(make):
    book = make()
    book["A1"] = [[1, 2], [3, Formula("=A2*2")]]
    book["A3:B3"] = [5, 6]
    book["C1"] = [7, 8]
    del book["A1"]
    assert book["A1:C3"] == [[None, 2, 7], [3, 6, 8], [5, 6, None]]


def test_failures_have_their_own_classes(loan, tmp_path):
    with pytest.raises(cellwise.BadReferenceError, match='did you mean "Schedule"'):
        loan["Shedule!A1"]
    with pytest.raises(cellwise.BadReferenceError, match="several sheets"):
        loan["B2"]
    with pytest.raises(cellwise.FormulaError):
        loan["Loan!C1"] = Formula("=1+")
    with pytest.raises(cellwise.FileFormatError):
        cellwise.open(b"PK\x03\x04")
    with pytest.raises(FileNotFoundError, match="missing.xlsx"):
        cellwise.open(tmp_path / "missing.xlsx")


def test_a_doubtful_edit_warns(loan):
    with pytest.warns(cellwise.CellwiseWarning, match="formula"):
        loan["Payment"] = 1000


def test_what_is_not_computed_raises_unless_allowed(make):
    book = make(A1="=Macro(1)", A2="=IFERROR(A1,0)", A3="=1+1")
    assert book["A3"] == 2
    for job in (lambda: book["A2"], book.to_bytes):
        with pytest.raises(cellwise.NotComputedError, match="MACRO"):
            job()
    assert book.calculate()["not_computed"][0]["cells"] == ["Sheet1!A1"]
    assert make(A1="=Macro(1)", allow_not_computed=True)["A1"] is CellError.NAME


def total(rows):
    return sum(value or 0 for row in rows for value in row)


def test_a_python_function_stands_in_for_a_macro(make):
    book = make(A1=2, A2=3, B1="=Total(A:A)", C1="=Pair(A1)", E1="=Broken()", F1="=Nosy()")
    book.register("Total", total)
    book.register("Pair", lambda number: [[number, date(1900, 1, 9)]])
    book.register("Broken", lambda: 1 / 0)
    book.register("Nosy", lambda: book["A1"])
    assert book["B1:D1"] == [[5, 2, 9]]
    with pytest.raises(cellwise.NotComputedError, match="ZeroDivisionError"):
        book["E1"]
    with pytest.raises(cellwise.NotComputedError, match="busy"):
        book["F1"]


@pytest.mark.parametrize("duplicate", [copy.copy, lambda book: pickle.loads(pickle.dumps(book))])
def test_a_copy_or_a_pickle_has_the_edits_and_is_independent(make, duplicate):
    book = make(A1=2, B1="=Total(A1:A2)", C1="=RAND()")
    book.register("Total", total)
    other = duplicate(book)
    book["A1"] = 3
    assert (book["B1"], other["B1"], other["C1"]) == (3, 2, book["C1"])


def test_the_clock_can_be_fixed():
    assert cellwise.Workbook(now=date(2027, 1, 31)).eval("=NOW()") == 46418
    assert cellwise.Workbook(now="2027-01-31T12:00Z").eval("=NOW()") == 46418.5


def test_references_follow_rows_columns_and_sheets(loan):
    loan.insert_rows("Schedule", 3, count=2)
    loan.insert_columns("Schedule", "B")
    loan.rename_sheet("Schedule", "My plan")
    assert loan.formula("Interest") == "=SUM('My plan'!D:D)"
    assert loan.formula("My plan!C5") == "=E2"


def test_check_finds_a_dead_branch(make):
    book = make(B1='=IF(A1>1,"a",IF(A1>5,"b","c"))')
    assert [finding["rule"] for finding in book.check()] == ["dead-branch"]
    assert book.check(ignore="dead-branch") == []
    assert "can never run" in book.check_page()
    assert book.fix() == 1
    assert book["B1"] == "c"
    assert book.check() == []


def test_a_view_keeps_text_as_text(make):
    view = make(A1="<b>", B1=date(2027, 1, 31)).view("Sheet1")
    assert "&lt;b&gt;" in view._repr_html_()
    assert repr(view).splitlines()[1] == "1  <b>  2027-01-31"


def test_the_package_is_also_the_command():
    done = subprocess.run([sys.executable, "-m", "cellwise", "eval", "=6*7"], capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"42")


@pytest.mark.parametrize(
    ("handler", "raised"),
    [
        ("signal.default_int_handler", "KeyboardInterrupt"),
        ("read_the_book", "cellwise.RefusedError"),
    ],
)
def test_ctrl_c_stops_a_calculation_and_other_threads_run_meanwhile(handler, raised):
    program = f"""
import _thread, signal, threading, cellwise
read_the_book = lambda *_: book["A2"]
signal.signal(signal.SIGINT, {handler})
book = cellwise.Workbook()
book["A1"] = cellwise.Formula("=LET(f,LAMBDA(f,n,IF(n=0,1,f(f,n-1)+f(f,n-1))),f(f,60))")
threading.Timer(0.2, _thread.interrupt_main).start()
try:
    book["A1"]
except {raised}:
    book["A1"] = cellwise.Formula("=7")
    print(book["A1"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert done.stdout.strip() == b"7.0"
