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
    offers = [
        *("French Bordeaux", "French Burgundy", "French Chablis", "French Sancerre"),
        *("French fizz", "French Rhône on sale", "Malbec on sale", "Merlot on sale"),
        *("Shiraz on sale", "Rioja on sale", "Cava fizz on sale", "Prosecco fizz", "Asti fizz"),
        "Sekt fizz",
    ]
    random = np.random.RandomState(0)
    offers = [offers[at] for at in random.permutation(len(offers))]
    rows: list[list[object]] = [["Customer", "Shops", *offers]]
    for customer in range(1, 121):
        taste = random.choice(["French", "sale", "fizz"], p=[0.35, 0.4, 0.25])
        liked = np.array([taste in offer for offer in offers])
        bought = liked & (random.random_sample(len(offers)) < 0.6)
        bought[random.choice(np.flatnonzero(liked))] = True
        online = random.random_sample() < (0.85 if taste == "sale" else 0.3)
        rows.append([f"Customer {customer}", "Online" if online else "In person", *bought * 1])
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
