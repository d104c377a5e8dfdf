"""ERB templates."""


def test_only_the_code_in_tags_is_ruby(project):
    project("""
        #- cart.rb
        class Cart
          def «def»total = 1
        end
        #- cart.html.erb
        <p>«none»total</p>
        <%# «none»total %> <%% «none»total %>
        <% cart = Cart.new # the first -%> <%= cart.«typed»total %>
        <% items.each do |item| %>
          <%== item.«name-only»total -%>
        <% end %>
    """).assert_references()
