import { NumberField, SelectField } from "../../base/Field";
import { useStatus } from "../following";
import { PercentField, Slider } from "./controls";
import type { Lens, Scenario } from "./lens";
import { OwnData } from "./OwnData";
import { choices, type Editing } from "./tables";
import { useWords } from "./words";

const USUAL_MARGIN = 0.01;

export function Settings({ scenario }: Editing) {
  const words = useWords();
  const status = useStatus();
  const locked = !status.can.includes("edit");
  const size = scenario.at("size");
  const clock = scenario.at("clock");
  const settings = scenario.at("settings");
  const canChat = !status.mock && !status.model.startsWith("local");
  return (
    <div className="cast-settings stack loose">
      <fieldset className="fields" disabled={locked}>
        <legend>{words.size}</legend>
        <NumberField
          label={words.crowd}
          hint={scenario.value.network && words.own.crowd}
          readOnly={!!scenario.value.network}
          required
          min={50}
          {...size.field("crowd")}
        />
        <NumberField label={words.rounds} required min={1} {...size.field("rounds")} />
        <NumberField
          label={words.repeats}
          hint={words.repeatsHint}
          required
          min={1}
          {...size.field("repeats")}
        />
        <Until size={size} />
        <NumberField label={words.minutes} required min={1} {...clock.field("minutes_per_round")} />
        <NumberField
          label={words.startHour}
          required
          min={0}
          max={23}
          {...clock.field("start_hour")}
        />
        <NumberField
          label={words.seed}
          hint={words.seedHint}
          required
          min={0}
          {...size.field("seed")}
        />
        {canChat && (
          <SelectField
            label={words.voice}
            options={choices(words.voices)}
            {...scenario.field("voice")}
          />
        )}
      </fieldset>
      <fieldset className="fields" disabled={locked}>
        <legend>{words.platforms}</legend>
        {choices(words.settings).map(([name, label]) => (
          <Slider key={name} label={label} {...settings.field(name)} />
        ))}
        <NumberField label={words.viral} required min={1} {...settings.field("viral_threshold")} />
      </fieldset>
      <OwnData scenario={scenario} />
    </div>
  );
}

function Until({ size }: { size: Lens<Scenario["size"]> }) {
  const words = useWords();
  const { value, error } = size.field("until");
  // The server leaves out an aim that is not set, and so must an edit that is undone.
  const { until: _, ...rest } = size.value;
  const set = (until: typeof value) =>
    size.set((until === null ? rest : { ...rest, until }) as Scenario["size"]);
  const aim = typeof value === "number" ? "margin" : (value ?? "never");
  return (
    <>
      <SelectField
        label={words.until}
        hint={words.untilHints[aim]}
        options={choices(words.aims)}
        value={aim}
        error={aim === "margin" ? undefined : error}
        onChange={(aim) =>
          set(({ never: null, decided: "decided", margin: USUAL_MARGIN } as const)[aim])
        }
      />
      {typeof value === "number" && (
        <PercentField
          label={words.margin}
          min={0.01}
          max={99}
          value={Number.isNaN(value) ? null : value}
          error={error}
          onChange={(margin) => set(margin ?? NaN)}
        />
      )}
    </>
  );
}
