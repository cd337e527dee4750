"""A small shop that holds state, in the manner of WebShop: the same loop acts as well as reads.

reactcli ask "Buy a blue rain jacket for under 60 dollars" \\
    --tools examples/shop.py --library shop --verbose
"""

from langchain_core.tools import tool

ITEMS = {
    "A1": ("storm rain jacket", 89, ("blue", "black")),
    "A2": ("light rain jacket", 54, ("blue", "yellow")),
    "B1": ("wool walking socks", 12, ("small", "large")),
    "C1": ("steel water bottle", 19, ("500 ml", "1 l")),
}
page = {}
orders = []


@tool
def search_shop(query: str) -> str:
    """Lists the shop's items that match some words, with their ids and prices."""
    words = set(query.lower().split())
    found = [
        f"{key}: {n}, ${price}" for key, (n, price, _) in ITEMS.items() if words & {*n.split()}
    ]
    return "\n".join(found) or "Nothing matches. Try one word, such as jacket."


@tool
def open_item(item_id: str) -> str:
    """Opens an item's page by its id, and shows its options."""
    if item_id.upper() not in ITEMS:
        raise ValueError("There is no such item. search_shop gives the ids.")
    page.update(item=item_id.upper(), option=None)
    name, price, options = ITEMS[page["item"]]
    return f"{name}, ${price}. Options: {', '.join(options)}."


@tool
def choose_option(option: str) -> str:
    """Chooses an option, such as a colour, of the open item."""
    if not page or option.lower() not in ITEMS[page["item"]][2]:
        raise ValueError("Open an item, then choose one of its options.")
    page["option"] = option.lower()
    return f"Chose {page['option']}."


@tool
def buy() -> str:
    """Buys the open item with the chosen option."""
    if not page.get("option"):
        raise ValueError("Open an item and choose an option first.")
    name, price, _ = ITEMS[page["item"]]
    orders.append(dict(page))
    page.clear()
    return f"Order {len(orders)}: {name}, {orders[-1]['option']}, ${price}."
