"""The markup of .NET: Razor and XAML."""

import pytest

from cidx import languages
from support.project import places

SHOP = """
    #- Web/Web.csproj
    <Project/>
    #- Web/Models/Cart.cs
    namespace Web.Models;
    public class Cart { public int «def»Total { get; set; } public List<Cart> Others { get; set; } }
    public class Bill { public int Total { get; set; } }
"""


def test_a_view_s_code_is_csharp(project):
    project(
        SHOP
        + """
    #- Web/Views/_ViewImports.cshtml
    @using Web.Models
    @inject Bill Owed
    #- Web/Views/Home/Index.cshtml
    @model Cart
    @{ var cart = Model; }
    <p class="a @cart.«typed»Total">Total, it's mail@cart.Total @* @cart.Total *@</p>
    <p>Total @@cart.Total</p>
    @foreach (var each in Model.Others) {
        <li><br>Don't @(each.«typed»Total + 1) }</li>
        if (each.«typed»Total < 2) { @:So @Owed.Total
        } else { <text>Total</text> }
    }
    @if (true) { <b>Total</b> }
    else if (cart.«typed»Total > 0) { @cart.Others }
    @Owed.«none»Total
    @ViewBag.Cart.«name-only»Total
    <input asp-for="«typed»Total" />
    @Html.DisplayFor(m => m.«typed»Total)
    @section Scripts { <script>f("@Model.«typed»Total")</script> }
    """
    ).assert_references()


def test_a_component_and_its_code_behind_share_their_members(project):
    p = project("""
        #- App/App.csproj
        <Project/>
        #- App/Shared/Badge.razor
        <b @onclick="() => «exact»Count++">
        @«exact»Count</b>
        @code {
            [Parameter] public int «def»Count { get; set; }
            RenderFragment Inner => @<i>@«exact»Count</i>;
        }
        #- App/Shared/Badge.razor.cs
        namespace App.Shared;
        public partial class Badge { int Twice() => «typed»Count * 2; }
        #- App/Pages/Home.razor
        <Badge T="int?" Title="Really?" «convention»Count="3" />
        <Badge @bind-«convention»Count="own">@Twice()</Badge>
        <Other «none»Count="3" />
    """)
    p.assert_references()
    assert places(p.everything("find_references", symbol="Badge.razor")) == [
        f"App/Pages/Home.razor:{n}" for n in (1, 2)
    ]
    assert [each["symbol"] for each in p.everything("outline_file", path="Badge.razor")] == ["Count", "Inner"]


def test_bindings_follow_their_data(project):
    project(
        SHOP
        + """
    #- Web/Main.xaml
    <Window x:Class="Web.Main" xmlns:m="clr-namespace:Web.Models">
      <Label Content="{Binding «name-only»Total}" Tag="Total"/>
      <Grid d:DataContext="{d:DesignInstance Type=m:Cart}">
        <Label Content="{Binding Path=«typed»Total, Converter={StaticResource money}}"/>
        <DataTemplate DataType="{x:Type m:Bill}"><Label Content="{Binding «none»Total}"/></DataTemplate>
        <DataTemplate><Label Content="{Binding «name-only»Total}"/></DataTemplate>
      </Grid>
      <m:Cart x:Name="Held" «typed»Total="3"/>
      <Label Content="{Binding «typed»Total, ElementName=Held}"/>
      <Label Content="{Binding «typed»Total, x:DataType=m:Cart}"/>
      <!-- <Label Content="{Binding Total}"/> -->
    </Window>
    #- Web/Main.xaml.cs
    namespace Web;
    partial class Main : Window { int Sum() => Held.«typed»Total; }
    """
    ).assert_references()


def test_xaml_names_handlers_commands_types_and_resources(project):
    p = project("""
        #- Main.xaml
        <Window x:Class="Egg.Main" xmlns:e="clr-namespace:Egg" x:DataType="e:Timer">
          <Button Click="OnStart" Content="Reset" e:Dock.Side="Left"/>
          <Button Command="{Binding SaveCommand}" Content="{Binding Minutes}" Style="{StaticResource Big.Button}"/>
        </Window>
        #- Theme.xaml
        <ResourceDictionary><Style x:Key="Big.Button"/></ResourceDictionary>
        #- Dark.xaml
        <ResourceDictionary><Style x:Key="Big.Button"/></ResourceDictionary>
        #- Main.xaml.cs
        namespace Egg;
        partial class Main : Window { void OnStart(object sender, EventArgs e) {} void Reset() {} }
        static class Dock { public static void SetSide(object on, string side) {} }
        partial class Timer : ObservableObject {
            [ObservableProperty] int _minutes;
            [RelayCommand] Task SaveAsync() => null;
        }
    """)
    used = {
        "Main": [1],
        "OnStart": [2],
        "Reset": [],
        "SetSide": [2],
        "_minutes": [3],
        "SaveAsync": [3],
        "Big.Button": [3],
    }
    found = {name: places(p.everything("find_references", symbol=name)) for name in used}
    assert found == {name: [f"Main.xaml:{line}" for line in lines] for name, lines in used.items()}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.razor",
            '@page "/"\n@if (a) { <B C="@(d["e"])" @ref="f">@:g\n</B> } else { @{ h(@<i/>); } }\n@code { int j; }',
        ),
        ("a.xaml", '<A x:Class="B.C"><A.DataContext><d:E/></A.DataContext><F G="{Binding (d:H.I)[0].J, K={L}}"/></A>'),
        ("a.xml", '<mapper namespace="a"><select id="b"><foreach item="c" collection="d">#{c.e}</foreach></select>'),
    ],
)
def test_half_written_markup_gives_facts(path, text):
    language = languages.detect(path, text.encode())
    extract = languages.module_of(language.key, "extractor").extract
    for cut in range(len(text)):
        for part in (text[:cut], text[cut:]):
            assert all(each.line <= 4 for each in extract(part.encode(), language).links)


def test_unquoted_directives_and_view_components_hold_code(project):
    project("""
        #- Book.cs
        public class Book { public string «def»Title { get; set; } }
        #- Page.razor
        <input @bind=book.«typed»Title />
        @code { Book book = new(); }
        #- Views/Show.cshtml
        @model Book
        <vc:heading text="Model.«typed»Title" />
    """).assert_references()
