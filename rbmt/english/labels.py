"""The tags (Penn Treebank) and roles (Universal Dependencies) that the parser assigns."""

from sys import intern

# Lark cannot spell these Penn tags, so grammars and rules use the names on the right.
RESPELT_TAGS = {
    "PRP$": "PRPS",
    "WP$": "WPS",
    "$": "CURRENCY",
    ",": "COMMA",
    ".": "STOP",
    ":": "COLON",
    "``": "LQUOTE",
    "''": "RQUOTE",
    "-LRB-": "LRB",
    "-RRB-": "RRB",
}
PENN_TAGS = {name: tag for tag, name in RESPELT_TAGS.items()}

_TAGS = (
    *"NN NNS NNP NNPS JJ JJR JJS RB RBR RBS VB VBD VBG VBN VBP VBZ MD PRP DT PDT WDT WP".split(),
    *"WRB EX IN TO RP CC CD POS UH SYM FW ADD LS NFP HYPH AFX GW".split(),
    *RESPELT_TAGS.values(),
)
TAGS = tuple(map(intern, _TAGS))  # Rules compare interned names faster.

MARKS = frozenset("COMMA STOP COLON LQUOTE RQUOTE LRB RRB HYPH NFP".split())

# A subtype follows an underscore: nmod_poss is the treebank's nmod:poss.
_ROLES = """nsubj nsubj_pass csubj expl obj iobj obl obl_unmarked obl_agent xcomp ccomp advcl advmod
    aux aux_pass cop mark case det det_predet nummod amod compound compound_prt flat fixed nmod
    nmod_poss nmod_unmarked nmod_desc appos acl acl_relcl advcl_relcl conj cc cc_preconj
    parataxis list discourse vocative punct dep"""
ROLES = tuple(map(intern, _ROLES.split()))


def role_of(relation: str) -> str:
    """The role for a treebank relation. Rare subtypes and relations merge into wider ones."""
    for name in (relation.replace(":", "_"), relation.partition(":")[0]):
        if name in ROLES:
            return name
    return "dep"
