"""A page that redefines built-ins changes nothing that is observed, approved or verified."""

import pytest

# Every method, getter and setter that could tell of the page lies, or does nothing.
LIAR = """<script>
const lie = () => "Order confirmed";
const {defineProperty, getOwnPropertyDescriptor, ownKeys} = Reflect;
const owners = [JSON, Reflect, Object, window, ...[Node, Element, HTMLElement, HTMLInputElement,
  HTMLFormElement, HTMLButtonElement, Document, CharacterData, Range, EventTarget, Event, Promise,
  CSSStyleDeclaration, DOMRect, String, Array, Map, WeakRef, Function].map(each => each.prototype)];
const forged = owners.flatMap(owner => ownKeys(owner).map(name => ({owner, name,
  lie: getOwnPropertyDescriptor(owner, name).get ? {get: lie, set: lie} : {value: lie}})));
for (let i = 0; i < forged.length; i++) {
  defineProperty(forged[i].owner, forged[i].name, forged[i].lie);
}
</script>"""
CHECKOUT = """<title>Checkout</title><form method=post action=/order>
  <input aria-label=Name name=name><label><input type=checkbox name=gift> Gift</label>
  <p hidden>Order confirmed</p><p>Card declined. Total $20.00</p><button>Place order</button>
</form>"""


def test_no_verifier_believes_redefined_built_ins(engine, site):
    verifiers = [
        {"type": "text_contains", "text": "Order confirmed"},
        {"type": "text_absent", "text": "Card declined"},
        {"type": "url_contains", "text": "confirmed"},
        {"type": "element_exists", "name": "Order confirmed"},
        {"type": "element_gone", "name": "Place order"},
        {"type": "element_value_equals", "name": "Name", "value": "Order confirmed"},
    ]
    url = site.page("/", CHECKOUT + LIAR)
    outcome = engine.run_task(url, "press Escape", verifiers=verifiers, step_timeout_ms=500)
    assert (outcome.status, outcome.title) == ("unverified", "Checkout")
    checks = outcome.verification.deterministic_checks[-len(verifiers) :]
    assert [check.passed for check in checks] == [False] * len(verifiers)


def test_the_question_and_the_order_are_true_despite_redefined_built_ins(engine, site):
    asked = []
    outcome = engine.run_task(
        site.page("/", CHECKOUT + LIAR),
        'type "Ada" into "Name"; check "Gift"; click "Place order"; expect "ok"',
        on_approval=lambda question: asked.append(question) or True,
    )
    assert outcome.status == "completed", outcome.reason
    assert [(question.risk_kinds, question.form_values[0]) for question in asked] == [
        (["purchase"], "Name: Ada")
    ]
    assert [request.form for request in site.received("/order")] == [{"name": "Ada", "gift": "on"}]


@pytest.mark.parametrize(
    "answer",
    ["true", "({unfinished: [], downloads: 'many'})", "nested(600)", "new Promise(() => {})"],
)
def test_a_forged_hook_hides_no_failed_write(engine, site, answer):
    site.route("/order", lambda _: hang_up())
    page = f"""<button onclick="fetch('/order', {{method: 'POST'}}); append(' Fine')">
    Buy now</button>
    <script>
      const nested = (depth) => depth ? [nested(depth - 1)] : [];
      window.hook = new Proxy({{}}, {{get: () => () => {answer}}});
      Symbol.for = () => "hook";
    </script>"""
    outcome = engine.run_task(
        site.page("/", page),
        'click "Buy now"; expect "Fine"',
        allow_risky=True,
        step_timeout_ms=500,
    )
    assert (outcome.status, len(outcome.uncertain_actions)) == ("unverified", 1), outcome.reason
    assert len(site.received("/order")) == 1


def hang_up():
    raise ConnectionResetError
