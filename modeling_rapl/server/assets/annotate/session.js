import { requestJson, waitBeforeRetry } from "../shared/http.js";
import { createView, getSpan, parseSuggestions } from "./view.js";

const formatEntities = (entities) =>
  entities
    .map(({ type, mentions }) => JSON.stringify([type ?? "", mentions.map(getSpan)]))
    .sort()
    .join();

// One open document: its annotation, undo history, suggestions and saving. It dispatches these events:
// "change" (the view), "progress" (saving or suggesting), "saved", and "conflict".
export class Session extends EventTarget {
  undoStack = [];
  redoStack = [];
  isSaving = false;
  saveError = null;
  isSuggesting = false;
  suggestionError = null;
  #unsavedChange = null;
  #savePromise = Promise.resolve(true);
  #suggestions;
  #fittedVersion; // The fit that made the suggestions.
  #latestFittedVersion = null;
  #predictedEntities; // The entities of the last prediction, formatted.
  #usesModel;

  // `record` is the response of GET api/documents/KEY.
  constructor(record) {
    super();
    const { key, name, text, suggestions } = record;
    Object.assign(this, { key, name, text, characters: Array.from(text), path: `api/documents/${key}` });
    this.#usesModel = !record.in_support && !suggestions.is_from_input;
    this.#suggestions = parseSuggestions(record.in_support ? { entities: [], relations: [] } : suggestions);
    this.#fittedVersion = suggestions.fitted_version;
    this.#predictedEntities = formatEntities(suggestions.entities);
    this.#applyRecord(record);
  }

  // Calls `mutate` on a copy of the annotation, and saves the result as a draft.
  edit(mutate) {
    const annotation = structuredClone(this.annotation);
    mutate(annotation);
    this.undoStack.push(this.annotation);
    this.redoStack = [];
    this.#setAnnotation(annotation);
  }

  undo() {
    this.#restore(this.undoStack, this.redoStack);
  }

  redo() {
    this.#restore(this.redoStack, this.undoStack);
  }

  // Resolves to true once the annotation is on disk with `status`, or to false after a conflict.
  save(status) {
    this.#unsavedChange = { status, annotation: this.annotation };
    if (!this.isSaving) this.#savePromise = this.#sendChanges();
    return this.#savePromise;
  }

  waitUntilSaved() {
    return this.#savePromise;
  }

  // Shows the version that another tab saved.
  async reload() {
    const { revision } = this;
    const record = await requestJson("GET", this.path);
    if (this.isSaving || revision !== this.revision) return;
    [this.undoStack, this.redoStack] = [[], []];
    this.#applyRecord(record);
  }

  // Tells the session which fit the server has, so that it can update its suggestions.
  setFittedVersion(version) {
    this.#latestFittedVersion = version;
    this.#updateSuggestions();
  }

  #dispatch(type) {
    this.dispatchEvent(new Event(type));
  }

  #applyRecord({ annotation, revision, status, in_support: isInSupport }) {
    Object.assign(this, { annotation, revision, status, isInSupport });
    this.#updateView();
  }

  #updateView() {
    this.view = createView(this.characters, this.annotation, this.#suggestions);
    this.#dispatch("change");
  }

  #setAnnotation(annotation) {
    this.annotation = annotation;
    this.#updateView();
    this.save("draft");
    this.#updateSuggestions();
  }

  #restore(sourceStack, targetStack) {
    if (!sourceStack.length) return;
    targetStack.push(this.annotation);
    this.#setAnnotation(sourceStack.pop());
  }

  // One request at a time, each with the previous one's revision. A failed request is repeated unchanged.
  async #sendChanges() {
    this.isSaving = true;
    let change = null,
      hasConflict = false;
    while (change ?? this.#unsavedChange) {
      if (!change) [change, this.#unsavedChange] = [this.#unsavedChange, null];
      this.#dispatch("progress");
      try {
        const record = await requestJson("PUT", this.path, { ...change, revision: this.revision });
        Object.assign(this, { revision: record.revision, status: record.status, isInSupport: record.in_support });
        [change, this.saveError] = [null, null];
      } catch (error) {
        if (error.status === 409) {
          this.undoStack.push(this.annotation); // Undo restores this tab's version.
          [change, this.#unsavedChange, this.saveError, hasConflict] = [null, null, null, true];
          this.#applyRecord(error.body);
        } else {
          this.saveError = error.message;
          this.#dispatch("progress");
          await waitBeforeRetry();
        }
      }
    }
    this.isSaving = false;
    this.#dispatch("progress");
    this.#dispatch(hasConflict ? "conflict" : "saved");
    return !hasConflict;
  }

  // After a new fit, predicts entities and relations. After an edit of the entities, predicts relations between them.
  async #updateSuggestions() {
    const version = this.#latestFittedVersion;
    if (!this.#usesModel || this.isSuggesting || version === null) return;
    const isNewFit = version !== this.#fittedVersion;
    const entities = this.view.entities.map(({ type, mentions }) => ({ type: type || null, mentions }));
    if (!isNewFit && formatEntities(entities) === this.#predictedEntities) return;
    this.isSuggesting = true;
    this.#dispatch("progress");
    try {
      const prediction = await requestJson("POST", `${this.path}/suggestions`, isNewFit ? {} : { entities });
      this.#addSuggestions(parseSuggestions(prediction), isNewFit);
      if (isNewFit) this.#fittedVersion = this.#latestFittedVersion = prediction.fitted_version;
      this.#predictedEntities = formatEntities(isNewFit ? prediction.entities : entities);
      this.suggestionError = null;
    } catch (error) {
      if (!error.status) return; // The server is not running. The next status response repeats the request.
      [this.#fittedVersion, this.#predictedEntities] = [version, formatEntities(entities)];
      this.suggestionError = error.message;
    } finally {
      this.isSuggesting = false;
      this.#dispatch("progress");
    }
    this.#updateSuggestions();
  }

  // Once the user has started on the document, suggestions are only appended, so that no row moves under the pointer.
  #addSuggestions({ entities, relations }, isNewFit) {
    const previous = isNewFit && !this.undoStack.length ? { entities: [], relations: [] } : this.#suggestions;
    this.#suggestions = {
      entities: [...previous.entities, ...(isNewFit ? entities : [])],
      relations: [...previous.relations, ...relations],
    };
    this.#updateView();
  }
}
