"""What Kotlin's names mean."""

from msgspec.structs import replace

from cidx.languages.kotlin.meaning import classes, receivers, references, standard
from cidx.languages.kotlin.vocabulary import DELEGATED, RECEIVER, ROOT
from cidx.semantics import full_names, overloads, presets
from cidx.semantics.values import Namespace

PROFILE = replace(
    presets.PACKAGED,
    null_types=frozenset({"null"}),
    sequence_types=frozenset({"Array"}),
    string_type="String",
    call_operator="invoke",
    has_functional_interfaces=True,
    root_type="Any",
    array_type="Array",
    overloads_are_distinct=True,
    members_anywhere=False,
    lookup=(*presets.PACKAGED.lookup[:-1], standard.default_imports, full_names.as_namespace),
    choose=overloads.most_specific,
    conversion=standard.conversion,
    judge=references.judge,
    owner=classes.owner,
    specials={
        ROOT: lambda db, file, expr: Namespace((), file),
        RECEIVER: receivers.innermost,
        DELEGATED: classes.delegated,
    },
    evaluate=receivers.evaluate,
    refer=references.refer,
    in_space=references.in_space,
    meaning_of_use=references.meaning_of_use,
    could_be=references.could_be,
    definition=classes.definition,
    member=classes.member,
    declarations=classes.declarations,
)
