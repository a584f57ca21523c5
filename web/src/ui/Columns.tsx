import type { ComponentChildren } from "preact";
import type { Notice } from "../store/work";
import { Message } from "./controls";

interface Props {
  setup: ComponentChildren;
  stage: ComponentChildren;
  result: ComponentChildren;
}

/** Every puzzle's frame: side by side on a desk, and with the stage first on a phone. */
export function Columns({ setup, stage, result }: Props) {
  return (
    <div class="columns">
      <div class="stage">{stage}</div>
      <div class="setup">{setup}</div>
      <div class="result">{result}</div>
    </div>
  );
}

/** In place of a puzzle whose module has not come yet, or cannot be had. */
export function Loading({ notice }: { notice: Notice | null }) {
  if (notice?.tone !== "bad") return <progress class="loading" aria-label="Loading" />;
  return (
    <Message tone="bad">
      <p>{notice.text} Reload the page to try again.</p>
    </Message>
  );
}

export function Refusal({ error }: { error: Error | null }) {
  return (
    error && (
      <Message tone="bad">
        <p>{error.message}</p>
      </Message>
    )
  );
}
