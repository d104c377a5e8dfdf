"""From a bug report to the function that is at fault."""

import pytest

from cidx.query.search.concept.query import read_query
from cidx.query.search.concept.snippets import cited_lines, members_read, pasted_lines

PADDING = "We saw this on two machines after the upgrade last week, and nobody here could say what had changed. " * 2

LEDGER = '''
    #- books/base.py
    from books.rounding import nearest

    class Account:
        def settle(self, amount):
            return nearest(amount)

        def freeze(self):
            self.frozen = True
    #- books/savings.py
    from books.base import Account

    class Savings(Account):
        """Pays interest."""
    #- books/rounding.py
    def truncated(value):
        return int(value)

    def nearest(value):
        whole = value // 1 + carry(value)
        return whole
'''


def hits(p, title, body=""):
    return p.call("search_code", query=f"{title}\n{PADDING}\n{body}")["results"]


def test_an_example_leads_to_an_inherited_method_and_to_what_that_calls(project):
    found = hits(project(LEDGER), "A cent goes missing", "    mine = Savings()\n    mine.settle(1.5)")
    symbols = [hit["symbol"] for hit in found]
    assert "Account.settle" in symbols
    assert "nearest" in symbols  # it shares no word with the report
    assert "truncated" not in symbols


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("    whole = value // 1 + carry(value)", "its code is quoted"),
        ("The value is lost at https://example.com/books/blob/main/books/rounding.py#L5", "its line is cited"),
    ],
)
def test_a_quoted_or_cited_line_picks_the_function(project, body, reason):
    first = hits(project(LEDGER), "A wrong value from rounding", body)[0]
    assert first["symbol"] == "nearest"
    assert reason in first["reasons"]


def test_a_method_comes_before_its_class_and_its_neighbours_get_a_turn(project):
    p = project('''
        #- mail.py
        class Mailer:
            """Sends mail with attachments, and encodes their names."""

            def attach(self, name):
                self.attachments.append(name)

            def encode_name(self, name):
                return name.encode("ascii")
    ''')
    symbols = [hit["symbol"] for hit in hits(p, "Mailer cannot encode the name of an attachment")]
    assert symbols[:3] == ["Mailer.encode_name", "Mailer.attach", "Mailer"]


def test_a_question_that_names_a_function_puts_it_before_a_file_of_its_topic(project):
    p = project("""
        #- signals.py
        class Signal:
            def send(self): ...
        #- query.py
        class Rows:
            def bulk_create(self, rows): ...
    """)
    assert (
        p.call("search_code", query="Why does bulk_create not send signals")["results"][0]["symbol"]
        == "Rows.bulk_create"
    )


def test_namesakes_that_answer_alike_are_not_rated_high(project):
    p = project("#- a.py\n" + "".join(f"class {name}:\n    def retry_upload(self): ...\n" for name in ("Ftp", "Web")))
    assert [hit["confidence"] for hit in p.call("search_code", query="retrying an upload")["results"]][:1] == ["medium"]


def test_a_trace_with_a_description_goes_on_beyond_its_frames(project):
    trace = '  File "/srv/books/base.py", line 5, in settle\n    return nearest(amount)\n'
    words = "The nearest whole value is wrong for every amount that we tried on the two machines, so a cent is lost"
    found = project(LEDGER).call("search_code", query=trace + words)["results"]
    assert [(hit["symbol"], hit["confidence"]) for hit in found[:2]] == [
        ("Account.settle", "medium"),
        ("nearest", "low"),
    ]


def test_reading_a_snippet():
    text = "class Mine(books.Account): ...\n>>> one = Mine(owner='me')\n>>> one.settle(1)\nsee base.py:12"
    assert ("Account", "settle") in members_read(text)
    assert "one = Mine(owner='me')" in pasted_lines(text)
    assert cited_lines(text) == (("base.py", 12),)


def test_the_headings_of_an_issue_form_are_no_terms():
    words = {term.word for term in read_query(f"Crash\n### Expected behaviour\n{PADDING}\nscipy: None").terms}
    assert "upgrade" in words
    assert not words & {"expected", "scipy"}
