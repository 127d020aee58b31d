// What goes over the pipe to `folkmoot social bridge`. Its other end is folkmoot/api/social/bridge.py.

export const FORMAT = 1;

/** Where something is said or asked. Folkmoot works out who can read it. */
export type Place = { conversation?: string; sender?: string; session?: string };

export type Heard = Place & {
  /** Rises by one, so that a message which is sent again is taken in once. */
  number: number;
  text: string;
  time: string;
  name?: string;
  group?: boolean;
  assistant?: boolean;
};

/** `behalf` is the person at whose request the assistant writes to this conversation. */
export type Target = Place & { behalf?: string };

export type Finding = { kind: string; span: string; reason: string; rewrite: string };
export type Hit = { id: string; text: string; score: number };
export type Status = { preset: string; model: string; counts: Record<string, number> };

export type Calls = {
  sync: [{}, null];
  context: [Place, string];
  check: [Target & { text: string }, Finding[]];
  search: [Place & { query: string; limit?: number }, Hit[]];
  recall: [Place & { query: string; limit?: number }, Hit[]];
  reread: [Place & { record: string }, string | null];
  export: [Place, object];
  status: [Place, Status];
  erase: [Place & { alone: boolean }, null];
  reset: [Place & { alone: boolean }, null];
};

export type Answer = { id: number; heard: number } & (
  | { result: unknown }
  | { error: string; refused: boolean }
);
