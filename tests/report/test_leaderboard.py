"""A leaderboard of made-up results, against ranks worked by hand."""

import json
import re
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlknn_rw.cli._main import main
from mlknn_rw.config._reference_files import SHIPPED, read_reference
from mlknn_rw.report.leaderboard._standings import pareto_front, rank_from_pairs

DATASETS = ["flags", "yeast", "scene", "enron", "medical", "bibtex"]  # the last three are text
# Macro F and the seconds. None is a time-out.
RESULTS = {
    "mlknn": ([0.5, 0.5, 0.5, 0.2, 0.2, 0.5], 1),
    "brknn": ([0.6, 0.6, 0.6, 0.6, 0.6, None], 20),
    "dummy": ([0.1, 0.1, 0.1, 0.2, 0.1, 0.1], 0.01),
}


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    words = ["experiment=benchmark", f"method=[{','.join(RESULTS)}]", "n_jobs=1", "progress=false"]
    words += ["metrics=[f_macro,hamming_loss]", f"reference={folder}"]
    quick = ["dataset=synthetic-dense", "time_limit=null", "~outputs", "+outputs.scores={}"]
    assert main([*words, *quick, f"output={folder / 'real'}"]) == 0
    for method, (values, seconds) in RESULTS.items():
        held = json.loads((folder / f"real/reference/{method}.json").read_text())
        record = held["datasets"].pop("synthetic-dense")
        failure = {"failure": {"kind": "timed out", "cause": "timed out after 1280 s", "fold": 0}}
        for dataset, value in zip(DATASETS, values, strict=True):
            given = {"scores": dict.fromkeys(record["scores"], [value] * 5), "seconds": [seconds] * 5}
            shipped = read_reference(SHIPPED)["dummy"].datasets[dataset]
            record |= {"data": shipped.data, "folds": shipped.folds}
            held["datasets"][dataset] = record | (
                given if value else {"scores": {}, "seconds": [], **failure}
            )
        (folder / f"{method}.json").write_text(json.dumps(held | {"time_limit": 1280}))
    words += [f"dataset=[{','.join(DATASETS)}]", "time_limit=1280", "methods.dummy._label_=<i>"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLKNN_RW_MIRROR", str(folder / "nothing to download"))
        assert main([*words, f"output={folder / 'out'}"]) == 0
    return folder / "out"


def table(output, name):
    return pd.read_csv(output / f"tables/{name}.csv", dtype=str, keep_default_na=False)


def test_a_time_out_ranks_last_and_a_second_ranking_leaves_it_out(output):
    found = table(output, "standings_f_macro").set_index("Method")
    assert found["Average rank"].to_dict() == {"BRkNN": "1.33", "ML-kNN": "1.92", "<i>": "2.75"}
    assert found["Rank where finished"].tolist() == ["1.00", "2.08", "2.92"]
    assert found["Unfinished"].tolist() == ["1", "0", "0"] and found["Best on"].tolist() == ["5", "1", "0"]
    assert found["Mean score"].tolist() == ["n/a", "0.400", "0.117"]
    assert found["Gap to the first"].tolist() == ["", "-0.220", "-0.480"]
    assert found["Seconds"].tolist() == ["40", "1", "0.01"]  # (20⁵ × 1280) to the power of 1/6
    # Drawing the time-out three times or more in six has a chance of 6%, and four times 0.9%.
    assert found.loc["BRkNN", "95% interval"] == "1.0 to 2.0"
    assert table(output, "unfinished").values.tolist() == [["BRkNN", "timed out after 1280 s", "bibtex"]]


def test_a_time_out_ranks_last_in_a_loss_too(output):
    found = table(output, "standings_hamming_loss").set_index("Method")
    assert found["Average rank"].to_dict() == {"<i>": "1.08", "ML-kNN": "1.92", "BRkNN": "3.00"}


def test_every_table_gives_the_same_average_ranks(output):
    assert table(output, "scores_f_macro").iloc[-1].tolist()[1:] == ["1.92", "1.33", "2.75"]
    by_kind = table(output, "ranks_by_kind_f_macro").set_index("Method")
    assert by_kind.loc["BRkNN", ["All (6)", "Text (3)", "Not text (3)"]].tolist() == ["1.3", "1.7", "1.0"]
    assert by_kind.loc["BRkNN", ["Under 2,000 rows (3)", "2,000 rows or more (3)"]].tolist() == ["1.0", "1.7"]


def test_win_rates_count_a_tie_as_half(output):
    assert table(output, "win_rates_f_macro").iloc[:, 2:].values.tolist() == [
        ["", "83", "83"],
        ["17", "", "92"],
        ["17", "8", ""],
    ]


def test_the_advice_is_read_off_the_ranks_for_each_kind_of_data(output):
    advice = table(output, "advice_f_macro").set_index("Data (sets)")
    # Nemenyi's critical difference is 1.35 on six datasets, so the gap of 1.42 to the last is significant.
    assert advice.loc["All (6)"].tolist() == [
        "BRkNN",
        "n/a",
        "40",
        "ML-kNN: 0.400 in 1 s, better on 1",
        "1 of 2",
        "ML-kNN: 0.400 in 1 s; <i>: 0.117 in 0.01 s",
    ]
    assert advice.loc["Not text (3)"].tolist()[:5] == [
        "BRkNN",
        "0.600",
        "20",
        "ML-kNN: 0.500 in 1 s, better on 0",
        "1 of 2",
    ]


def test_the_labels_are_compared_on_the_datasets_that_all_finished(output):
    assert table(output, "label_summary")["Labels"].nunique() == 1
    assert "these methods finished (5)" in (output / "tables/label_summary.md").read_text("utf-8")


def test_scaled_seconds_have_no_mark(output):
    assert table(output, "seconds")["Total (5 datasets)"].tolist() == ["5.000", "100.000", "0.050"]


def test_the_page_stands_alone_and_speaks_only_of_its_own_methods(output):
    source = (output / "report.html").read_text("utf-8")
    assert set(re.findall(r'src="(.{5})', source)) == {"data:"} and "<i>" not in source
    links = {unquote(link) for link in re.findall(r'href="([^#].*?)"', source)}
    assert "tables/standings_f_macro.tex" in links and all((output / link).is_file() for link in links)
    assert source.index("What to use when") < source.index("Average rank") and "Tsoumakas" in source
    assert "Label-adaptive" not in source.partition("Resolved configuration")[0]


@pytest.mark.slow
def test_a_reader_chooses_a_view_and_shares_it_by_its_address(output, in_a_browser):
    first, shared, heading = in_a_browser(
        output,
        """
        const view = () => [
          all("figure[data-metric]:not([hidden]) > figcaption").map(title => title.firstChild.data.trim()),
          one("#pair output").textContent,
          all("#pair tbody tr").map(row => [...row.cells].map(cell => cell.textContent)),
        ];
        for (const [name, value] of [["metric", "hamming_loss"], ["data", "Text"], ["second", "dummy"]]) {
          one(`select[name=${name}]`).value = value;
          one(`select[name=${name}]`).dispatchEvent(new Event("change"));
        }
        const first = view();
        await open(frame.contentWindow.location.href);
        one("nav a[href='#section-2']").click();
        return [first, view(), one("#section-2").getBoundingClientRect().top - one("#chooser").offsetHeight];
        """,
    )
    captions, sentence, rows = shared
    assert first == shared and heading >= 0
    assert {"Hamming loss, on 3 datasets (Text)", "Hamming loss on each dataset (Text)"} <= set(captions)
    assert not any("Macro F" in caption for caption in captions)
    on_all_data = {caption.partition(":")[0] for caption in captions if "6 datasets" in caption}
    assert on_all_data == {"Win rates", "Score against time"}
    assert (
        sentence == "BRkNN is better on 0 of 2 datasets, level on 0 and worse on 2. Its mean lead is -0.450."
    )
    assert rows == [
        ["enron", "0.600", "0.200", "-0.400"],
        ["medical", "0.600", "0.100", "-0.500"],
        ["bibtex", "no score", "0.100", ""],
    ]


@pytest.mark.slow
def test_on_a_phone_row_names_stay_and_a_figure_opens_at_full_size(output, in_a_browser):
    found = in_a_browser(
        output,
        """
        await open("report.html", 390);
        const box = one("#output-by_set_f_macro .scroll"), picture = one("#output-pareto_f_macro .picture");
        box.scrollLeft = 1000;
        box.focus();
        const page = frame.contentDocument, left = part => part.getBoundingClientRect().left;
        const fitted = picture.firstChild.offsetWidth;
        picture.click();
        return {
          scrolled: box.scrollLeft > 0,
          stays: Math.abs(left(box.querySelector("td")) - left(box)) < 2,
          focused: page.activeElement === box,
          opened: fitted < 390 && picture.firstChild.offsetWidth === picture.firstChild.naturalWidth,
          fits: page.documentElement.scrollWidth <= 390,
        };
        """,
    )
    assert len(found) == 5 and [name for name, holds in found.items() if not holds] == []


def test_with_nothing_missing_the_rank_from_pairs_is_the_average_rank():
    places = pd.DataFrame(np.random.default_rng(0).integers(4, size=(9, 6))).rank(axis=1)
    assert_allclose(rank_from_pairs(places), places.mean())


def test_the_front_has_the_methods_that_none_beats_in_both():
    seconds, rank = (pd.Series(values) for values in np.random.default_rng(0).random((2, 30)))
    unbeaten = [m for m in seconds.index if not ((seconds < seconds[m]) & (rank < rank[m])).any()]
    assert pareto_front(seconds, rank) == sorted(unbeaten, key=seconds.get)
