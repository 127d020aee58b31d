import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Button } from "../../base/Button";
import { useFormat, useLanguage } from "../../base/language";
import { Origin } from "../../base/Origin";
import { Failed, Notice } from "../../base/states";
import { Cites } from "../Cites";
import { Cost } from "../Cost";
import { useMove, useStatus } from "../following";
import { sendMove, useGraph } from "../parts";
import { NextStep, StepHead } from "../StepParts";
import { useStudyWords } from "../words";
import "./evidence.css";
import { useWords } from "./words";

const FIRST_NAMES = 15;

export function Evidence() {
  const words = useWords();
  const { mockWarning } = useStudyWords();
  const status = useStatus();
  const graph = useGraph(status);
  const move = useMove();
  return (
    <div className="step">
      <StepHead title={words.title} lede={words.lede}>
        {status.is_cast && <NextStep step="cast">{words.next}</NextStep>}
      </StepHead>
      {status.mock && <Notice tone="warning">{mockWarning}</Notice>}
      {status.can.includes("read") && !status.can.includes("resume") && (
        <div className="card offer">
          <div>
            {status.state === "draft" && <h3>{words.unread}</h3>}
            <Cost />
          </div>
          <Button
            tone="primary"
            busy={move.isPending}
            onClick={() => move.mutate(() => sendMove(status.id, "read"))}
          >
            {words.read}
          </Button>
        </div>
      )}
      {move.error && <Failed error={move.error} />}
      <Documents documents={status.documents} />
      {graph.error && <Failed error={graph.error} retry={graph.refetch} />}
      {graph.data && graph.data.nodes.length > 0 && <Findings graph={graph.data} />}
    </div>
  );
}

function Documents({ documents }: { documents: Schemas["StudyDocument"][] }) {
  const words = useWords();
  const format = useFormat();
  const languages = new Intl.DisplayNames(useLanguage(), { type: "language" });
  return (
    <table>
      <thead>
        <tr>
          <th>{words.document}</th>
          <th>{words.language}</th>
          <th className="figure">{words.characters}</th>
        </tr>
      </thead>
      <tbody>
        {documents.map(({ name, language, characters, unread_pages, ocr_pages }) => (
          <tr key={name}>
            <th scope="row">
              {name}
              {!!ocr_pages?.length && (
                <p className="hint">{words.ocrPages(ocr_pages.join(", "))}</p>
              )}
              {unread_pages.length > 0 && (
                <p className="field-error">{words.unreadPages(unread_pages.join(", "))}</p>
              )}
            </th>
            <td>{/^[a-z]{2}$/.test(language) ? languages.of(language) : language}</td>
            <td className="figure">{format.number(characters)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Findings({ graph }: { graph: Schemas["GraphView"] }) {
  const words = useWords();
  const format = useFormat();
  const [all, setAll] = useState(false);
  const names = graph.nodes
    .filter((node) => node.origin === "source")
    .sort((a, b) => b.mentions - a.mentions);
  const passages = new Set([...graph.nodes, ...graph.edges].flatMap((each) => each.cites));
  const tallies = [
    [words.names, names.length, "source"],
    [words.ties, graph.edges.length, "inferred"],
    [words.passages, passages.size, "source"],
  ] as const;
  return (
    <>
      <dl className="tallies">
        {tallies.map(([name, count, mark]) => (
          <div key={name}>
            <dt>
              {name} <Origin mark={mark} />
            </dt>
            <dd>{format.number(count)}</dd>
          </div>
        ))}
      </dl>
      <table aria-label={words.found}>
        <thead>
          <tr>
            <th>{words.name}</th>
            <th>{words.kind}</th>
            <th className="figure">{words.mentions}</th>
            <th className="figure">{words.passage}</th>
          </tr>
        </thead>
        <tbody>
          {(all ? names : names.slice(0, FIRST_NAMES)).map((node) => (
            <tr key={node.id}>
              <th scope="row">
                {node.label} <span className="hint">{node.title}</span>
              </th>
              <td>{words.kinds[node.kind]}</td>
              <td className="figure">{format.number(node.mentions)}</td>
              <td className="figure">{graph.complete && <Cites ids={node.cites.slice(0, 1)} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!all && names.length > FIRST_NAMES && (
        <Button onClick={() => setAll(true)}>{words.all(format.number(names.length))}</Button>
      )}
    </>
  );
}
