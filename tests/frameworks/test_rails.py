"""Rails: routes, callbacks, models, views and translations."""

import pytest

from cidx.query.resolving import resolver_for
from cidx.semantics.conventions import invocations
from support.project import places

ROUTES = """
#- config/routes.rb
Rails.application.routes.draw do
  root "home#index"
  get "/s/:id(/:title)" => "stories#show", as: :short
  concern :flaggable do
    resource(:flag, only: :create) { post :undo }
  end
  resources :stories, only: %i[index show], concerns: :flaggable do
    member { post :hide }
    get :top, on: :collection
    resources :replies, shallow: true
  end
  namespace :admin do
    scope "v1" do
      resources :api_keys, path: "keys", only: :destroy
    end
  end
end
#- app/controllers/all.rb
class HomeController < ApplicationController
  def index; end
end
class StoriesController < ApplicationController
  def show; end
  def hide; end
  def top; end
end
class RepliesController < ApplicationController
  def create; end
  def edit; end
end
class FlagsController < ApplicationController
  def create; end
end
class Admin::ApiKeysController < ApplicationController
  def destroy; end
end
"""


def test_a_request_finds_its_action(project):
    app = project(ROUTES)
    wanted = {
        "GET /": "HomeController.index",
        "GET /s/4/hello": "StoriesController.show",
        "GET /stories/top": "StoriesController.top",
        "POST /stories/4/hide": "StoriesController.hide",
        "POST /stories/4/replies": "RepliesController.create",
        "GET /replies/4/edit": "RepliesController.edit",
        "POST /stories/4/flag": "FlagsController.create",
        "DELETE /admin/v1/keys/4": "Admin.ApiKeysController.destroy",
    }
    assert {each: app.call("search_code", query=each)["results"][0]["symbol"] for each in wanted} == wanted


def test_routes_use_their_actions_and_helpers_their_routes(project):
    app = project(ROUTES + "#- app/views/a.html.erb\n<%= hide_story_path(1) %>\n<%= hide_story_url(1) %>\n")
    found = app.everything("find_references", symbol="StoriesController.show")
    assert places(found) == ["config/routes.rb:3", "config/routes.rb:7"]
    assert app.defined("hide_story_path") == ["config/routes.rb:8"]
    assert app.defined("story_replies_path") == ["config/routes.rb:10"]
    assert app.defined("admin_api_key_path") == ["config/routes.rb:14"]
    assert app.defined("undo_story_flag_path") == ["config/routes.rb:5"]
    found = app.everything("find_references", symbol="hide_story_path")
    assert [(each["line"], each["confidence"]) for each in found] == [(1, "convention"), (2, "convention")]


