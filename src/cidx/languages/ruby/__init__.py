"""Ruby."""

from cidx.languages.policy import Language

SYMBOL_FORMS = (r"(?<![\w:]):{}(?![\w?!])", r"(?:^|[,({{])\s*{}:(?!:)", r"%[iw][\[(](?:[\w?!]+ )*{}[ \])]")

LANGUAGES = (
    Language(
        name="ruby",
        grammar="ruby",
        suffixes=(".rb", ".rake", ".gemspec", ".ru", ".podspec", ".jbuilder", ".builder", ".thor"),
        file_names=("Rakefile", "Gemfile", "Podfile", "Guardfile", "Vagrantfile", "Fastfile", "Brewfile"),
        interpreters=("ruby", "jruby"),
        unquoted_strings=SYMBOL_FORMS,
        test_files=r"_(?:test|spec)\.rb$|^(?:test|spec)_helper\.rb$",
    ),
)
