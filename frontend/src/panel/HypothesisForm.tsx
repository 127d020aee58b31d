import { type FormEvent, useState } from "react";
import { api, reply, type Schemas } from "../api/client";
import { Button } from "../base/Button";
import { SelectField, TextArea, TextField } from "../base/Field";
import type { Language } from "../base/language";
import { Failed } from "../base/states";
import { showFirstFault, useDraft } from "../work/draft";
import { ModelField } from "../work/ModelField";
import { numberIn, SEEDS, useNumberFault } from "../work/numbers";
import { useStart } from "../work/requests";
import { SeedField } from "../work/SeedField";
import { useWords } from "./words";

const ITERATIONS = { whole: true, minimum: 1, maximum: 10 };
const BLANK = {
  assumptions: "",
  constraints: "",
  goals: "",
  claims: "",
  iterations: "3",
  seed: "0",
  language: "" as Language | "",
  model: "",
};

/** A list that was pasted in loses its bullets and numbers. */
const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.replace(/^\s*(?:[-*]\s|[•·]|\d+[.)]\s|\d+[、）])/, "").trim())
    .filter(Boolean);

export function HypothesisForm() {
  const words = useWords();
  const numberFault = useNumberFault();
  const [draft, change] = useDraft("panel.1", BLANK);
  const [wasSent, setSent] = useState(false);
  const start = useStart("panels", (body: Schemas["PanelRequest"]) =>
    reply(api.POST("/api/v1/panels", { body })),
  );

  const hypothesis = {
    assumptions: linesOf(draft.assumptions),
    constraints: linesOf(draft.constraints),
    goals: linesOf(draft.goals),
  };
  const maxIterations = numberIn(draft.iterations, ITERATIONS);
  const seed = numberIn(draft.seed, SEEDS);
  const faults: Partial<typeof BLANK> = {
    assumptions: hypothesis.assumptions.length ? undefined : words.missing.assumptions,
    goals: hypothesis.goals.length ? undefined : words.missing.goals,
    iterations: maxIterations === undefined ? numberFault(ITERATIONS) : undefined,
    seed: seed === undefined ? numberFault(SEEDS) : undefined,
  };
  const bound = (name: Exclude<keyof typeof BLANK, "language">) => ({
    value: draft[name],
    error: wasSent ? faults[name] : undefined,
    onChange: (value: string) => change({ [name]: value }),
  });
  const part = (name: keyof typeof words.parts) => (
    <TextArea label={words.parts[name]} hint={words.hints[name]} {...bound(name)} />
  );

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    setSent(true);
    if (Object.values(faults).some(Boolean)) return showFirstFault(event.currentTarget);
    const [lang, model] = [draft.language || null, draft.model.trim() || null];
    start.begin({ hypothesis, claims: linesOf(draft.claims), maxIterations, seed, lang, model });
  }

  return (
    <form className="stack panel-form" onSubmit={submit} noValidate>
      {part("assumptions")}
      <div className="panel-pair">
        {part("constraints")}
        {part("goals")}
      </div>
      <details className="work-more">
        <summary>{words.more}</summary>
        <div className="fields">
          <div className="wide">{part("claims")}</div>
          <TextField
            label={words.iterations}
            hint={words.iterationsHint}
            inputMode="numeric"
            {...bound("iterations")}
          />
          <SelectField
            label={words.language}
            value={draft.language}
            options={[
              ["", words.sameLanguage],
              ["en", "English"],
              ["zh", "中文"],
            ]}
            onChange={(language) => change({ language })}
          />
          <SeedField {...bound("seed")} />
          <ModelField {...bound("model")} />
        </div>
      </details>
      {start.error && <Failed error={start.error} />}
      <div className="row">
        <Button type="submit" tone="primary" busy={start.isPending}>
          {start.isPending ? words.starting : words.start}
        </Button>
        {Object.values(hypothesis).flat().length === 0 && (
          <Button
            tone="quiet"
            onClick={({ currentTarget }) => {
              change(words.example);
              currentTarget.form?.querySelector("textarea")?.focus();
            }}
          >
            {words.fill}
          </Button>
        )}
      </div>
    </form>
  );
}
