import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, reply, type Schemas } from "../api/client";
import { Button } from "../base/Button";
import { TextField } from "../base/Field";
import { useLanguage } from "../base/language";
import { Failed, Notice, Working } from "../base/states";
import { showFirstFault, useDraft } from "../work/draft";
import { ModelField } from "../work/ModelField";
import { useNumberFault } from "../work/numbers";
import { useStart } from "../work/requests";
import { SeedField } from "../work/SeedField";
import type { Catalogue, Module } from "./catalogue";
import { ChosenModules } from "./ChosenModules";
import { Comparisons } from "./Comparisons";
import { Expectations } from "./Expectations";
import { useNaming } from "./names";
import { blankPlan, type Plan, type Request, requestOf, variablesOf, withModules } from "./plan";
import { useWords } from "./words";

export function WorldForm({ world, catalogue }: { world: Module; catalogue: Catalogue }) {
  const words = useWords();
  const naming = useNaming();
  const numberFault = useNumberFault();
  const form = useRef<HTMLFormElement>(null);
  const [plan, save] = useDraft(`world.1.${world.type}`, blankPlan(world));
  const [wasSent, setSent] = useState(false);
  const start = useStart("worlds", (body: Request) => reply(api.POST("/api/v1/worlds", { body })));
  const check = useMutation({
    mutationFn: (body: Request) => reply(api.POST("/api/v1/modules/validate", { body })),
  });

  const { request, faults, places } = requestOf(plan, catalogue, useLanguage());
  const usualTitle = withModules(plan.worlds, catalogue.env_modules)
    .map(({ module }) => naming(module).name)
    .join(" + ");
  const isBusy = check.isPending || start.isPending;

  function faultOf(field: string) {
    const fault = wasSent ? faults.get(field) : undefined;
    return fault && (typeof fault === "string" ? words.faults[fault] : numberFault(fault));
  }

  /** A verdict is about the form as it was. */
  function change(changes: Partial<Plan>) {
    save(changes);
    check.reset();
    if (start.error) start.reset();
  }

  function send(act: (request: Request) => void) {
    setSent(true);
    check.reset();
    start.reset();
    if (faults.size > 0) showFirstFault(form.current);
    else act({ ...request, title: plan.title.trim() || usualTitle });
  }

  const bound = (name: "steps" | "repeats" | "seed" | "title" | "model") => ({
    value: plan[name],
    error: faultOf(name),
    onChange: (value: string) => change({ [name]: value }),
  });

  return (
    <form
      ref={form}
      className="stack loose"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        send(start.begin);
      }}
    >
      <ChosenModules
        kind="worlds"
        rows={plan.worlds}
        modules={catalogue.env_modules}
        faultOf={faultOf}
        onChange={(worlds) => change({ worlds })}
      />
      <ChosenModules
        kind="agents"
        rows={plan.agents}
        modules={catalogue.agents}
        faultOf={faultOf}
        onChange={(agents) => change({ agents })}
      />
      <Comparisons
        plan={plan}
        variables={variablesOf(plan, catalogue)}
        faultOf={faultOf}
        onChange={change}
      />
      <Expectations
        rows={plan.expected}
        places={places}
        faultOf={faultOf}
        onChange={(expected) => change({ expected })}
      />
      <div className="stack">
        <h2>{words.running}</h2>
        <div className="fields module-fields">
          <TextField
            className="wide"
            label={words.runTitle}
            placeholder={usualTitle}
            maxLength={300}
            {...bound("title")}
          />
          <TextField label={words.steps} inputMode="numeric" {...bound("steps")} />
          <TextField
            label={words.repeats}
            hint={words.repeatsHint}
            inputMode="numeric"
            {...bound("repeats")}
          />
          <SeedField {...bound("seed")} />
          <ModelField {...bound("model")} />
        </div>
      </div>
      <div className="stack module-actions">
        {isBusy && <Working label={words.checking} />}
        {check.data && <Verdict verdict={check.data} />}
        {check.error && <Failed error={check.error} />}
        {start.error && <Failed error={start.error} />}
        <div className="row">
          <Button type="submit" tone="primary" busy={isBusy}>
            {words.run}
          </Button>
          <Button busy={isBusy} onClick={() => send(check.mutate)}>
            {words.check}
          </Button>
        </div>
      </div>
    </form>
  );
}

function Verdict({ verdict }: { verdict: Schemas["Verdict"] }) {
  const words = useWords();
  const { success, errors = [], warnings = [] } = verdict;
  const tone = success ? (warnings.length > 0 ? "warning" : "info") : "failure";
  return (
    <Notice tone={tone} title={success ? words.sound : words.unsound}>
      {[...errors, ...warnings].join("\n")}
    </Notice>
  );
}
