"""A shop in the manner of WebShop: the same loop acts as well as reads.

reactcli ask "Buy a blue, large, waterproof rain jacket for under 60 dollars" \\
    --tools examples/shop.py --library shop --verbose
"""

import random
from typing import NamedTuple

from langchain_core.tools import tool

from reactcli import Ending

KINDS = """rain jacket, wool sweater, walking socks, running shorts, garden gloves, sun hat,
hiking boots, linen shirt, sleeping bag, travel backpack, dog blanket, kitchen apron"""
BRANDS = ["Alder", "Brisa", "Corvo", "Dunlin", "Eider"]
ATTRIBUTES = ["waterproof", "lightweight", "washable", "recycled", "padded", "handmade"]
COLOURS, SIZES = ["blue", "black", "red", "green", "grey"], ["small", "medium", "large"]


class Product(NamedTuple):
    kind: str
    attributes: list[str]
    options: list[str]
    price: int
    """In a goal, the most that may be paid."""
    brand: str = ""

    @property
    def request(self):
        wanted = ", ".join(self.options + self.attributes)
        return f"Buy a {wanted} {self.kind} for under {self.price} dollars"


def _product(number):
    rng = random.Random(number)
    options = rng.sample(COLOURS, 3) + rng.sample(SIZES, 2)
    kind = KINDS.split(",")[number % 12].strip()
    return Product(kind, rng.sample(ATTRIBUTES, 2), options, rng.randint(9, 99), rng.choice(BRANDS))


PRODUCTS = {f"P{number}": _product(number) for number in range(1, 301)}


def goal(seed):
    """One that at least one product meets."""
    rng = random.Random(f"goal {seed}")
    kind, attributes, options, price, _ = rng.choice(list(PRODUCTS.values()))
    wanted = [rng.choice(options[:3]), rng.choice(options[3:])]
    return Product(kind, attributes[: rng.randint(1, 2)], wanted, price // 10 * 10 + 10)


def reward(wanted, product, chosen):
    """As in WebShop (Yao et al. 2022): the share of attributes, options and price that are met."""
    met = [attribute in product.attributes for attribute in wanted.attributes]
    met += [option in chosen for option in wanted.options] + [product.price <= wanted.price]
    return (product.kind == wanted.kind) * sum(met) / len(met)


def shop(wanted):
    """The tools of one visit."""
    page = {}

    def title(key):
        kind, attributes, _, price, brand = PRODUCTS[key]
        return f"{key}: {brand} {' '.join(attributes)} {kind}, ${price}"

    @tool
    def search_shop(query: str) -> str:
        """Lists the items that best match some words, with their ids."""
        words = set(query.lower().replace(",", " ").split())

        def fit(key):
            kind, attributes, options, *_ = PRODUCTS[key]
            return 3 * len(words & {*kind.split()}) + len(words & {*attributes, *options})

        best = sorted(filter(fit, PRODUCTS), key=fit, reverse=True)[:4]
        return "\n".join(map(title, best)) or "Nothing matches. Try the kind of item."

    @tool
    def open_item(item_id: str) -> str:
        """Opens an item by its id, and shows its options."""
        if (key := item_id.upper().partition(" ")[0].strip(":")) not in PRODUCTS:
            raise ValueError("There is no such item. search_shop gives the ids.")
        page.update(item=key, chosen={})
        return f"{title(key)}. Options: {', '.join(PRODUCTS[key].options)}."

    @tool
    def choose_option(option: str) -> str:
        """Chooses a colour or a size of the open item."""
        named = option.lower().replace(",", " ").split()
        if not page or not (found := [o for o in PRODUCTS[page["item"]].options if o in named]):
            raise ValueError("Open an item, then choose one of its options.")
        page["chosen"] |= {name in SIZES: name for name in found}
        return f"Chosen: {', '.join(page['chosen'].values())}."

    @tool
    def buy() -> Ending:
        """Buys the open item with the chosen options."""
        if not page:
            raise ValueError("Open an item first.")
        chosen = list(page["chosen"].values())
        score = reward(wanted, PRODUCTS[page["item"]], chosen)
        return Ending(f"Bought {', '.join([title(page['item']), *chosen])}.", score)

    return [search_shop, open_item, choose_option, buy]


JACKET = Product("rain jacket", ["waterproof"], ["blue", "large"], 60)
search_shop, open_item, choose_option, buy = shop(JACKET)
