// Requests to the server that served the page.

const fragment = new URLSearchParams(location.hash.slice(1));
// Unlike a cookie, localStorage is not shared with other ports of the same host.
if (fragment.has("token")) {
  localStorage.setItem("token", fragment.get("token"));
  history.replaceState(null, "", location.pathname);
}

// `status` is 0 if the server cannot be reached.
export class HttpError extends Error {
  constructor(status, body) {
    super(body.detail ?? `The server answered with status ${status}.`);
    Object.assign(this, { status, body });
  }
}

// Returns the Response, whatever its status. `body` is a JSON string.
export function sendRequest(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const token = localStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  return fetch(path, { method, headers, body }).catch(() => {
    throw new HttpError(0, { detail: "The server is not running." });
  });
}

// Throws an HttpError unless the status is 2xx.
export async function checkResponse(response) {
  if (!response.ok) throw new HttpError(response.status, await response.json().catch(() => ({})));
  return response;
}

export const waitBeforeRetry = () => new Promise((resolve) => setTimeout(resolve, 1000));

export async function requestJson(method, path, value) {
  return (await checkResponse(await sendRequest(method, path, JSON.stringify(value)))).json();
}
