"""What Kotlin's names mean."""

from msgspec.structs import replace

from cidx.languages.kotlin.meaning import classes, library, operators, packages, receivers, references, standard
from cidx.languages.kotlin.vocabulary import CLASS_OF, DELEGATED, OPERATOR, RECEIVER, REFERENCE, ROOT
from cidx.semantics import full_names, overloads, presets
from cidx.semantics.values import Namespace

PROFILE = replace(
    presets.PACKAGED,
    null_types=frozenset({"null", "Nothing"}),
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
    like_parts=standard.like_parts,
    unsolved_is_unknown=True,
    instance_of=library.instance_of,
    apply=library.apply,
    call=library.call,
    signatures=classes.signatures,
    element=operators.element,
    unpack=operators.unpack,
    follow_import=references.follow_import,
    in_namespace=packages.in_namespace,
    judge=references.judge,
    owner=classes.owner,
    specials={
        ROOT: lambda db, file, expr: Namespace((), file),
        RECEIVER: receivers.innermost,
        DELEGATED: operators.delegated,
        OPERATOR: operators.operator,
        CLASS_OF: operators.class_of,
        REFERENCE: operators.reference,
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
