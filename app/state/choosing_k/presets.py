"""Data on which the checks behave in a way worth seeing."""

from dataclasses import dataclass, replace

from centroid_lab.app.state.choosing_k.subject import ANSWERS, Setting


@dataclass(frozen=True)
class Preset:
    title: str
    setting: Setting
    moral: str  # true of exactly this setting


PRESETS = {
    "clear": Preset(
        "Clear elbow",
        Setting(),
        "Round, well-parted blobs are the easy case: the elbow alone would have done.",
    ),
    "blurred": Preset(
        "No elbow",
        Setting(clusters=6, spread=2.5),
        "These blobs overlap, so the error falls smoothly and has no clear elbow. Silhouette, "
        "Calinski-Harabasz and the gap still find all six.",
    ),
    "hundred": Preset(
        "100 clusters",
        Setting(n=1_000, clusters=100, max_k=110),
        "By eye, the error curve bends before K = 20. Put it on a log scale to see the real "
        "corner at 100.",
    ),
    "noise": Preset(
        "Noise",
        Setting("uniform"),
        "Silhouette, Calinski-Harabasz and stability each name a K anyway. Only a comparison "
        "with noise can say “none”.",
    ),
    "cloud": Preset(
        "One cloud",
        Setting("stretched", clusters=1, spread=3.0),
        "K = 2 is very stable here, because a long cloud has one best place to cut. Stable does "
        "not mean real.",
    ),
    "penguins": Preset(
        "Penguins",
        Setting("penguins"),
        "Gentoo penguins stand well apart, while Adélie and Chinstrap overlap. So the clearest "
        "split is in two: a check finds the widest gaps, which need not be the kinds you want.",
    ),
    "answers": Preset(
        "Categories",
        Setting(ANSWERS, method="kmodes"),
        "Categories have no coordinates to spread noise over, so there is no gap statistic.",
    ),
}


def preset_like(setting: Setting) -> str | None:
    """The preset with this kind of data, whatever its size, seed and method."""
    return next(
        (name for name, each in PRESETS.items() if _kind(each.setting) == _kind(setting)), None
    )


def moral_of(setting: Setting) -> str:
    return next((each.moral for each in PRESETS.values() if each.setting == setting), "")


def _kind(setting: Setting) -> Setting:
    return replace(Setting(setting.data), clusters=setting.clusters, spread=setting.spread)
