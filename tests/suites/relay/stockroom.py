"""Django's admin over a small stock list, with goals that its database judges."""

import contextlib
import random
import sqlite3
from dataclasses import dataclass, field

from tests.suites.applications.django_project import Project

MODELS = """
from django.contrib import admin
from django.db import models

class Supplier(models.Model):
    name = models.CharField(max_length=80)
    city = models.CharField(max_length=80)
    def __str__(self): return self.name

class Product(models.Model):
    name = models.CharField(max_length=80)
    supplier = models.ForeignKey(Supplier, models.CASCADE)
    stock = models.IntegerField(default=0)
    active = models.BooleanField(default=True)
    due = models.DateField(null=True, blank=True)
    note = models.TextField(blank=True)
    def __str__(self): return self.name

def signed_in(respond):
    from django.contrib.auth.models import User
    def middleware(request):
        request.user = User.objects.get(username="root")
        return respond(request)
    return middleware

admin.site.register(Supplier, list_display=["name", "city"])
admin.site.register(Product, list_display=["name", "supplier", "stock", "active"],
                    search_fields=["name"], list_filter=["active"], list_per_page=15)
"""
SETTINGS = '\nINSTALLED_APPS += ["stock"]\nMIDDLEWARE += ["stock.models.signed_in"]\n'
SUPPLIERS = {
    "Kestrel Glass": "Porto",
    "Vale Textiles": "Leeds",
    "Norr Timber": "Umeå",
    "Okada Paper": "Gifu",
}
MATERIALS = ["Brass", "Linen", "Oak", "Slate", "Wool", "Cork"]
THINGS = ["lamp", "tray", "stool", "mat", "frame"]
NOTE = "Packed in pairs. Keep dry."
COLUMNS = ("name", "supplier_id", "stock", "active", "due", "note")


@dataclass
class Goal:
    """`rows` has each product that it bears on as it must end up, or None if it must be gone."""

    text: str
    rows: dict = field(default_factory=dict)
    answer: str | None = None


def _products(dice):
    names = [f"{material} {thing}" for material in MATERIALS for thing in THINGS]
    rows = [(name, dice.randint(1, 3), dice.randint(10, 90), 1, None, NOTE) for name in names]
    return [dict(zip(COLUMNS, row, strict=True)) for row in dice.sample(rows, len(rows))]


def _goals(products, dice):
    """No two touch the same product, so they can run side by side."""
    free = dice.sample(products, len(products))
    number, last = dice.randint(2, 9), list(SUPPLIERS)[-1]

    def change(text, **changes):
        row = free.pop()
        return Goal(text.format(row["name"]), {row["name"]: row | changes})

    def deletion(text, count):
        names = [free.pop()["name"] for _ in range(count)]
        return Goal(text.format(*names), dict.fromkeys(names))

    old, counted, sourced = free.pop(), free.pop(), free.pop()
    renamed = old | {"name": f"Garden {old['name'].lower()}"}
    added = dict(zip(COLUMNS, ("Tin whistle", 2, number, 1, None, ""), strict=True))
    supplier = dice.choice(list(SUPPLIERS))
    return {
        "edit": change(
            f"For the product {{}}, set the stock to {number} and change the supplier to {last}.",
            stock=number,
            supplier_id=len(SUPPLIERS),
        ),
        "append": change(
            'Add the sentence "Handle with care." to the end of the note of the product {}.',
            note=f"{NOTE} Handle with care.",
        ),
        "untick": change("The product {} is discontinued, so make it inactive.", active=0),
        "date": change(f"The product {{}} is due on {number} May 2031.", due=f"2031-05-0{number}"),
        "clear": change("Remove the note from the product {}.", note=""),
        "rename": Goal(
            f"Rename the product {old['name']} to {renamed['name']}.",
            {old["name"]: None, renamed["name"]: renamed},
        ),
        "add": Goal(
            f"Add a product called Tin whistle from Vale Textiles, with {number} in stock.",
            {added["name"]: added},
        ),
        "delete": deletion("Delete the product {}.", 1),
        "delete-two": deletion("Delete the products {} and {}.", 2),
        "city": Goal(f"Which city is the supplier {supplier} in?", answer=SUPPLIERS[supplier]),
        "stock": Goal(f"What is the stock of {counted['name']}?", answer=str(counted["stock"])),
        "supplier": Goal(
            f"Who supplies the {sourced['name']}?",
            answer=list(SUPPLIERS)[sourced["supplier_id"] - 1],
        ),
    }


def _drawn(seed):
    dice = random.Random(seed)
    products = _products(dice)
    return products, _goals(products, dice)


GOALS = list(_drawn(0)[1])


class Stockroom(Project):
    def __init__(self, folder, seed):
        super().__init__(folder)
        (folder / "stock").mkdir()
        (folder / "stock/models.py").write_text(MODELS)
        with (folder / "shop/settings.py").open("a") as settings:
            settings.write(SETTINGS)
        self.python("manage.py", "migrate", "--run-syncdb")
        products, self.goals = _drawn(seed)
        marks = ", ".join(f":{column}" for column in COLUMNS)
        with self._database() as database, database:
            database.executemany(
                "insert into stock_supplier (name, city) values (?, ?)", SUPPLIERS.items()
            )
            database.executemany(
                f"insert into stock_product ({', '.join(COLUMNS)}) values ({marks})", products
            )

    def _database(self):
        return contextlib.closing(sqlite3.connect(self.folder / "db.sqlite3"))

    def agrees(self, goal, answer):
        query = f"select {', '.join(COLUMNS)} from stock_product where name = ?"
        with self._database() as database:
            return answer == goal.answer and all(
                database.execute(query, [name]).fetchall() == ([tuple(row.values())] if row else [])
                for name, row in goal.rows.items()
            )
