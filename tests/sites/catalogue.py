from . import encyclopedia, flights, invoices, long_form, preferences, shop, wizard

TUNED = [
    site.JOURNEY for site in (flights, long_form, shop, wizard, encyclopedia, invoices, preferences)
]

# Written after the product was tuned on the others, so their results are reported apart.
HELD_OUT = []
