"""Every column is what its owner means, or the reader says what it cannot tell."""

from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from mlknn_rw import Dataset, DatasetError, read_dataset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FILES = Path(__file__).parent / "files"
HOUR = 3_600_000


def ms(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp() * 1000


@pytest.fixture(params=["file", "frame"])
def read(request, tmp_path):
    """Reads cells as the first of two features, from a CSV file and from a DataFrame of text."""

    def read_cells(cells, name="c", **options):
        frame = pd.DataFrame({name: cells, "z": 0.5, "y": 1})
        frame.to_csv(tmp_path / "a.csv", index=False)
        return read_dataset(frame if request.param == "frame" else tmp_path / "a.csv", 1, **options)

    return read_cells


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["012Y", "095Y", ""], [12, 95, np.nan]),
        (["1.5 kg", "20KG"], [1.5, 20]),
        (["1 Season", "2 Seasons"], [1, 2]),
        (["12%", "-0.5 %"], [12, -0.5]),
        (["$1,250.50", "-$3"], [1250.5, -3]),
        (["$1,250", "$3"], [1250, 3]),
        (["1.250.000 €", "2.500 €"], [1_250_000, 2500]),
        (["1 250 000", "7"], [1_250_000, 7]),
        (["21 °C", "3 °C"], [21, 3]),
    ],
)
def test_a_quantity_with_one_unit_is_a_number(cells, values, read):
    data = read(cells)
    assert data.kinds["c"] == "number"
    np.testing.assert_array_equal(data.X[:, 0], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-03-01", "2024-12-25"],
        ["2024/3/1", "2024/12/25"],
        ["01.03.2024", "25.12.2024"],
        ["1/3/24", "25/12/24"],
        ["03/01/2024 12:00 AM", "12/25/2024 12:00 AM"],
        ["1-Mar-24", "December 25, 2024"],
        ["Fri, 01 Mar 2024 00:00:00 GMT", "Tue Dec 24 19:00:00 EST 2024"],
        ["2024-03-01T01:00:00+01:00", "2024-12-25 00:00:00Z"],
        ["2024年3月1日", "2024年12月25日"],
    ],
)
def test_a_date_is_a_time_however_it_is_written(cells, read):
    data = read([*cells, "NA"])
    np.testing.assert_array_equal(data.X[:, 0], [ms(2024, 3, 1), ms(2024, 12, 25), np.nan])
    assert data.frame["c"].tolist()[:2] == [pd.Timestamp("2024-03-01"), pd.Timestamp("2024-12-25")]


def test_day_and_month_are_told_and_never_guessed(read):
    cells = ["01/03/2024", "02/04/2024"]
    with pytest.raises(DatasetError, match="day and month cannot be told apart.*date_dmy"):
        read(cells)
    assert read(cells, kinds={"c": "date_dmy"}).X[0, 0] == ms(2024, 3, 1)
    assert read(cells, kinds={"c": "date_mdy"}).X[0, 0] == ms(2024, 1, 3)
    assert "day first" in read(["01.03.2024", "02.04.2024"]).notices[0]


@pytest.mark.parametrize(
    "cells",
    [
        ["01:30:00", "30:00:00"],
        ["1:30", "30:00"],
        ["0 days 01:30:00", "1 day, 6:00:00"],
        ["1h 30m", "1d6h"],
        ["90 min", "30 hours"],
        ["PT1H30M", "P1DT6H"],
    ],
)
def test_a_duration_is_a_time(cells, read):
    data = read(cells)
    assert (data.kinds["c"], data.X[:, 0].tolist()) == ("duration", [1.5 * HOUR, 30 * HOUR])


def test_the_durations_and_times_of_a_workbook(tmp_path):
    book = Workbook()
    for row in (
        ["took", "at", "y"],
        [timedelta(hours=3), time(9, 30), 0],
        [timedelta(hours=30), time(18), 1],
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert (read_dataset(tmp_path / "a.xlsx", 1).X / HOUR).tolist() == [[3, 9.5], [30, 18]]


@pytest.mark.parametrize(
    "cells",
    [
        ["01003", "75001", "01003"],
        ["01003", "01004", "K1A 0B1"],
        ["90 min", "2 Seasons"],
        ["1.2.10", "1.3.11", "v2"],
        ["May", "June"],
        ["New York", "Oslo"],
        ["TRUE", "false"],
    ],
)
def test_codes_and_names_are_categories(cells, read):
    data = read(cells)
    assert data.kinds["c"] == "category" and data.frame["c"].tolist() == cells


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["2024-01-01", "2024-01-02", "soon"], "'soon', which is not a date"),
        (["2024-01-01", "2024-02-30"], "'2024-02-30', which is not a date"),
        (["25/12/2024", "12/25/2024"], "not a date in the order dmy"),
        (["59:30", "1:02:03"], "may be minutes or hours"),
        ([*(f"{n} kg" for n in range(12)), "heavy"], "'heavy', but the column is mostly numbers"),
        (["[0.1, 0.2]", "[0.3]"], "has 1 numbers where the others have 2"),
        (["[0.1 0.2 ... 0.3]"] * 2, "middle left out"),
        (['{"source": "web"}'] * 2, "a mapping of more than flags"),
    ],
)
def test_a_cell_that_does_not_fit_is_refused_with_its_place(cells, cause, read):
    with pytest.raises(DatasetError, match=rf"(line|position) \d+: column 'c' .*{cause}"):
        read(cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["France, Spain", "Spain", ""],
        ["France|Spain", "Spain", "NA"],
        ["['France', 'Spain']", "['Spain']", "[]"],
    ],
)
def test_a_list_becomes_indicators(cells, read):
    data = read(cells)
    assert data.feature_names == ["c:France", "c:Spain", "z"] and data.frame["c"][0] == ("France", "Spain")
    assert data.X.toarray()[:, :2].tolist() == [[1, 1], [0, 1], [0, 0]]


