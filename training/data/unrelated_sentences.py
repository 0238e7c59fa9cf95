"""Synthetic negative examples: template sentences whose entities have no knowledge-base relation.

In encyclopedic text, two entities in one sentence are almost always related, and a model would learn that prior.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from modeling_rapl.document import Document, get_entity_name

_PREDICATES_BY_SUBJECT = {
    "PER": (
        "talked about|asked a question about|saw a photograph of|complained about|joked about|knows little about|"
        "was asked about|did not mention|dreamed of|thought about|heard a story about|is curious about|criticised|"
        "watched a programme on|had nothing to do with|forgot the name of|made a remark about|looked up|likes|"
        "declined to comment on|was surprised by|has no connection to|overheard a conversation about|praised|"
        "wondered about|found a leaflet about|is often confused with|ignored the news of|has no opinion of"
    ),
    "ORG": (
        "issued a statement about|declined to comment on|has no link to|was compared with|ran a survey about|"
        "was in the news on the same day as|denied any interest in|made no mention of|received a question about|"
        "is unrelated to|reported a profit, unlike|appears on the same page as|took note of|has no business with"
    ),
    "LOC": (
        "came up in a quiz, as did|is spelled differently from|has little in common with|was discussed before|"
        "was on the agenda, along with|had a rainy week, said a report that also covered|is of no interest to"
    ),
}
_LOCATION_PREDICATES = (
    "flew over|spent a weekend in|ordered a coffee in|changed trains in|has never been to|sent a postcard to|"
    "checked the forecast for|would like to see|had lunch in|drove through|lost a suitcase in|went on holiday to"
)
_ORGANIZATION_PREDICATES = (
    "walked past a poster of|ordered a gift from|phoned|saw an advert for|got a bill from|returned a parcel to"
)
_TEMPLATES = (
    "The quiz had questions on {}, {} and {}.|{} and {} were both in the news today.|We talked about {} and then {}.|"
    "Neither {} nor {} came up at the meeting.|One chapter covers {}, and another is about {}.|"
    "{} was late, and it was snowing in {LOC}.|Topics included {}, {} and {}.|I like {}, but my friend prefers {}.|"
    "{PER} ate breakfast while shares of {ORG} fell.|{ORG} raised its prices, and {PER} went for a walk.|"
    "While {PER} slept, a storm passed over {LOC}.|It was sunny in {LOC} when {ORG} published its results.|"
    "{PER} and {PER} have never met.|The index lists {} just after {}.|{PER} was ill that day; {} was not affected."
)
_SUFFIXES = ("", "", "", " yesterday", " last week", " during a trip to {LOC}", " in {TIME}", ", and later about {}")


class UnrelatedSentences:
    """Fills the templates with entity names from `documents`, matched by DocRED's types where they have them."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.names: dict[str, list[tuple[str, str | None]]] = defaultdict(list)
        for document in documents:
            for index, entity in enumerate(document.get("entities", [])):
                entity_type = entity.get("type")
                for group in {entity_type or "", "" if entity_type not in ("TIME", "NUM") else entity_type}:
                    self.names[group].append((get_entity_name(document, index), entity_type))

    def sample_sentence(self, rng: random.Random) -> Document:
        """Sample one sentence with `rng`. It has entities, and an empty list of relations."""
        subject_type, variant = rng.choices(list(_PREDICATES_BY_SUBJECT), [5, 3, 1])[0], rng.random()
        if variant < 0.3:
            template = rng.choice(_TEMPLATES.split("|"))
        else:
            predicates, object_type = _PREDICATES_BY_SUBJECT[subject_type], ""
            if variant < 0.5:
                subject_type, (predicates, object_type) = (
                    "PER",
                    rng.choice([(_LOCATION_PREDICATES, "LOC"), (_ORGANIZATION_PREDICATES, "ORG")]),
                )
            predicate = rng.choice(predicates.split("|"))
            template = f"{{{subject_type}}} {predicate} {{{object_type}}}{rng.choice(_SUFFIXES)}."
        prefix, *pieces = re.split(r"\{(\w*)\}", template)
        text, entities = prefix, []
        for slot, suffix in zip(pieces[::2], pieces[1::2], strict=True):
            name, entity_type = rng.choice(self.names.get(slot) or self.names[""])
            entities.append({"type": entity_type, "mentions": [{"start": len(text), "end": len(text) + len(name)}]})
            text += name + suffix
        return Document(text=text, entities=entities, relations=[])
