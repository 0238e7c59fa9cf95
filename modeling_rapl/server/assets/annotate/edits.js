// The edits. Each one mutates `annotation`, and takes entities and relations of a view (view.js).
import { getSpan, isSameSpan } from "./view.js";

// Returns the entity's index in the annotation, after adding it if it is a suggestion.
export function acceptEntity(annotation, { index, type, mentions, isSuggested }) {
  if (!isSuggested) return index;
  const acceptedIndex = annotation.entities.findIndex((entity) => isSameSpan(entity.mentions[0], mentions[0]));
  return acceptedIndex >= 0 ? acceptedIndex : addEntity(annotation, type, mentions);
}

export function addEntity(annotation, type, mentions) {
  return annotation.entities.push({ ...(type && { type }), mentions: mentions.map(getSpan) }) - 1;
}

export function setEntityType(annotation, entity, type) {
  annotation.entities[acceptEntity(annotation, entity)].type = type;
}

export function addMentions(annotation, entity, mentions) {
  const target = annotation.entities[acceptEntity(annotation, entity)];
  const newMentions = mentions.filter((mention) => !target.mentions.some((other) => isSameSpan(mention, other)));
  target.mentions = [...target.mentions, ...newMentions].sort((a, b) => a.start - b.start);
}

// The entity must have another mention.
export function removeMention(annotation, entity, mention) {
  const target = annotation.entities[acceptEntity(annotation, entity)];
  target.mentions = target.mentions.filter((other) => !isSameSpan(mention, other));
  annotation.rejected.push(getSpan(mention));
}

export function splitMention(annotation, entity, mention) {
  removeMention(annotation, entity, mention);
  addEntity(annotation, entity.type, [mention]);
}

export function deleteEntity(annotation, entity) {
  annotation.rejected.push(...entity.mentions.map(getSpan));
  if (!entity.isSuggested) removeEntityAt(annotation, entity.index);
}

// Moves the mentions and the relations of `source` to `target`. Relations between the two are removed.
export function mergeEntities(annotation, target, source) {
  const [targetIndex, sourceIndex] = [target, source].map((entity) => acceptEntity(annotation, entity));
  const { entities } = annotation;
  addMentions(annotation, { index: targetIndex }, entities[sourceIndex].mentions);
  entities[targetIndex] = { ...entities[sourceIndex], ...entities[targetIndex] };
  for (const relation of annotation.relations) {
    if (relation.head === sourceIndex && relation.tail !== targetIndex) relation.head = targetIndex;
    else if (relation.tail === sourceIndex && relation.head !== targetIndex) relation.tail = targetIndex;
  }
  removeEntityAt(annotation, sourceIndex);
  removeDuplicateRelations(annotation);
}

export function addRelation(annotation, { head, tail, label, evidence }) {
  const indices = { head: acceptEntity(annotation, head), tail: acceptEntity(annotation, tail) };
  annotation.relations.push({ ...indices, label, ...(evidence && { evidence }) });
  removeDuplicateRelations(annotation);
}

export function deleteRelation(annotation, relation) {
  rejectRelation(annotation, relation);
  if (!relation.isSuggested) annotation.relations.splice(relation.index, 1);
}

// `changes` may have a new `label`, `head` or `tail`. A changed suggestion counts as accepted.
export function changeRelation(annotation, relation, changes) {
  const changed = { ...relation, ...changes };
  rejectRelation(annotation, relation);
  if (relation.isSuggested) return addRelation(annotation, changed);
  Object.assign(annotation.relations[relation.index], {
    head: changed.head.index,
    tail: changed.tail.index,
    label: changed.label,
  });
  removeDuplicateRelations(annotation);
}

export function acceptAllSuggestions(annotation, view) {
  for (const entity of view.entities) acceptEntity(annotation, entity);
  for (const relation of view.relations) if (relation.isSuggested) addRelation(annotation, relation);
}

function rejectRelation(annotation, { head, tail, label }) {
  annotation.rejected.push({ head: head.mentions.map(getSpan), tail: tail.mentions.map(getSpan), label });
}

function removeEntityAt(annotation, index) {
  const shiftIndex = (other) => (other > index ? other - 1 : other);
  annotation.entities.splice(index, 1);
  annotation.relations = annotation.relations
    .filter(({ head, tail }) => head !== index && tail !== index)
    .map((relation) => ({ ...relation, head: shiftIndex(relation.head), tail: shiftIndex(relation.tail) }));
}

function removeDuplicateRelations(annotation) {
  const groups = Map.groupBy(annotation.relations, ({ head, tail, label }) => `${head} ${tail} ${label}`);
  annotation.relations = [...groups.values()].map((duplicates) => duplicates[0]);
}
