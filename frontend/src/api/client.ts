import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

const MOST_WAITS = 8;

/** Past the rate limit the server has done nothing yet, so any request may be sent again. */
async function patiently(request: Request): Promise<Response> {
  for (let waits = 0; ; waits++) {
    const response = await fetch(request.clone());
    if (response.status !== 429 || waits === MOST_WAITS) return response;
    const problem = await response
      .clone()
      .json()
      .catch(() => null);
    if (problem?.code !== "rate") return response;
    // Spread out, or all that wait would come back at once.
    const seconds = Number(response.headers.get("Retry-After")) * (1 + waits * Math.random());
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

export const api = createClient<paths>({ fetch: patiently });

/** A request that failed. `code` is the server's, or `offline` when no answer came. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    detail: string,
    readonly fields: Schemas["FieldProblem"][] = [],
  ) {
    super(detail);
  }
}

export const hasCode = (error: unknown, code: string) =>
  error instanceof Problem && error.code === code;

/** The body of a good reply; any other is thrown as a Problem. */
export async function reply<Body>(
  request: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await request.catch(() => {
    throw new Problem("offline", "");
  });
  if (response.ok) return data as Body;
  const problem = (error ?? {}) as Partial<Schemas["Problem"]>;
  if (problem.code === "signed_out") queries.setQueryData(["session"], null);
  throw new Problem(problem.code ?? "unexpected", problem.detail ?? "", problem.fields);
}

export const queries = new QueryClient({
  defaultOptions: {
    // The server is usually on this machine, so the browser's idea of being offline is no guide.
    queries: {
      networkMode: "always",
      refetchOnWindowFocus: false,
      retry: (failures, error) => hasCode(error, "offline") && failures < 2,
    },
    mutations: { networkMode: "always" },
  },
});

/** A name for one submission, so that sending it twice does the work once. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
