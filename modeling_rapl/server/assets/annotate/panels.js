import { createButton, createElement, formatCount, getElement } from "../shared/dom.js";
import { renderText } from "../shared/highlight.js";
import * as edits from "./edits.js";
import { createChip, getTypeColor } from "./schema.js";
import { isSameSpan } from "./view.js";

const MAX_EVIDENCE_LENGTH = 400;

function createShortcutButton(text, key, onclick, properties) {
  const button = createButton(`${text} `, onclick, properties);
  button.append(createElement("kbd", {}, key));
  return button;
}

// Draws the state of an `Editor`: the text, the relations, the entities and the hint.
export class EditorPanels {
  isTextFrozen = false; // While the mouse button is down, since new text nodes would cancel a text selection.
  #editor;
  #renderedText = {};
  #mentionsByMark = new Map();
  #rowsByRelation = new Map();
  #chipsByEntity = new Map();

  constructor(editor) {
    this.#editor = editor;
  }

  getRow(relation) {
    return this.#rowsByRelation.get(relation);
  }

  // Returns the {entity, mention} of the shortest mention over the element `mark`, if any.
  getMentionAt(mark) {
    const mention = this.#mentionsByMark.get(mark)?.[0];
    const entity =
      mention &&
      this.#editor.session.view.entities.find(({ mentions }) => mentions.some((other) => isSameSpan(other, mention)));
    return entity && { entity, mention };
  }

