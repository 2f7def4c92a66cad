"""Tables to try when you have none to hand. Two of the three are made up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from centroid_lab.app.tables.safe_csv import write_csv
from centroid_lab.assets import read_asset


@dataclass(frozen=True)
class Sample:
    title: str
    file_name: str
    about: str
    content: Callable[[], bytes]


def penguins() -> bytes:
    return read_asset("data/penguins.csv").encode()


def stores() -> bytes:
    """New stores and those in Oregon get far more back from marketing. Region has no bearing."""
    random = np.random.RandomState(3)
    rows: list[list[object]] = [["Store", "State", "Region", "Age", "Marketing spend", "Revenue"]]
    for store in range(1, 151):
        state = random.choice(["California", "Nevada", "Oregon", "Utah"])
        region = random.choice(["City", "Suburb", "Country"])
        new = random.random_sample() < 0.2
        high = new or state == "Oregon"
        spend = random.normal(2_650 if high else 3_050, 260)
        revenue = 4 * spend + random.normal(38_000 if high else 15_000, 3_000)
        about = [f"Store {store}", state, region, "New" if new else "Established"]
        rows.append([*about, f"${spend:,.0f}", f"${revenue:,.0f}"])
    return write_csv(rows)


def wine_shop() -> bytes:
    """Customers by offers: some buy only on sale, some only French wine, some only fizz."""
    french = ["Bordeaux", "Burgundy", "Chablis", "Sancerre", "Rhône"]
    on_sale = ["Malbec", "Merlot", "Shiraz", "Rioja", "Riesling"]
    sparkling = ["Prosecco", "Cava", "Sekt", "Asti"]
    offers = [f"French {wine}" for wine in french] + [f"Sale {wine}" for wine in on_sale]
    offers += [f"Sparkling {wine}" for wine in sparkling]
    tastes = np.repeat([0, 1, 2], [len(french), len(on_sale), len(sparkling)])
    random = np.random.RandomState(0)
    order = random.permutation(len(offers))
    rows: list[list[object]] = [["Customer", *(offers[at] for at in order)]]
    for customer in range(1, 121):
        liked = tastes == random.choice(3, p=[0.35, 0.4, 0.25])
        bought = liked & (random.random_sample(len(offers)) < 0.55)
        bought[random.choice(np.flatnonzero(liked))] = True
        rows.append([f"Customer {customer}", *bought[order].astype(int)])
    return write_csv(rows)


SAMPLES = {
    "penguins": Sample(
        "Penguins",
        "penguins.csv",
        "Palmer Station penguins (Horst, Hill and Gorman; CC0), of three species: try K = 3.",
        penguins,
    ),
    "stores": Sample(
        "Stores",
        "stores.csv",
        "150 made-up stores. Some earn far more from their marketing than others: highlight "
        "Age, State and Region to find out which.",
        stores,
    ),
    "wine": Sample(
        "Wine shop",
        "wine-shop.csv",
        "120 made-up customers, and which of 14 offers each one took. Read the profiles to find "
        "who buys only in a sale, and who only French wine.",
        wine_shop,
    ),
}
