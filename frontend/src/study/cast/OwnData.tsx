import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, reply } from "../../api/client";
import { Button } from "../../base/Button";
import { Field } from "../../base/Field";
import { Failed, Working } from "../../base/states";
import { useStatus } from "../following";
import { pathOf } from "../parts";
import type { Scenario } from "./lens";
import type { Editing } from "./tables";
import { useWords } from "./words";

const KINDS = ["network", "priors", "past_tests"] as const;
type Kind = (typeof KINDS)[number];

function upload(id: string, kind: Kind, file: File) {
  const form = new FormData();
  form.append("kind", kind);
  form.append("file", file);
  return reply(
    api.POST("/api/v1/studies/{project_id}/own-data", {
      params: { path: pathOf(id) },
      body: { kind, file: "" },
      bodySerializer: () => form,
    }),
  );
}

const sourceOf = (scenario: Scenario, kind: Kind) =>
  kind === "past_tests" ? scenario.past_tests?.name : scenario[kind]?.source;

/** The server reads each file. What it finds is an edit like any other, and counts once saved. */
export function OwnData({ scenario }: Editing) {
  const words = useWords();
  const status = useStatus();
  const [startsOpen] = useState(KINDS.some((kind) => scenario.value[kind]));
  const reading = useMutation({
    mutationFn: ({ kind, file }: { kind: Kind; file: File }) => upload(status.id, kind, file),
    // Given here, it sees the edits that were made while the file was read.
    onSuccess(tables, { kind }) {
      const { size } = scenario.value;
      const crowd = tables.crowd ?? size.crowd;
      scenario.set({ ...scenario.value, [kind]: tables[kind], size: { ...size, crowd } });
    },
  });
  const remove = (kind: Kind) => {
    const { [kind]: _, ...rest } = scenario.value;
    scenario.set(rest as Scenario);
  };
  return (
    <details className="own-data" open={startsOpen}>
      <summary>{words.own.title}</summary>
      <fieldset className="stack" disabled={!status.can.includes("edit") || reading.isPending}>
        {KINDS.map((kind) =>
          scenario.value[kind] ? (
            <div key={kind} className="offer" role="group" aria-label={words.own.kinds[kind]}>
              <p>
                <strong>{words.own.kinds[kind]}</strong> {sourceOf(scenario.value, kind)}
              </p>
              <Button small onClick={() => remove(kind)}>
                {words.remove}
              </Button>
            </div>
          ) : (
            <Field key={kind} label={words.own.kinds[kind]} hint={words.own.hints[kind]}>
              {(wiring) => (
                <label className="button small own-file">
                  <input
                    {...wiring}
                    type="file"
                    className="unseen"
                    onChange={({ target }) => {
                      const file = target.files?.[0];
                      if (file) reading.mutate({ kind, file });
                      target.value = "";
                    }}
                  />
                  {words.own.choose}
                </label>
              )}
            </Field>
          ),
        )}
        {reading.isPending && <Working label={words.own.reading} />}
        {reading.error && <Failed error={reading.error} />}
      </fieldset>
    </details>
  );
}
