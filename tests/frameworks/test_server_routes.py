"""From a request to its handler, in Flask, FastAPI, Spring, ASP.NET and Go's routers."""

import pytest

from cidx.query.resolving import resolver_for
from cidx.semantics.conventions import invocations
from support.project import places

FLASK = """
#- shop/__init__.py
from flask import Flask
from shop import pages
from shop.carts import bp as carts, lines
def create_app():
    app = Flask(__name__)
    carts.register_blueprint(lines)
    app.register_blueprint(carts, url_prefix="/v1/carts")
    pages.init(app)
    return app
#- shop/carts.py
import flask
from flask.views import MethodView
bp = flask.Blueprint("carts", __name__, url_prefix="/unused")
lines = flask.Blueprint("lines", __name__, url_prefix="/<int:cart>/lines")
hidden = flask.Blueprint("hidden", __name__, url_prefix="/hidden")
@bp.route("/<int:id>", methods=["GET", "PUT"])
def «PUT-v1-carts-3»show(id): ...
@bp.delete("/<int:id>")
def «DELETE-v1-carts-3»drop(id): ...
@hidden.get("/door")
def «GET-hidden-door»door(): ...
class Lines(MethodView):
    def get(self): ...
    def «POST-v1-carts-3-lines»post(self): ...
lines.add_url_rule("/", view_func=Lines.as_view("all"))
#- shop/more.py
from shop.carts import hidden
def register(on, rules, view):
    for rule in rules:
        on.add_url_rule(rule, view_func=view)
from flask import Blueprint
loose = Blueprint("loose", __name__, url_prefix=read_setting())
@loose.route("/")
def anywhere(): ...
def «GET-hidden-b»second(): ...
register(hidden, rules=["/a", "/b"], view=second)
#- shop/pages.py
from flask_restful import Api, Resource
BASE = "/about"
class Item(Resource):
    def «GET-api-items-2»get(self, id): ...
def init(app, anywhere):
    app.add_url_rule(anywhere, view_func=init)
    @app.route(f"{BASE}/team")
    def «GET-about-team»team(): ...
    Api(app, prefix="/api").add_resource(Item, "/items/<id>")
"""

FASTAPI = """
#- app/config.py
class Settings:
    API: str = "/api/v1"
settings = Settings()
#- app/main.py
from fastapi import APIRouter, FastAPI
from app import users
from app.config import settings
app, admin, api = FastAPI(), FastAPI(), APIRouter()
api.include_router(users.router, prefix="/people")
app.include_router(api, prefix=settings.API)
app.mount("/admin", admin)
@admin.api_route("/jobs", methods=["POST"])
def «POST-admin-jobs»jobs(): ...
#- app/users.py
from fastapi import APIRouter
router = APIRouter(prefix="/users")
@router.get("/{id}")
async def «GET-api-v1-people-users-7»read(id): ...
@router.get("/me")
async def «GET-api-v1-people-users-me»me(): ...
#- star.py
from starlette.applications import Starlette
from starlette.routing import Mount, Route
def «GET-outer-inner-4»inner(request): ...
listed = [Route("/inner/{n:int}", inner)]
app = Starlette(routes=[Mount("/outer", routes=listed)])
"""

SPRING = """
#- src/main/resources/application.properties
server.servlet.context-path=/vet
#- src/main/java/a/Paths.java
package a;
class Paths { static final String API = "/api"; static final String PETS = API + "/pets"; }
#- src/main/java/a/Pets.java
package a;
@RestController
@RequestMapping(Paths.PETS)
class Pets implements Stock {
    @GetMapping(value = {"", "/all"}, produces = "text/plain") // @PostMapping("/all")
    String «GET-vet-api-pets-all»all() { return ""; }
    @RequestMapping(
        path = "/{id:\\\\d+}", method = {RequestMethod.PUT, RequestMethod.PATCH})
    String «PATCH-vet-api-pets-4»change(@PathVariable("id") int id) { return ""; }
    public int «GET-vet-api-pets-stock»count() { return 0; }
}
#- src/main/java/a/Stock.java
package a;
interface Stock {
    @GetMapping("/stock") int count();
}
#- src/main/java/a/Client.java
package a;
@FeignClient("b")
interface Client {
    @GetMapping("/api/pets/all") String all();
}
#- src/main/java/a/Cages.java
package a;
import jakarta.ws.rs.*;
@Path("cages")
class Cages {
    @DELETE @Path("{id}")
    void «DELETE-vet-cages-1»drop() {}
}
#- src/main/kotlin/a/Vets.kt
package a
const val VETS = "/vets"
@RestController
@RequestMapping(value = ["$VETS/list"])
class Vets {
    @PostMapping
    fun «POST-vet-vets-list»add() = ""
}
"""

