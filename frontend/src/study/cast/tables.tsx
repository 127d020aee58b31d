import { useAddress } from "../../base/address";
import { Button } from "../../base/Button";
import { NumberField, SelectField, TextArea, TextField } from "../../base/Field";
import { useFormat } from "../../base/language";
import { Origin } from "../../base/Origin";
import { Grounding } from "../Cites";
import { useStudyWords } from "../words";
import { PercentField, Slider, StanceMeter, StanceSlider } from "./controls";
import { type Lens, rowsOf, type Scenario } from "./lens";
import { Rows } from "./Rows";
import { BLANK_ARM, copyOf } from "./variants";
import { useWords } from "./words";

export type Editing = { scenario: Lens<Scenario> };

export const choices = <Value extends string>(names: Record<Value, string>) =>
  Object.entries(names) as [Value, string][];

const named = (rows: { id: string; name: string }[]) =>
  rows.filter((row) => row.id).map((row) => [row.id, row.name] as const);

/** A new row has no name yet, and takes the keyboard. */
function Name({ row, hint }: { row: ReturnType<Lens<{ name: string }>["field"]>; hint?: string }) {
  const words = useWords();
  return <TextField label={words.name} hint={hint} required autoFocus={!row.value} {...row} />;
}

function withoutPrincipal(scenario: Scenario, id: string, rest: Scenario["principals"]): Scenario {
  return {
    ...scenario,
    principals: rest.map((each) => ({ ...each, follows: each.follows.filter((f) => f !== id) })),
    posts: scenario.posts.filter((post) => post.author !== id),
    arms: scenario.arms.map((arm) => (arm.speaker === id ? { ...arm, speaker: null } : arm)),
  };
}

export function Principals({ scenario }: Editing) {
  const words = useWords();
  return (
    <Rows
      list={scenario.at("principals")}
      about={words.about.principals}
      adding={{
        label: words.add.principals,
        blank: {
          id: "",
          name: "",
          kind: "person",
          persona: "",
          stance: 0,
          following: 0.02,
          follows: [],
          playbook: [],
        },
      }}
      onRemove={({ id }, rest) => scenario.set(withoutPrincipal(scenario.value, id, rest))}
      summary={({ name, persona, stance, cites }) => ({
        name,
        about: persona,
        cites,
        marks: (
          <>
            <StanceMeter stance={stance} />
            <Grounding cites={cites} />
          </>
        ),
      })}
      form={(row) => (
        <>
          <Name row={row.field("name")} />
          <SelectField label={words.kind} options={choices(words.kinds)} {...row.field("kind")} />
          <PercentField label={words.following} {...row.field("following")} />
          <TextArea label={words.persona} className="wide" {...row.field("persona")} />
          <StanceSlider label={words.stance} {...row.field("stance")} />
          <Lines playbook={row.at("playbook")} narratives={scenario.value.narratives} />
        </>
      )}
    />
  );
}

function Lines(props: {
  playbook: Lens<Scenario["principals"][number]["playbook"]>;
  narratives: Scenario["narratives"];
}) {
  const words = useWords();
  const worded = rowsOf(props.playbook).filter((play) => play.value.narrative);
  if (!worded.length) return <p className="hint wide">{words.silent}</p>;
  return (
    <details className="wide">
      <summary>
        {words.lines} ({worded.length})
      </summary>
      <div className="stack">
        {worded.map((play, place) => {
          const argued = props.narratives.find(({ id }) => id === play.value.narrative);
          return (
            <TextArea
              key={place}
              label={`${words.plays[play.value.move]} · ${argued?.name}`}
              placeholder={argued?.text}
              {...play.field("line")}
            />
          );
        })}
      </div>
    </details>
  );
}

