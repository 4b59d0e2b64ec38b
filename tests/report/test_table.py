import csv

import pandas as pd
import pytest

from mlknn_rw.report.tables._formats import save_frame, save_table
from mlknn_rw.report.tables._table import Table, p_value


def cells(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["-1+2", "+1-1", "-2(3)", "-1e", "-1 -1", "=1+1", "@a", " =A1", "-x"])
def test_a_name_that_a_spreadsheet_would_compute_stays_text(tmp_path, name):
    save_table(Table("T", ["Method", name], [[name, name]]), tmp_path / "t")
    assert cells(tmp_path / "t.csv") == [["Method", f"'{name}"], [f"'{name}"] * 2]
    frame = pd.DataFrame({name: [name], 7: [name], "value": [-0.5]})
    assert cells(save_frame(frame, tmp_path / "f.csv")) == [
        [f"'{name}", "7", "value"],
        [f"'{name}", f"'{name}", "-0.5"],
    ]
    assert frame.at[0, name] == name


def test_numbers_stay_numbers(tmp_path):
    numbers = ["-3", "+0.0123", "-1.5e-07", "+2.5%", "-0.6524 ± 0.0158 (10.5) •", "-inf"]
    save_table(Table("T", list("abcdef"), [numbers]), tmp_path / "t")
    assert cells(tmp_path / "t.csv")[1] == numbers


def test_a_p_value_never_reads_as_zero():
    printed = [p_value(p) for p in (0.0, 4e-5, 1e-4, 0.5, float("nan"))]
    assert printed == ["<0.0001", "4.0e-05", "0.0001", "0.5000", "n/a"]
