"""Model-written English names for the labels that corpora give as codes.

A name is a verb phrase ("HEAD name TAIL") or a noun ("the name of HEAD is TAIL").
"""

from typing import NamedTuple


class Definition(NamedTuple):
    """A label's names (the main one first), its description, and the equivalent Wikidata property if there is one."""

    names: tuple[str, ...]
    description: str
    property_id: str | None = None


def _define(names: str, description: str, property_id: str | None = None) -> Definition:
    return Definition(tuple(names.split("|")), description, property_id)


LABEL_DEFINITIONS = {
    "semeval": {
        "Cause-Effect": _define("cause of|causes|leads to|effect", "the effect that this event or object brings about"),
        "Component-Whole": _define("component of", "the whole in which this component has a function", "P361"),
        "Content-Container": _define("contained in|stored in|container", "the container that this is physically in"),
        "Entity-Destination": _define("moved to|sent to|destination", "the destination that this is moving towards"),
        "Entity-Origin": _define("originates from|derived from|origin", "the position or material that this is from"),
        "Instrument-Agency": _define("used by|tool of|instrument of", "the agent that uses this instrument"),
        "Member-Collection": _define("member of", "the collection that this is an element of", "P463"),
        "Message-Topic": _define("is about|discusses|topic", "the topic of this written or spoken message"),
        "Product-Producer": _define("produced by|made by|maker", "the producer that causes this product to exist"),
    },
    "chemprot": {
        "ACTIVATOR": _define("activates|activator of", "the protein whose activity this chemical increases"),
        "AGONIST": _define("agonist of", "the receptor that this chemical binds to and triggers"),
        "AGONIST-ACTIVATOR": _define("activating agonist of", "the receptor that this agonist activates"),
        "AGONIST-INHIBITOR": _define("inverse agonist of", "the receptor whose activity this agonist lowers"),
        "ANTAGONIST": _define("antagonist of|antagonizes", "the receptor that this chemical binds to and blocks"),
        "DOWNREGULATOR": _define("downregulates", "the protein whose level or activity this chemical lowers"),
        "INDIRECT-DOWNREGULATOR": _define(
            "lowers the expression of|indirectly downregulates", "the gene or protein that this chemical suppresses"
        ),
        "INDIRECT-UPREGULATOR": _define(
            "raises the expression of|indirectly upregulates", "the gene or protein that this chemical induces"
        ),
        "INHIBITOR": _define("inhibits|inhibitor of", "the protein whose activity this chemical decreases"),
        "PRODUCT-OF": _define("synthesized by|reaction product of", "the enzyme whose reaction yields this chemical"),
        "SUBSTRATE": _define("substrate of", "the enzyme or transporter that acts on this chemical"),
        "SUBSTRATE_PRODUCT-OF": _define("substrate and product of", "the enzyme that consumes and yields this"),
        "UPREGULATOR": _define("upregulates", "the protein whose level or activity this chemical raises"),
    },
    # In FewRel's PubMed set, most of the UMLS codes read from the tail to the head.
    "fewrel": {
        "biological_process_involves_gene_product": _define("involved in", "the process that this protein acts in"),
        "causative_agent_of": _define("caused by|causative agent", "the pathogen or substance causing this disease"),
        "classified_as": _define("has subtype", "a more specific condition in this class"),
        "gene_found_in_organism": _define("has gene", "a gene that is found in this organism"),
        "gene_plays_role_in_process": _define("involves gene", "a gene that plays a role in this process"),
        "ingredient_of": _define("has ingredient|active ingredient", "a substance that this preparation contains"),
        "inheritance_type_of": _define("mode of inheritance|inherited as", "the way that this disease is inherited"),
        "is_normal_tissue_origin_of_disease": _define("tissue of origin", "the tissue that this disease arises in"),
        "is_primary_anatomic_site_of_disease": _define("primary anatomic site", "the organ that this disease affects"),
        "occurs_in": _define("period of onset of", "a condition that occurs in this period of life"),
    },
    "core": {
        "acquired_by": _define("acquired by|bought by|taken over by|acquirer", "the buyer of control of this company"),
        "brand_of": _define("brand of|brand owner", "the company that sells products or services under this brand"),
        "client_of": _define("client of|customer of|buys from|supplier", "the company whose offerings this one uses"),
        "collaboration": _define("collaborates with|partner of|works with", "a company that this one cooperates with"),
        "competitor_of": _define("competitor of|competes with|rival", "a company that this one competes against"),
        "merged_with": _define("merged with|merger partner", "a company that this one combined its business with"),
        "product_or_service_of": _define("product or service of|offered by|sold by", "the company that offers this"),
        "regulated_by": _define("regulated by|overseen by|regulator", "the body that regulates this business"),
        "shareholder_of": _define("shareholder of|invested in|owns shares in", "a company that this has a stake in"),
        "subsidiary_of": _define("subsidiary of|parent company", "the company that legally owns this one", "P749"),
        "traded_on": _define("traded on|listed on|stock exchange", "the exchange listing this company", "P414"),
    },
    "knowledgenet": {
        "CEO": _define("chief executive officer|CEO", "the chief executive of this organization", "P169"),
        "CHILD_OF": _define("child of|parent", "the mother or father of this person"),
        "DATE_FOUNDED": _define("date founded|founded in", "when this organization was founded", "P571"),
        "DATE_OF_BIRTH": _define("date of birth|born on", "when this person was born", "P569"),
        "DATE_OF_DEATH": _define("date of death|died on", "when this person died", "P570"),
        "EDUCATED_AT": _define("educated at|studied at|alma mater", "an institution this person attended", "P69"),
        "EMPLOYEE_OR_MEMBER_OF": _define("employee or member of", "an organization this person works for or is in"),
        "FOUNDED_BY": _define("founded by|founder", "a person who founded this organization", "P112"),
        "HEADQUARTERS": _define("headquarters|headquartered in|based in", "where this organization is based", "P159"),
        "NATIONALITY": _define("nationality|citizen of", "the country that this person is a national of", "P27"),
        "PLACE_OF_BIRTH": _define("place of birth|born in|birthplace", "where this person was born", "P19"),
        "PLACE_OF_RESIDENCE": _define("place of residence|lives in", "where this person lives or has lived", "P551"),
        "POLITICAL_AFFILIATION": _define("political affiliation", "the political party of this person", "P102"),
        "SPOUSE": _define("spouse|married to", "the husband or wife of this person", "P26"),
        "SUBSIDIARY_OF": _define("subsidiary of|parent company", "the organization that owns this one", "P749"),
    },
    "mspt": {
        "Amount_Of": _define("unit of the amount of|amount of", "the material whose quantity is given in this unit"),
        "Apparatus_Attr_Of": _define("attribute of apparatus", "the apparatus whose size or setting this unit gives"),
        "Apparatus_Of": _define("apparatus of|equipment used for", "the operation that is done with this apparatus"),
        "Atmospheric_Material": _define("atmosphere|performed under", "the gas that this operation is done in"),
        "Brand_Of": _define("supplier of|vendor of", "the material or apparatus that comes from this supplier"),
        "Condition_Of": _define("condition of", "the operation that is done under this condition"),
        "Coref_Of": _define("another name for|same as", "an earlier name of the same material"),
        "Descriptor_Of": _define("describes|descriptor of", "the material or apparatus that this word qualifies"),
        "Next_Operation": _define("next operation|next step", "the step that comes directly after this one"),
        "Number_Of": _define("unit|measured in", "the unit of this number"),
        "Participant_Material": _define("material involved|applied to", "a material that takes part in this operation"),
        "Property_Of": _define("property of", "the material that has this property"),
        "Recipe_Precursor": _define("precursor|starting material", "a starting material that this operation uses"),
        "Recipe_Target": _define("target material|yields", "the material that this operation synthesizes"),
        "Solvent_Material": _define("solvent", "the solvent that this operation uses"),
        "Type_Of": _define("quantity measured in", "the unit or value that is given for this quantity"),
    },
    "men": {
        "Agent-Artifact.UOIM": _define("owns or uses", "an artifact that this agent uses, owns, invented or made"),
        "Gen-Aff.CRRE": _define("citizen or resident of", "this person's country, residence, religion or ethnicity"),
        "Gen-Aff.Loc-Origin": _define("based in", "where this organization is located or does business"),
        "Org-Aff.Employment": _define("works for|employer", "the organization that employs this person", "P108"),
        "Org-Aff.Founder": _define("founded by|founder", "a person who founded this organization", "P112"),
        "Org-Aff.Membership": _define("member of", "an organization that this belongs to", "P463"),
        "Org-Aff.Shareholder": _define("shareholder of", "a company that this has a stake in"),
        "Org-Aff.Sports-Affiliation": _define("plays for or coaches", "the sports team of this player or coach"),
        "Org-Aff.Student-Alum": _define("educated at|studied at", "an institution this person attended", "P69"),
        "Part-Whole.Geo": _define("geographical part of", "the larger area that contains this one", "P361"),
        "Part-Whole.Subsidary": _define("subsidiary of", "the organization that this one belongs to", "P749"),
        "Per-Social.Business": _define("business associate of", "someone with a professional tie to this person"),
        "Per-Social.Family": _define("relative|family member", "a member of this person's family", "P1038"),
        "Per-Social.Lasting": _define("friend of", "someone with a lasting personal tie to this person"),
        "Physical.Located": _define("located in", "where this person is"),
        "Physical.Near": _define("is near|close to", "a location near this one"),
    },
}