export function Segments({ scenario }: Editing) {
  const words = useWords();
  const format = useFormat();
  const whole = scenario.value.segments.reduce((sum, segment) => sum + segment.share, 0);
  return (
    <Rows
      list={scenario.at("segments")}
      about={words.about.segments}
      adding={{
        label: words.add.segments,
        blank: {
          id: "",
          name: "",
          share: 0.1,
          leaning: 0,
          why: "",
          engagement: 0.5,
          rhythm: "evening",
          forum_share: 0.35,
        },
      }}
      summary={({ name, why, share, leaning, cites }) => ({
        name,
        about: why,
        cites,
        marks: (
          <>
            <span className="hint">{format.percent(share / whole || 0)}</span>
            <StanceMeter stance={leaning} />
            <Grounding cites={cites} />
          </>
        ),
      })}
      form={(row) => (
        <>
          <Name row={row.field("name")} />
          <PercentField label={words.share} max={undefined} {...row.field("share")} />
          <SelectField
            label={words.rhythm}
            options={choices(words.rhythms)}
            {...row.field("rhythm")}
          />
          <StanceSlider label={words.leaning} {...row.field("leaning")} />
          <TextArea label={words.why} className="wide" {...row.field("why")} />
          <Slider label={words.engagement} {...row.field("engagement")} />
          <PercentField label={words.forumShare} {...row.field("forum_share")} />
        </>
      )}
    />
  );
}

export function Narratives({ scenario }: Editing) {
  const words = useWords();
  return (
    <Rows
      list={scenario.at("narratives")}
      about={words.about.narratives}
      summary={({ name, text, stance, cites }) => ({
        name,
        about: text,
        cites,
        marks: (
          <>
            <StanceMeter stance={stance} />
            <Grounding cites={cites} />
          </>
        ),
      })}
      form={(row) => (
        <>
          <TextField label={words.name} className="wide" required {...row.field("name")} />
          <TextArea label={words.argument} className="wide" required {...row.field("text")} />
          <StanceSlider label={words.stance} {...row.field("stance")} />
          <PercentField label={words.familiar} {...row.field("familiar")} />
        </>
      )}
    />
  );
}

export function Events({ scenario }: Editing) {
  const words = useWords();
  const shared = useStudyWords();
  const { narratives } = scenario.value;
  return (
    <Rows
      list={scenario.at("events")}
      about={words.about.events}
      adding={{
        label: words.add.events,
        blank: { round: 0, text: "", narrative: narratives[0]?.id, reach: 0.1 },
      }}
      summary={({ round, text, cites }) => ({
        name: shared.roundOf(round ?? 0),
        about: text,
        cites,
        marks: <Grounding cites={cites} />,
      })}
      form={(row) => (
        <>
          <TextArea
            label={words.news}
            className="wide"
            required
            autoFocus={!row.value.text}
            {...row.field("text")}
          />
          <SelectField
            label={words.feeds}
            className="wide"
            options={named(narratives)}
            {...row.field("narrative")}
          />
          <NumberField label={shared.round} required min={0} {...row.field("round")} />
          <PercentField label={words.reach} {...row.field("reach")} />
        </>
      )}
    />
  );
}

export function Variants({ scenario }: Editing) {
  const words = useWords();
  const shared = useStudyWords();
  const [, change] = useAddress();
  const arms = scenario.at("arms");
  return (
    <Rows
      list={arms}
      about={words.about.arms}
      adding={{ label: words.add.arms, blank: BLANK_ARM }}
      lead={(row) =>
        row.value.appraisal && (
          <div className="offer">
            <p className="hint">{words.copyHint}</p>
            <Button
              small
              onClick={() => {
                arms.set([...arms.value, copyOf(row.value, arms.value)]);
                change({ open: arms.value.length }, { replace: true });
              }}
            >
              {words.copy}
            </Button>
          </div>
        )
      }
      summary={({ name, text }) => ({ name, about: text, marks: <Origin mark="given" /> })}
      form={(row) => (
        <>
          <Name
            hint={words.nameHint}
            row={{
              ...row.field("name"),
              onChange: (name) => row.at("name").set((name ?? "").replaceAll(" ", "-")),
            }}
          />
          <TextArea label={words.statement} className="wide" {...row.field("text")} />
          <SelectField
            label={words.speaker}
            options={[["", words.automatic], ...named(scenario.value.principals)]}
            {...row.field("speaker")}
            value={row.value.speaker ?? ""}
            onChange={(id) => row.at("speaker").set(id || null)}
          />
          <SelectField
            label={words.platform}
            options={choices({ both: words.both, ...shared.platforms })}
            {...row.field("platform")}
          />
          <NumberField
            label={shared.round}
            min={0}
            placeholder={words.automatic}
            {...row.field("round")}
          />
          <PercentField label={words.reach} {...row.field("reach")} />
        </>
      )}
    />
  );
}
