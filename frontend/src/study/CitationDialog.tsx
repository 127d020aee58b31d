import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../api/client";
import { useAddress } from "../base/address";
import { Dialog } from "../base/Dialog";
import { type Mark, Origin, useOriginWords } from "../base/Origin";
import { Loaded } from "../base/states";
import { Cites, ownMark, useOpenCitation } from "./Cites";
import { useWords as useEvidenceWords } from "./evidence/words";
import { useStatus } from "./following";
import { pathOf } from "./parts";
import { useStepAddress } from "./steps";
import { useStudyWords } from "./words";

type Citation = Schemas["Citation"];

const markOf = (found: Citation): Mark =>
  ownMark(found.id) ?? (found.assumed ? "assumed" : found.origin);

export function CitationDialog() {
  const [address] = useAddress();
  const id = address.get("cite");
  return id && <Opened id={id} />;
}

function Opened({ id }: { id: string }) {
  const words = useStudyWords();
  const origins = useOriginWords();
  const status = useStatus();
  const open = useOpenCitation();
  const citation = useQuery({
    queryKey: ["study", status.id, "cite", id],
    gcTime: 0,
    queryFn: () =>
      reply(
        api.GET("/api/v1/studies/{project_id}/cite", {
          params: { path: pathOf(status.id), query: { id } },
        }),
      ),
  });
  return (
    <Dialog title={words.citation} onClose={() => open(null)}>
      <Loaded query={citation}>
        {(found) => (
          <>
            <p className="hint">
              <Origin mark={markOf(found)} /> {origins.meanings[markOf(found)]}
            </p>
            {found.passage ? (
              <Passage text={found.text} place={found.passage} />
            ) : (
              <p className="cited-text">{found.text}</p>
            )}
            {found.cites.length > 0 && (
              <p className="hint">
                {words.restsOn} <Cites ids={found.cites} />
              </p>
            )}
            {found.action && <Action place={found.action} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Passage({ text, place }: { text: string; place: Schemas["PassagePlace"] }) {
  const words = useStudyWords();
  const { scanned } = useEvidenceWords();
  const source = useStatus().documents.find(({ name }) => name === place.document);
  return (
    <figure className="passage">
      <figcaption>
        {place.document}
        {place.page !== null && ` · ${words.page(place.page)}`}
        {source?.ocr_pages?.includes(place.page ?? 1) && ` · ${scanned}`}
      </figcaption>
      <blockquote>
        {place.before && `…${place.before.trimStart()}`}
        <mark>{text}</mark>
        {place.after && `${place.after.trimEnd()}…`}
      </blockquote>
    </figure>
  );
}

function Action({ place: { arm, run, action } }: { place: Schemas["ActionPlace"] }) {
  const words = useStudyWords();
  const status = useStatus();
  const addressOf = useStepAddress(status);
  const [address] = useAddress();
  const chosen = address.get("layout");
  const played = { arm, run, layout: chosen === "graph" ? null : chosen };
  const who = action.person ?? action.who;
  return (
    <>
      <p className="hint">
        {[
          words.arm(arm),
          words.runOf(run),
          words.platforms[action.platform],
          words.moment(action.day, action.time),
        ].join(" · ")}
      </p>
      <div className="row">
        <Link
          className="button"
          href={addressOf("run", { ...played, row: action.row, show: "all" })}
        >
          {words.toTimeline}
        </Link>
        {status.can.includes("inquire") && who !== "news" && (
          <Link
            className="button"
            href={addressOf("inquire", { ...played, mode: "interview", who })}
          >
            {words.toInterview}
          </Link>
        )}
      </div>
    </>
  );
}
