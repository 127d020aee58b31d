import type { ReactNode } from "react";
import { useAddress } from "../../base/address";
import { Button } from "../../base/Button";
import { Said } from "../../base/Said";
import { Cites } from "../Cites";
import { useStatus } from "../following";
import { useStudyWords } from "../words";
import { type Lens, rowsOf } from "./lens";
import { useWords } from "./words";

export type Summary = { name: string; about?: string; marks: ReactNode; cites?: string[] };

/** A table of the scenario as a list, in which one row at a time opens into its form. */
export function Rows<Row>(props: {
  list: Lens<Row[]>;
  about: string;
  summary: (row: Row) => Summary;
  form: (row: Lens<Row>) => ReactNode;
  /** Stands above the form while it can be edited. */
  lead?: (row: Lens<Row>) => ReactNode;
  /** With none, rows are neither added nor removed. The server supplies what `blank` leaves out. */
  adding?: { label: string; blank: Partial<Row> };
  onRemove?: (row: Row, rest: Row[]) => void;
}) {
  const words = useWords();
  const { restsOn } = useStudyWords();
  const editable = useStatus().can.includes("edit");
  const [address, change] = useAddress();
  const { list, adding, onRemove = (_, rest) => list.set(rest) } = props;
  const open = (place: number | null) => change({ open: place }, { replace: true });
  return (
    <div className="stack">
      <div className="offer">
        <p className="hint">{props.about}</p>
        {adding && editable && (
          <Button
            small
            onClick={() => {
              list.set([...list.value, adding.blank as Row]);
              open(list.value.length);
            }}
          >
            <span aria-hidden>+</span> {adding.label}
          </Button>
        )}
      </div>
      <ul className="cast-rows bare">
        {rowsOf(list).map((row, place) => {
          const { name, about, marks, cites } = props.summary(row.value);
          const isOpen = address.get("open") === String(place);
          return (
            <li key={place}>
              <button
                type="button"
                className="cast-summary"
                aria-expanded={isOpen}
                onClick={() => open(isOpen ? null : place)}
              >
                <span className="cast-name">
                  <strong>{name || words.unnamed}</strong> <span className="hint">{about}</span>
                </span>
                {marks}
              </button>
              {isOpen && (
                <div className="cast-form stack">
                  {row.fault && (
                    <p className="field-error">
                      <Said text={row.fault} />
                    </p>
                  )}
                  {editable && props.lead?.(row)}
                  <fieldset className="fields" disabled={!editable}>
                    {props.form(row)}
                  </fieldset>
                  <div className="offer">
                    <p className="hint">
                      {!!cites?.length && restsOn} <Cites ids={cites ?? []} />
                    </p>
                    {adding && editable && (
                      <Button
                        small
                        onClick={() => {
                          onRemove(row.value, list.value.toSpliced(place, 1));
                          open(null);
                        }}
                      >
                        {words.remove}
                      </Button>
                    )}
                  </div>
                </div>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
