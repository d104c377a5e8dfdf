"""What Kotlin's names mean."""

from msgspec.structs import replace

from cidx.languages.kotlin.meaning import classes, receivers, references
from cidx.languages.kotlin.vocabulary import DELEGATED, RECEIVER, ROOT
from cidx.semantics import presets
from cidx.semantics.values import Namespace

PROFILE = replace(
    presets.PACKAGED,
    null_types=frozenset({"null"}),
    sequence_types=frozenset({"Array"}),
    string_type="String",
    call_operator="invoke",
    has_functional_interfaces=True,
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
