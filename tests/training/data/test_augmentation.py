import random

from tiny import document

from modeling_rapl.document import check_document, get_entity_name
from modeling_rapl.training.data.augmentation import NameSwapper


def test_swapped_names_keep_the_types_and_the_relations():
    source = check_document(document("[Ann|PER] left [Rome|LOC].", (0, 1, "left")))
    swapped = NameSwapper([document("[Roberta|PER] saw [Oslo|LOC].")], 1.0)(source, random.Random(0))
    assert (swapped["text"], swapped["relations"]) == ("Roberta left Oslo.", source["relations"])
    assert [get_entity_name(swapped, index) for index in (0, 1)] == ["Roberta", "Oslo"]
