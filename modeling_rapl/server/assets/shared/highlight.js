import { createElement } from "./dom.js";

// Renders `text` with a <mark> for each run of characters in a mention.
// Offsets count code points, not UTF-16 units. Each segment stores its offset in `data-start`.
// `decorate(mark, mentions, end)` gets the {entityIndex, start, end} of each mention over a mark, shortest first.
export function renderText(container, { text, entities }, { evidence, getTypeColor, decorate }) {
  const characters = Array.from(text);
  const mentions = entities.flatMap((entity, entityIndex) =>
    entity.mentions.map(({ start, end }) => ({ entityIndex, start, end })),
  );
  const mentionsByStart = Map.groupBy(mentions, (mention) => mention.start);
  const spans = [{ start: 0, end: characters.length }, ...mentions, evidence ?? { start: 0, end: 0 }];
  const offsets = [...new Set(spans.flatMap(({ start, end }) => [start, end]))]
    .filter((offset) => offset >= 0 && offset <= characters.length)
    .sort((a, b) => a - b);
  const fragment = document.createDocumentFragment();
  let openMentions = [];
  for (const [index, start] of offsets.slice(0, -1).entries()) {
    const end = offsets[index + 1];
    openMentions = [
      ...openMentions.filter((mention) => mention.end > start),
      ...(mentionsByStart.get(start) ?? []),
    ].sort((a, b) => a.end - a.start - (b.end - b.start));
    const segment = createElement(
      openMentions.length ? "mark" : "span",
      { dataset: { start } },
      characters.slice(start, end).join(""),
    );
    segment.classList.toggle("evidence", Boolean(evidence) && start >= evidence.start && start < evidence.end);
    if (openMentions.length) {
      const openEntities = openMentions.map(({ entityIndex }) => entities[entityIndex]);
      segment.title = openEntities.map(({ name, type }) => (type ? `${name} (${type})` : name)).join("\n");
      segment.style.setProperty("--fill", getTypeColor(openEntities[0].type, openMentions.length > 1 ? 78 : 88));
      segment.style.setProperty("--line", getTypeColor(openEntities[0].type, 38));
      decorate(segment, openMentions, end);
    }
    fragment.append(segment);
  }
  container.replaceChildren(fragment);
}
