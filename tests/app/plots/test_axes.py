from centroid_lab.app.plots.axes import ticks


def test_one_axis_writes_its_thousands_in_one_way():
    assert list(ticks(0, 11_000, 3).values()) == ["0", "5k", "10k"]
    assert list(ticks(0, 5_000, 3).values()) == ["0", "2,000", "4,000"]
    assert list(ticks(-1e6, 1e6, 4).values()) == ["−1M", "−500k", "0", "500k", "1M"]
