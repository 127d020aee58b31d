import type { Schemas } from "../api/client";
import type { Language } from "../base/language";
import { SEEDS } from "../work/numbers";
import { type Catalogue, type Module, partnersOf } from "./catalogue";
import {
  type Fault,
  keyOf,
  type Leaf,
  leavesOf,
  read,
  type Reading,
  readNumber,
  setAt,
  type Texts,
} from "./values";

export type Chosen = { type: string; count: string; texts: Texts };
export type Change = { name: string; parameter: string; text: string };
export type Expected = { metric: string; place: string; low: string; high: string };
export type Place = Pick<Schemas["Expectation"], "arm" | "where">;

/** The form as it was typed. */
export type Plan = {
  worlds: Chosen[];
  agents: Chosen[];
  /** Rows with one name are one variant. */
  variants: Change[];
  sweeps: Change[];
  expected: Expected[];
  steps: string;
  repeats: string;
  seed: string;
  title: string;
  model: string;
};

export type Request = Schemas["WorldRequest"];
export type Faults = Map<string, Fault>;
export type Variable = { module: Module; leaf: Leaf };

const upTo = (maximum: number) => ({ whole: true, minimum: 1, maximum });

export const chosen = (type: string, count = 1): Chosen => ({ type, count: `${count}`, texts: {} });

export function blankPlan(world: Module): Plan {
  const partners = partnersOf(world);
  const rest = { steps: "20", repeats: "", seed: "0", title: "", model: "" };
  return {
    worlds: [chosen(world.type)],
    agents: partners ? [chosen(partners[0], partners[1])] : [],
    variants: [],
    sweeps: [],
    expected: [],
    ...rest,
  };
}

/** A scan may have taken a module away since it was chosen. */
export const withModules = (rows: Chosen[], modules: Module[]) =>
  rows.flatMap((row) =>
    modules.filter((m) => m.type === row.type).map((module) => ({ row, module })),
  );

/** What a variant or a sweep can change, by a key that names its module. */
export function variablesOf(plan: Plan, catalogue: Catalogue): Map<string, Variable> {
  const used = [
    ...withModules(plan.worlds, catalogue.env_modules),
    ...withModules(plan.agents, catalogue.agents),
  ];
  return new Map(
    used.flatMap(({ module }) =>
      leavesOf(module.fields)
        .filter((leaf) => leaf.widget !== "json")
        .map((leaf) => [`${module.type}.${keyOf(leaf)}`, { module, leaf }] as const),
    ),
  );
}

/** The request, which may be sent only if there are no faults. These are keyed by their field. */
export function requestOf(plan: Plan, catalogue: Catalogue, lang: Language) {
  const faults: Faults = new Map();
  const variables = variablesOf(plan, catalogue);

  function taken<Value>(field: string, reading: Reading) {
    if ("value" in reading) return reading.value as Value;
    faults.set(field, reading.fault);
  }

  function filled({ row, module }: { row: Chosen; module: Module }) {
    const parameters = {};
    for (const leaf of leavesOf(module.fields)) {
      const text = row.texts[keyOf(leaf)] ?? "";
      if (text.trim() || (leaf.required && !leaf.seated))
        setAt(parameters, leaf.path, taken(`${row.type}.${keyOf(leaf)}`, read(leaf, text)));
    }
    return { type: row.type, parameters };
  }

  /** Under its shortest name, since the report prints it. */
  function changed(field: string, parameter: string, texts: string[]) {
    const leaf = variables.get(parameter)?.leaf;
    if (!leaf) return void faults.set(`${field}.parameter`, "required");
    const namesakes = [...variables.values()].filter((each) => each.leaf.name === leaf.name);
    const values = texts.map((text) => taken<Scalar>(`${field}.text`, read(leaf, text)) ?? null);
    return { key: namesakes.length > 1 ? parameter : leaf.name, values };
  }

  const arms = new Map<string, Record<string, Scalar>>();
  plan.variants.forEach(({ name, parameter, text }, at) => {
    const [arm, change] = [name.trim(), changed(`variants.${at}`, parameter, [text])];
    if (!arm) faults.set(`variants.${at}.name`, "required");
    if (change) arms.set(arm, { ...arms.get(arm), [change.key]: change.values[0] ?? null });
  });
  const sweep: Record<string, Scalar[]> = {};
  plan.sweeps.forEach(({ parameter, text }, at) => {
    const change = changed(`sweeps.${at}`, parameter, text.trim().split(/\s*[,，、;；]\s*(?=\S)/));
    if (change) sweep[change.key] = [...(sweep[change.key] ?? []), ...change.values];
  });

  const places = placesIn([...arms.keys()], sweep);
  const expected = plan.expected.map((row, at) => {
    const end = (part: "low" | "high", minimum?: number | null) =>
      row[part].trim()
        ? (taken<number>(`expected.${at}.${part}`, readNumber(row[part], { minimum })) ?? null)
        : null;
    const low = end("low");
    if (!row.metric.trim()) faults.set(`expected.${at}.metric`, "required");
    if (!places.has(row.place)) faults.set(`expected.${at}.place`, "required");
    if (!(row.low + row.high).trim()) faults.set(`expected.${at}.low`, "required");
    const value: [number | null, number | null] = [low, end("high", low)];
    return { metric: row.metric.trim(), value, ...places.get(row.place) };
  });

  const request: Request = {
    env_modules: withModules(plan.worlds, catalogue.env_modules).map(filled),
    agents: withModules(plan.agents, catalogue.agents).map((each) => ({
      ...filled(each),
      count: taken<number>(`count.${each.row.type}`, readNumber(each.row.count, upTo(1000))),
    })),
    arms: Object.fromEntries(arms),
    sweep,
    expected,
    steps: taken("steps", readNumber(plan.steps, upTo(10_000))),
    repeats: plan.repeats.trim() ? taken("repeats", readNumber(plan.repeats, upTo(200))) : null,
    seed: taken("seed", readNumber(plan.seed, SEEDS)),
    model: plan.model.trim() || null,
    lang,
  };
  return { request, faults, places };
}

/** Where a result may be expected, by name. The baseline's is empty. */
function placesIn(arms: string[], sweep: Record<string, Scalar[]>) {
  const places = new Map<string, Place>([["", {}]]);
  for (const arm of arms.filter(Boolean)) places.set(arm, { arm });
  for (const [key, values] of Object.entries(sweep))
    for (const value of values) places.set(`${key}=${value}`, { where: { [key]: value } });
  return places;
}

type Scalar = string | number | boolean | null;
