import { defineWords } from "./language";

export type Mark = "source" | "given" | "inferred" | "assumed" | "simulated" | "measured";

export const useOriginWords = defineWords(
  {
    names: {
      source: "Source",
      given: "Given",
      inferred: "Inferred",
      assumed: "Assumed",
      simulated: "Simulated",
      measured: "Backtest",
    },
    meanings: {
      source: "The documents' own words.",
      given: "Your own words.",
      inferred: "Worked out from the documents by a model or a rule.",
      assumed: "Inferred, with no passage to support it.",
      simulated: "Happened in a simulated run. Nobody really said or did it.",
      measured: "Scored on real outcomes in public data, and not on this study.",
    },
  },
  {
    names: {
      source: "原文",
      given: "方案",
      inferred: "推断",
      assumed: "假设",
      simulated: "模拟",
      measured: "回测",
    },
    meanings: {
      source: "逐字摘自资料。",
      given: "你自己写下的内容。",
      inferred: "由模型或规则根据资料推断得出。",
      assumed: "属于推断，且没有原文支持。",
      simulated: "发生在模拟推演中，并非真实言行。",
      measured: "用公开数据中的真实结果检验所得，并非针对本研究。",
    },
  },
);

/** Each origin has its own word, shape and border, as in the report. */
export function Origin({ mark }: { mark: Mark }) {
  const words = useOriginWords();
  return (
    <span className={`origin ${mark}`} title={words.meanings[mark]}>
      {words.names[mark]}
    </span>
  );
}
