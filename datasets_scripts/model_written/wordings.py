"""Inflection of a label's wordings into the variables of sentence frames."""

import re
from dataclasses import dataclass
from functools import cache
from string import Template

from .entities import Entity
from .labels import LabelEntry

FACT = "fact"  # The key of the frames that assert their statement.

# base:past:participle; the participle defaults to the past form.
IRREGULAR_VERBS = {
    forms[0]: (forms[1], forms[-1])
    for entry in """
    be:was:been bind:bound break:broke:broken bring:brought build:built
    buy:bought come:came:come cost:cost cut:cut do:did:done draw:drew:drawn drive:drove:driven
    get:got give:gave:given go:went:gone grow:grew:grown have:had hold:held keep:kept lay:laid lead:led lend:lent
    lose:lost make:made meet:met outbid:outbid pay:paid put:put quit:quit read:read
    run:ran:run say:said seek:sought sell:sold send:sent set:set shed:shed show:showed:shown shut:shut sit:sat
    speak:spoke:spoken spin:spun stand:stood take:took:taken teach:taught tear:tore:torn tell:told
    oversee:oversaw:overseen throw:threw:thrown undergo:underwent:undergone win:won wind:wound write:wrote:written
    dig:dug forgive:forgave:forgiven steal:stole:stolen swim:swam:swum
    """.split()  # noqa: SIM905
    for forms in [entry.split(":")]
}
DOUBLING_VERBS = {"commit", "control", "incur", "kidnap", "outbid", "quit", "refuel", "travel"}


@dataclass(frozen=True)
class Wording:
    """One wording of a label; `form` is the name of the `LabelEntry` field that lists `template`."""

    form: str
    template: str

    @property
    def is_predicate(self) -> bool:
        """Whether `template` is a verb phrase."""
        return self.form in ("past", "present")

    @property
    def has_head_subject(self) -> bool:
        """Whether the head is the subject of this verb phrase."""
        return "$t" in self.template


def list_wordings(label: LabelEntry) -> list[Wording]:
    """Return the wordings of `label` in all forms."""
    forms = ("past", "present", "nominals", "attributes", "clauses")
    return [Wording(form, template) for form in forms for template in getattr(label, form)]


@cache
def inflect_verb(verb: str) -> tuple[str, str, str, str]:
    """Return the third-person singular, past, past participle and gerund of the base form `verb`."""
    is_doubling = verb in DOUBLING_VERBS or re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb)
    stem = verb + verb[-1] if is_doubling else verb.removesuffix("e")
    ends_in_consonant_y = re.search(r"[^aeiou]y$", verb)
    past = verb[:-1] + "ied" if ends_in_consonant_y else stem + "ed"
    singular = (
        verb[:-1] + "ies" if ends_in_consonant_y else verb + ("es" if re.search(r"(s|x|sh|ch|o)$", verb) else "s")
    )
    return (
        {"be": "is", "have": "has"}.get(verb, singular),
        *IRREGULAR_VERBS.get(verb, (past, past)),
        {"be": "being", "die": "dying", "oversee": "overseeing", "vie": "vying"}.get(verb, stem + "ing"),
    )


def build_variables(label: LabelEntry, wording: Wording, head: Entity, tail: Entity) -> dict[str, str]:
    """Return the frame variables that are grammatical for one statement.

    Args:
        label: The statement's label.
        wording: One of its wordings.
        head: The entity for `$h`.
        tail: The entity for `$t`.

    Returns:
        Phrases by variable name: `clause`, `attribute`, or `nominal` (for actions also `event` and
        `planned_event`); for a verb phrase, those of `_build_predicate_variables`.
    """
    subject = head if wording.has_head_subject else tail
    phrase = Template(wording.template).substitute(h=head.marker, t=tail.marker, possessive=subject.possessive)
    if wording.is_predicate:
        return _build_predicate_variables(label, wording.form == "past", phrase, subject)
    if wording.form == "nominals" and label.aspect == "action":
        planned_event = re.sub(r"^(the|\S+'s) ", r"\1 planned ", phrase)
        return {"nominal": phrase, "event": phrase, "planned_event": planned_event}
    return {wording.form.removesuffix("s"): phrase}


def _build_predicate_variables(label: LabelEntry, is_past: bool, phrase: str, subject: Entity) -> dict[str, str]:
    verb, complement = phrase.split(" ", 1)
    singular, past, participle, gerund = inflect_verb(verb)
    finite_verb = past if is_past else singular
    is_copula = verb == "be"
    auxiliary = finite_verb if is_copula else "did" if is_past else "does"
    remainder = complement if is_copula else phrase
    finite = f"{finite_verb} {complement}"
    variables = {
        "subject": subject.marker,
        "pronoun": subject.pronoun,
        "possessive": subject.possessive,
        "relative": "who" if subject.type == "Person" else "which",
        "clause": f"{subject.marker} {finite}",
        "finite": finite,
        "negated": f"{auxiliary} not {remainder}",
        "contracted": f"{auxiliary}n't {remainder}",
        "question": f"{auxiliary} {subject.marker} {remainder}",
        "infinitive": f"have {participle} {complement}" if is_past else phrase,
    }
    is_role = is_copula and re.match(r"(a|an|the) ", complement) is not None
    if is_role or (is_copula and re.match(r"\w+ed (by|in|on|at) ", complement)):
        variables["appositive"] = complement
    if subject.is_agent:
        variables["agent"] = subject.marker
    if is_past:
        variables["past"] = finite
        variables["never"] = f"was never {complement}" if is_copula else f"never {finite}"
    else:
        variables["never"] = f"has never {participle} {complement}"
    if label.aspect == "fixed":
        return variables
    variables["expected"] = f"become {complement}" if is_role else phrase
    if is_past:
        variables |= {"done": f"{participle} {complement}", "perfect": f"has {participle} {complement}"}
    if label.aspect == "action" and subject.is_agent and (is_role or not is_copula):
        variables["intended"] = variables["expected"]
        variables["intending"] = f"{'becoming' if is_role else gerund} {complement}"
        if is_past:
            variables |= {"achieved": variables["intended"], "achieving": variables["intending"]}
    return variables


def filter_frames(frames: list[str], variable_names: set[str]) -> list[str]:
    """Return the `frames` that use only variables in `variable_names`."""
    return [frame for frame in frames if _get_variable_names(frame) <= variable_names]


@cache
def _get_variable_names(frame: str) -> frozenset[str]:
    return frozenset(Template(frame).get_identifiers())
