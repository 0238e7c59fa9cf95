// Navigation, status polling and keyboard shortcuts.
import { formatCount, getElement } from "../shared/dom.js";
import { HttpError, requestJson } from "../shared/http.js";
import { refreshDocumentList } from "./document_list.js";
import { Editor } from "./editor.js";
import { isWaitingForResults, openResults, updateResults } from "./results.js";
import { renderSchema } from "./schema.js";
import { Session } from "./session.js";

const POLL_INTERVAL_MS = 700;
const ACTIVITY_NAMES = {
  loading: "Loading the model. You can already annotate.",
  fitting: "Learning from the finished documents…",
  validating: "Computing F1…",
  ranking: "Choosing the next document…",
  extracting: "Extracting…",
};
const CONNECTION_ERRORS = {
  0: "The server is not running. Start rapl annotate again, and this page reconnects.",
  401: "This page needs a token. Open the full URL that rapl annotate printed.",
};
const editor = new Editor();
const renderedValues = new Map();
let isLeavingDocument = false;

function showBanner(id, text) {
  Object.assign(getElement(id), { textContent: text ?? "", hidden: !text });
}

// Avoids replacing elements that the user may be about to click.
function hasChanged(name, value) {
  const json = JSON.stringify(value),
    isChanged = renderedValues.get(name) !== json;
  renderedValues.set(name, json);
  return isChanged;
}

async function refreshStatus() {
  const { session } = editor,
    revision = session?.revision,
    wasWaitingForResults = isWaitingForResults();
  const status = await requestJson("GET", `api/status?key=${session?.key ?? ""}`);
  const { model, schema, input_count: inputCount } = status;
  getElement("progress").textContent =
    `${formatCount(status.support_count, "finished document")} in ${status.support_name}`;
  getElement("model-state").textContent = ACTIVITY_NAMES[model.activity] ?? "";
  showBanner("model-error", model.error && `The model reported: ${model.error}`);
  const canExtract = model.has_task || schema.labels.some(({ count }) => count > 0);
  Object.assign(getElement("extract"), {
    textContent: `Extract from ${formatCount(inputCount, "document")}`,
    disabled: !canExtract,
    title: canExtract ? "" : "First finish a document that has a relation",
  });
  if (hasChanged("schema", [schema, model.scores])) renderSchema(schema, model.scores);
  if (hasChanged("documents", [status.status_counts, location.hash])) refreshDocumentList();
  if (wasWaitingForResults) await updateResults(status);
  if (!session || session !== editor.session) return;
  if (model.has_task) session.setFittedVersion(model.fitted_version);
  else if (canExtract && !model.error) session.setFittedVersion(status.task_version); // The request waits for the first fit.
  const isIdle = !session.isSaving && revision === session.revision && !document.querySelector("dialog[open]");
  if (isIdle && status.revision !== revision) await session.reload();
}

async function pollStatus() {
  try {
    if (!document.hidden) await refreshStatus();
    showBanner("connection-error", null);
  } catch (error) {
    showBanner("connection-error", CONNECTION_ERRORS[error.status] ?? error.message);
  }
  setTimeout(pollStatus, POLL_INTERVAL_MS);
}

function showSession(session) {
  showBanner("notice", null);
  session?.addEventListener("saved", refreshStatus);
  session?.addEventListener("conflict", () =>
    showBanner("notice", "Another tab changed this document, and its version is shown. Undo restores yours."),
  );
  editor.open(session);
  getElement("complete").hidden = Boolean(session);
  document.activeElement.blur();
  refreshStatus();
}

async function openDocument(key) {
  if (key === editor.session?.key) return;
  await editor.session?.waitUntilSaved();
  const record = await requestJson("GET", `api/documents/${encodeURIComponent(key)}`);
  await editor.session?.waitUntilSaved();
  if (location.hash === `#${key}`) showSession(new Session(record));
}

async function openNextDocument(currentKey) {
  const { key } = await requestJson("GET", currentKey ? `api/next?after=${currentKey}` : "api/next");
  history[currentKey ? "pushState" : "replaceState"](null, "", key ? `#${key}` : location.pathname);
  if (key) await openDocument(key);
  else showSession(null);
}

async function openDocumentFromUrl() {
  if (location.hash.startsWith("#token=")) return location.reload();
  try {
    await (location.hash ? openDocument(location.hash.slice(1)) : openNextDocument());
  } catch (error) {
    if (error.status !== 404) throw error;
    await openNextDocument();
  }
}

// `status` is "finished" or "skipped".
async function leaveDocument(status) {
  const { session } = editor;
  if (isLeavingDocument) return;
  isLeavingDocument = true;
  try {
    if (status === "finished" && !(await editor.resolveSuggestions())) return;
    if (
      status === "skipped" &&
      session.isInSupport &&
      !confirm("Remove this document from the support? Its annotations are kept as a draft.")
    )
      return;
    getElement("editor").inert = true;
    if (await session.save(status)) await openNextDocument(session.key);
  } finally {
    isLeavingDocument = getElement("editor").inert = false;
  }
}

const SHORTCUTS = {
  a: (event) => (event.shiftKey ? editor.acceptAll() : editor.acceptCurrent()),
  x: () => editor.deleteCurrent(),
  delete: () => editor.deleteCurrent(),
  backspace: () => editor.deleteCurrent(),
  e: () => editor.editCurrent(),
  r: () => editor.reverseCurrent(),
  m: () => editor.startMerge(),
  j: () => editor.moveActiveRelation(1),
  k: () => editor.moveActiveRelation(-1),
  f: () => leaveDocument("finished"),
  s: () => leaveDocument("skipped"),
  escape: () => editor.setSelection(null),
  "?": () => getElement("help-dialog").showModal(),
  "ctrl+z": (event) => (event.shiftKey ? editor.session.redo() : editor.session.undo()),
  "ctrl+y": () => editor.session.redo(),
};

addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("nav :is(input, select)") || document.querySelector("dialog[open]");
  const shortcut = SHORTCUTS[`${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`];
  const isRepeatedExit = event.repeat && /^[fs]$/i.test(event.key);
  if (!shortcut || isTyping || event.altKey || isRepeatedExit || !editor.session || isLeavingDocument) return;
  event.preventDefault();
  shortcut(event);
});
addEventListener("beforeunload", (event) => editor.session?.isSaving && event.preventDefault());
addEventListener("hashchange", openDocumentFromUrl);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof HttpError)) return;
  event.preventDefault();
  if (!(event.reason.status in CONNECTION_ERRORS)) showBanner("notice", event.reason.message);
});
getElement("finish").onclick = () => leaveDocument("finished");
getElement("skip").onclick = () => leaveDocument("skipped");
getElement("help").onclick = SHORTCUTS["?"];
getElement("extract").onclick = openResults;
pollStatus();
openDocumentFromUrl();
