import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { download } from "./download";

/** A text that can be selected, copied, and downloaded if it has a file name. */
export function Copyable({ name, text, fileName }: { name: string; text: string; fileName?: string }) {
  const box = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState("");
  useEffect(() => setOutcome(""), [text]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // A page served without HTTPS has no clipboard.
      getSelection()?.selectAllChildren(box.current!);
      setOutcome("Selected: now copy it");
    }
  };
  return (
    <div class="copyable">
      <div class="row">
        <h3>{name}</h3>
        <small role="status">{outcome}</small>
        <Button kind="icon" icon="copy" label={`Copy: ${name}`} onClick={copy} />
        {fileName && (
          <Button kind="icon" icon="download" label={`Download: ${name}`} onClick={() => download(fileName, text)} />
        )}
      </div>
      <pre
        ref={box}
        class={text.trim().includes("\n") ? undefined : "one-line"}
        tabIndex={0}
        role="group"
        aria-label={name}
      >
        {text}
      </pre>
    </div>
  );
}
