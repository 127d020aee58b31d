import type { Schemas } from "../../api/client";
import { useFormat } from "../../base/language";
import { Origin } from "../../base/Origin";
import { useStudyWords } from "../words";
import { useWords } from "./words";

type Found = Schemas["ArmComparison"];

const sentencesOf = (text = "") =>
  [...new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text)]
    .map(({ segment }) => segment.trim())
    .filter(Boolean);

/** The sentences of one variant that the other lacks, and likewise its objections. */
function onlyIn(found: Found, arm: string, other: string) {
  const own = sentencesOf(found.arms[arm]?.text);
  const theirs = new Set(sentencesOf(found.arms[other]?.text));
  const sentences = own.filter((each) => !theirs.has(each));
  const isShared = ({ name, sentence }: Schemas["RaisedObjection"]) =>
    found.objections.some((o) => o.arm === other && o.name === name && o.sentence === sentence);
  const objections = found.objections.filter((each) => each.arm === arm && !isShared(each));
  return { sentences, objections, shares: sentences.length < own.length };
}

/** For each variant that has sentences in common with `against`, where the two differ. */
export function Edits({ found, against }: { found: Found; against: string }) {
  const { edits: words } = useWords();
  const { range } = useStudyWords();
  const { percent } = useFormat();
  return Object.keys(found.arms).map((arm) => {
    const [before, after] = [onlyIn(found, against, arm), onlyIn(found, arm, against)];
    if (!after.shares || before.sentences.length + after.sentences.length === 0) return null;
    const objections = (side: typeof before, label: string) =>
      side.objections.map(({ name, sentence, reach }) => (
        <p key={name + sentence}>
          {label}
          <strong>{name}</strong>
          {words.met(percent(reach.mean), range(percent(reach.low), percent(reach.high)))}{" "}
          <Origin mark="simulated" />
        </p>
      ));
    return (
      <section key={arm} className="edits card stack tight">
        <h3>{words.title(against, arm)}</h3>
        {before.sentences.map((text, at) => (
          <del key={at}>{text}</del>
        ))}
        {after.sentences.map((text, at) => (
          <ins key={at}>{text}</ins>
        ))}
        {objections(before, words.gone)}
        {objections(after, words.raised)}
        {before.objections.length + after.objections.length === 0 && <p>{words.same}</p>}
      </section>
    );
  });
}
