import { createButton, createElement, getElement } from "../shared/dom.js";
import { requestJson } from "../shared/http.js";

const PAGE_SIZE = 50;
let limit = PAGE_SIZE,
  latestRequestId = 0,
  scrolledHash = "";

export async function refreshDocumentList() {
  const requestId = ++latestRequestId;
  const status = getElement("status-filter").value;
  const parameters = new URLSearchParams({ query: getElement("search").value, limit, ...(status && { status }) });
  const { documents, count } = await requestJson("GET", `api/documents?${parameters}`);
  if (requestId !== latestRequestId) return;
  const links = documents.map(({ key, name, status, excerpt }) =>
    createElement(
      "a",
      { href: `#${key}`, ariaCurrent: location.hash === `#${key}` ? "page" : null },
      createElement("b", { className: "ellipsis", dir: "auto" }, name),
      status === "new" ? "" : createElement("span", { className: `badge ${status}` }, status),
      createElement("span", { className: "muted ellipsis", dir: "auto" }, excerpt),
    ),
  );
  const moreButton = createButton(
    `Show more of ${count.toLocaleString("en")}`,
    () => {
      limit += 4 * PAGE_SIZE;
      refreshDocumentList();
    },
    { hidden: count <= limit },
  );
  getElement("documents").replaceChildren(
    ...links,
    count ? moreButton : createElement("p", { className: "muted" }, "No documents match."),
  );
  if (scrolledHash !== location.hash) links.find((link) => link.ariaCurrent)?.scrollIntoView({ block: "nearest" });
  scrolledHash = location.hash;
}

getElement("search").oninput = getElement("status-filter").oninput = () => {
  limit = PAGE_SIZE;
  refreshDocumentList();
};
