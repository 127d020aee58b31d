import type { Scenario } from "./lens";

export type Arm = Scenario["arms"][number];

export const BLANK_ARM = {
  name: "",
  text: "",
  speaker: null,
  platform: "both",
  round: null,
  reach: 0.3,
} satisfies Partial<Arm>;

/** "draft" if that is free, and otherwise "draft-2" and so on. */
export function freeName(wanted: string, arms: Arm[]) {
  const taken = new Set(arms.map(({ name }) => name.toLowerCase()));
  const stem = wanted.replace(/-\d$/, "");
  let name = wanted;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}`;
  return name;
}

/** Without what was judged of the words, since the copy is there to have them changed. */
export function copyOf(arm: Arm, arms: Arm[]) {
  const { appraisal: _, draw: __, ...given } = arm;
  return { ...given, name: freeName(arm.name, arms) } as Arm;
}
