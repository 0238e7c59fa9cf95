// The extraction from the whole input: progress, table, graph and downloads.
import { createElement, downloadBlob, formatCount, getElement } from "../shared/dom.js";
import { GraphView } from "../shared/graph.js";
import { checkResponse, requestJson, sendRequest } from "../shared/http.js";
import { getTypeColor } from "./schema.js";

const MAX_TABLE_ROWS = 500;
const dialog = getElement("results");
const graph = new GraphView(getElement("graph"), {
  getTypeColor,
  onSelectRelation: ({ source }) => {
    location.hash = source.key;
  },
});
let state = "closed"; // "closed", "starting", "running" or "complete".

// Reuses the server's extraction unless the task changed after it started.
export async function openResults() {
  state = "starting";
  showProgress("Starting…");
  showErrors("");
  dialog.showModal();
  const status = await requestJson("GET", "api/status");
  if (status.extraction?.task_version !== status.task_version) await requestJson("POST", "api/extraction");
  if (dialog.open) state = "running";
}

export const isWaitingForResults = () => state === "running";

// Takes a status that was requested while `isWaitingForResults()` was true.
export async function updateResults({ extraction, model }) {
  if (state !== "running") return;
  if (!extraction) {
    showProgress("The extraction stopped");
    return showErrors(model.error ?? "It was cancelled, or the server restarted. Go back and extract again.");
  }
  const { processed_count: value, document_count: max, error_count: errorCount, errors } = extraction;
  showErrors(
    errorCount
      ? [
          `The model could not read ${formatCount(errorCount, "document")}, so the results lack their relations:`,
          ...errors,
        ].join("\n")
      : "",
  );
  if (value < max)
    return showProgress(`Extracting: ${value.toLocaleString("en")} of ${formatCount(max, "document")}`, value / max);
  const preview = await requestJson("GET", "api/extraction");
  if (state === "running") showPreview(preview, max);
}

function showProgress(title, fraction) {
  setComplete(false);
  getElement("results-title").textContent = title;
  if (fraction) getElement("extraction-progress").value = fraction;
  else getElement("extraction-progress").removeAttribute("value");
}

function showErrors(text) {
  Object.assign(getElement("extraction-errors"), { textContent: text, hidden: !text });
}

function setComplete(isComplete) {
  for (const id of ["downloads", "results-body"]) getElement(id).hidden = !isComplete;
  for (const id of ["cancel-extraction", "extraction-progress"]) getElement(id).hidden = isComplete;
}

function showPreview({ documents, relation_count: relationCount }, documentCount) {
  state = "complete";
  setComplete(true);
  const relations = documents.flatMap((source) =>
    source.relations.map((relation) => ({
      ...relation,
      head: source.entities[relation.head],
      tail: source.entities[relation.tail],
      source,
    })),
  );
  getElement("results-title").textContent =
    `${formatCount(relationCount, "relation")} in ${formatCount(documentCount, "document")}`;
  getElement("triples").replaceChildren(
    ...relations.slice(0, MAX_TABLE_ROWS).map(({ head, label, tail, score, source }) => {
      const link = createElement(
        "a",
        { href: `#${source.key}`, title: "Correct this document", onclick: () => dialog.close() },
        source.name,
      );
      const cells = [head.name, label, tail.name, score?.toFixed(2) ?? "yours", link];
      return createElement("tr", {}, ...cells.map((cell) => createElement("td", { dir: "auto" }, cell)));
    }),
  );
  getElement("preview-note").textContent =
    relationCount > MAX_TABLE_ROWS
      ? `The table shows the first ${MAX_TABLE_ROWS} relations, and the graph the first ${relations.length.toLocaleString("en")}. The downloads have all.`
      : "";
  graph.setRelations(relations);
}

async function downloadResults(format) {
  try {
    const response = await checkResponse(await sendRequest("GET", `api/extraction/${format}`));
    const [, fileName] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    downloadBlob(await response.blob(), fileName);
  } catch (error) {
    showErrors(error.message);
  }
}

for (const button of getElement("downloads").children) button.onclick = () => downloadResults(button.dataset.format);
getElement("close-results").onclick = () => dialog.close();
getElement("cancel-extraction").onclick = () => requestJson("DELETE", "api/extraction").then(() => dialog.close());
dialog.onclose = () => {
  if (!dialog.open) state = "closed";
};
addEventListener("hashchange", () => dialog.close());
