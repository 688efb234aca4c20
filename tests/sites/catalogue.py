from . import (
    applications,
    documents,
    encyclopedia,
    flights,
    hotel,
    invoices,
    long_form,
    preferences,
    shop,
    tracker,
    wizard,
)

TUNED = [
    site.JOURNEY for site in (flights, long_form, shop, wizard, encyclopedia, invoices, preferences)
] + [applications.DOCUMENTATION, applications.ADMIN]

# Written after the product was tuned on the others, so their results are reported apart.
HELD_OUT = [hotel.JOURNEY, tracker.JOURNEY, documents.JOURNEY]
