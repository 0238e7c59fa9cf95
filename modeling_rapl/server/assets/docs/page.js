// Renders the server's OpenAPI schema, with a form to try each operation.
import { createButton, createElement, getElement } from "../shared/dom.js";
import { requestJson, sendRequest } from "../shared/http.js";

const openApi = await requestJson("GET", "openapi.json");
const getSchemaName = (reference) => reference.split("/").at(-1);
const formatMarkdown = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? createElement("code", {}, part) : part));

function formatType(schema) {
  if (schema.$ref) return [createElement("a", { href: `#${getSchemaName(schema.$ref)}` }, getSchemaName(schema.$ref))];
  if (schema.items) return ["list of ", ...formatType(schema.items)];
  if (!schema.anyOf) return [schema.type ?? "any"];
  return schema.anyOf
    .filter(({ type }) => type !== "null")
    .flatMap((option) => [" or ", ...formatType(option)])
    .slice(1);
}

function createTable(rows) {
  return createElement(
    "table",
    {},
    ...rows.map((cells) => createElement("tr", {}, ...cells.map((content) => createElement("td", {}, ...content)))),
  );
}

function createOperation(method, path, { description, requestBody, responses }) {
  const getJsonSchema = (message) => message?.content?.["application/json"].schema;
  const bodySchema = getJsonSchema(requestBody);
  const example = bodySchema && openApi.components.schemas[getSchemaName(bodySchema.$ref)].examples[0];
  const input =
    example &&
    createElement("textarea", {
      rows: 14,
      spellcheck: false,
      ariaLabel: "Request body",
      value: JSON.stringify(example, null, 2),
    });
  const output = createElement("pre", { hidden: true, role: "status" });
  const sendButton = createButton(
    "Send request",
    async () => {
      Object.assign(output, { hidden: false, textContent: "Waiting for the response…" });
      try {
        const response = await sendRequest(method, `.${path}`, input?.value);
        output.textContent = `${response.status}\n${JSON.stringify(await response.json().catch(() => response.statusText), null, 2)}`;
      } catch (error) {
        output.textContent = error.message;
      }
    },
    { className: "primary" },
  );
  const rows = Object.entries(responses).map(([status, response]) => [
    [status],
    formatType(getJsonSchema(response) ?? { type: "text" }),
    formatMarkdown(response.description),
  ]);
  if (bodySchema) rows.unshift([["Body"], formatType(bodySchema), []]);
  return createElement(
    "section",
    { className: "card" },
    createElement("h2", {}, `${method} ${path}`),
    createElement("p", {}, ...formatMarkdown(description)),
    createTable(rows),
    input ?? "",
    sendButton,
    output,
  );
}

function createSchema([name, { description, properties, required = [] }]) {
  const rows = Object.entries(properties).map(([field, schema]) => [
    [createElement("code", {}, field), required.includes(field) ? " (required)" : ""],
    formatType(schema),
    formatMarkdown(schema.description),
  ]);
  return createElement(
    "section",
    { className: "card", id: name },
    createElement("h2", {}, name),
    createElement("p", {}, ...formatMarkdown(description)),
    createTable(rows),
  );
}

getElement("summary").textContent = `${openApi.info.summary} Version ${openApi.info.version}.`;
getElement("token-field").hidden = !openApi.components.securitySchemes;
getElement("token").oninput = (event) => localStorage.setItem("token", event.target.value);
getElement("operations").append(
  ...Object.entries(openApi.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => createOperation(method.toUpperCase(), path, operation)),
  ),
);
getElement("schemas").append(...Object.entries(openApi.components.schemas).map(createSchema));
