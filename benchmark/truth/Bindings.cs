// Prints, as JSON, the declarations of the C# files that standard input lists, and what Roslyn binds each name to.
// The files are one compilation, beside the runtime's own assemblies. The format is that of compilers.py's Bindings.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var options = new CSharpParseOptions(LanguageVersion.Preview);
var trees = JsonSerializer.Deserialize<string[]>(Console.In.ReadToEnd())
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, path)).ToList();
var implicitUsings = string.Concat(
    new[] { "", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks" }
        .Select(name => $"global using System{name};"));
var runtime = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator)
    .Where(file => Path.GetDirectoryName(file) == Path.GetDirectoryName(typeof(object).Assembly.Location));
var compilation = CSharpCompilation.Create(
    "all",
    trees.Append(CSharpSyntaxTree.ParseText(implicitUsings, options)),
    runtime.Select(file => MetadataReference.CreateFromFile(file)),
    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

var declarations = new List<object>();
var occurrences = new Dictionary<string, List<object>>();
foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var token in tree.GetRoot().DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
    {
        var declared = token.Parent is SimpleNameSyntax ? null : model.GetDeclaredSymbol(token.Parent);
        var symbol = Original(declared ?? model.GetSymbolInfo(token.Parent).Symbol);
        if (declared is INamedTypeSymbol or IFieldSymbol or IPropertySymbol or IEventSymbol
            or IMethodSymbol { MethodKind: MethodKind.Ordinary })
            declarations.Add(new { name = token.ValueText, path = tree.FilePath, line = Line(token.GetLocation()) });
        if (declared is IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor or MethodKind.Destructor })
            symbol = null;  // neither a use of its type nor another symbol
        occurrences.TryAdd(token.ValueText, []);
        occurrences[token.ValueText].Add(new
        {
            place = Place(token.GetLocation()),
            targets = symbol?.Locations.Select(at => at.IsInSource ? $"{Place(at)}:{at.SourceSpan.Start}" : "library:0:0") ?? [],
            related = Related(symbol).SelectMany(other => other.Locations).Where(at => at.IsInSource).Select(Place),
        });
    }
}
Console.Write(JsonSerializer.Serialize(new { declarations, occurrences }));

static int Line(Location at) => at.GetLineSpan().StartLinePosition.Line + 1;

static string Place(Location at) => $"{at.SourceTree.FilePath}:{Line(at)}";

static ISymbol Original(ISymbol symbol) => symbol switch
{
    IMethodSymbol { MethodKind: MethodKind.Constructor } made => made.ContainingType.OriginalDefinition,  // an attribute
    IMethodSymbol { ReducedFrom: { } extension } => extension.OriginalDefinition,
    IErrorTypeSymbol => null,
    _ => symbol?.OriginalDefinition,
};

// A member's overloads, and its namesakes in base types and interfaces.
static IEnumerable<ISymbol> Related(ISymbol symbol)
{
    if (symbol is not (IMethodSymbol or IPropertySymbol or IEventSymbol) || symbol.ContainingType is not { } owner)
        return [];
    var types = new List<INamedTypeSymbol>(owner.AllInterfaces);
    for (var type = owner; type is not null; type = type.BaseType)
        types.Add(type);
    return types.SelectMany(type => type.GetMembers(symbol.Name.Split('.')[^1]));
}
