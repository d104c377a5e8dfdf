"""Gettext's messages, in catalogues, code and templates."""

import pytest

from support.project import places

SHOP = r"""
#- locale/de/LC_MESSAGES/shop.po
msgid ""
msgstr "Language: de\n"

msgid "Pay now."
msgstr "Jetzt zahlen."

#~ msgid "Gone for good"
#~ msgstr "Weg"
#- locale/shop.pot
msgid "Pay now."
msgstr ""

msgid "Open"
msgstr ""

msgctxt "door"
msgid "Open"
msgstr ""

msgid "%(count)s item"
msgid_plural "%(count)s items"
msgstr[0] ""
msgstr[1] ""

msgid ""
"Say \"yes\"\n"
"to café terms"
msgstr ""

msgid "Hello %(name)s, 5%% off"
msgstr ""

msgid "total"
msgstr ""
#- shop.py
from django.utils.translation import gettext_lazy as _, ngettext, pgettext as in_context
import gettext
total = «total»_("total")
a = «pay»_("Pay now.")
b = gettext.dgettext("shop", «pay»'Pay now.')
c = gettext.dgettext("other", «pay-maybe»"Pay now.")
# _("Pay now.")
d = print("Pay now."), _("Pay now." + more), _("Pay now. Or later.")
e = _(«open»"Open")
f = in_context("door", «door»"Open")
g = in_context(kind(1, 2), «open-maybe»«door-maybe»"Open")
h = ngettext(
    «items»"%(count)s item", "%(count)s items", 3)
i = _(
    «terms»'Say "yes"\n'  # and go on
    "to caf\u00e9 terms"
)
#- static/shop.js
alert(gettext(«pay»"Pay " +
  "now."))
#- templates/django.html
{% translate «pay»"Pay now." as label %}
{# {% trans "Pay now." %} #}
{% trans «door»'Open' context "door" %}
{% button title=_(«pay»"Pay now.") %}
{% blocktranslate count count=n %}«items»{{ count }} item{% plural %}{{ count }} items{% endblocktranslate %}
{% blocktrans with name=user.name trimmed %}
  «hello»Hello {{ name }},
  5% off
{% endblocktrans %}
{% blocktrans %} Pay now. {% endblocktrans %}
#- templates/jinja.html
{{ _(«pay»"Pay now.") }}
{% trans "door" %}«door»Open{% endtrans %}
{% trans count=n %}«items»{{ count }} item{% pluralize %}{{ count }} items{% endtrans %}
#- README.md
Write `_("Pay now.")`.
"""


@pytest.mark.parametrize(
    ("label", "asked"),
    [
        ("pay", {"symbol": "Pay now."}),
        ("pay", {"at": "locale/de/LC_MESSAGES/shop.po:5"}),
        ("open", {"symbol": "Open", "at": "shop.py:9"}),
        ("door", {"at": "locale/shop.pot:8"}),
        ("items", {"symbol": "%(count)s items"}),
        ("terms", {"symbol": r'Say "yes"\nto café terms'}),
        ("hello", {"symbol": "Hello %(name)s, 5%% off"}),
        ("total", {"symbol": '"total"', "at": "shop.py:3"}),
    ],
)
def test_the_uses_of_a_message(project, label, asked):
    p = project(SHOP)
    results = p.everything("find_references", **asked)
    confidences = {label: "convention", f"{label}-maybe": "name-only"}
    assert dict(zip(places(results), (each["confidence"] for each in results), strict=True)) == {
        each.at: confidences[each.label] for each in p.markers if each.label in confidences
    }


def test_entries_define_a_message_and_never_hide_code(project):
    p = project(SHOP)
    assert p.defined("Pay now.") == ["locale/shop.pot:1", "locale/de/LC_MESSAGES/shop.po:4"]
    assert p.defined("total") == ["shop.py:3"]
    assert p.defined("Gone for good") == []
    assert places(p.everything("expand", target="%(count)s item", relation="references"))[0] == "shop.py:13"


def test_each_context_is_a_symbol_and_each_line_is_counted(project):
    p = project(SHOP)
    candidates = p.call("find_references", symbol="Open")["candidates"]
    assert [(each["at"], each["count"]) for each in candidates] == [("locale/shop.pot:8", 3), ("locale/shop.pot:4", 1)]
    lines = p.call("find_references", at="locale/shop.pot:4")["lines"]
    assert lines == {"definitions": 1, "references": 2, "other_symbols": 4, "text": 0}


def test_a_bundle_with_its_code_in_one_string_does_not_hold_up_the_answer(project):
    p = project(SHOP)
    before = places(p.everything("find_references", symbol="Pay now."))
    p.write("static/bundle.js", 'eval("' + r"transition(\"Pay now\");" * 40_000 + '")\n')
    assert before and places(p.everything("find_references", symbol="Pay now.")) == before
