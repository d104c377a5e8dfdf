"""Lua: outlines and references."""

from support.extracted import docs_of, signatures_of

SOURCE = """
    local util = require("shop.util")
    local M = {}

    --- Adds it up.
    function M.total(cart)
      local function hidden() end
      return util.map(cart, { also_hidden = function() end })
    end

    function M.Cart:add(item) end
    M.clear = function(cart,
                       keep) end
    local function round(n) end
    M.hooks = {
      on_add = function() end,
    }
    return M
"""


def test_outline():
    assert signatures_of("a.lua", SOURCE) == [
        "2-2 variable M | local M = {}",
        "5-8 function M.total | function M.total(cart)",
        "10-10 method M.Cart.add | function M.Cart:add(item)",
        "11-12 function M.clear | M.clear = function(cart, keep)",
        "13-13 function round | local function round(n)",
        "14-16 field M.hooks | M.hooks",
        "15-15 function M.hooks.on_add | on_add = function()",
    ]
    assert docs_of("a.lua", SOURCE) == {"M.total": "Adds it up."}


def test_table_functions_through_require(project):
    project("""
        #- lua/shop/cart.lua
        local M = {}
        function M.«def»total() end
        function M:show(other, total)
          M.«typed»total()
          self.«typed»total()
          other.«name-only»total()
          return «none»total
        end
        return M
        #- lua/shop/bill.lua
        local M = {}
        function M.total() end
        M.«none»total()
        return M
        #- main.lua
        local cart = require("shop.cart")
        local bill = require("shop.bill")
        cart.«typed»total()
        bill.«none»total()
        require("shop.cart").«typed»total()
    """).assert_references()


def test_a_local_function_stays_in_its_file(project):
    project("""
        #- a.lua
        local function «def»round() end
        «exact»round()
        #- b.lua
        «none»round()
    """).assert_references()


def test_a_global_function_is_seen_everywhere(project):
    project("""
        #- a.lua
        function «def»round() end
        #- b.lua
        «exact»round()
    """).assert_references()


def test_the_standard_library_is_not_ours(project):
    project("""
        #- a.lua
        local M = {}
        function M.«def»insert() end
        it("inserts", function()
          table.«none»insert({}, 1)
          vim.fn.«none»insert()
          M.«typed»insert()
        end)
    """).assert_references()


def test_a_local_holds_what_was_last_assigned(project):
    project("""
        #- a.lua
        local Cart, Order = {}, {}
        function Cart.«def»total() end
        function Order.total() end
        local function f()
          local held = Cart
          held.«typed»total()
          held = Order
          held.«none»total()
        end
    """).assert_references()


def test_types(project):
    project("""
        #- a.lua
        local Cart = {}
        local function current() return Cart end
        local «: type[Cart]»found = current()
    """).assert_types()
