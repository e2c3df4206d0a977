"""The types in `cellwise.reports` are those of what the engine really gives."""

import re
import types
import typing
from pathlib import Path

import pytest

from cellwise import reports


def conforms(value, hint):
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        fields = typing.get_type_hints(hint)
        return (
            isinstance(value, dict)
            and hint.__required_keys__ <= value.keys() <= fields.keys()
            and all(conforms(item, fields[key]) for key, item in value.items())
        )
    if origin in (typing.Union, types.UnionType):
        return any(conforms(value, choice) for choice in args)
    if origin is typing.Literal:
        return value in args
    if origin is list:
        return isinstance(value, list) and all(conforms(item, args[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(conforms(item, args[1]) for item in value.values())
    return isinstance(value, int | float if hint is float else hint)


@pytest.fixture
def flawed(make):
    tiers = '=IF(A1>100,"silver",IF(A1>500,"gold",1/A2))'
    return make(A1=5, A2=0, B1=tiers, B2="=B1+1", C1="=Fee(A1)", allow_not_computed=True)


def test_a_report_of_another_shape_does_not_conform():
    assert not conforms({"name": "SUM"}, reports.FunctionUse)
    assert not conforms({"name": "SUM", "cells": "1"}, reports.FunctionUse)
    assert not conforms({"name": "SUM", "cells": 1, "more": 1}, reports.FunctionUse)


def test_each_report_has_its_declared_type(loan, flawed):
    for book, cell in [(loan, "Payment"), (flawed, "B1"), (flawed, "B2")]:
        assert conforms(book.calculate(), reports.Calculation)
        assert conforms(book.info(), reports.Info)
        assert conforms(book.explain(cell, inputs=True, dependents=True), reports.Explanation)
    findings = flawed.check()
    assert findings and conforms(findings, list[reports.Finding])
    summary = flawed.summary({"A2": [0, 1]}, get=["B2", "=A2&1"])
    assert conforms(summary, dict[str, reports.Distribution])


def test_a_diff_has_its_declared_type(loan):
    new = loan.copy()
    new["Rate"] = 0.1
    new.insert_rows("Schedule", 1, 2)
    new.rename_sheet("Loan", "Terms")
    assert conforms(loan.diff(new), reports.Diff)


def test_typescript_declares_the_same_fields():
    source = (Path(__file__).parents[2] / "js/src/reports.ts").read_text(encoding="utf-8")
    declared = {"": set()}
    for name, base, body in re.findall(r"interface (\w+)(?: extends (\w+))? {(.*?)}", source, re.S):
        declared[name] = declared[base] | set(re.findall(r"(\w+\??):", body))
    declared["Node"] = declared["TreeNode"]
    for name, hint in vars(reports).items():
        if typing.is_typeddict(hint) and not name.startswith("_") and name != "ErrorValue":
            optional = {f"{key}?" for key in hint.__optional_keys__}
            assert declared[name] == hint.__required_keys__ | optional, name
