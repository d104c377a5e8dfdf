"""Types that flow into untyped code confirm uses, and alone never set one aside."""

import pytest

PYTHON = """
#- files.py
class Journal:
    def «def»close(self): ...
class Socket:
    def close(self): ...
#- use.py
from files import Journal, Socket
"""
JAVASCRIPT = """
#- files.js
export class Journal { «def»close() {} }
export class Socket { close() {} }
#- use.js
import { Journal, Socket } from "./files.js";
"""
RUBY = """
#- files.rb
class Journal
  def «def»close; end
end
class Socket
  def close; end
end
#- use.rb
"""

IN_PYTHON = {
    "by position and by name": """
def finish(first, second=None, *, third=None):
    first.«name-only»close()
    second.«typed»close()
    third.«typed»close()
    hasattr(second, "«convention»close")
finish(Socket(), Journal(), third=Journal())
""",
    "through constructors into attributes": """
class Base:
    def __init__(self, name, log):
        self.log = log
    def stop(self):
        self.log.«typed»close()
class Middle(Base):
    def __init__(self, *args, **kwargs):
        super().__init__("middle", *args, **kwargs)
class Runner(Middle): ...
Runner(Journal())
""",
    "through keyword spreads and an explicit receiver": """
class Base:
    def __init__(self, other, log=None):
        log.«typed»close()
        other.«name-only»close()
class Runner(Base):
    def __init__(self, **options):
        Base.__init__(self, Socket(), **options)
Runner(log=Journal())
""",
    "through a class that an attribute holds": """
class Writer:
    def __init__(self, log):
        log.«typed»close()
class Base:
    writer_class = None
    def start(self):
        self.writer_class(Journal())
class Runner(Base):
    writer_class = Writer
""",
    "through cls": """
class Writer:
    def __init__(self, log):
        log.«typed»close()
    @classmethod
    def make(cls):
        return cls(Journal())
""",
    "into overrides": """
class Base:
    def run(self):
        self.step(Journal())
    def step(self, log): ...
class Runner(Base):
    def step(self, renamed):
        renamed.«typed»close()
class Stranger:
    def step(self, log):
        log.«name-only»close()
""",
    "out of overrides": """
class Base:
    def run(self):
        self.opened().«typed»close()
    def opened(self):
        raise NotImplementedError
class Runner(Base):
    def opened(self):
        return Journal()
""",
    "from attributes set elsewhere": """
class Runner:
    log = None
    def stop(self):
        self.log.«typed»close()
        self.undeclared.«typed»close()
        self.other.«name-only»close()
class Stranger: ...
def prepare(runner):
    runner.log = Journal()
prepare(Runner())
Runner().undeclared = Journal()
Stranger().other = Journal()
""",
    "from attributes set on a library's object": """
from flask import g
def middleware(request):
    request.log = Journal()
    g.spare = Journal()
def view(request, response):
    request.log.«typed»close()
    response.log.«name-only»close()
    g.spare.«typed»close()
""",
    "through containers": """
OPEN = {}
class Pool:
    def __init__(self):
        self.logs, self.sockets, self.groups = [], [], {}
    def add(self, key, log):
        self.logs.append(log)
        self.sockets.append(Socket())
        self.groups.setdefault(key, []).append(log)
        OPEN[key] = log
    def stop(self):
        for each in self.logs:
            each.«typed»close()
        self.sockets[0].«name-only»close()
        self.groups["a"][0].«typed»close()
        for key, each in OPEN.items():
            each.«typed»close()
def local(names):
    found = []
    for name in names:
        found.append(Journal())
    found.pop().«typed»close()
Pool().add("a", Journal())
""",
    "into callbacks": """
def visit(action):
    action(Journal())
visit(lambda log: log.«typed»close())
def finish(log):
    log.«typed»close()
visit(finish)
def with_log(function):
    def wrapper(name):
        return function(name, Journal())
    return wrapper
@with_log
def stop(name, log):
    name.«name-only»close()
    log.«typed»close()
""",
    "back to the one caller": """
def checked(value):
    return value
checked(Journal()).«typed»close()
checked(Socket()).«name-only»close()
""",
    "through a proxy and a module that is picked at run time": """
from importlib import import_module
class Proxy:
    def __init__(self, subject):
        self.__dict__["_subject"] = subject
    def __getattr__(self, name):
        return getattr(self._subject, name)
Proxy(Journal()).«typed»close()
def start(name):
    import_module(f"backends.{name}").Journal().«typed»close()
""",
    "from a subclass that renames its base": """
class Base:
    log_class = None
    def stop(self):
        self.log_class().«typed»close()
#- runner.py
from files import Journal
from use import Base as Plain
class Base(Plain):
    log_class = Journal
""",
    "through super in a mixin": """
class Closing:
    def close(self):
        super().«typed»close()
class Log(Closing, Journal): ...
""",
    "into an empty object that is given a class": """
class Empty: ...
def clone(log):
    made = Empty()
    made.__class__ = Journal
    return made
clone(1).«typed»close()
Empty().«name-only»close()
""",
    "into a class that is picked by its name": """
import writers
def pick(name):
    return getattr(writers, name)
pick("Writer")(Journal(), Socket())
#- writers.py
class Writer:
    def __init__(self, log, other):
        log.«typed»close()
        other.«name-only»close()
""",
    "from a call on the class that names its receiver": """
class Base:
    def stop(self, log):
        log.«typed»close()
Base.stop(self=Base(), log=Journal())
""",
    "round a cycle": """
def ping(log, other):
    pong(log, other)
def pong(log, other):
    ping(log, [other])
    log.«typed»close()
    other.«name-only»close()
ping(Journal(), None)
""",
    "not where strangers meet": """
def finish(anything):
    anything.«name-only»close()
finish(Journal())
finish(Socket())
""",
    "into a mixin and a visitor": """
class Closing:
    def stop(self):
        self.«typed»close()
class Log(Closing, Journal): ...
class Visitor:
    def visit_Journal(self, node):
        node.«typed»close()
    def visit_Socket(self, node, log):
        log.«typed»close()
    def visit(self, node, *others): ...
Visitor().visit(Socket(), Journal())
""",
}

