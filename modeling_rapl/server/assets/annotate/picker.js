import { createElement, getElement } from "../shared/dom.js";
import { listNames, saveDescription } from "./schema.js";

const PLACEHOLDERS = { types: "Type a name, such as Person", labels: "Type a label, such as founded by" };
const dialog = getElement("picker"),
  nameInput = getElement("picker-name"),
  descriptionInput = getElement("picker-description");

export function closePicker() {
  dialog.close();
}

// Asks for one of the project's "labels" or "types", or a new one, near the rectangle `anchor`.
// `onPick` gets the name. It is not called if the user cancels.
export function openPicker({ category, title, anchor, documentNames, footer = [], onPick }) {
  const items = listNames(category, documentNames);
  let options = [],
    activeIndex = 0;

  function pickOption({ name, isNew }) {
    closePicker();
    onPick(name);
    if (isNew) saveDescription(category, name, descriptionInput.value);
  }

  function renderOptions() {
    const name = nameInput.value.trim().replace(/\s+/g, " ").normalize(),
      query = name.toLowerCase();
    const exactMatches = items.filter((item) => item.name.toLowerCase() === query);
    const prefixMatches = items.filter((item) => item.name.toLowerCase().startsWith(query));
    const isNew = Boolean(name) && !exactMatches.length;
    const isDescribed = isNew && Boolean(descriptionInput.value);
    options = [
      ...new Set([...exactMatches, ...(isDescribed ? [] : prefixMatches)]),
      ...(isNew ? [{ name, isNew }] : []),
    ];
    descriptionInput.hidden = !isNew;
    getElement("picker-options").replaceChildren(
      ...options.map((option, index) =>
        createElement(
          "button",
          {
            type: "button",
            tabIndex: -1,
            className: index === activeIndex ? "plain active" : "plain",
            onclick: () => pickOption(option),
          },
          !name && index < 9 ? createElement("kbd", {}, String(index + 1)) : "",
          createElement("bdi", { className: "ellipsis" }, option.isNew ? `Create “${option.name}”` : option.name),
          createElement("span", { className: "muted ellipsis" }, option.description ?? ""),
        ),
      ),
    );
    dialog.querySelector(".active")?.scrollIntoView({ block: "nearest" });
  }

  nameInput.oninput = descriptionInput.oninput = () => {
    activeIndex = 0;
    renderOptions();
  };
  nameInput.onkeydown = descriptionInput.onkeydown = (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isShortcut = !nameInput.value && /^[1-9]$/.test(event.key);
    const option = isShortcut ? options[event.key - 1] : event.key === "Enter" && options[activeIndex];
    if (option || step) event.preventDefault();
    if (option) pickOption(option);
    else if (step && options.length) {
      activeIndex = (activeIndex + step + options.length) % options.length;
      renderOptions();
    }
  };
  getElement("picker-title").replaceChildren(...title);
  getElement("picker-footer").replaceChildren(...footer);
  nameInput.value = descriptionInput.value = "";
  nameInput.placeholder = items.length ? "Choose, or type a new one" : PLACEHOLDERS[category];
  renderOptions();
  dialog.showModal();
  const reservedHeight = dialog.offsetHeight + 70; // The description and the "Create" option appear while typing.
  const top = anchor.bottom + reservedHeight < innerHeight ? anchor.bottom + 8 : anchor.top - reservedHeight;
  const left = Math.min(anchor.left, innerWidth - dialog.offsetWidth - 8);
  Object.assign(dialog.style, { left: `${Math.max(8, left)}px`, top: `${Math.max(8, top)}px` });
}

// With closedby="any", the click that ends a text selection would close the dialog that it has just opened.
dialog.onmousedown = ({ clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) closePicker();
};
