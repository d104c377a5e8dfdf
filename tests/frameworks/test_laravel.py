"""Laravel: routes, Eloquent, views and keys."""

import pytest

from cidx.query.resolving import resolver_for
from cidx.semantics.conventions import invocations
from support.project import places

ROUTES = r"""
#- bootstrap/app.php
<?php return Application::configure()->withRouting(web: 'web.php', api: 'api.php');
#- routes/api.php
<?php Route::apiResource('books.pages', App\Pages::class)->only(['show']);
#- routes/web.php
<?php
use Illuminate\Support\Facades\Route;
Route::prefix('admin')->name('admin.')->group(function () {
    Route::controller(App\Pages::class)->group(function () {
        Route::post('/pages/{page:slug}/hide', 'hide')->middleware('auth')->name('hide');
    });
    Route::group(['prefix' => 'old'], function () { Route::get('list', 'Pages@index'); });
});
Route::match(['get', 'post'], '/ping', App\Ping::class);
#- app/Pages.php
<?php namespace App;
class Pages {
    function index() {}
    function show() {}
    function hide() { return redirect()->route('admin.hide'); }
}
class Ping { function __invoke() {} }
"""


def test_a_request_finds_its_method(project):
    app = project(ROUTES)
    wanted = {
        "GET /api/books/1/pages/2": "Pages.show",
        "POST /admin/pages/intro/hide": "Pages.hide",
        "GET /admin/old/list": "Pages.index",
        "POST /ping": "Ping.__invoke",
    }
    assert {each: app.call("search_code", query=each)["results"][0]["symbol"] for each in wanted} == wanted


def test_routes_use_their_methods_and_names_their_routes(project):
    app = project(ROUTES)
    assert places(app.everything("find_references", symbol="Pages.index")) == ["routes/web.php:7"]
    assert places(app.everything("find_references", symbol="Pages.hide")) == ["routes/web.php:5"]
    assert places(app.everything("find_references", symbol="admin.hide")) == ["app/Pages.php:5"]


MODELS = r"""
#- app/Models.php
<?php
use Illuminate\Database\Eloquent\Model;
class Book extends Model {
    function {pages}pages() {{ return $this->hasMany(Page::class); }}
    function publish() {{}}
}}
class Page extends Model {{
    function book() {{ return $this->belongsTo(Book::class); }}
    function {scope}scopeDraft($query) {{}}
    function {accessor}getShortNameAttribute() {{}}
    function {publish}publish() {{}}
}}
#- use.php
<?php
""".replace("Model {\n", "Model {{\n")

USES = {
    "publish": """
Page::findOrFail(1)->«typed»publish();
Page::draft()->where('a', 1)->first()->«typed»publish();
Page::first()->book->«none»publish();
foreach (Book::first()->pages as $page) { $page->«typed»publish(); }
Book::first()->pages()->get()->each(fn($page) => $page->«typed»publish());
app(Page::class)->«typed»publish();
""",
    "pages": """
Book::first()->«convention»pages;
Page::with('book.«convention»pages');
Page::with('«none»pages');
""",
    "scope": "Book::first()->pages()->«convention»draft();",
    "accessor": "Page::first()->«convention»short_name;",
}


@pytest.mark.parametrize("target", USES)
def test_eloquent(project, target):
    project(MODELS.format(**{each: "«def»" * (each == target) for each in USES}) + USES[target]).assert_references()


