import { Link, useLocation } from "wouter";
import { Button } from "../../base/Button";
import { useFormat } from "../../base/language";
import { Failed } from "../../base/states";
import { Cost } from "../Cost";
import { useMove, useStatus } from "../following";
import { sendMove, useSheet } from "../parts";
import { useStepAddress } from "../steps";
import type { Scenario } from "./lens";
import { useWords } from "./words";

/** The size and cost of the saved scenario's run, beside the button that starts it. */
export function Start() {
  const words = useWords();
  const format = useFormat();
  const status = useStatus();
  const addressOf = useStepAddress(status);
  const [path, navigate] = useLocation();
  const move = useMove();
  const scenario = useSheet(status).data?.scenario as Scenario | undefined;
  if (!scenario) return null;
  const { repeats, crowd, rounds, until } = scenario.size;
  const runs = repeats * (scenario.arms.length + 1);
  const start = () =>
    move.mutate(async () => {
      const started = await sendMove(status.id, "run");
      if (!path.endsWith("/run")) navigate(addressOf("run"));
      return started;
    });
  return (
    <>
      {move.error && <Failed error={move.error} />}
      <div className="offer">
        <div>
          <strong>
            {words.plan(
              until ? words.atMost(format.number(runs)) : format.number(runs),
              format.number(crowd),
              format.number(rounds),
            )}
          </strong>
          {scenario.arms.length === 0 && (
            <Link className="cast-compare" href={addressOf("cast", { tab: "arms" })}>
              {words.compare}
            </Link>
          )}
          <Cost />
        </div>
        <Button tone="primary" busy={move.isPending} onClick={start}>
          {words.start}
        </Button>
      </div>
    </>
  );
}
