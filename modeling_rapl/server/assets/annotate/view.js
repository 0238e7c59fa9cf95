// Combines the user's annotation with the model's suggestions. Suggestions are never saved: they refer to entities
// by their spans, so they stay valid through edits and can arrive at any time.

export const isSameSpan = (a, b) => a.start === b.start && a.end === b.end;
export const getSpan = ({ start, end }) => ({ start, end });
const formatSpan = ({ start, end }) => `${start}-${end}`;

// Converts a prediction of the server, whose relations index its entities.
export function parseSuggestions({ entities, relations }) {
  return {
    entities: entities.map(({ type, mentions }) => (type ? { type, mentions } : { mentions })),
    relations: relations
      .toSorted((a, b) => (b.score ?? 1) - (a.score ?? 1))
      .map(({ head, tail, label, score, evidence }) => ({
        head: entities[head].mentions,
        tail: entities[tail].mentions,
        label,
        score,
        evidence,
      })),
  };
}

// Returns the entities and relations to display: first the annotation's, at the same indices, then the suggestions
// that are neither accepted nor rejected. A relation's `head` and `tail` are entities of the view.
export function createView(characters, annotation, suggestions) {
  const entities = [],
    entitiesBySpan = new Map(),
    entitiesByOffset = new Array(characters.length);
  const addEntity = ({ type, mentions }, isSuggested) => {
    const longest = mentions.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
    const name = characters.slice(longest.start, longest.end).join("");
    const entity = { index: entities.length, type: type ?? "", mentions, name, isSuggested };
    entities.push(entity);
    for (const mention of mentions) {
      entitiesBySpan.set(formatSpan(mention), entity);
      entitiesByOffset.fill(entity, mention.start, mention.end);
    }
  };
  const findOverlappingEntity = ({ start, end }) => entitiesByOffset.slice(start, end).find(Boolean);
  const findEntity = (spans) =>
    spans.map((span) => entitiesBySpan.get(formatSpan(span))).find(Boolean) ??
    spans.map(findOverlappingEntity).find(Boolean);

  for (const entity of annotation.entities) addEntity(entity, false);
  const rejectedSpans = new Set(annotation.rejected.filter((item) => !item.label).map(formatSpan));
  for (const entity of suggestions.entities) {
    const mentions = entity.mentions.filter(
      (span) => !rejectedSpans.has(formatSpan(span)) && !findOverlappingEntity(span),
    );
    if (mentions.length) addEntity({ ...entity, mentions }, true);
  }

  const formatKey = ({ head, tail, label }) => `${head?.index} ${tail?.index} ${label}`;
  const resolveEntities = (relation) => ({
    ...relation,
    head: findEntity(relation.head),
    tail: findEntity(relation.tail),
  });
  const relations = annotation.relations.map(({ head, tail, label, evidence }, index) => ({
    index,
    head: entities[head],
    tail: entities[tail],
    label,
    evidence: evidence?.end ? evidence : null,
    isSuggested: false,
  }));
  const decidedKeys = new Set(
    [...relations, ...annotation.rejected.filter((item) => item.label).map(resolveEntities)].map(formatKey),
  );
  for (const relation of suggestions.relations.map(resolveEntities)) {
    if (!relation.head || !relation.tail || relation.head === relation.tail || decidedKeys.has(formatKey(relation)))
      continue;
    decidedKeys.add(formatKey(relation));
    relations.push({ ...relation, isSuggested: true });
  }
  return { entities, relations };
}
