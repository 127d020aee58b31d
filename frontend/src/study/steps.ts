import { useSearch } from "wouter/use-browser-location";
import { searchWith } from "../base/address";
import type { Status } from "./parts";

export const STEPS = ["evidence", "cast", "run", "report", "inquire"] as const;
export type Step = (typeof STEPS)[number];

/** Values of the address that belong to one step, and so are left behind with it. */
const LEFT_BEHIND = Object.fromEntries(
  ["cite", "tab", "open", "round", "row", "show", "who", "mode", "group", "measure", "against"].map(
    (name) => [name, null],
  ),
);

/** The step that is at work or waits for the user. All before it are done. */
export function stepInHand({ is_cast, stage, state }: Status): Step {
  if (!is_cast) return stage === "evidence" ? "evidence" : "cast";
  if (state === "ready") return "cast";
  if (state === "done") return "inquire";
  return stage === "report" ? "report" : "run";
}

export function useStepAddress({ id }: Status) {
  const search = useSearch();
  return (step: Step, values: Record<string, string | number | null> = {}) =>
    `/studies/${id}/${step}${searchWith({ ...LEFT_BEHIND, ...values }, search)}`;
}
