import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import { useAddress } from "../../base/address";
import { Button } from "../../base/Button";
import { Notice } from "../../base/states";
import { useStatus } from "../following";
import { pathOf } from "../parts";
import type { Editing } from "./tables";
import { type Arm, BLANK_ARM, freeName } from "./variants";
import { useWords } from "./words";

/** While there is no statement to compare, offers each document that reads as a policy draft. */
export function UnjudgedDrafts({ scenario }: Editing) {
  const words = useWords();
  const { id, can } = useStatus();
  const [, change] = useAddress();
  const arms = scenario.at("arms");
  const isWanted = can.includes("edit") && !arms.value.some(({ text }) => text);
  const { data: drafts = [] } = useQuery({
    queryKey: ["study", id, "drafts"],
    enabled: isWanted,
    staleTime: Infinity,
    queryFn: () =>
      reply(api.GET("/api/v1/studies/{project_id}/drafts", { params: { path: pathOf(id) } })),
  });
  const add = (text: string) => {
    const name = freeName(words.draftName, arms.value);
    arms.set([...arms.value, { ...BLANK_ARM, name, text } as Arm]);
    change({ tab: "arms", open: arms.value.length });
  };
  return (
    isWanted &&
    drafts.map(({ document, text }) => (
      <Notice
        key={document}
        tone="warning"
        action={<Button onClick={() => add(text)}>{words.addDraft}</Button>}
      >
        {words.unjudged(document)}
      </Notice>
    ))
  );
}
