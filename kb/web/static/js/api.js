// Asking the server.

import { changed } from "./address.js";

const FRESH_FOR = 30_000; // milliseconds: moving about is instant, yet a new ingest soon shows
const answers = new Map();

export class Failure extends Error {
  /** `status` is HTTP's, or 0 where the server did not answer. */
  constructor(status, { detail, suggestions = [] }) {
    super(detail);
    Object.assign(this, { status, suggestions });
  }
}

export const csvUrl = (route, parameters) => `/api/${route}?${changed(parameters, { format: "csv" })}`;

/** The rows of a route, and the keyword as the graph spells it. */
export function ask(route, parameters = {}) {
  const url = `/api/${route}?${new URLSearchParams(parameters)}`;
  if (!answers.has(url)) {
    const forget = () => answers.delete(url);
    answers.set(url, request(url));
    answers.get(url).then(() => setTimeout(forget, FRESH_FOR), forget);
  }
  return answers.get(url);
}

async function request(url) {
  const response = await fetch(url).catch(() => {
    throw new Failure(0, { detail: "Check that kb serve is still running." });
  });
  if (!response.ok) {
    const unexplained = { detail: "The terminal that runs kb serve says why." };
    throw new Failure(response.status, await response.json().catch(() => unexplained));
  }
  return {
    rows: await response.json(),
    keyword: decodeURIComponent(response.headers.get("X-Keyword") ?? ""),
  };
}