  render() {
    const { view, name } = this.#editor.session;
    getElement("document-name").textContent = /^\d+$/.test(name) ? `Document ${name}` : name;
    this.#rowsByRelation = new Map(view.relations.map((relation) => [relation, this.#createRelationRow(relation)]));
    getElement("relations").replaceChildren(...this.#rowsByRelation.values());
    this.#chipsByEntity.clear();
    const entities = view.entities.toSorted((a, b) => a.mentions[0].start - b.mentions[0].start);
    getElement("entities").replaceChildren(...entities.map((entity) => this.#createEntityRow(entity)));
    getElement("accept-all").hidden = ![...view.entities, ...view.relations].some((item) => item.isSuggested);
    this.renderSelection();
    this.renderStatus();
  }

  renderStatus() {
    const { status, isInSupport, isSaving, saveError, isSuggesting, suggestionError, undoStack, redoStack } =
      this.#editor.session;
    Object.assign(getElement("document-status"), { textContent: status, className: `badge ${status}` });
    const saveState = saveError ? `Not saved. ${saveError} Retrying…` : isSaving ? "Saving…" : "All edits saved";
    Object.assign(getElement("save-state"), { textContent: saveState, className: saveError ? "error" : "muted" });
    getElement("suggestion-state").textContent = isSuggesting
      ? "Updating suggestions…"
      : suggestionError
        ? `No suggestions: ${suggestionError}`
        : "";
    getElement("undo").disabled = !undoStack.length;
    getElement("redo").disabled = !redoStack.length;
    getElement("skip-text").textContent = isInSupport ? "Remove from support" : "Skip";
    getElement("finish-note").textContent =
      isInSupport && status === "draft"
        ? "Finish again to add these edits to the support."
        : "The model learns only from finished documents.";
  }

  renderSelection() {
    const {
      selection,
      activeRelation,
      session: { view },
    } = this.#editor;
    const relation = selection ? null : activeRelation;
    this.#renderText(activeRelation?.evidence);
    if (this.#renderedText.view === view) {
      for (const [mark, mentions] of this.#mentionsByMark) {
        const entities = mentions.map(({ entityIndex }) => view.entities[entityIndex]);
        mark.classList.toggle("active", entities.includes(selection?.entity));
        mark.classList.toggle("related", entities.includes(relation?.head) || entities.includes(relation?.tail));
      }
    }
    for (const [other, row] of this.#rowsByRelation) row.classList.toggle("active", other === relation);
    for (const [entity, chip] of this.#chipsByEntity) chip.classList.toggle("active", entity === selection?.entity);
    getElement("hint").replaceChildren(...(selection ? this.#createEntityToolbar(selection) : [this.#createHint()]));
  }

  scrollToActiveRelation() {
    this.getRow(this.#editor.activeRelation)?.scrollIntoView({ block: "nearest" });
    getElement("text").querySelector(".evidence, .related")?.scrollIntoView({ block: "nearest" });
  }

  #renderText(evidence) {
    const { text, view } = this.#editor.session;
    if (this.isTextFrozen || (this.#renderedText.view === view && this.#renderedText.evidence === evidence)) return;
    this.#renderedText = { view, evidence };
    this.#mentionsByMark.clear();
    const decorate = (mark, mentions, end) => {
      this.#mentionsByMark.set(mark, mentions);
      mark.classList.toggle("suggested", view.entities[mentions[0].entityIndex].isSuggested);
      const endingTypes = mentions
        .filter((mention) => mention.end === end)
        .map(({ entityIndex }) => view.entities[entityIndex].type);
      if (endingTypes.some(Boolean)) mark.dataset.type = endingTypes.join(" ");
    };
    renderText(getElement("text"), { text, entities: view.entities }, { evidence, getTypeColor, decorate });
  }

  #createHint() {
    const { entities, relations } = this.#editor.session.view;
    let hint = "Mark every entity and relation of the kinds that you need, then finish the document.";
    if (!relations.length) hint = "Click one entity and then another to link them. Select text to mark more entities.";
    if (entities.length < 2)
      hint = `Select ${entities.length ? "another" : "a"} name in the text with the mouse to mark it as an entity.`;
    if (relations.some((relation) => relation.isSuggested))
      hint = "Accept or reject each suggestion. To add a missing relation, click its two entities.";
    return createElement("span", {}, hint);
  }

  #createEntityToolbar({ entity, mention, isMerging }) {
    const editor = this.#editor;
    if (isMerging)
      return [createElement("span", {}, "Click the entity that is the same as ", createChip("span", entity), ".")];
    const hasOtherMentions = mention && entity.mentions.length > 1;
    return [
      createElement("span", { className: "ellipsis" }, "Click a second entity to link it."),
      entity.isSuggested && createShortcutButton("Accept", "A", () => editor.acceptCurrent()),
      createShortcutButton("Type", "E", () => editor.editCurrent()),
      createShortcutButton("Merge", "M", () => editor.startMerge()),
      hasOtherMentions &&
        createButton("Split off", () => editor.applyEdit(edits.splitMention, entity, mention), {
          title: "Make this mention a separate entity",
        }),
      hasOtherMentions &&
        createButton("Unmark", () => editor.applyEdit(edits.removeMention, entity, mention), {
          title: "Remove only this mention",
        }),
      createShortcutButton(entity.isSuggested ? "Reject" : "Delete", "X", () => editor.deleteCurrent()),
    ].filter(Boolean);
  }

  #createRelationRow(relation) {
    const editor = this.#editor;
    const { head, tail, label, score, evidence, isSuggested } = relation;
    const triple = createElement(
      "div",
      { className: "triple" },
      createChip("span", head),
      createButton(label, () => editor.askForLabel(relation), {
        className: "plain label ellipsis",
        dir: "auto",
        title: "Change the label (E)",
      }),
      createElement("span", { className: "muted" }, "→"),
      createChip("span", tail),
    );
    const deleteRelation = () => editor.applyEdit(edits.deleteRelation, relation);
    const actions = createElement(
      "div",
      { className: "actions" },
      createElement("span", { className: "muted", title: "The model's score" }, score?.toFixed(2) ?? ""),
      createButton("⇄", () => editor.reverseRelation(relation), {
        className: "plain",
        ariaLabel: "Reverse",
        title: "Reverse (R)",
      }),
      ...(isSuggested
        ? [
            createShortcutButton("Accept", "A", () => editor.applyEdit(edits.addRelation, relation), {
              className: "accept",
            }),
            createShortcutButton("Reject", "X", deleteRelation),
          ]
        : [createButton("Delete", deleteRelation, { className: "plain muted" })]),
    );
    const row = createElement("li", { className: isSuggested ? "suggested" : "accepted" }, triple, actions);
    if (isSuggested && evidence) {
      const sentence = editor.session.characters
        .slice(evidence.start, Math.min(evidence.end, evidence.start + MAX_EVIDENCE_LENGTH))
        .join("");
      row.append(createElement("q", { className: "muted ellipsis", dir: "auto", title: sentence }, sentence));
    }
    row.onclick = (event) => {
      if (event.target.closest("button")) return;
      editor.selection = null;
      editor.setActiveRelation(relation);
    };
    return row;
  }

  #createEntityRow(entity) {
    const editor = this.#editor;
    const chip = createChip("button", entity, { onclick: (event) => editor.selectEntity(entity, null, event) });
    this.#chipsByEntity.set(entity, chip);
    const mentionCount = entity.mentions.length;
    return createElement(
      "li",
      {},
      chip,
      createElement(
        "span",
        { className: "muted ellipsis", title: formatCount(mentionCount, "mention") },
        entity.type,
        mentionCount > 1 ? ` ×${mentionCount}` : "",
      ),
      createButton("✕", () => editor.applyEdit(edits.deleteEntity, entity), {
        className: "plain muted",
        ariaLabel: `Delete ${entity.name}`,
      }),
    );
  }
}