ASPNET = """
#- Web/Web.csproj
<Project/>
#- Web/Program.cs
var app = builder.Build();
app.MapControllerRoute(name: "default", pattern: "{controller=Home}/{action=Index}/{id?}");
app.MapGroup("/v2").RequireAuthorization().MapTodos();
#- Web/Todos.cs
static class Todos {
    public static void MapTodos(this IEndpointRouteBuilder routes) {
        var group = routes.MapGroup("todos").WithTags("t");
        group.MapDelete("/{id:int}", Drop);
    }
    static void «DELETE-v2-todos-5»Drop(int id) {}
}
#- Web/Controllers/All.cs
[ApiController, Route("api/[controller]/[action]")]
public abstract class BaseApi : ControllerBase {}
public class OrdersController : BaseApi {
    [HttpPost("{id}")]
    public void «POST-api-orders-cancel-1»CancelAsync(int id) {}
    [HttpGet("~/health")]
    public void «GET-health»Probe() {}
}
public class HomeController : Controller {
    public IActionResult «GET-home»Index() => View();
    [HttpGet] public IActionResult Edit(int id) => View();
    [HttpPost, ActionName("Edit")]
    public IActionResult «POST-home-edit-3»Save(int id) => View();
}
#- Web/Pages/Basket/Index.cshtml
@page "{handler?}"
@model Web.Pages.Basket.IndexModel
#- Web/Pages/Basket/Index.cshtml.cs
namespace Web.Pages.Basket;
public class IndexModel : PageModel {
    public void «GET-basket»OnGet() {}
    public void «POST-basket»OnPostAsync() {}
    public void «POST-basket-empty»OnPostEmpty() {}
}
#- Web/Pages/Counter.razor
«GET-count-3»@page "/count/{start:int}"
"""

GO = """
#- go.mod
module shop
require (
    github.com/gin-gonic/gin v1.9.0
    github.com/go-chi/chi/v5 v5.0.0
    github.com/labstack/echo/v4 v4.0.0
)
#- g/main.go
package g
import "github.com/gin-gonic/gin"
const base = "/api"
func main() {
    r := gin.Default()
    v1 := r.Group(base + "/v1")
    users(v1.Group("/users").Use(guard()))
}
func users(group gin.IRoutes) {
    api := &API{}
    group.DELETE("/:id", guard(), api.Drop)
}
type API struct{}
func (a *API) «DELETE-api-v1-users-3»Drop(c *gin.Context) {}
#- c/main.go
package c
import ("net/http"; "github.com/go-chi/chi/v5")
func main() {
    r := chi.NewRouter()
    r.Route("/posts", func(r chi.Router) {
        r.Route("/{id}", func(r chi.Router) {
            r.With(guard).Put("/", change)
        })
        r.Get("/top", top)
    })
    r.Mount("/admin", admin())
    r.Route("/tags", tags)
}
func admin() http.Handler {
    r := chi.NewRouter()
    r.Get("/keys", keys())
    return r
}
func tags(r chi.Router) { r.Post("/new", tag) }
func «PUT-posts-4»change(w http.ResponseWriter, r *http.Request) {}
func «GET-posts-top»top(w http.ResponseWriter, r *http.Request) {}
func «POST-tags-new»tag(w http.ResponseWriter, r *http.Request) {}
func «GET-admin-keys»keys() http.HandlerFunc { return nil }
#- e/main.go
package e
import "github.com/labstack/echo/v4"
type Server struct { e *echo.Echo }
func (s *Server) routes() { s.e.Group("/shop").GET("/cart", cart, guard) }
func «GET-shop-cart»cart(c echo.Context) error { return nil }
func guard() {}
#- n/main.go
package n
import "net/http"
func main() {
    inner := http.NewServeMux()
    inner.HandleFunc("POST /items/{id}", item)
    http.Handle("/v3/", http.StripPrefix("/v3", inner))
    http.Handle("/files/", Files{})
}
func «POST-v3-items-2»item(w http.ResponseWriter, r *http.Request) {}
type Files struct{}
func (Files) «GET-files-a-b»ServeHTTP(w http.ResponseWriter, r *http.Request) {}
"""


