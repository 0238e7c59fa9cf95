// The labels and entity types, and their panels.
import { createButton, createElement, downloadBlob, formatCount, getColor, getElement } from "../shared/dom.js";
import { requestJson, waitBeforeRetry } from "../shared/http.js";

const MIN_RELIABLE_EXAMPLES = 5;
const colorIndices = new Map([["", -1]]); // Append-only, so that a type keeps its colour.
let schema = { labels: [], types: [] };

export function getTypeColor(type, lightness) {
  if (!colorIndices.has(type)) colorIndices.set(type, colorIndices.size - 1);
  return getColor(colorIndices.get(type), lightness);
}

export function createChip(tag, { name, type, isSuggested }, properties = {}) {
  const className = `chip ellipsis${isSuggested ? " suggested" : ""}`;
  const chip = createElement(tag, { className, dir: "auto", title: name, ...properties }, name);
  chip.style.setProperty("--fill", getTypeColor(type, 88));
  chip.style.setProperty("--line", getTypeColor(type, 45));
  return chip;
}

// Returns {name, description} for the project's "labels" or "types", followed by any other of `documentNames`.
export function listNames(category, documentNames) {
  const otherNames = new Set(documentNames).difference(new Set(["", ...schema[category].map(({ name }) => name)]));
  return [...schema[category], ...[...otherNames].map((name) => ({ name, description: "" }))];
}

export async function saveDescription(category, name, description) {
  try {
    await requestJson("PUT", "api/descriptions", { category, name, description });
  } catch (error) {
    if (error.status) throw error;
    await waitBeforeRetry();
    await saveDescription(category, name, description);
  }
}

function editDescription(category, { name, description }) {
  const dialog = getElement("description-dialog");
  getElement("description-title").textContent = `Description of “${name}”`;
  getElement("description").value = description;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && saveDescription(category, name, getElement("description").value);
  dialog.showModal();
}

// `scores` are the cross-validated scores, or null.
export function renderSchema(newSchema, scores) {
  schema = newSchema;
  const formatTitle = ({ name, description }) => `${description || name} (click to edit the description)`;
  getElement("labels").replaceChildren(
    ...schema.labels.map((label) => {
      const f1 = scores?.per_relation[label.name]?.f1;
      return createElement(
        "div",
        {},
        createButton(label.name, () => editDescription("labels", label), {
          className: "plain ellipsis",
          dir: "auto",
          title: formatTitle(label),
        }),
        createElement(
          "span",
          { className: "muted", title: `${formatCount(label.count, "example")} in finished documents` },
          `×${label.count}`,
        ),
        createElement("meter", { value: f1 ?? 0, low: 0.4, high: 0.7, optimum: 1, ariaLabel: "F1" }),
        createElement("span", { className: "score" }, f1?.toFixed(2) ?? "–"),
      );
    }),
  );
  getElement("types").replaceChildren(
    ...schema.types.map((type) =>
      createChip(
        "button",
        { name: type.name, type: type.name },
        { title: formatTitle(type), onclick: () => editDescription("types", type) },
      ),
    ),
  );
  getElement("score-note").textContent = formatScoreNote(scores);
  const descriptions = schema.labels
    .filter(({ description }) => description)
    .map(({ name, description }) => [name, description]);
  Object.assign(getElement("download-descriptions"), {
    hidden: !descriptions.length,
    onclick: () =>
      downloadBlob(new Blob([JSON.stringify(Object.fromEntries(descriptions), null, 2)]), "descriptions.json"),
  });
}

function formatScoreNote(scores) {
  if (!schema.labels.length) return "Link two entities to create the first label.";
  if (!scores) return "After two finished documents, this shows how well the model finds each label.";
  const hasRareLabels = schema.labels.some(({ count }) => count < MIN_RELIABLE_EXAMPLES);
  const advice = hasRareLabels
    ? `It is rough below ${MIN_RELIABLE_EXAMPLES} examples of a label.`
    : "Stop when it no longer rises.";
  return `Mean F1 ${scores.macro_f1.toFixed(2)}, cross-validated with your entities. ${advice}`;
}