CASES = {
    "callbacks": """
        #- app/controllers/application_controller.rb
        class ApplicationController < ActionController::Base
          helper_method :«convention»author?
          def «def»author?; end
        end
        #- app/controllers/stories_controller.rb
        class StoriesController < ApplicationController
          before_action :«convention»author?
          after_action :log, if: :«convention»author?
        end
        class Story < ActiveRecord::Base
          before_save :«none»author?
          def author?; end
        end
        #- app/views/stories/show.html.erb
        <%= «convention»author? %>
    """,
    "associations, scopes and delegation": """
        #- app/models/all.rb
        class Essay < ApplicationRecord
          scope :ready, -> { where(ready: true) }
          def «def»publish; end
        end
        class Feed < ApplicationRecord
          has_many :essays
          def publish; end
        end
        class Author < ApplicationRecord
          has_one :feed
          has_many :works, through: :feed, source: :essays
          belongs_to :best, class_name: "Essay"
          delegate :«convention»publish, to: :best
        end
        author = Author.find(1)
        author.feed.«none»publish
        author.works.ready.order(:id).first.«typed»publish
        author.works.find_each { |work| work.«typed»publish }
        Essay.ready.sort_by(&:id).each(&:«typed»publish)
        author.«convention»publish
    """,
    "columns": """
        #- db/schema.rb
        ActiveRecord::Schema.define do
          create_table "stories" do |t|
            t.string "«def»title"
            t.index ["«none»title"]
          end
          create_table "books" do |t|
            t.string "«none»title"
          end
        end
        #- app/models/story.rb
        class Story < ApplicationRecord
          validates :«convention»title, presence: true
          def shout = «convention»title.upcase
          def edited = «convention»title_changed?
        end
        class Book < ApplicationRecord; end
        class Legacy < ApplicationRecord
          self.table_name = "stories"
        end
        Story.where(«convention»title: "a")
        Story.pluck(:«convention»title)
        Book.where(«none»title: "a")
        Book.first.«none»title
        Legacy.first.«convention»title
        params.require(:story).permit(:«convention»title)
        Story.first.errors.add(:«convention»title)
        #- app/views/stories/new.html.erb
        <%= form_with model: Story.new do |f| %>
          <%= f.text_field :«convention»title %>
        <% end %>
    """,
    "what a view is given": """
        #- app/models/story.rb
        class Story < ApplicationRecord
          def «def»score; end
        end
        #- app/controllers/stories_controller.rb
        class StoriesController < ApplicationController
          def show = @story = Story.find(1)
        end
        #- app/views/stories/show.html.erb
        <%= @story.«typed»score %>
        <%= render "row", item: @story %>
        <%= @other.«name-only»score %>
        #- app/views/stories/_row.html.erb
        <%= item.«typed»score %>
    """,
    "translations": """
        #- config/locales/en.yml
        en:
          stories:
            show:
              «def»heading: A story
          heading: Home
        #- app/views/stories/show.html.erb
        <%= t(".«convention»heading") %>
        <%= t("stories.show.«convention»heading") %>
        <%= t("«none»heading") %>
    """,
    "jobs": """
        #- app/jobs/mail_job.rb
        class MailJob < ApplicationJob
          def «def»perform; end
        end
        MailJob.set(wait: 1).«convention»perform_later
        any.«none»perform_later
    """,
    "nothing outside its classes": """
        #- lib/plain.rb
        class Plain
          before_save :«name-only»check
          def «def»check; end
        end
        Plain.find(1).«name-only»check
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()


def test_a_partial_is_used_by_what_renders_it(project):
    app = project("""
        #- app/views/stories/_form.html.erb
        <p></p>
        #- app/views/stories/new.html.erb
        <%= render "form" %>
        #- app/views/books/new.html.erb
        <%= render "form" %>
        <%= render partial: "stories/form" %>
    """)
    found = places(app.everything("find_references", symbol="app/views/stories/_form.html.erb"))
    assert found == ["app/views/books/new.html.erb:2", "app/views/stories/new.html.erb:1"]


def test_a_concern_gives_class_methods(project):
    project("""
        #- a.rb
        module Findable
          module ClassMethods
            def «def»find(id); end
          end
        end
        class Story < ApplicationRecord
          include Findable
        end
        Story.«convention»find(1)
    """).assert_references()


def test_a_filter_runs_with_its_actions(project):
    app = project("""
        #- a.rb
        class StoriesController < ApplicationController
          before_action :load, only: :show
          def index; end
          def show; end
          def load; end
        end
    """)
    with app.context() as context:
        db = resolver_for(context.snapshot)
        assert [each.line for each in invocations(db, db.definitions("load")[0])] == [2, 4]


def test_the_methods_that_a_record_is_serialized_with(project):
    p = project("""
        #- app/models/story.rb
        class Story < ActiveRecord::Base
          def «def»headline; end
          def as_json(*)
            super(methods: [:«convention»headline])
          end
        end
        Story.first.to_json(only: :id, methods: %i[«convention»headline])
        Story.first.as_json(include: { feed: { methods: [:«name-only»headline] } })
        COLUMNS = [:id, :headline]
        SHOWN = { headline: true }
        SORTED = %i[id headline]
        puts "a headline: here"
    """)
    p.assert_references()
    assert [each["line"] for each in p.call("find_references", symbol="headline", kind="string")["results"]] == [
        9,
        10,
        11,
    ]


@pytest.mark.parametrize(
    "declared",
    [":state, { open: 0, done: 1 }", ":state, %i[open done]", ":state, open: 0, done: 1", "state: [:open, :done]"],
)
def test_the_methods_of_an_enums_value(project, declared):
    p = project(f"""
        #- app/models/job.rb
        class Job < ActiveRecord::Base
          enum {declared}, default: :open
          enum :review, {{ done: "done" }}, prefix: true
        end
        Job.first.done?
        Job.where(id: 1).not_done.first.done!
        Job.first.review_done?
        Job.first.open?
    """)

    def uses(symbol):
        found = p.everything("find_references", symbol=symbol)
        return [each["line"] for each in found if each["confidence"] == "convention"]

    assert (uses("Job.done?"), uses("Job.review_done?")) == ([5, 6], [7])


def test_the_current_attributes_are_read_from_their_class(project):
    p = project("""
        #- app/models/current.rb
        class Current < ActiveSupport::CurrentAttributes
          attribute :session, :agent
          def «def»user; end
        end
        Current.«convention»user
        Current.agent = 1
        #- test/test_helper.rb
        module ActiveSupport
          class TestCase; end
        end
    """)
    p.assert_references()
    assert [each["line"] for each in p.everything("find_references", symbol="Current.agent")] == [6]


def test_a_record_is_rendered_by_its_partial(project):
    p = project("""
        #- app/models/all.rb
        class Post < ActiveRecord::Base; end
        class Tag < ActiveRecord::Base; end
        #- app/views/posts/_post.html.erb
        <p>a</p>
        #- app/views/home/index.html.erb
        <%= render Post.where(id: 1) %>
        <%= render Tag.first %>
        <%= render @recent_posts %>
        <%= render "posts" %>
    """)
    assert [each["line"] for each in p.everything("find_references", symbol="posts/_post.html.erb")] == [1, 3]


def test_a_components_template_runs_as_its_method(project):
    p = project("""
        #- app/components/card_component.rb
        class CardComponent < ViewComponent::Base
          def «def»title; end
        end
        #- app/components/card_component.html.erb
        <%= «convention»title %>
    """)
    p.assert_references()
    assert [each["symbol"] for each in p.everything("find_references", symbol="card_component.html.erb")] == [
        "CardComponent"
    ]


def test_the_ids_and_nested_attributes_of_an_association_use_it(project):
    project("""
        #- app/models/author.rb
        class Author < ActiveRecord::Base
          has_many :«def»stories
          def reset
            «convention»story_ids
            self.«convention»stories_attributes = []
          end
        end
    """).assert_references()


LIBRARY = """
    #- db/schema.rb
    ActiveRecord::Schema.define do
      create_table "books" do |t|
        t.string "title"
        t.integer "writer_id"
      end
      create_table "authors" do |t|
        t.string "title"
      end
    end
    #- app/models/author.rb
    class Author < ApplicationRecord
      has_many :works, class_name: "«Book»Book", foreign_key: :«writer_id»writer_id, inverse_of: :«writer»writer
      has_many :rivals, through: :«works»works, source: :«writer»writer
      accepts_nested_attributes_for :«works»works
      def search(scope)
        Author.joins(:«works»works).where(works: { «title»title: "a" })
        Author.where(books: { «title»title: "a" })
        Author.where(title: "a")
        scope.where(«title-maybe»title: "a")
      end
    end
    #- app/models/book.rb
    class Book < ApplicationRecord
      belongs_to :writer, class_name: "Author"
      def same = self.class.order(«title»title: :desc)
      def raw = self[:«title»title]
    end
"""


@pytest.mark.parametrize(
    ("name", "at"),
    [
        ("title", "db/schema.rb:3"),
        ("writer_id", "db/schema.rb:4"),
        ("Book", "app/models/book.rb:1"),
        ("writer", "app/models/book.rb:2"),
        ("works", "app/models/author.rb:2"),
    ],
)
def test_options_nested_keys_and_subscripts(project, name, at):
    p = project(LIBRARY)
    found = p.everything("find_references", symbol=name, at=at)
    confidences = {name: "convention", f"{name}-maybe": "name-only"}
    assert {f"{each['path']}:{each['line']}": each["confidence"] for each in found} == {
        each.at: confidences[each.label] for each in p.markers if each.label in confidences
    }


def test_any_call_s_partial_is_rendered(project):
    p = project("""
        #- app/controllers/books_controller.rb
        class BooksController < ApplicationController
          def update = turbo_stream.replace("a", partial: "row")
        end
        #- app/views/books/_row.html.erb
        A row
    """)
    assert [each["line"] for each in p.everything("find_references", symbol="books/_row.html.erb")] == [2]