SPRING_FUNCTIONS = """
#- src/main/resources/application.properties
server.servlet.context-path=/shop
#- src/main/java/shop/People.java
package shop;
public class People {
  public Object «GET-shop-people-3»one(Object r) { return r; }
  public Object «GET-shop-people»all(Object r) { return r; }
  public Object «POST-shop-people»«PUT-shop-v1-a»«PATCH-shop-v1-b»make(Object r) { return r; }
  public Object «DELETE-shop-admin-people-3»drop(Object r) { return r; }
  public Object «GET-shop-people-3-pets»pets(Object r) { return r; }
  public Object «GET-shop-v1-old»old(Object r) { return r; }
  public Object «GET-shop-ping»«GET-shop-out»ping(Object r) { return r; }
  public Object «POST-shop-v1-in»deep(Object r) { return r; }
}
#- src/main/java/shop/Routes.java
package shop;
import static org.springframework.web.servlet.function.RequestPredicates.*;
import static org.springframework.web.servlet.function.RouterFunctions.route;
import org.springframework.web.servlet.function.*;
class Routes {
  static final RequestPredicate JSON = accept(APPLICATION_JSON);
  static final String BASE = "/people";
  @Bean RouterFunction<ServerResponse> people(People h) {
    return route()
      .path(BASE, b -> b
         .nest(JSON, c -> c.GET("/{id}", h::one)
            .GET(JSON, h::all))
         .POST(h::make)
         .path("/{id}", () -> pets(h)))
      .path("/admin", b -> {
         b.DELETE(BASE + "/{id}", accept(TEXT_PLAIN), h::drop);
      })
      .GET("/ping", h::ping)
      .build();
  }
  RouterFunction<ServerResponse> pets(People h) { return route().GET("/pets", h::pets).build(); }
  @Bean RouterFunction<ServerResponse> old(People h) {
    return RouterFunctions.nest(path("/v1"),
        route(GET("/old").and(JSON), h::old)
          .andRoute(RequestPredicates.PUT("/a").or(PATCH("/b")), h::make)
          .andNest(path("/in"), route(method(HttpMethod.POST), h::deep)))
      .andRoute(GET("/out"), h::ping);
  }
}
#- books/src/main/kotlin/Routes.kt
import org.springframework.web.reactive.function.server.coRouter
const val API = "/api"
class Books {
  suspend fun «GET-api-books-3»one(r: Any) = r
  suspend fun «GET-api-books»«GET-api-i»all(r: Any) = r
  suspend fun «PUT-api-p-q»«DELETE-top»make(r: Any) = r
}
fun routes(h: Books) = coRouter {
  API.nest {
     «POST-api-a»POST("/a") { h.make(it) }
     (accept(JSON) and "/books").nest {
        GET("/{id}", h::one)
        GET("", h::all)
     }
     «GET-api-z»"/z" { ok() }
     («GET-api-m»«POST-api-n»GET("/m") or POST("/n")) { ok() }
     path("/p").nest { PUT("/q", accept(JSON), h::make) }
     GET("/i").invoke(h::all)
  }
  DELETE("/top", h::make)
}
"""


@pytest.mark.parametrize(
    "text",
    [FLASK, FASTAPI, SPRING, SPRING_FUNCTIONS, ASPNET, GO],
    ids=["flask", "fastapi", "spring", "spring's functions", "aspnet", "go"],
)
def test_a_request_finds_its_handler(project, text):
    """Each marker spells a request, with `-` for `/`."""
    p = project(text)
    found = {}
    for marker in p.markers:
        answer = p.call("search_code", query=marker.label.replace("-", " /", 1).replace("-", "/"))
        found[marker.label] = (places(answer["results"][:1]), [each["confidence"] for each in answer["results"][:1]])
    assert found == {marker.label: ([marker.at], ["high"]) for marker in p.markers}
    assert p.call("search_code", query="GET /no/such/place")["mode"] != "route"


def test_an_endpoint_s_name_uses_its_view(project):
    project("""
        #- views.py
        from flask import Blueprint, url_for
        bp = Blueprint("auth", __name__)
        @bp.route("/login")
        def «def»login(): ...
        url_for(".«convention»login")
        #- main.py
        from flask import Flask, url_for
        app = Flask(__name__)
        @app.route("/other")
        def login(): ...
        url_for("auth.«convention»login")
        url_for("«none»login")
        request.endpoint == "auth.«name-only»login"
        #- templates/base.html
        <a href="{{ url_for('auth.«convention»login') }}">
    """).assert_references()


def test_a_filter_is_used_under_its_registered_name(project):
    project("""
        #- app.py
        from flask import Flask
        app = Flask(__name__)
        @app.template_filter("money")
        def «def»as_money(value): ...
        #- templates/a.html
        {{ total|«convention»money }}
    """).assert_references()


