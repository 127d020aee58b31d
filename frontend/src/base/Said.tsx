import messages from "../../../src/folkmoot/core/messages.json";
import { type Language, useLanguage } from "./language";

/** The server words things for a terminal, in English. messages.json words them for a page. */
const KNOWN = messages.flatMap(({ said, en = said, zh }) => {
  if (!zh) return []; // It is for a terminal alone.
  const pattern = said
    .replace(/[.*+?^$()|[\]\\]/g, "\\$&")
    .replace(/\{\d\}$/, "(.*)")
    // A name that opens a sentence does not reach back into the one before.
    .replace(/^\{0\}/, "((?:(?!\\. [A-Z]).)+?)")
    .replace(/\{\d\}/g, "(.+?)");
  return { pattern: new RegExp(`^${pattern}(?:\\s+|$)`), said, en, zh };
});
const SENTENCE = /^[^]+?(?:[.?]\s+|$)/;
const HAN = /\p{Script=Han}/u;

type Piece = { text: string; language: Language };

function firstPiece(text: string, language: Language): [Piece, number] {
  for (const known of KNOWN) {
    const found = known.pattern.exec(text);
    if (!found) continue;
    if (language === "en" && known.en === known.said)
      return [{ text: found[0], language }, found[0].length];
    const worded = known[language].replace(/\{(\d)\}/g, (_, at) => found[Number(at) + 1] ?? "");
    return [{ text: language === "en" ? `${worded} ` : worded, language }, found[0].length];
  }
  const sentence = SENTENCE.exec(text)?.[0] ?? text;
  return [{ text: sentence, language: HAN.test(sentence) ? language : "en" }, sentence.length];
}

/** The name of a task, or another message of one sentence. */
export function reworded(text: string, language: Language): string {
  return firstPiece(text, language)[0].text;
}

/** A note or an error from the server. A sentence that is not known stays as it came. */
export function Said({ text }: { text: string }) {
  const language = useLanguage();
  const pieces: Piece[] = [];
  for (let rest = text.trim(); rest;) {
    const [piece, length] = firstPiece(rest, language);
    pieces.push(piece);
    rest = rest.slice(length);
  }
  return pieces.map((piece, at) => (
    <span key={at} lang={piece.language === "en" ? "en" : undefined}>
      {piece.text}
    </span>
  ));
}
