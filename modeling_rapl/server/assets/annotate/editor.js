import { createButton, createElement, formatCount, getElement, truncateText } from "../shared/dom.js";
import * as edits from "./edits.js";
import { EditorPanels } from "./panels.js";
import { closePicker, openPicker } from "./picker.js";
import { findOtherOccurrences, getSelectedSpan } from "./spans.js";
import { isSameSpan } from "./view.js";

// Each occurrence of a pronoun may refer to another entity, so the others are not marked by default.
const PRONOUN = /^(he|him|his|she|her|it|its|they|them|their|we|us|our|i|me|my|you|your|who|which|this|that)$/i;
const createName = (text) => createElement("bdi", {}, truncateText(text, 32));

// Turns the user's actions into edits of the open document. `EditorPanels` draws it.
export class Editor {
  session = null;
  selection = null; // {entity, mention, isMerging}
  activeRelation = null;
  #panels = new EditorPanels(this);

  constructor() {
    getElement("text").onmousedown = (event) => {
      if (event.button !== 0) return;
      if (event.shiftKey && this.selection) event.preventDefault(); // Shift+click merges, and must not select text.
      this.#panels.isTextFrozen = true;
      addEventListener("mouseup", (upEvent) => this.#handleTextMouseUp(upEvent), { once: true });
    };
    getElement("undo").onclick = () => this.session.undo();
    getElement("redo").onclick = () => this.session.redo();
    getElement("accept-all").onclick = () => this.acceptAll();
  }

  open(session) {
    Object.assign(this, { session, selection: null, activeRelation: null });
    getElement("editor").hidden = !session;
    if (!session) return getElement("entities").replaceChildren();
    session.addEventListener("change", () => this.session === session && this.#handleViewChange());
    session.addEventListener("progress", () => this.session === session && this.#panels.renderStatus());
    getElement("text").scrollTop = getElement("relations").scrollTop = 0;
    this.#handleViewChange();
  }

  applyEdit(edit, ...args) {
    this.selection = null;
    this.session.edit((annotation) => edit(annotation, ...args));
  }

  acceptAll() {
    this.applyEdit(edits.acceptAllSuggestions, this.session.view);
  }

  // The first click selects an entity. A click on another one links or merges the two.
  selectEntity(entity, mention, event) {
    const first = this.selection?.entity;
    if (!first || first === entity) {
      const isSameMention = first && (!mention || this.selection.mention === mention);
      this.setSelection(isSameMention ? null : { entity, mention });
    } else if (this.selection.isMerging || event.shiftKey) this.applyEdit(edits.mergeEntities, first, entity);
    else this.#askForRelation(first, entity, event.target.getBoundingClientRect());
  }

  setSelection(selection) {
    this.selection = selection;
    this.#panels.renderSelection();
  }

  setActiveRelation(relation) {
    this.activeRelation = relation;
    this.#panels.renderSelection();
    this.#panels.scrollToActiveRelation();
  }

  moveActiveRelation(step) {
    const { relations } = this.session.view;
    const index = this.activeRelation ? relations.indexOf(this.activeRelation) + step : 0;
    this.selection = null;
    this.setActiveRelation(relations.at(index % relations.length));
  }

  // These four act on the selected entity, or else on the active relation.
  acceptCurrent() {
    if (this.selection?.entity.isSuggested) this.applyEdit(edits.acceptEntity, this.selection.entity);
    else if (!this.selection && this.activeRelation?.isSuggested)
      this.applyEdit(edits.addRelation, this.activeRelation);
  }

  deleteCurrent() {
    if (this.selection) this.applyEdit(edits.deleteEntity, this.selection.entity);
    else if (this.activeRelation) this.applyEdit(edits.deleteRelation, this.activeRelation);
  }

  editCurrent() {
    if (this.selection) this.#askForType(this.selection.entity);
    else if (this.activeRelation) this.askForLabel(this.activeRelation);
  }

  reverseCurrent() {
    if (!this.selection && this.activeRelation) this.reverseRelation(this.activeRelation);
  }

  startMerge() {
    if (this.selection) this.setSelection({ ...this.selection, isMerging: true });
  }

  reverseRelation(relation) {
    this.applyEdit(edits.changeRelation, relation, { head: relation.tail, tail: relation.head });
  }

  askForLabel(relation) {
    const onPick = (label) => this.applyEdit(edits.changeRelation, relation, { label });
    this.#openLabelPicker(relation, this.#panels.getRow(relation).getBoundingClientRect(), onPick);
  }

  // Resolves to false if the user cancels. Otherwise the annotation is ready to be saved as finished.
  async resolveSuggestions() {
    const { view } = this.session;
    const [entityCount, relationCount] = [view.entities, view.relations].map(
      (items) => items.filter((item) => item.isSuggested).length,
    );
    if (!entityCount && !relationCount) return true;
    const counts = [
      relationCount && formatCount(relationCount, "relation"),
      entityCount && formatCount(entityCount, "entity", "entities"),
    ];
    getElement("finish-question").textContent = `Undecided suggestions: ${counts.filter(Boolean).join(" and ")}`;
    const dialog = getElement("finish-dialog");
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    if (dialog.returnValue === "accept") this.applyEdit(edits.acceptAllSuggestions, view);
    return dialog.returnValue !== "";
  }

  // A new view has new objects, so the selection and the active relation are found again.
  #handleViewChange() {
    const { entities, relations } = this.session.view;
    const hasSameStart = (a, b) => isSameSpan(a.mentions[0], b.mentions[0]);
    const entity = this.selection && entities.find((other) => hasSameStart(other, this.selection.entity));
    this.selection = entity ? { ...this.selection, entity } : null;
    const suggestions = relations.filter((relation) => relation.isSuggested),
      previous = this.activeRelation;
    const isPrevious = ({ head, tail, label }) =>
      label === previous?.label && hasSameStart(head, previous.head) && hasSameStart(tail, previous.tail);
    this.activeRelation = suggestions.find(isPrevious) ?? suggestions[0] ?? null;
    this.#panels.render();
  }

  #handleTextMouseUp(event) {
    const span = getSelectedSpan(getElement("text"), this.session.characters, !event.altKey);
    const anchor = span && getSelection().getRangeAt(0).getBoundingClientRect();
    const target = this.#panels.getMentionAt(event.target);
    this.#panels.isTextFrozen = false;
    if (span) this.#askForEntity(span, anchor);
    else if (target) this.selectEntity(target.entity, target.mention, event);
    else this.setSelection(null);
  }

  #askForEntity(span, anchor) {
    const { characters, view } = this.session;
    const existingEntity = view.entities.find(({ mentions }) => mentions.some((mention) => isSameSpan(mention, span)));
    if (existingEntity) {
      getSelection().removeAllRanges();
      return this.setSelection({ entity: existingEntity, mention: span });
    }
    const text = characters.slice(span.start, span.end).join("");
    const occurrences = findOtherOccurrences(
      characters,
      span,
      view.entities.flatMap((entity) => entity.mentions),
    );
    const checkbox = createElement("input", { type: "checkbox", checked: !PRONOUN.test(text) });
    const getMentions = () => [span, ...(checkbox.checked ? occurrences : [])].sort((a, b) => a.start - b.start);
    const footer = [];
    if (occurrences.length)
      footer.push(
        createElement("label", {}, checkbox, ` Also mark ${formatCount(occurrences.length, "other occurrence")}`),
      );
    const target = this.selection?.entity ?? view.entities.find((entity) => entity.name === text);
    if (target)
      footer.push(
        this.#createPickerButton(`Add as a mention of ${truncateText(target.name)}`, () =>
          this.applyEdit(edits.addMentions, target, getMentions()),
        ),
      );
    this.#openTypePicker(text, anchor, (type) => this.applyEdit(edits.addEntity, type, getMentions()), footer);
  }

  #askForType(entity) {
    const anchor = getElement("text").querySelector(".active") ?? getElement("hint");
    this.#openTypePicker(entity.name, anchor.getBoundingClientRect(), (type) =>
      this.applyEdit(edits.setEntityType, entity, type),
    );
  }

  #askForRelation(head, tail, anchor) {
    this.#openLabelPicker({ head, tail }, anchor, (label) => this.applyEdit(edits.addRelation, { head, tail, label }), [
      this.#createPickerButton("Reverse", () => this.#askForRelation(tail, head, anchor)),
      this.#createPickerButton("Same entity: merge", () => this.applyEdit(edits.mergeEntities, head, tail)),
    ]);
  }

  #openTypePicker(name, anchor, onPick, footer) {
    const documentNames = this.session.view.entities.map(({ type }) => type);
    openPicker({
      category: "types",
      title: ["Type of “", createName(name), "”"],
      anchor,
      documentNames,
      footer,
      onPick,
    });
  }

  #openLabelPicker({ head, tail }, anchor, onPick, footer) {
    const documentNames = this.session.view.relations.map(({ label }) => label);
    const title = [createName(head.name), " → ? → ", createName(tail.name)];
    openPicker({ category: "labels", title, anchor, documentNames, footer, onPick });
  }

  #createPickerButton(text, action) {
    return createButton(text, () => {
      closePicker();
      action();
    });
  }
}
