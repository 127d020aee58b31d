import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { hasCode, Problem } from "../api/client";
import { Button } from "./Button";
import { defineWords, useFormat } from "./language";
import { Said } from "./Said";

const useWords = defineWords(
  {
    loading: "Loading",
    again: "Try again",
    problems: {
      offline: "The server is not answering. Is folkmoot serve still running?",
      signed_out: "You are signed out.",
      bad_token: "That token or link is not valid. A link works only once.",
      not_found: "This could not be found.",
      not_ready: "This is not ready yet.",
      stale: "Someone saved a newer version first.",
      busy: "The server is busy.",
      rate: "Too many requests. Wait a moment, then try again.",
      sign_ins: "Too many wrong tokens. Wait a moment, then try again.",
      machine: "The server could not save or load this. Check its disk and memory.",
      quota: "This would go over your quota.",
      too_large: "That is too large.",
      model_host: "Documents may not be sent to that model.",
      admin_only: "Only an administrator can do this.",
      invalid: "Some values need correcting.",
      bad_input: "That could not be used.",
      paused: "The work was paused.",
      model_failed: "The model did not answer.",
      failed: "The work failed.",
      unexpected: "Something went wrong.",
    },
  },
  {
    loading: "正在加载",
    again: "重试",
    problems: {
      offline: "服务器没有响应。请确认 folkmoot serve 仍在运行。",
      signed_out: "你已退出登录。",
      bad_token: "令牌或链接无效。登录链接只能使用一次。",
      not_found: "找不到此内容。",
      not_ready: "此内容尚未就绪。",
      stale: "已有更新的版本先行保存。",
      busy: "服务器正忙。",
      rate: "请求过于频繁，请稍后重试。",
      sign_ins: "令牌输错次数过多，请稍后重试。",
      machine: "服务器无法保存或读取，请检查其磁盘和内存。",
      quota: "此操作会超出你的配额。",
      too_large: "内容过大。",
      model_host: "不允许把文档发送给该模型。",
      admin_only: "仅管理员可执行此操作。",
      invalid: "有些内容需要修改。",
      bad_input: "无法使用所提交的内容。",
      paused: "任务已暂停。",
      model_failed: "模型没有应答。",
      failed: "任务失败。",
      unexpected: "出了点问题。",
    },
  },
);

export function Empty(props: { title: string; children?: ReactNode; action?: ReactNode }) {
  return (
    <div className="empty">
      <p className="empty-title">{props.title}</p>
      {props.children && <p>{props.children}</p>}
      {props.action}
    </div>
  );
}

/** Work in hand. With no total, the bar only shows that something is moving. */
export function Working(props: { label?: string; done?: number; total?: number }) {
  const words = useWords();
  const format = useFormat();
  const { label = words.loading, done = 0, total = 0 } = props;
  const counted = total > 1;
  return (
    <div className="working">
      <p>
        <span role="status">{label}…</span>
        {counted && <span>{`${format.number(done)} / ${format.number(total)}`}</span>}
      </p>
      <div
        className="bar"
        role="progressbar"
        aria-label={label}
        aria-valuenow={counted ? done : undefined}
        aria-valuemax={counted ? total : undefined}
      >
        <div style={counted ? { width: `${(100 * done) / total}%` } : undefined} />
      </div>
    </div>
  );
}

export function Notice(props: {
  tone?: "info" | "warning" | "failure";
  title?: string;
  children?: ReactNode;
  action?: ReactNode;
}) {
  const { tone = "info" } = props;
  return (
    <div className={`notice ${tone}`} role={tone === "failure" ? "alert" : "status"}>
      <div>
        {props.title && <strong>{props.title}</strong>}
        {props.children && <div>{props.children}</div>}
      </div>
      {props.action}
    </div>
  );
}

/** A failed request in the reader's language, over the server's own account of it. */
export function Failed({ error, retry }: { error: Error; retry?: () => void }) {
  const words = useWords();
  const problems: Record<string, string> = words.problems;
  const known = error instanceof Problem ? problems[error.code] : undefined;
  return (
    <Notice
      tone="failure"
      title={known ?? words.problems.unexpected}
      action={retry && <Button onClick={() => retry()}>{words.again}</Button>}
    >
      {!hasCode(error, "bad_token") && error.message && <Said text={error.message} />}
    </Notice>
  );
}

export function Loaded<Data>(props: {
  query: UseQueryResult<Data>;
  label?: string;
  children: (data: Data) => ReactNode;
}) {
  const { data, error, refetch } = props.query;
  if (data !== undefined) return props.children(data);
  return error ? <Failed error={error} retry={refetch} /> : <Working label={props.label} />;
}
