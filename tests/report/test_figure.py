from matplotlib.figure import Figure as Canvas
from matplotlib.image import imread

from mlknn_rw.report.figures._figure import Figure


def test_a_long_name_is_not_cut_off_at_the_edge(tmp_path):
    canvas = Canvas(figsize=(1, 1))
    canvas.text(0.5, 0.5, "DR-SMOTE (ML-kNN) (reconstruction)", size=7.5)
    png, _ = Figure("", canvas).save(tmp_path / "figure")
    pixels = imread(png)
    assert pixels.min() == 0 and pixels[:, [0, -1]].min() == 1