def test_a_spring_view_is_used_by_its_name(project):
    p = project("""
        #- src/main/java/a/Pets.java
        @Controller
        class Pets {
            static final String FORM = "pets/form";
            @GetMapping("pets/form")
            String form(Model model) {
                model.addAttribute("pet", new Pet());
                return "pets/form";
            }
        }
        #- src/main/java/a/Pet.java
        class Pet { String «def»getName() { return "pets/form"; } }
        #- src/main/resources/templates/pets/form.html
        <p th:text="${pet.«convention»name}"></p>
    """)
    p.assert_references()
    found = p.everything("find_references", symbol="templates/pets/form.html")
    assert [each["line"] for each in found] == [3, 7]


def test_an_action_is_used_by_its_name(project):
    p = project("""
        #- Controllers/Home.cs
        public class HomeController : Controller {
            public IActionResult «def»AboutAsync() => View();
            public IActionResult Old() => RedirectToAction("«convention»About");
            public IActionResult Other() => RedirectToAction("«none»About", "Shop");
            public IActionResult Again() => View("About");
        }
        public class ShopController : Controller {
            public IActionResult About() => View();
        }
        #- Views/Home/About.cshtml
        <a asp-action="«convention»About">
        <a asp-controller="Shop" asp-action="«none»About">
        #- Views/Shared/_Layout.cshtml
        @Html.ActionLink("Us", "«convention»About", "Home")
        <a asp-action="«name-only»About">
    """)
    p.assert_references()
    found = p.everything("find_references", symbol="Views/Home/About.cshtml")
    assert places(found) == ["Controllers/Home.cs:2", "Controllers/Home.cs:5"]


def test_the_current_user_is_of_the_application_s_class(project):
    project("""
        #- app.py
        from flask import Flask
        from flask_login import UserMixin, current_user
        class User(UserMixin):
            def «def»follow(self): ...
        def staff() -> User: ...
        app = Flask(__name__)
        app.jinja_env.globals["boss"] = staff
        current_user.«typed»follow()
        #- templates/a.html
        {{ current_user.«convention»follow() }}
        {{ boss().«convention»follow() }}
    """).assert_references()


def test_a_spring_view_knows_what_is_named_by_its_type(project):
    project("""
        #- src/main/java/a/Pet.java
        class Pet {
            private String «def»tag;
            String getTag() { return «exact»tag; }
        }
        #- src/main/java/a/Pets.java
        import java.util.List;
        @Controller
        class Pets {
            static final String FORM = "form";
            @ModelAttribute("all") List<Pet> all() { return null; }
            @PostMapping("/pets") String save(@Valid Pet given) { return FORM; }
        }
        #- src/main/resources/templates/form.html
        <form th:object="${pet}"><input th:field="*{«convention»tag}"></form>
        <li th:each="one : ${all}" th:text="${one.«convention»tag}"></li>
        <p th:text="${other.«name-only»tag}"></p>
    """).assert_references()


def test_a_dependency_is_called_for_what_asks_for_it(project):
    p = project("""
        #- deps.py
        from typing import Annotated
        from fastapi import Depends
        def load(): ...
        Loaded = Annotated[int, Depends(load)]
        #- api.py
        from deps import Loaded
        def read(value: Loaded): ...
    """)
    with p.context() as context:
        db = resolver_for(context.snapshot)
        found = invocations(db, db.definitions("load")[0])
        assert [(each.file.path, each.line) for each in found] == [("deps.py", 4), ("api.py", 2)]


def test_a_parameter_holds_what_its_dependency_gives(project):
    project("""
        #- api.py
        from fastapi import Depends
        class Store:
            def «def»save(self): ...
        def opened():
            yield Store()
        def write(other, store=Depends(opened)):
            store.«typed»save()
            other.«name-only»save()
    """).assert_references()


def test_spring_s_keys_are_used_by_code_and_templates(project):
    p = project("""
        #- src/main/resources/messages.properties
        # pet.lost
        intro=See \\
          pet.lost=below
        pet.lost = Lost
        #- src/main/resources/messages_de.properties
        pet.lost: Verloren
        #- src/main/resources/application.yml
        shop:
          limit: 3
        #- src/main/resources/templates/a.html
        <p th:text="#{pet.lost}"></p>
        #- src/main/java/Pets.java
        import org.springframework.beans.factory.annotation.Value;
        class Pets {
            @Value("${shop.limit:5}") int most;
            String lost() { return messages.getMessage("pet.lost", null, null); }
        }
    """)
    assert sorted(p.defined("pet.lost")) == [
        "src/main/resources/messages.properties:4",
        "src/main/resources/messages_de.properties:1",
    ]
    found = places(p.everything("find_references", symbol="pet.lost"))
    assert sorted(found) == ["src/main/java/Pets.java:4", "src/main/resources/templates/a.html:1"]
    assert places(p.everything("find_references", symbol="shop.limit")) == ["src/main/java/Pets.java:3"]
