"""Every choice between a table and its clusters. The defaults are meant to be left alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from centroid_lab.algorithms.checks import LARGEST
from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.scaling import SCALINGS
from centroid_lab.app.wording import quote

CHOICES: dict[str, dict[str, str]] = {
    "scale": SCALINGS,
    "encoding": {
        "auto": "Keep as categories",
        "onehot": "One-hot",
        "ordered": "Ordered codes, else one-hot",
        "codes": "Label codes",
    },
    "outliers": {
        "keep": "Keep",
        "drop": "Drop beyond 3 SD",
        "trim": "Trim top and bottom 5%",
        "clip": "Clip to 5th and 95th percentiles",
    },
    "missing": {
        "drop": "Drop the row",
        "fixed": "Use a fixed value",
        "mean": "Use the mean",
        "median": "Use the median",
    },
    "collinear": {"keep": "Keep", "drop": "Drop the later one"},
    "method": {"auto": "To suit the columns"} | {key: m.title for key, m in METHODS.items()},
    "distance": {
        "auto": "To suit the method",
        "euclidean": "Euclidean",
        "manhattan": "Manhattan",
        "cosine": "Cosine",
        "jaccard": "Jaccard",
        "hamming": "Hamming",
        "gower": "Gower",
    },
}


@dataclass(frozen=True)
class Recipe:
    columns: tuple[str, ...] | None = None  # None: the measurements
    kinds: Mapping[str, str] = field(default_factory=dict)  # overrules how columns were read
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # levels, lowest first
    scale: str = "standard"
    encoding: str = "auto"
    outliers: str = "keep"
    missing: str = "drop"
    fill: float = 0.0  # the fixed value for missing numbers
    collinear: str = "keep"
    pca: int = 0  # how many components to cluster; 0 for the columns themselves
    method: str = "auto"
    distance: str = "auto"

    def __post_init__(self) -> None:
        for name, options in CHOICES.items():
            if (chosen := getattr(self, name)) not in options:
                raise ValueError(f"{quote(chosen)} is no {name}. Choose from {', '.join(options)}.")
        if not abs(self.fill) <= LARGEST:
            raise ValueError("The value for missing cells must be a finite number.")
        if self.pca < 0:
            raise ValueError("The number of PCA components cannot be negative.")
