import { useId, useState } from "react";
import { Button } from "../base/Button";
import { SelectField, TextField } from "../base/Field";
import type { Module } from "./catalogue";
import { useNaming } from "./names";
import { ParameterField } from "./ParameterField";
import { type Chosen, chosen, withModules } from "./plan";
import { keyOf, type Leaf, leavesOf } from "./values";
import { useWords } from "./words";

const MOST_MODULES = 10;
const FIRST_FIELDS = 8;

export type FaultOf = (field: string) => string | undefined;

/** The worlds, or the agents, of a plan: a card of fields for each, and a way to add another. */
export function ChosenModules(props: {
  kind: "worlds" | "agents";
  rows: Chosen[];
  modules: Module[];
  faultOf: FaultOf;
  onChange: (rows: Chosen[]) => void;
}) {
  const { kind, rows, onChange } = props;
  const words = useWords();
  const naming = useNaming();
  const id = useId();
  const [next, setNext] = useState("");
  const used = withModules(rows, props.modules);
  const others = props.modules.filter((module) => !rows.some((row) => row.type === module.type));
  return (
    <section className="stack" aria-labelledby={id}>
      <h2 id={id} tabIndex={-1}>
        {words[kind]}
      </h2>
      {used.length === 0 && <p className="hint">{words.noAgents}</p>}
      {used.map(({ row, module }) => (
        <ModuleCard
          key={row.type}
          {...{ row, module }}
          faultOf={props.faultOf}
          onChange={(changed) => onChange(rows.map((each) => (each === row ? changed : each)))}
          onRemove={
            (kind === "agents" || used.length > 1) &&
            (() => {
              onChange(rows.filter((each) => each !== row));
              document.getElementById(id)?.focus();
            })
          }
        />
      ))}
      {used.length < MOST_MODULES && others.length > 0 && (
        <div className="module-add">
          <SelectField
            label={used.length ? words.another[kind] : words.firstAgent}
            value={next}
            options={[["", words.choose], ...others.map((m) => [m.type, naming(m).name] as const)]}
            onChange={setNext}
          />
          <Button
            busy={!next}
            onClick={() => {
              onChange([...rows, chosen(next)]);
              setNext("");
            }}
          >
            {words.add}
          </Button>
        </div>
      )}
    </section>
  );
}

function ModuleCard(props: {
  row: Chosen;
  module: Module;
  faultOf: FaultOf;
  onChange: (row: Chosen) => void;
  onRemove: false | (() => void);
}) {
  const { row, module, faultOf, onChange } = props;
  const words = useWords();
  const { name, summary } = useNaming()(module);
  const isAgent = module.kind === "agent";
  const leaves = leavesOf(module.fields);
  const isFirst = (leaf: Leaf, at: number) =>
    leaf.required || (!isAgent && at < FIRST_FIELDS && leaf.widget !== "json");
  const rest = leaves.filter((leaf, at) => !isFirst(leaf, at));
  const isSet = (leaf: Leaf) => Boolean(row.texts[keyOf(leaf)]);
  const field = (leaf: Leaf) => (
    <ParameterField
      key={keyOf(leaf)}
      field={leaf}
      label={keyOf(leaf).replace(/^config\./, "")}
      value={row.texts[keyOf(leaf)] ?? ""}
      error={faultOf(`${row.type}.${keyOf(leaf)}`)}
      onChange={(text) => onChange({ ...row, texts: { ...row.texts, [keyOf(leaf)]: text } })}
    />
  );
  return (
    <div className="card stack" role="group" aria-label={name}>
      <div className="module-head">
        <div>
          <h3>
            {name} <code>{module.type}</code>
          </h3>
          <p className="hint">{summary}</p>
        </div>
        {isAgent && (
          <TextField
            className="module-count"
            label={words.count}
            inputMode="numeric"
            value={row.count}
            error={faultOf(`count.${row.type}`)}
            onChange={(count) => onChange({ ...row, count })}
          />
        )}
        {props.onRemove && (
          <Button tone="quiet" small aria-label={words.removeOne(name)} onClick={props.onRemove}>
            {words.remove}
          </Button>
        )}
      </div>
      {rest.length < leaves.length && (
        <div className="fields module-fields">{leaves.filter(isFirst).map(field)}</div>
      )}
      {rest.length > 0 && (
        <details className="work-more">
          <summary>
            {words.parameters(rest.length, rest.length < leaves.length)}
            {rest.some(isSet) && words.changed(rest.filter(isSet).length)}
          </summary>
          <div className="fields module-fields">{rest.map(field)}</div>
        </details>
      )}
      <Manual module={module} />
    </div>
  );
}

/** The rest of the module's own description, and what agents can do in it. */
function Manual({ module }: { module: Module }) {
  const words = useWords();
  const more = module.init_description.replace(module.description, "").trim();
  if (!more && module.tools.length === 0) return null;
  return (
    <details className="work-more">
      <summary>{words.manual}</summary>
      <div className="stack tight module-manual">
        {more.split(/\n\s*\n/).map((paragraph, at) => (
          <p key={at}>
            {paragraph.split("`").map((part, n) => (n % 2 ? <code key={n}>{part}</code> : part))}
          </p>
        ))}
        <dl>
          {module.tools.map((tool) => (
            <div key={String(tool.name)}>
              <dt>
                <code>{String(tool.name)}</code>
              </dt>
              <dd>{String(tool.description ?? "").split(/\n\s*\n|:param/)[0]}</dd>
            </div>
          ))}
        </dl>
      </div>
    </details>
  );
}
