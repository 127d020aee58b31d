import { useId } from "react";
import { Button } from "../base/Button";
import { SelectField, TextField } from "../base/Field";
import type { FaultOf } from "./ChosenModules";
import type { Expected, Place } from "./plan";
import { useWords } from "./words";

const MOST = 10;
const BLANK: Expected = { metric: "", place: "", low: "", high: "" };

/** Results that a replication should give. The report sets the runs beside each. */
export function Expectations(props: {
  rows: Expected[];
  places: Map<string, Place>;
  faultOf: FaultOf;
  onChange: (rows: Expected[]) => void;
}) {
  const { rows, onChange } = props;
  const { expected: words, remove, removeOne } = useWords();
  const id = useId();
  const options = [...props.places.keys()].map((name) => [name, name || words.baseline] as const);
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="stack tight">
        <h2 id={id} tabIndex={-1}>
          {words.title}
        </h2>
        <p className="hint">{words.hint}</p>
      </div>
      {rows.map((row, at) => {
        const title = words.row(at + 1);
        const bound = (part: keyof Expected) => ({
          label: words[part],
          value: row[part],
          error: props.faultOf(`expected.${at}.${part}`),
          onChange: (text: string) => onChange(rows.with(at, { ...row, [part]: text })),
        });
        const isGone = !props.places.has(row.place);
        return (
          <div key={at} className="card module-change expected" role="group" aria-label={title}>
            <TextField maxLength={200} {...bound("metric")} />
            <SelectField
              options={isGone ? [[row.place, ""], ...options] : options}
              {...bound("place")}
            />
            <TextField inputMode="decimal" {...bound("low")} />
            <TextField inputMode="decimal" {...bound("high")} />
            <Button
              tone="quiet"
              small
              aria-label={removeOne(title)}
              onClick={() => {
                onChange(rows.toSpliced(at, 1));
                document.getElementById(id)?.focus();
              }}
            >
              {remove}
            </Button>
          </div>
        );
      })}
      <div className="row">
        <Button busy={rows.length >= MOST} onClick={() => onChange([...rows, BLANK])}>
          {words.add}
        </Button>
      </div>
    </section>
  );
}
