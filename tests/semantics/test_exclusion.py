"""A use goes to the member that flow finds there only if no other caller could make it the target's."""

import pytest

FILES = """
#- files.py
class Journal:
    def «def»close(self): ...
class Socket:
    port = 0
    def close(self, how=None): ...
#- use.py
from files import Journal, Socket
"""


def check(project, text, files=FILES):
    p = project(files + text + "\n")
    p.assert_references()
    return p


def bindings(p):
    return [each["bound_to"] for each in p.everything("find_references", symbol="Journal.close", kind="other")]


ATTRIBUTE = """
class Server:
    def __init__(self):
        self.link = Socket()
def stop(server):
    server.link.«{}»close()
stop(Server())
"""


@pytest.mark.parametrize("other", ["", "class Disk:\n    link = []"])
def test_no_attribute_of_the_name_holds_the_target(project, other):
    assert bindings(check(project, ATTRIBUTE.format("none") + other)) == ["files.py:5"]


@pytest.mark.parametrize(
    "other",
    [
        "class Disk:\n    link = Journal()",
        "class Disk:\n    def __init__(self, given):\n        self.link = given",
        "class Proxy:\n    def __getattr__(self, name): ...\nclass Disk:\n    link = Proxy()",
        "link = Journal()",
        "def attach(disk):\n    disk.link = Journal()",
        "def attach(disk, given):\n    setattr(disk, 'link', given)",
        "from types import SimpleNamespace\nSimpleNamespace(link=Journal())",
        "from collections import namedtuple\nDisk = namedtuple('Disk', ['link'])",
    ],
)
def test_an_attribute_that_may_hold_the_target_keeps_the_use(project, other):
    check(project, ATTRIBUTE.format("name-only") + other)


def test_a_stand_in_for_a_librarys_object_says_nothing_of_the_real_one(project):
    check(
        project,
        "def view(request):\n    request.user.«name-only»close()\n#- tests/test_use.py\n"
        "from use import Socket, view\nclass Request:\n    user = Socket()\nview(Request())",
    )


@pytest.mark.parametrize(
    ("label", "before"),
    [
        ("none", "print(it.port)"),
        ("none", "print(\n        'if', it.port,  # or else\n    )"),
        ("none", "if it.port:\n        return"),
        ("name-only", "if flag:\n        it.port"),
        ("name-only", "if flag: it.port"),
        ("name-only", "flag and it.port"),
        ("name-only", "x = (\n    it.port\n    if flag else 0)"),
        ("name-only", "try:\n        it.port\n    except AttributeError:\n        pass"),
        ("name-only", "flag.port"),
        ("name-only", "it.port = 1"),
        ("name-only", "it.unheard_of"),
        ("name-only", "it.port\n    it = flag or it"),
    ],
)
def test_a_member_that_was_surely_read_before_must_be_there(project, label, before):
    check(project, f"def stop(it, flag):\n    {before}\n    it.«{label}»close()\nstop(Socket(), 0)")


@pytest.mark.parametrize(
    "other",
    [
        "class Remote(Journal):\n    port = 1",
        "class Wired:\n    port = 1\nclass Remote(Wired, Journal): ...",
        "class Remote(Journal):\n    def __getattr__(self, name): ...",
        "class Remote(Journal):\n    def __init__(self, **all):\n        self.__dict__.update(all)",
        "import wires\nclass Remote(Journal, wires.Wired): ...",
        "def wire(anything):\n    anything.port = 1",
    ],
)
def test_a_target_that_may_have_the_other_member_keeps_the_use(project, other):
    check(project, f"def stop(it):\n    it.port\n    it.«name-only»close()\nstop(Socket())\n{other}")


def test_each_line_is_ruled_on_by_itself(project):
    check(
        project,
        "def stop(it, other):\n    it.«name-only»close()\n    it.port\n    it.«none»close()\n"
        "    it.close(), other.«name-only»close()\nstop(Socket(), 0)",
    )


@pytest.mark.parametrize(
    ("label", "known"),
    [
        ("none", "Journal().«typed»close()"),
        ("name-only", ""),
        ("name-only", "Journal().«typed»close()\nJournal().«typed»close('left behind by an edit')"),
    ],
)
def test_a_signature_counts_only_where_the_known_calls_fit_it(project, label, known):
    check(project, f"def stop(it):\n    it.«{label}»close('now')\nstop(Socket())\n{known}")


@pytest.mark.parametrize("call", ["close(*flag)", "close(flag)", "close('fits', 'neither')"])
def test_a_call_that_may_fit_the_target_or_fits_nothing_is_kept(project, call):
    check(project, f"def stop(it, flag):\n    it.«name-only»{call}\nstop(Socket(), 0)\nJournal().«typed»close()")


def test_a_signature_does_not_part_overrides_of_one_method(project):
    files = FILES.replace("class Journal:", "class Base:\n    def close(self, how): ...\nclass Journal(Base):")
    text = "def stop(it):\n    it.«name-only»close('now')\nstop(Socket())\nJournal().«typed»close()"
    check(project, text, files.replace("class Socket:", "class Socket(Base):"))


def test_a_call_that_does_not_fit_goes_to_the_library_that_flows_there(project):
    text = "import ftplib\ndef stop(it):\n    it.«none»close('now')\nstop(ftplib.FTP())\nJournal().«typed»close()"
    assert bindings(check(project, text)) == ["ftplib.FTP.close"]


@pytest.mark.parametrize(
    ("label", "other"), [("none", ""), ("name-only", "def make(base):\n    class Any(Closing, base): ...")]
)
def test_a_mixin_that_never_meets_the_target(project, label, other):
    mixin = f"class Closing:\n    def stop(self):\n        self.«{label}»close()\n"
    check(project, f"{mixin}class Link(Closing, Socket): ...\n{other}")
