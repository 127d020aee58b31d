import { useMutation } from "@tanstack/react-query";
import { api, hasCode, Problem, queries, reply, type Schemas } from "../../api/client";
import { useAddress } from "../../base/address";
import { Button } from "../../base/Button";
import { TextArea } from "../../base/Field";
import { Said } from "../../base/Said";
import { Failed, Loaded, Notice } from "../../base/states";
import { Cites, Grounding } from "../Cites";
import { useStatus } from "../following";
import { pathOf, useSheet } from "../parts";
import { NotYet, StepHead } from "../StepParts";
import { Tabs } from "../Tabs";
import "./cast.css";
import { type Draft, useDraft } from "./draft";
import { Lens, type Scenario } from "./lens";
import { Settings } from "./Settings";
import { Start } from "./Start";
import { Events, Narratives, Principals, Segments, Variants } from "./tables";
import { UnjudgedDrafts } from "./UnjudgedDrafts";
import { useWords } from "./words";

const TABS = {
  principals: Principals,
  segments: Segments,
  narratives: Narratives,
  events: Events,
  arms: Variants,
  settings: Settings,
};
type Tab = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as Tab[];

/** Where in the form a fault such as `scenario.segments.2.share` is shown. */
function placeOf({ field }: Schemas["FieldProblem"]) {
  const [, table = "", row] = field.split(".");
  if (["size", "clock", "settings", "voice", "network", "priors", "past_tests"].includes(table))
    return { tab: "settings" as Tab, open: null };
  const tab = TAB_NAMES.find((name) => name === table);
  return tab && { tab, open: row ?? null };
}

export function Cast() {
  const words = useWords();
  const status = useStatus();
  const sheet = useSheet(status);
  return (
    <div className="step cast">
      <StepHead title={words.title} lede={words.lede} />
      {status.is_cast ? (
        <Loaded query={sheet}>{(saved) => <Editor saved={saved as Draft} />}</Loaded>
      ) : (
        <NotYet step="cast" title={words.notYet}>
          {words.notYetHint}
        </NotYet>
      )}
    </div>
  );
}

function Editor({ saved }: { saved: Draft }) {
  const words = useWords();
  const status = useStatus();
  const [address, change] = useAddress();
  const [draft, setDraft] = useDraft(status.id);
  const saving = useMutation({
    mutationFn: (body: Draft) =>
      reply(
        api.PUT("/api/v1/studies/{project_id}/scenario", {
          params: { path: pathOf(status.id) },
          body,
        }),
      ),
    onSuccess(sheet) {
      queries.setQueryData(["study", status.id, "scenario"], sheet);
      setDraft(null);
    },
    onError(error) {
      const place = error instanceof Problem && error.fields[0] && placeOf(error.fields[0]);
      if (place) change(place, { replace: true });
    },
  });
  const faults = saving.error instanceof Problem ? saving.error.fields : [];
  const shown = draft ?? saved;
  const edit = (scenario: Scenario) => {
    if (saving.isPending) return;
    const undone = JSON.stringify(scenario) === JSON.stringify(saved.scenario);
    setDraft(undone ? null : { revision: shown.revision, scenario });
  };
  const scenario = new Lens(shown.scenario, edit, draft ? faults : []);
  const editable = status.can.includes("edit");
  const tab = TAB_NAMES.find((name) => name === address.get("tab")) ?? "principals";
  const Table = TABS[tab];
  const cites = shown.scenario.proposal_cites;
  return (
    <form
      className="cast-editor"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft) saving.mutate(draft);
      }}
    >
      {!editable && <Notice>{words.locked}</Notice>}
      <UnjudgedDrafts scenario={scenario} />
      <TextArea
        label={words.proposal}
        className="cast-proposal"
        hint={
          <>
            <Grounding cites={cites} /> <Cites ids={cites} /> {words.proposalHint}
          </>
        }
        required
        disabled={!editable}
        {...scenario.field("proposal")}
      />
      <Tabs
        label={words.parts}
        value={tab}
        options={words.tabs}
        count={(name) => (name === "settings" ? undefined : shown.scenario[name].length)}
        onChange={(tab) => change({ tab, open: null })}
      />
      <Table scenario={scenario} />
      {(draft || status.can.includes("run")) && (
        <div className="cast-foot stack tight">
          {draft && saving.error && <Refusal error={saving.error} faults={faults} />}
          {draft ? (
            <div className="offer">
              <strong role="status">{words.unsaved}</strong>
              <div className="row">
                <Button
                  onClick={() => {
                    setDraft(null);
                    saving.reset();
                  }}
                >
                  {words.discard}
                </Button>
                <Button type="submit" tone="primary" busy={saving.isPending}>
                  {words.save}
                </Button>
              </div>
            </div>
          ) : (
            <Start />
          )}
        </div>
      )}
    </form>
  );
}

function Refusal({ error, faults }: { error: Error; faults: Schemas["FieldProblem"][] }) {
  const words = useWords();
  if (hasCode(error, "stale"))
    return (
      <Notice tone="failure" title={words.stale}>
        {words.staleHint}
      </Notice>
    );
  if (!faults.length) return <Failed error={error} />;
  return (
    <Notice tone="failure" title={words.faulty}>
      {faults.slice(0, 3).map((fault, index) => {
        const place = placeOf(fault);
        const row = place?.open ? ` ${Number(place.open) + 1}` : "";
        return (
          <p key={index}>
            {place ? words.tabs[place.tab] + row : fault.field}: <Said text={fault.message} />
          </p>
        );
      })}
    </Notice>
  );
}