CASES = {
    "columns": r"""
        #- database/migrations/1_pages.php
        <?php
        Schema::create('pages', function ($table) {
            $table->string('«def»title')->nullable();
        });
        Schema::create('books', function ($table) { $table->string('«none»title'); });
        #- app/Page.php
        <?php
        class Book extends Illuminate\Database\Eloquent\Model {}
        class Page extends Illuminate\Database\Eloquent\Model {
            protected $fillable = ['«convention»title'];
            function shout() { return $this->«convention»title; }
        }
        Page::where('«convention»title', 'a');
        Page::create(['«convention»title' => 'a']);
        Book::where('«none»title', 'a');
        Book::first()->«none»title;
    """,
    "what a view is given": """
        #- app/Page.php
        <?php
        class Page { function «def»url() {} }
        function show(Page $page) { return view('pages.show', compact('page'))->with('next', new Page); }
        #- resources/views/pages/show.blade.php
        {{ $page->«typed»url() }}
        {{ $next->«typed»url() }}
        {{ $other->«name-only»url() }}
        @include('pages.row', ['item' => $page])
        #- resources/views/pages/row.blade.php
        {{ $item->«typed»url() }}
        {{ $page->«typed»url() }}
    """,
    "translations": """
        #- lang/en/pages.php
        <?php return [
            'form' => ['«def»save' => 'Keep'],
            'save' => 'Store',
        ];
        #- resources/views/a.blade.php
        {{ __('pages.form.«convention»save') }}
        @lang('pages.form.«convention»save')
        {{ __('pages.«none»save') }}
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()


def test_a_view_is_used_by_what_shows_or_includes_it(project):
    app = project("""
        #- resources/views/components/text-field.blade.php
        <input>
        #- resources/views/a.blade.php
        <x-text-field />
        @include('components.text-field')
        <p>components.text-field</p>
        #- app/a.php
        <?php view('components.text-field');
    """)
    found = places(app.everything("find_references", symbol="resources/views/components/text-field.blade.php"))
    assert found == ["app/a.php:1", "resources/views/a.blade.php:1", "resources/views/a.blade.php:2"]


def test_a_resource_uses_its_methods(project):
    app = project(ROUTES + "#- other.php\n<?php $any->pages;\n")
    assert places(app.everything("find_references", symbol="Pages.show")) == ["routes/api.php:1"]


def test_a_builder_of_ours_may_take_the_place_of_eloquents(project):
    project(r"""
        #- a.php
        <?php
        class Query extends Illuminate\Database\Eloquent\Builder { function «def»whereLive() {} }
        class Page extends Illuminate\Database\Eloquent\Model {}
        Page::query()->«name-only»whereLive();
    """).assert_references()


def test_a_job_runs_where_it_is_dispatched(project):
    app = project(r"""
        #- a.php
        <?php
        class Mail implements Illuminate\Contracts\Queue\ShouldQueue { function handle() {} }
        Mail::dispatch();
        dispatch(new Mail());
        Other::dispatch();
    """)
    with app.context() as context:
        db = resolver_for(context.snapshot)
        assert [each.line for each in invocations(db, db.definitions("handle")[0])] == [3, 4]


def test_a_factory_makes_its_model(project):
    project(r"""
        #- app/Post.php
        <?php namespace App;
        class Post extends \Illuminate\Database\Eloquent\Model { function «def»publish() {} }
        #- tests/PostTest.php
        <?php
        App\Post::factory()->create()->«typed»publish();
        App\Post::factory()->count(2)->create()->first()->«typed»publish();
    """).assert_references()


def test_an_ability_is_a_method_of_the_models_policy(project):
    project(r"""
        #- app/all.php
        <?php namespace App;
        use Illuminate\Database\Eloquent\Model;
        use Illuminate\Support\Facades\Gate;
        class Post extends Model {}
        class Tag extends Model {}
        class PostPolicy { function «def»update() {} }
        class TagPolicy { function update() {} }
        function check($user, Post $post, Tag $tag, $other) {
            $user->can('«convention»update', $post);
            Gate::authorize('«convention»update', Post::class);
            $user->can('«none»update', $tag);
            $user->cannot('«name-only»update', $other);
            $post->«none»update([]);
        }
    """).assert_references()


def test_what_shows_a_mail_or_a_page(project):
    p = project(r"""
        #- resources/views/mail/invite.blade.php
        Hello
        #- resources/views/mail/unused.blade.php
        Hello
        #- resources/js/Pages/Users/Index.vue
        <template><p>Users</p></template>
        #- app/all.php
        <?php namespace App;
        use Illuminate\Mail\Mailables\Content;
        use Inertia\Inertia;
        new Content(with: [], markdown: 'mail.invite');
        $kept = 'mail.invite';
        Inertia::render('Users/Index');
    """)

    def users(path):
        return [(each["line"], each["confidence"]) for each in p.everything("find_references", symbol=path)]

    assert users("mail/invite.blade.php") == [(4, "convention"), (5, "name-only")]
    assert users("Users/Index.vue") == [(6, "convention")]
    assert "Nothing was found to import" in p.text("find_references", symbol="mail/unused.blade.php")


def test_a_candidate_counts_the_uses_of_its_attribute(project):
    p = project(r"""
        #- app/Post.php
        <?php
        class Post extends Illuminate\Database\Eloquent\Model { function getIsLongAttribute() {} }
        (new Post)->is_long;
        #- post.ts
        export interface Post { is_long: boolean }
    """)
    found = p.call("find_references", symbol="Post.is_long")["candidates"]
    assert {each["path"]: each["count"] for each in found} == {"app/Post.php": 1, "post.ts": 0}


def test_a_count_of_a_relation_uses_it(project):
    project(r"""
        #- app/Post.php
        <?php
        use Illuminate\Database\Eloquent\Model;
        class Post extends Model {
            public function «def»openComments() { return $this->hasMany(Comment::class); }
        }
        function show(Post $post) {
            $post->«convention»open_comments_count;
            Post::orderBy('«convention»open_comments_count');
            $post->open_comments_total;
        }
    """).assert_references()


def test_a_column_in_lists_closures_and_dynamic_conditions(project):
    project("""
        #- database/migrations/1_books.php
        <?php
        Schema::create('books', function ($table) {
            $table->string('«def»title');
        });
        #- app/Models.php
        <?php
        use Illuminate\\Database\\Eloquent\\Model;
        class Author extends Model { function books() { return $this->hasMany(Book::class); } }
        class Book extends Model {
            protected function casts() { return ['«convention»title' => 'string']; }
            function setTitleAttribute($value) {}
            function search($query) {
                $this->«convention»title;
                $this->isDirty('«convention»title');
                Book::select(['id', '«convention»title']);
                Book::where([['«convention»title', '=', 'a']]);
                Book::where([['id', '=', '«none»title']]);
                Book::«convention»whereTitle('a');
                Author::orderBy('books.«convention»title');
                Author::whereHas('books', fn ($q) => $q->where('«convention»title', 'a'));
                Author::where('«none»title', 'a');
                $query->where('«name-only»title', 'a');
            }
        }
    """).assert_references()


@pytest.mark.parametrize(
    ("symbol", "confidence"),
    [("getTitleAttribute", "convention"), ("title", "name-only"), ("setTitleAttribute", "name-only")],
)
def test_an_accessor_does_not_hide_its_column_or_its_mutator(project, symbol, confidence):
    p = project("""
        #- database/migrations/1_books.php
        <?php
        Schema::create('books', function ($table) { $table->string('title'); });
        #- app/Book.php
        <?php
        class Book extends Illuminate\\Database\\Eloquent\\Model {
            function getTitleAttribute($value) {}
            function setTitleAttribute($value) {}
            function trim() { $this->title .= ''; }
        }
    """)
    found = p.everything("find_references", symbol=symbol)
    assert [(each["line"], each["confidence"]) for each in found] == [(5, confidence)]


def test_a_mutator_may_run_where_its_attribute_is_named(project):
    project("""
        #- app/Book.php
        <?php
        class Book extends Illuminate\\Database\\Eloquent\\Model {
            function «def»setCodeAttribute($value) {}
            function reset() { $this->«name-only»code = 1; }
        }
    """).assert_references()


def test_a_component_s_property_in_its_view_and_its_tags(project):
    project("""
        #- app/View/Components/Alert.php
        <?php
        class Alert extends Illuminate\\View\\Component {
            function __construct(public string $«def»alertType) {}
            function render() { return view('components.alert'); }
        }
        #- resources/views/components/alert.blade.php
        {{ $«convention»alertType }}
        #- resources/views/page.blade.php
        {{ $«none»alertType }}
        <x-alert id="a"
            «convention»alert-type="error" />
        <x-alert :«convention»alertType="$kind" />
        <x-other «none»alert-type="error" />
        {{-- <x-alert «none»alert-type="error" /> --}}
    """).assert_references()


def test_a_translation_goes_by_its_own_text(project):
    p = project("""
        #- lang/de.json
        {"Pay for it now.": "Jetzt zahlen."}
        #- resources/views/page.blade.php
        {{ __('Pay for it now.') }}
        @lang('Pay for it now.')
        {{ other('Pay for it now.') }}
    """)
    found = p.everything("find_references", symbol="Pay for it now.")
    assert [(each["line"], each["confidence"]) for each in found] == [(1, "convention"), (2, "convention")]
