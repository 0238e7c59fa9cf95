"""FREDo's test and development relations, with their synonyms, near twins and inverses, by Wikidata id and by name.

A relation of FREDo's own training split that only resembles one of them is not listed: head of government, instance
of, member of sports team, occupation, producer, start time.
"""

import re
from dataclasses import dataclass

from .fredo import DEVELOPMENT_RELATION_IDS, TEST_RELATION_IDS


def normalize_relation_name(name: str) -> str:
    """Return `name` as lower-case words, without a leading auxiliary or article: `isPartOf` gives `part of`."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return re.sub(r"^(?:(?:is|was|are|were|has|had|an?|the) )+", "", " ".join(words))


@dataclass(frozen=True)
class RelationSet:
    """Relations identified by Wikidata property ids and by normalized names."""

    property_ids: frozenset[str]
    names: frozenset[str]

    def contains_name(self, name: str) -> bool:
        """Return whether `name`, in any spelling, is one of the names or ids."""
        return name in self.property_ids or normalize_relation_name(name) in self.names


def _build_set(official_ids: frozenset[str], variants: dict[str, tuple[str, str]]) -> RelationSet:
    property_ids = {key for official_id in official_ids for key in (official_id, *variants[official_id][0].split())}
    names = {normalize_relation_name(name) for _, names in variants.values() for name in names.split(",")}
    return RelationSet(frozenset(property_ids), frozenset(names))


# Each official id maps to the ids of the related properties, and to the names of all of them.
_TEST_VARIANTS = {
    "P17": ("P205 P1532", "country, sovereign state, state, land, host country, basin country, country for sport"),
    "P25": (
        "P22 P40 P1038 P3448 P8810",
        "mother, mum, mom, mam, mummy, mother of, father, father of, parent, parents, parent of, child, children, "
        "child of, son, son of, daughter, daughter of, offspring, born to, gave birth to, relative, family member",
    ),
    "P35": (
        "P1906",
        "head of state, head of state of, chief of state, state headed by, president, king, queen, emperor, monarch, "
        "governor, leader, ruler, ruler of, ruled by, king of, queen of, new leader, old leader",
    ),
    "P39": (
        "P541 P1308 P1313",
        "position held, position, holds position, position occupied, office held, political office held, holds office, "
        "political seat, public office, officeholder, office holder, position holder, role, office contested",
    ),
    "P102": (
        "P4100",
        "member of political party, political party, party, member of party, party membership, political affiliation",
    ),
    "P118": ("P3450", "league, sports league, division, plays in league, sports season of league or competition"),
    "P140": (
        "P611 P3075",
        "religion, religious affiliation, faith, life stance, denomination, religious order, citizen or resident of",
    ),
    "P194": (
        "P467",
        "legislative body, legislature, legislature of, representative body, parliament, council, assembly, diet, "
        "city council, municipal council, district council, local government area, district, legislated by",
    ),
    "P272": (
        "",
        "production company, studio, film studio, movie studio, motion picture studio, production house, "
        "theatre company, theater company, broadcasting company",
    ),
    "P279": (
        "P171",
        "subclass of, subclass, superclass, subtype of, subtype, subcategory of, hyponym of, hypernym, hypernym of, "
        "type of, kind of, form of, subset of, category of, class of, parent taxon",
    ),
    "P361": (
        "P527 P658 P2670",
        "part of, part, parts, part 1, part 2, whole, part whole, component of, component, components, meronym of, "
        "component whole, section of, subsystem of, subgroup of, branch of, contained within, within, in, consists of, "
        "composed of, comprises, ingredient, ingredient of",
    ),
    "P364": (
        "P407",
        "original language of film or TV show, original language of work, original language, language, "
        "language of work or name, language of work, written in language",
    ),
    "P463": (
        "P1416 P5096",
        "member of, membership, member, members, new member, group, member collection, band member of, affiliation, "
        "employee or member of, member of the crew of",
    ),
    "P495": ("", "country of origin, place of origin, comes from, originates from, origin, entity origin"),
    "P582": (
        "P576 P730 P2032",
        "end time, end date, end, ends, ending, ended, ended in, ended on, until, till, to, stop time, left office, "
        "closed, dissolved, completed in, dissolved abolished or demolished",
    ),
    "P674": (
        "P453 P1080 P1441 P1881",
        "characters, character, character in, character of, character role, present in work, appears in, "
        "list of characters",
    ),
    "P1001": ("", "applies to jurisdiction, jurisdiction, of jurisdiction, valid in jurisdiction, jurisdiction over"),
    "P3373": (
        "",
        "sibling, siblings, sibling of, brother, brothers, brother of, sister, sisters, sister of, brother or sister",
    ),
}
_DEVELOPMENT_VARIANTS = {
    "P27": ("", "country of citizenship, citizenship, nationality, citizen of, national of, citizen or resident of"),
    "P50": (
        "P87 P170 P676 P800 P1877",
        "author, authors, author of, written by, writer, wrote, creator, created by, notable work, notable works",
    ),
    "P57": ("", "director, directed by, directed, director of, film director"),
    "P86": ("", "composer, composed by, composed, composer of, songwriter, music by"),
    "P112": ("", "founded by, founder, founders, founder of, founded, co-founder, co-founded by, established by"),
    "P136": ("", "genre, genre of, music genre, film genre, literary genre"),
    "P137": ("P121 P126", "operator, operator of, operated by, operates, managed by, maintained by"),
    "P150": (
        "P131 P1383",
        "contains administrative territorial entity, located in the administrative territorial entity, "
        "divided into, subdivided into, geographical part of",
    ),
    "P176": (
        "",
        "manufacturer, manufactured by, maker, made by, built by, produced by, product of, product or service of, "
        "manufacturer assembler",
    ),
    "P179": ("", "part of the series, part of series, series"),
    "P355": (
        "P749",
        "subsidiary, subsidiaries, subsidiary of, parent organization, parent company, parent company of",
    ),
    "P488": ("", "chairperson, chair, chairman, chairwoman, chair of, chairman of, chairs, chaired by, headed by"),
    "P571": ("", "inception, date founded, founded in, founded on, founding date, established, established in"),
    "P1056": ("", "product or material produced, product, products, produces, manufactures, makes, manufacturer of"),
    "P1366": ("P1365", "replaced by, replaces, replaced, successor, successor of, succeeded by, superseded by"),
    "P1441": ("P674 P1080", "present in work, appears in, featured in work, characters"),
}
TEST_RELATIONS = _build_set(TEST_RELATION_IDS, _TEST_VARIANTS)
DEVELOPMENT_RELATIONS = _build_set(DEVELOPMENT_RELATION_IDS, _DEVELOPMENT_VARIANTS)