@pytest.mark.parametrize("form", ["[{}, {}]", "[{} {}]", "({}, {})", "{}, {}"])
def test_a_vector_becomes_numbers(form, read):
    data = read([form.format(0.25, -1e-7), "", form.format(1.5, 2.0)])
    assert data.feature_names == ["c:0", "c:1", "z"]
    np.testing.assert_array_equal(data.X[:, :2], [[0.25, -1e-7], [np.nan] * 2, [1.5, 2]])


def test_prose_with_commas_or_brackets_is_text(read):
    cells = ["Well, it broke at once.", "[NAME] is late, as is [NAME]", "Well, it came on time.", "[deleted]"]
    assert read(cells).kinds["c"] == "text"


def test_words_are_whole_in_any_script():
    data = read_dataset(FILES / "hindi.csv", 2)
    assert {"text:खीर", "text:रोटी", "text:यात्रा"} <= set(data.feature_names) and data.X.sum(axis=1).all()


def test_a_script_without_spaces_is_counted_in_characters_and_pairs(read):
    data = read_dataset(FILES / "chinese.csv", 2)
    assert (
        data.X[:, data.feature_names.index("text:噪音")].toarray().ravel().tolist() == data.Y[:, 0].tolist()
    )
    names = read(["USBが壊れた、ケーブルも", "อาหารอร่อยมาก"]).feature_names
    assert {"c:usb", "c:壊", "c:ケー", "c:ร่อ"} <= set(names)


def test_the_files_of_units_and_dates():
    assert read_dataset(FILES / "units.csv", 2).X[0, 0] == 12
    assert read_dataset(FILES / "dates.csv", 2).X[0, 0] == ms(2021, 1, 3)


SHUFFLED = np.random.default_rng(0).permutation(120)


