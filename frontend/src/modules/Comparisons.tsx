import { useId } from "react";
import { Button } from "../base/Button";
import { SelectField, TextField } from "../base/Field";
import type { FaultOf } from "./ChosenModules";
import { useNaming } from "./names";
import { ParameterField } from "./ParameterField";
import type { Change, Plan, Variable } from "./plan";
import { choicesOf, spelled } from "./values";
import { useWords } from "./words";

const MOST = { variants: 10, sweeps: 2 };
const LISTS = ["variants", "sweeps"] as const;

/** Variants and sweeps: the same world again, with a parameter changed. */
export function Comparisons(props: {
  plan: Plan;
  variables: Map<string, Variable>;
  faultOf: FaultOf;
  onChange: (changes: Partial<Plan>) => void;
}) {
  const { plan, variables, faultOf, onChange } = props;
  const words = useWords();
  const naming = useNaming();
  const id = useId();
  const options = [...variables].map(
    ([key, { module, leaf }]) => [key, `${leaf.name} · ${naming(module).name}`] as const,
  );

  /** A sweep opens with every value, where a parameter has only a few. */
  function allOf(parameter: string) {
    const leaf = variables.get(parameter)?.leaf;
    return ((leaf && choicesOf(leaf)) ?? []).map(spelled).join(", ");
  }

  function row(list: (typeof LISTS)[number], change: Change, at: number) {
    const leaf = variables.get(change.parameter)?.leaf;
    const set = (to: Partial<Change>) =>
      onChange({ [list]: plan[list].with(at, { ...change, ...to }) });
    const bound = (part: keyof Change) => ({
      value: change[part],
      error: faultOf(`${list}.${at}.${part}`),
      onChange: (text: string) => set({ [part]: text }),
    });
    const title = words.rows[list](at + 1);
    return (
      <div key={title} className={`card module-change ${list}`} role="group" aria-label={title}>
        {list === "variants" && (
          <TextField label={words.variantName} maxLength={100} {...bound("name")} />
        )}
        <SelectField
          label={list === "variants" ? words.parameter : words.swept}
          options={[["", words.choose], ...options]}
          {...bound("parameter")}
          onChange={(parameter) =>
            set({ parameter, text: list === "sweeps" ? allOf(parameter) : "" })
          }
        />
        {list === "variants" && leaf ? (
          <ParameterField field={leaf} label={words.value} isChange {...bound("text")} />
        ) : (
          <TextField label={list === "sweeps" ? words.values : words.value} {...bound("text")} />
        )}
        <Button
          tone="quiet"
          small
          aria-label={words.removeOne(title)}
          onClick={() => {
            onChange({ [list]: plan[list].toSpliced(at, 1) });
            document.getElementById(id)?.focus();
          }}
        >
          {words.remove}
        </Button>
      </div>
    );
  }

  return (
    <section className="stack" aria-labelledby={id}>
      <div className="stack tight">
        <h2 id={id} tabIndex={-1}>
          {words.compare}
        </h2>
        <p className="hint">{words.compareHint}</p>
      </div>
      {LISTS.map((list) => plan[list].map((change, at) => row(list, change, at)))}
      <div className="row">
        {LISTS.map((list) => (
          <Button
            key={list}
            busy={plan[list].length >= MOST[list]}
            onClick={() => {
              const name = `variant-${plan[list].length + 1}`;
              onChange({ [list]: [...plan[list], { name, parameter: "", text: "" }] });
            }}
          >
            {words.another[list]}
          </Button>
        ))}
      </div>
    </section>
  );
}
