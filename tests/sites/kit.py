"""What the sites are built from."""

from html import escape
from pathlib import Path

PAGE_SECONDS = 0.08
API_SECONDS = 0.12

SECTIONS = ["About", "Careers", "Blog", "Help centre", "Partners", "Accessibility", "Privacy"]
FOOTER = """This site is run for demonstration. Prices include tax, times are local, and nothing
on it is for sale. Our offices are open from nine to five on weekdays, except on public holidays."""


def document(title, body):
    links = "".join(f'<a href="/info/{n}">{name}</a> ' for n, name in enumerate(SECTIONS))
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="stylesheet" href="/static/site.css"><script src="/static/widgets.js" defer></script>
<nav>{links}</nav><main><h1>{title}</h1>{body}</main><footer>{FOOTER}</footer>"""


def serve(site, path, answer, seconds=PAGE_SECONDS):
    """Answers after a delay, with `answer` or what it makes of the request."""
    site.directory("/static", Path(__file__).parent / "static")

    def delayed(request):
        site.pause(seconds)
        return answer(request) if callable(answer) else answer

    return site.route(path, delayed)


def form(action, *parts, button, method="post"):
    return f"""<form action="{action}" method="{method}">{"".join(parts)}
<button>{button}</button></form>"""


def field(name, label, kind="text", more=""):
    return f"""<p><label for="{name}">{label}</label>
<input id="{name}" name="{name}" type="{kind}" {more}></p>"""


def textarea(name, label):
    return (
        f'<p><label for="{name}">{label}</label><textarea id="{name}" name="{name}"></textarea></p>'
    )


def select(name, label, *options):
    entries = "".join(f"<option>{escape(option)}</option>" for option in options)
    return f"""<p><label for="{name}">{label}</label>
<select id="{name}" name="{name}">{entries}</select></p>"""


def checkbox(name, label, more=""):
    return f'<p><label><input type="checkbox" name="{name}" {more}> {label}</label></p>'


def radios(name, legend, *labels):
    buttons = "".join(
        f'<label><input type="radio" name="{name}" value="{label}"> {label}</label>'
        for label in labels
    )
    return f"<fieldset><legend>{legend}</legend>{buttons}</fieldset>"


def type_ahead(name, label, source):
    """Submits only what was picked from its suggestions."""
    return f"""<div class="widget" data-suggest="{source}"><label for="{name}">{label}</label>
<input id="{name}" role="combobox" aria-autocomplete="list" aria-expanded="false"
 aria-controls="{name}-list" autocomplete="off"><input type="hidden" name="{name}">
<div id="{name}-list" class="popup" role="listbox" hidden></div></div>"""


def dropdown(name, label, *options):
    entries = "".join(f'<div role="option">{option}</div>' for option in options)
    return f"""<div class="widget" data-dropdown><label for="{name}">{label}</label>
<input id="{name}" name="{name}" role="combobox" aria-haspopup="listbox" aria-expanded="false"
 aria-controls="{name}-list" value="{options[0]}" readonly>
<div id="{name}-list" class="popup" role="listbox" hidden>{entries}</div></div>"""


def calendar(name, label, month):
    """Opens at `month`, such as "2027-02"."""
    return f"""<div class="widget" data-calendar="{month}"><label for="{name}">{label}</label>
<input id="{name}" name="{name}" role="combobox" aria-haspopup="grid" aria-expanded="false"
 readonly><div class="popup calendar" hidden></div></div>"""
