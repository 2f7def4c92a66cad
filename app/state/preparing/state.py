"""Which pitfall is open, and the remedy chosen for each."""

import param

from centroid_lab.app.state.preparing import dimensions, pairs, samples
from centroid_lab.app.state.saved import Fields, SavedState
from centroid_lab.app.tables.recipe import CHOICES

TABS = {
    "scaling": "Scaling",
    "units": "Units",
    "categories": "Categories",
    "outliers": "Outliers",
    "missing": "Missing values",
    "collinearity": "Collinearity",
    "dimensions": "Dimensions",
}
MAX_FILL = 150_000


class PreparingState(SavedState):
    linked = (
        *("tab", "scale", "unit_scale", "category", "encoding"),
        *("outliers", "missing", "fill", "collinear", "columns"),
    )

    tab: param.Selector[str] = param.Selector(objects=list(TABS))
    scale: param.Selector[str] = param.Selector(default="standard", objects=list(CHOICES["scale"]))
    unit_scale: param.Selector[str] = param.Selector(default="none", objects=list(CHOICES["scale"]))
    category: param.Selector[str] = param.Selector(objects=list(samples.LEVELS))
    encoding: param.Selector[str] = param.Selector(default="onehot", objects=list(pairs.ENCODINGS))
    outliers: param.Selector[str] = param.Selector(
        default="drop", objects=list(CHOICES["outliers"])
    )
    missing: param.Selector[str] = param.Selector(default="fixed", objects=list(CHOICES["missing"]))
    fill = param.Integer(0, bounds=(0, MAX_FILL))
    collinear: param.Selector[str] = param.Selector(
        default="drop", objects=list(CHOICES["collinear"])
    )
    columns: param.Selector[int] = param.Selector(default=1_000, objects=dimensions.COLUMN_COUNTS)

    curse: dimensions.Curse | None = None  # of an earlier number of columns while the job runs

    @property
    def encodings(self) -> dict[str, str]:
        """Colours have no real order."""
        has_order = self.category == "risk"
        return {
            key: title for key, title in pairs.ENCODINGS.items() if key != "ordered" or has_order
        }

    @property
    def pair(self) -> pairs.Pair | None:
        match self.tab:
            case "scaling":
                return pairs.scaling(self.scale)
            case "units":
                return pairs.units(self.unit_scale)
            case "categories":
                return pairs.categories(self.category, self.encoding)
            case "outliers":
                return pairs.outliers(self.outliers)
            case "missing":
                return pairs.missing(self.missing, self.fill)
            case "collinearity":
                return pairs.collinearity(self.collinear)
        return self.curse.pair if self.curse else None

    def choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        if name == "category":
            self.encoding = "ordered" if value == "risk" else "onehot"
        self._measure_curse()

    def restore(self, fields: Fields) -> None:
        if self.encoding not in self.encodings:
            fields.notices.append("The setting “encoding” was not used: colours have no order.")
            self.encoding = "onehot"
        self._measure_curse()

    def _measure_curse(self) -> None:
        self.runner.cancel("curse")
        if self.tab == "dimensions" and not (self.curse and self.curse.columns == self.columns):
            self.runner.start("curse", dimensions.curse(self.columns), self.setter("curse"))