@pytest.mark.parametrize(
    ("name", "cells", "repeats"),
    [
        ("ticket", SHUFFLED + 1000, False),
        ("OrderID", SHUFFLED * 977, False),
        ("ref", [f"{number * 7919:x}q" for number in SHUFFLED], False),
        ("id", [*map(str, SHUFFLED[1:] * 5), "A17"], False),
        ("patient_id", SHUFFLED // 20, True),
        ("Patient No", SHUFFLED // 4, True),
        ("recording", [f"R{number // 3:03}" for number in SHUFFLED], True),
    ],
)
def test_an_identifier_is_no_feature_unless_its_kind_is_given(name, cells, repeats, read):
    data = read(cells, name)
    assert (data.feature_names, data.identifiers) == (["z"], [name])
    assert f"identifier, left out: {name}" in data.describe()
    (notice,) = data.notices
    assert ("groups=" in notice) == repeats
    assert read(cells, name, kinds={name: "category"}).feature_names == [name, "z"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("price", np.sort(SHUFFLED) * 37),
        ("age", SHUFFLED // 2),
        ("type_id", SHUFFLED % 4),
        ("id", np.where(SHUFFLED < 20, SHUFFLED, 0)),
        ("subject", ["art", "maths", "music"] * 40),
    ],
)
def test_a_column_that_describes_the_rows_stays(name, cells, read):
    assert read(cells, name).feature_names == [name, "z"]


@pytest.mark.parametrize(
    ("cells", "kind", "names", "first"),
    [
        (["75001", "10115"], "category", ["c"], [1]),
        (["007", "010"], "number", ["c"], [7]),
        (["red wine", "beer"], "text", ["c:beer", "c:red", "c:wine"], [0, 1, 1]),
        (["red wine", "beer"], "tags", ["c:beer", "c:red", "c:wine"], [0, 1, 1]),
        (["20240301", "20240302"], "date", ["c"], [ms(2024, 3, 1)]),
    ],
)
def test_kinds_overrules_the_guess(cells, kind, names, first, read):
    data = read(cells, kinds={"c": kind})
    assert (data.kinds["c"], data.feature_names[:-1]) == (kind, names)
    assert pd.DataFrame(data.X.toarray() if len(names) > 1 else data.X).iloc[0, :-1].tolist() == first
    assert Dataset("again", data.frame, data.Y).kinds == data.kinds


def test_a_table_of_ranks_keeps_its_columns():
    assert Dataset("a", pd.DataFrame({"a": SHUFFLED, "b": SHUFFLED[::-1]}), [[1]] * 120).X.shape == (120, 2)


def test_the_summary_shows_the_kinds_and_stays_short():
    frame = pd.DataFrame(np.full((3, 5000), 0.5)).add_prefix("n").assign(day=pd.Timestamp("2020"), hue="red")
    assert Dataset("wide", frame, [[1]] * 3).describe().splitlines() == [
        "wide: 3 rows, 5002 features (5000 numeric, 1 categorical, 1 date)",
        "1 label, 1.00 per row: y0",
        "number: n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, ..., n4999",
        "category: hue",
        "date: day",
    ]


def test_the_public_tables_have_their_known_counts(tagged_file):
    read = [
        read_dataset(tagged_file("goemotions_dev.tsv"), 2, header=False),
        read_dataset(tagged_file("cooking.stackexchange.txt")),
        read_dataset(tagged_file("netflix_titles.csv"), "listed_in"),
    ]
    counts = [(*data.Y.shape, round(data.Y.sum() / len(data.Y), 3)) for data in read]
    assert counts == [(5426, 28, 1.176), (15404, 736, 2.307), (8807, 42, 2.194)]
    assert [data.identifiers for data in read] == [["3"], [], ["show_id"]]
    expected = {
        "cast": "tags",
        "country": "tags",
        "date_added": "date",
        "description": "text",
        "title": "text",
    }
    assert expected.items() <= read[2].kinds.items()


def test_years_of_two_digits(read):
    data = read(["25/04/55", "25-Apr-55", "Apr 25, 49 10:00"])
    assert data.X[:, 0].tolist() == [ms(1955, 4, 25), ms(1955, 4, 25), ms(2049, 4, 25, 10)]
    with pytest.raises(DatasetError, match="may start with its year"):
        read(["24-03-25", "24-12-01", "23-01-09"])


def test_spellings_of_yes_and_no_are_two_categories(read):
    assert read(["True", "True", "False", "False", "1", "no"]).X[:, 0].tolist() == [1, 1, 0, 0, 1, 0]


def test_a_point_may_mark_thousands(write, refusal):
    for text in ("p;y\n1.234;1\n900;0\n", "p,y\n1.200,1\n900,0\n"):
        assert "point may mark decimals or thousands" in refusal(write("a.csv", text), 1)
    assert read_dataset(write("a.csv", "p;q;y\n1.234;0.5;1\n900;1;0\n"), 1).X[:, 0].tolist() == [1.234, 900]


def test_na_among_codes_gets_a_notice(write):
    assert "has 'NA'" in read_dataset(write("a.csv", "land,y\nUS,1\nNA,0\nDE,1\n"), 1).notices[0]


def test_labels_that_are_among_the_features_are_refused(write, refusal):
    path = write("a.csv", "x,genres,Oak,Elm\n1.5,oak|elm,1,1\n2.5,oak,1,0\n0.5,elm,0,1\n")
    assert "repeat the labels, in 'genres'; name them in drop=" in refusal(path, 2)
    assert "repeat the labels, in 'Oak', 'Elm'" in refusal(path, "genres")
    assert read_dataset(path, 2, drop="genres").feature_names == ["x"]
    assert read_dataset(path, 2, kinds={"genres": "tags"}).X.shape == (3, 3)
    frame = pd.read_csv(path).drop(columns="genres")
    with pytest.raises(DatasetError, match="take them out of X"):
        Dataset("d", frame, frame[["Oak", "Elm"]])
    assert Dataset("d", frame, 1 - frame[["Oak", "Elm"]]).X.shape == (3, 3)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["[0.1, 0.2, 0.", "[0.3, 0.1, -"], "cut off or nested"),
        (["(3,[0,2],[1.0,2.0])", "(3,[1],[1.0])"], "cut off or nested"),
        (["25. März 2024", "1. Mai 2024"], "a date not in English"),
    ],
)
def test_what_cannot_be_read_does_not_become_categories(read, cells, message):
    with pytest.raises(DatasetError, match=message):
        read(cells)


@pytest.mark.parametrize("cells", [["(0, 10]", "(10, 20]"], ["01 23 23 45", "02 45 67 89"]])
def test_intervals_and_telephone_numbers_are_no_vectors(read, cells):
    assert read(cells).kinds["c"] == "category"


def test_dates_without_marks(read):
    assert read(["20240325T101000Z", "20240401T000000"]).X[:, 0].tolist() == [
        ms(2024, 3, 25, 10, 10),
        ms(2024, 4, 1),
    ]


def test_mixed_units_are_named_though_the_column_is_left_out(read):
    data = read([f"{amount} {'kg' if amount % 2 else 'g'}" for amount in range(20)])
    assert data.identifiers == ["c"] and "mixes the units" in data.notices[0]