IN_JAVASCRIPT = {
    "into parameters": """
function finish(first, second = null) {
  first.«name-only»close();
  second.«typed»close();
}
const stop = ({ log }) => log.«typed»close();
finish(new Socket(), new Journal());
stop({ log: new Journal() });
""",
    "through constructors into fields": """
class Base {
  constructor(log) { this.log = log; }
  stop() { this.log.«typed»close(); }
}
class Runner extends Base {
  constructor(name, log) { super(log); }
}
new Runner("a", new Journal());
""",
    "through prototypes": """
function Base(log) { this.log = log; }
Base.prototype.stop = function () { this.log.«typed»close(); };
function Runner(log) { Base.call(this, log); }
new Runner(new Journal());
""",
    "through containers and writes": """
class Pool {
  constructor() { this.logs = []; this.byName = new Map(); this.table = {}; this.last = null; }
  add(name, log) { this.logs.push(log); this.byName.set(name, log); this.table[name] = log; }
  stop(name) {
    this.logs.forEach((each) => each.«typed»close());
    this.byName.get(name).«typed»close();
    this.table[name].«typed»close();
    this.last.«typed»close();
  }
}
const pool = new Pool();
pool.add("a", new Journal());
function prepare() { pool.last = new Journal(); }
""",
    "from attributes set on a library's object": """
import express from "express";
const app = express();
app.use((request, response) => { request.log = new Journal(); });
app.get("/", (request, response) => request.log.«typed»close());
app.get("/", (request, response) => response.log.«name-only»close());
""",
    "into callbacks": """
function visit(action) { action(new Journal()); }
visit((log) => log.«typed»close());
function finish(log) { log.«typed»close(); }
[new Journal()].forEach(finish);
""",
}

IN_RUBY = {
    "through constructors into instance variables": """
class Base
  attr_reader :spare
  def initialize(log, spare:)
    @log = log
    @spare = spare
  end
  def stop
    @log.«typed»close
    spare.«name-only»close
  end
end
class Middle < Base
  def initialize(log, spare:)
    super
  end
end
class Runner < Middle
  def initialize(name, log)
    super(log, spare: Socket.new)
  end
end
Runner.new("a", Journal.new)
""",
    "through containers and writers": """
class Pool
  attr_accessor :last
  def initialize
    @logs = []
    @named = {}
  end
  def keep(name, log)
    @logs << log
    @named[name] = log
  end
  def stop(name)
    @logs.each { |each| each.«typed»close }
    @named[name].«typed»close
    last.«typed»close
  end
end
pool = Pool.new
pool.keep("a", Journal.new)
pool.last = Journal.new
""",
    "into blocks": """
class Opener
  def self.with_log(name)
    yield Journal.new
  end
  def self.later(&action)
    action.call(Journal.new)
  end
end
Opener.with_log("a") { |log| log.«typed»close }
Opener.later { |log| log.«typed»close }
""",
}

CASES = {
    f"{language}: {name}": start + code.lstrip("\n")
    for language, start, cases in (
        ("python", PYTHON, IN_PYTHON),
        ("javascript", JAVASCRIPT, IN_JAVASCRIPT),
        ("ruby", RUBY, IN_RUBY),
    )
    for name, code in cases.items()
}


@pytest.mark.parametrize("name", CASES)
def test_types_flow(project, name):
    project(CASES[name]).assert_references()


def test_the_place_that_most_uses_wait_for_is_searched_first(project, monkeypatch):
    monkeypatch.setattr("cidx.semantics.flow.solver._SHARE_FOR_SEARCHING", 0.05)
    fillers = "".join(f"def f{n}(x):\n    x.«name-only»close()\nf{n}(f{n})\n" for n in range(30))
    wanted = "def finish(log):\n    log.a.«typed»close()\n    log.b.«typed»close()\nfinish(Pair())\n"
    project(PYTHON + "class Pair:\n    a = b = Journal()\n" + fillers + wanted).assert_references()


def test_a_definition_is_found_by_what_flows_there(project):
    p = project(PYTHON + "def finish(log):\n    log.close()\nfinish(Socket())\n")
    answer = p.call("find_definition", symbol="close", at="use.py:3")
    assert [each["symbol"] for each in answer["results"]] == ["Socket.close"]
    assert "other callers may bring others" in answer["notes"][0]


def test_callees_are_confirmed_by_flow_and_the_other_guesses_stay(project):
    p = project(PYTHON + "def finish(log):\n    log.close()\nfinish(Socket())\n")
    found = p.everything("expand", target="finish", relation="callees")
    assert [(each["symbol"], each["confidence"]) for each in found] == [
        ("Socket.close", "typed"),
        ("Journal.close", "name-only"),
    ]


def test_a_chain_past_the_limit_stays_name_only(project):
    hops = "".join(f"def step{n}(log):\n    step{n + 1}(log)\n" for n in range(30))
    project(PYTHON + hops + "def step30(log):\n    log.«name-only»close()\nstep0(Journal())\n").assert_references()
