import { Fragment } from "react";
import type { Schemas } from "../api/client";
import { useAddress } from "../base/address";
import { type Mark, Origin, useOriginWords } from "../base/Origin";

export type Tags = Record<string, Schemas["CiteTag"]>;

const OPENED_HERE = "citation";

/** The first part of an id says what it names. */
function markOf(id: string): Mark {
  if (id.startsWith("src-")) return "source";
  if (id.startsWith("bkt-")) return "measured";
  if (/^scn-(arm|news)\./.test(id)) return "given";
  return /^(ent|rel|pos|scn)-/.test(id) ? "inferred" : "simulated";
}

/** The marks that an origin alone does not tell. */
export const ownMark = (id: string) =>
  (["given", "measured"] as const).find((m) => m === markOf(id));

/** A citation is one entry in the history, so Back closes it. */
export function useOpenCitation() {
  const [address, change] = useAddress();
  return (id: string | null) => {
    if (id && address.has("cite")) change({ cite: id }, { replace: true, state: history.state });
    else if (id) change({ cite: id }, { state: OPENED_HERE });
    else if (history.state === OPENED_HERE) history.back();
    else change({ cite: null }, { replace: true });
  };
}

/** With the report's `tags`, each is labelled as it is there. */
export function Cites({ ids, tags }: { ids: readonly string[]; tags?: Tags }) {
  const words = useOriginWords();
  const open = useOpenCitation();
  return ids.map((id, place) => {
    const mark = markOf(id);
    const number = ids.length > 1 ? ` ${place + 1}` : "";
    const tag = tags ? tags[id] : { mark, label: words.names[mark] + number };
    return (
      tag && (
        <Fragment key={place}>
          {" "}
          <button
            type="button"
            className={`origin ${tag.mark}`}
            aria-haspopup="dialog"
            onClick={() => open(id)}
          >
            {tag.label}
          </button>
        </Fragment>
      )
    );
  });
}

/** For a part of the scenario: inferred from passages, or else assumed. */
export const Grounding = ({ cites }: { cites?: readonly string[] }) => (
  <Origin mark={cites?.length ? "inferred" : "assumed"} />
);
