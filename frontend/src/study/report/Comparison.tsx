import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { useAddress } from "../../base/address";
import { SelectField } from "../../base/Field";
import { Origin } from "../../base/Origin";
import { Empty, Loaded, Notice } from "../../base/states";
import { signed } from "../cast/controls";
import { useStatus } from "../following";
import { BASELINE, useComparison } from "../parts";
import { useStepAddress } from "../steps";
import { useChoice } from "../Tabs";
import { useStudyWords } from "../words";
import { Edits } from "./Edits";
import { useWords } from "./words";

type Range = Schemas["Range"];

const points = (share: number) => signed(100 * share, 1);
const percent = (share: number) => `${signed(100 * share, 0).replace("+", "")}%`;

export function Comparison() {
  const words = useWords();
  const status = useStatus();
  const addressOf = useStepAddress(status);
  const add = (
    <Link className="button" href={addressOf("cast", { tab: "arms" })}>
      {words.addVariant}
    </Link>
  );
  return (
    <Loaded query={useComparison(status)}>
      {(found) =>
        found.decision ? (
          <Ranking found={found} decision={found.decision} />
        ) : (
          <Empty title={words.single} action={add}>
            {words.singleHint}
          </Empty>
        )
      }
    </Loaded>
  );
}

/** The server gives each pair once, in either order. */
function lead(contrasts: Schemas["Contrast"][], metric: string, arm: string, against: string) {
  const find = (one: string, other: string) =>
    contrasts.find((c) => c.metric === metric && c.arm === one && c.against === other);
  const turned = find(against, arm);
  return turned ? { mean: -turned.mean, low: -turned.high, high: -turned.low } : find(arm, against);
}

function Ranking({
  found,
  decision,
}: {
  found: Schemas["ArmComparison"];
  decision: Schemas["Decision"];
}) {
  const words = useWords();
  const shared = useStudyWords();
  const addressOf = useStepAddress(useStatus());
  const [, change] = useAddress();
  const measures = [...new Set([decision.metric, "support", "opposition"])] as [string];
  const measure = useChoice("measure", measures);
  const group = useChoice("group", ["", ...Object.keys(found.segments)]);
  const arms = [...new Set([BASELINE, ...decision.ranking])] as [string];
  const against = useChoice("against", arms);
  const { metrics, contrasts } = found.segments[group] ?? found;
  const choice = decision.segments[group] ?? decision;
  const differences = choice.ranking.map((arm) => lead(contrasts, measure, arm, against));
  const reach = Math.max(0.01, ...differences.flatMap((d) => (d ? [-d.low, d.high] : [])));
  // The verdict was reached on one measure, and says nothing of the others.
  const isJudged = measure === decision.metric;
  const standing = (arm: string) =>
    isJudged &&
    (arm === choice.winner
      ? words.best
      : choice.verdict === "too_close" && choice.tied.includes(arm) && words.tied);
  return (
    <div className="comparison stack">
      <div className="fields">
        <SelectField
          label={words.group}
          options={[
            ["", words.everyone],
            ...Object.entries(found.segments).map(([id, { name }]) => [id, name] as const),
          ]}
          value={group}
          onChange={(group) => change({ group })}
        />
        <SelectField
          label={words.measure}
          options={measures.map((name) => [name, words.measures[name] ?? name])}
          value={measure}
          onChange={(measure) => change({ measure })}
        />
        <SelectField
          label={words.against}
          options={arms.map((name) => [name, shared.arm(name)])}
          value={against}
          onChange={(against) => change({ against })}
        />
      </div>
      <Edits found={found} against={against} />
      {isJudged && !choice.winner && <Notice>{words.verdicts[choice.verdict]}</Notice>}
      <table>
        <thead>
          <tr>
            <th>{shared.variant}</th>
            <th>{words.atEnd}</th>
            <th colSpan={2}>
              {against === BASELINE ? words.difference : words.differenceFrom(against)}
            </th>
          </tr>
        </thead>
        <tbody>
          {choice.ranking.map((arm, place) => {
            const difference = differences[place];
            const typical = found.notable_runs.find(
              (run) => run.arm === arm && run.role === "typical",
            );
            return (
              <tr key={arm}>
                <th scope="row">
                  <strong>{shared.arm(arm)}</strong>
                  {standing(arm) && <span className="standing">{standing(arm)}</span>}
                  <p className="hint statement">
                    {arm === BASELINE ? words.silence : found.arms[arm]?.text}
                  </p>
                  {typical && (
                    <Link className="typical" href={addressOf("run", { arm, run: typical.repeat })}>
                      {words.typical}
                    </Link>
                  )}
                </th>
                <td>
                  <Figure range={metrics[measure]?.[arm]} write={percent} />
                </td>
                <td>
                  {arm === against ? (
                    <span className="hint">{words.reference}</span>
                  ) : (
                    <Figure range={difference} write={points} />
                  )}
                </td>
                <td className="whisker">
                  {difference && <Whisker range={difference} reach={reach} />}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="hint">
        <Origin mark="simulated" /> {words.guide}
      </p>
    </div>
  );
}

function Figure({ range, write }: { range?: Range; write: (share: number) => string }) {
  const shared = useStudyWords();
  return (
    range && (
      <>
        <strong>{write(range.mean)}</strong>
        <p className="hint">{shared.range(write(range.low), write(range.high))}</p>
      </>
    )
  );
}

function Whisker({ range, reach }: { range: Range; reach: number }) {
  const x = (share: number) => `${50 + (46 * share) / reach}%`;
  return (
    <svg aria-hidden>
      <line x1={x(range.low)} x2={x(range.high)} y1="50%" y2="50%" />
      <circle cx={x(range.mean)} cy="50%" r={4} />
    </svg>
  );
}
